//! Where everything is at a moment of a game, worked out from the positions before and after it.

use kob_rules::{Cell, CellSet, Direction, PerSeat, Position, Record, Seat};

/// How far a head gets into what it crashes against.
const CRASH_DEPTH: f64 = 0.35;

/// In cells, from the board's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub struct Scene {
    pub walls: CellSet,
    /// Every cell that a snake touches during this turn.
    pub covered: CellSet,
    pub snakes: PerSeat<SnakeShape>,
}

pub struct SnakeShape {
    /// The snake's centre line, from tail to head.
    pub path: Vec<Point>,
    pub facing: Direction,
    pub is_dead: bool,
    pub tail_is_leaving: bool,
}

impl SnakeShape {
    /// The middle of each eye, and of its pupil.
    pub fn eyes(&self, head: Point) -> [(Point, Point); 2] {
        let (down, right) = self.facing.offset();
        let (down, right) = (down as f64, right as f64);
        [-0.18, 0.18].map(|side| {
            let ahead = |by: f64| Point {
                x: head.x + right * by + down * side,
                y: head.y + down * by + right * side,
            };
            (ahead(0.1), ahead(0.14))
        })
    }
}

impl Scene {
    /// `moment` counts turns played, with a fraction while the snakes glide.
    pub fn at(record: &Record, moment: f64) -> Self {
        let moment = moment.clamp(0.0, record.steps.len() as f64);
        let turn = moment.ceil() as usize;
        let before = record.position_after(turn.saturating_sub(1));
        let after = record.position_after(turn);
        let progress = 1.0 - (turn as f64 - moment);
        let at_the_end = moment == record.steps.len() as f64;
        let loser = after.loser().or(record.loser).filter(|_| at_the_end);
        // A tail that is about to move is marked. At rest the mark is for the turn to come, and
        // in motion for the turn being shown.
        let leaving = if progress < 1.0 { before.leaving() } else { after.leaving() };

        let shape = |seat: Seat| SnakeShape {
            path: path(&before, &after, seat, progress),
            facing: facing(&after, seat),
            is_dead: loser.is_some_and(|loser| loser.includes(seat)),
            tail_is_leaving: !leaving.is_empty() && loser.is_none(),
        };
        let bodies =
            Seat::BOTH.map(|seat| [before.snake(seat).body(), after.snake(seat).body()].concat());
        let covered = bodies.into_iter().flatten().collect();
        Self { walls: record.map.walls(), covered, snakes: PerSeat::from_fn(shape) }
    }
}

/// Before its first move, blue faces up and red down.
fn facing(position: &Position, seat: Seat) -> Direction {
    let last_move = position.snake(seat).history().next_back();
    last_move.unwrap_or(PerSeat::new(Direction::Up, Direction::Down)[seat])
}

fn path(before: &Position, after: &Position, seat: Seat, progress: f64) -> Vec<Point> {
    let (was, is) = (before.snake(seat), after.snake(seat));
    let crashes = after.loser().is_some_and(|loser| loser.includes(seat));
    let head =
        between(was.head(), is.head(), if crashes { progress * CRASH_DEPTH } else { progress });
    let middle = is.body()[..is.body().len() - 1].iter().map(|&cell| centre(cell));
    [between(was.tail(), is.tail(), progress)].into_iter().chain(middle).chain([head]).collect()
}

pub fn centre(cell: Cell) -> Point {
    Point { x: f64::from(cell.col()) + 0.5, y: f64::from(cell.row()) + 0.5 }
}

fn between(from: Cell, to: Cell, share: f64) -> Point {
    let (from, to) = (centre(from), centre(to));
    Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}

#[cfg(test)]
mod tests {
    use kob_rules::{Loser, Map, Seed};

    use super::*;

    fn game(a: &str, b: &str) -> Record {
        let map = Map::generate(Seed::default(), 0.try_into().unwrap());
        Record::with_steps(map, PerSeat::new(a, b)).unwrap()
    }

    #[test]
    fn head_and_tail_glide_together() {
        let scene = Scene::at(&game("00000000001", "22222222223"), 10.5);
        let path = &scene.snakes.a.path;
        assert_eq!(path.first(), Some(&Point { x: 1.5, y: 11.0 }));
        assert_eq!(path.last(), Some(&Point { x: 2.0, y: 1.5 }));
    }

    #[test]
    fn a_tail_is_marked_only_before_a_turn_that_moves_it() {
        let record = game("000000000011", "222222222233");
        let marked = [9.0, 10.0, 11.0, 12.0]
            .map(|moment| Scene::at(&record, moment).snakes.a.tail_is_leaving);
        assert_eq!(marked, [false, true, true, false]);
    }

    #[test]
    fn a_snake_dies_only_when_its_last_step_is_over() {
        let record = game("3", "2");
        assert!(!Scene::at(&record, 0.9).snakes.a.is_dead);
        let dead = Scene::at(&record, 1.0).snakes.map(|snake| snake.is_dead);
        assert_eq!(dead, PerSeat::new(true, false));
    }

    #[test]
    fn a_forfeit_with_no_moves_shows_its_loser() {
        let record = Record { loser: Some(Loser::B), ..game("", "") };
        assert_eq!(
            Scene::at(&record, 0.0).snakes.map(|snake| snake.is_dead),
            PerSeat::new(false, true)
        );
    }
}
