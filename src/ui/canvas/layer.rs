//! What the workshop draws on the board, besides the game.

use kob_protocol::Mark;
use kob_rules::{COLS, Cell, CellSet, Direction, PerSeat, ROWS};
use web_sys::CanvasRenderingContext2d as Brush;

use super::{
    paint::{dot, fill_cells},
    scene::centre,
};

const INK: &str = "#1b2330";
/// Text is set at this many units to a cell, since browsers will not lay out a tiny font.
const TEXT_SCALE: f64 = 100.0;

#[derive(Clone, Default, PartialEq)]
pub struct DebugLayer {
    pub territory: PerSeat<CellSet>,
    pub marks: Vec<Mark>,
    /// A head, and the direction that it is about to move in.
    pub next_move: Option<(Cell, Direction)>,
}

impl DebugLayer {
    pub(super) fn paint_under_snakes(&self, brush: &Brush) -> Option<()> {
        fill_cells(brush, "#a9c4f5", self.territory.a.into_iter());
        fill_cells(brush, "#f8b9ae", self.territory.b.into_iter());
        for cell in self.territory.b {
            dot(brush, centre(cell), 0.08, "#c9574a")?;
        }
        // The border is numbered, since logs name cells by row and column.
        for col in 1..COLS - 1 {
            write_in_cell(brush, 0, col, &col.to_string(), "white")?;
        }
        for row in 1..ROWS - 1 {
            write_in_cell(brush, row, 0, &row.to_string(), "white")?;
        }
        Some(())
    }

    pub(super) fn paint_over_snakes(&self, brush: &Brush) -> Option<()> {
        for Mark { cell, label } in &self.marks {
            let (x, y) = (f64::from(cell.col()), f64::from(cell.row()));
            brush.set_fill_style_str("rgba(255, 247, 194, 0.92)");
            brush.fill_rect(x + 0.06, y + 0.2, 0.88, 0.6);
            write_in_cell(brush, cell.row(), cell.col(), label, INK)?;
        }
        if let Some((head, direction)) = self.next_move {
            paint_arrowhead(brush, head, direction);
        }
        Some(())
    }
}

fn write_in_cell(brush: &Brush, row: u8, col: u8, text: &str, colour: &str) -> Option<()> {
    let middle = |index: u8| (f64::from(index) + 0.5) * TEXT_SCALE;
    brush.save();
    brush.scale(1.0 / TEXT_SCALE, 1.0 / TEXT_SCALE).ok()?;
    brush.set_font("600 42px system-ui, sans-serif");
    brush.set_text_align("center");
    brush.set_text_baseline("middle");
    brush.set_fill_style_str(colour);
    let written = brush.fill_text_with_max_width(text, middle(col), middle(row) + 3.0, 84.0);
    brush.restore();
    written.ok()
}

/// An arrowhead on the edge that the snake will cross.
fn paint_arrowhead(brush: &Brush, head: Cell, direction: Direction) {
    let (x, y) = (f64::from(head.col()) + 0.5, f64::from(head.row()) + 0.5);
    let (down, right) = direction.offset();
    let (down, right) = (down as f64, right as f64);
    brush.set_fill_style_str(INK);
    brush.begin_path();
    for (ahead, aside) in [(0.36, -0.26), (0.6, 0.0), (0.36, 0.26)] {
        brush.line_to(x + right * ahead + down * aside, y + down * ahead + right * aside);
    }
    brush.fill();
}
