//! Draws a `board` block as SVG. A cell is one character:
//!
//! | `#` `.` | a wall, and grass |
//! | `A` `B` | blue's head, and red's |
//! | `↑→↓←` `⇑⇒⇓⇐` | blue's body and red's, each cell pointing towards the head |
//! | `a` `b` | blue's territory, and red's |
//! | `o` `x` | a good cell, and a bad one |

use kob_rules::{Direction, PerSeat, Seat};

const BODIES: PerSeat<&str> = PerSeat { a: "↑→↓←", b: "⇑⇒⇓⇐" };
const CELL_PIXELS: usize = 30;

pub fn picture(rows: &str) -> String {
    let rows: Vec<Vec<char>> =
        rows.lines().map(|row| row.chars().filter(|&cell| cell != ' ').collect()).collect();
    let mut ground = String::new();
    let mut bodies = String::new();
    let mut marks = String::new();
    for (row, cells) in rows.iter().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            let at = |shape: &str| format!(r#"<g transform="translate({col} {row})">{shape}</g>"#);
            let class = match cell {
                '#' => "wall",
                'a' => "blue-land",
                'b' => "red-land",
                _ => ["even", "odd"][(row + col) % 2],
            };
            ground +=
                &format!(r#"<rect class="{class}" x="{col}" y="{row}" width="1" height="1"/>"#);
            if let Some((seat, direction)) = body_arrow(cell) {
                let (down, right) = direction.offset();
                bodies += &at(&snake_segment(seat, &format!("l{right} {down}")));
                if seat == Seat::B {
                    marks +=
                        &at(&rotated(direction, r#"<path class="stripe" d="M.24.1.5-.08.76.1"/>"#));
                }
            }
            marks += &match cell {
                'A' => at(&head(&rows, row, col, Seat::A)),
                'B' => at(&head(&rows, row, col, Seat::B)),
                'o' => at(r#"<circle class="good" cx=".5" cy=".5" r=".22"/>"#),
                'x' => at(r#"<path class="bad" d="M.3.3.7.7M.7.3.3.7"/>"#),
                'b' => at(r#"<circle class="speck" cx=".5" cy=".5" r=".08"/>"#),
                _ => continue,
            };
        }
    }
    let col_count = rows.first().map_or(0, Vec::len);
    let row_count = rows.len();
    let (width, height) = (col_count * CELL_PIXELS, row_count * CELL_PIXELS);
    format!(
        r#"<svg viewBox="0 0 {col_count} {row_count}" width="{width}" height="{height}" aria-hidden="true">{ground}{bodies}{marks}</svg>"#
    )
}

/// Whose body the character is, and the direction that it points in.
fn body_arrow(cell: char) -> Option<(Seat, Direction)> {
    Seat::BOTH.into_iter().find_map(|seat| {
        let direction = BODIES[seat].chars().position(|arrow| arrow == cell)?;
        Some((seat, Direction::ALL[direction]))
    })
}

fn snake_segment(seat: Seat, line: &str) -> String {
    format!(r#"<path class="band" data-seat="{seat:?}" d="M.5.5{line}"/>"#)
}

/// `shape` is drawn facing up.
fn rotated(direction: Direction, shape: &str) -> String {
    format!(r#"<g transform="rotate({} .5 .5)">{shape}</g>"#, 90 * direction as usize)
}

/// A head faces away from the body cell that points to it.
fn head(rows: &[Vec<char>], row: usize, col: usize, seat: Seat) -> String {
    let last_move = Direction::ALL.into_iter().find(|direction| {
        let (down, right) = direction.opposite().offset();
        let cells = rows.get(row.wrapping_add_signed(down as isize));
        let neck = cells.and_then(|cells| cells.get(col.wrapping_add_signed(right as isize)));
        neck.and_then(|&neck| body_arrow(neck)) == Some((seat, *direction))
    });
    let facing = last_move.unwrap_or([Direction::Up, Direction::Down][seat as usize]);
    let eyes =
        r#"<path class="eyes" d="M.32.4h0M.68.4h0"/><path class="pupils" d="M.32.36h0M.68.36h0"/>"#;
    snake_segment(seat, "h0") + rotated(facing, eyes).as_str()
}

#[cfg(test)]
mod tests {
    use super::picture;

    #[test]
    fn a_head_faces_away_from_its_own_neck() {
        let svg = picture("→ A\n# ⇑\n");
        assert!(svg.contains(r#"viewBox="0 0 2 2""#));
        assert!(svg.contains(r#"rotate(90 .5 .5)"><path class="eyes""#), "{svg}");
    }
}
