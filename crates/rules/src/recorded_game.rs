//! A record holds only moves. To get a bot's logs or memory back, it is taken through the game again.

use crate::{Answer, Match, Memory, PerSeat, Record, Seat, TurnRequest};

/// A game in which the recorded moves stand, whatever the bot in `seat` chooses this time.
pub struct RecordedGame<'a> {
    record: &'a Record,
    seat: Seat,
    game: Match,
}

impl<'a> RecordedGame<'a> {
    pub fn new(record: &'a Record, seat: Seat) -> Self {
        Self { record, seat, game: Match::resume(record.rewound(0), PerSeat::default()) }
    }

    /// What the bot was asked on the current turn. `None` after a crash.
    pub fn request(&self) -> Option<TurnRequest> {
        self.game.request(self.seat)
    }

    /// Whether the record holds the current turn's moves. A turn that was forfeited has none.
    pub fn has_moves(&self) -> bool {
        self.turns_played() < self.record.steps.len()
    }

    /// Plays the current turn's moves, if it has any. `memory` is what the bot kept on that turn.
    pub fn advance(&mut self, memory: Memory) {
        let Some(moves) = self.record.steps.get(self.turns_played()) else { return };
        self.game.choose(self.seat.other(), Ok(moves[self.seat.other()]));
        self.game.report_and_play(self.seat, Answer { choice: Ok(moves[self.seat]), memory });
    }

    /// What the bot has in memory before the current turn.
    pub fn memory(&self) -> &Memory {
        self.game.memory(self.seat)
    }

    fn turns_played(&self) -> usize {
        self.game.record().steps.len()
    }
}

impl Record {
    /// The seat of the first of `names` that played. Where names do not tell, it is the loser's, or else A.
    pub fn seat_of<'a>(&self, names: impl IntoIterator<Item = Option<&'a str>>) -> Seat {
        let named =
            |name| Seat::BOTH.into_iter().find(|&seat| self.names[seat].as_deref() == Some(name));
        let by_name =
            names.into_iter().flatten().find_map(named).filter(|_| self.names.a != self.names.b);
        by_name.unwrap_or(if self.is_lost_by(Seat::B) { Seat::B } else { Seat::A })
    }

    /// By a crash or a forfeit. A draw is no loss.
    pub fn is_lost_by(&self, seat: Seat) -> bool {
        let loser = self.last_position().loser().or(self.loser);
        loser.is_some_and(|loser| loser.includes(seat) && !loser.includes(seat.other()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Map, Seed, WallCount};

    fn record(a: &str, b: &str) -> Record {
        let map = Map::generate(Seed::default(), WallCount::NONE);
        let record = Record::with_steps(map, PerSeat::new(a, b)).unwrap();
        Record { seed: Some(Seed::from_bits(7)), budget: Some(2000), ..record }
    }

    #[test]
    fn the_bot_is_asked_each_recorded_position_with_its_own_memory() {
        let record = record("01", "23");
        let mut game = RecordedGame::new(&record, Seat::B);
        game.advance(Memory(Some("first".to_owned())));

        let request = game.request().unwrap();
        assert_eq!(request.line.steps, record.steps[..1]);
        assert_eq!(request.line.seat, Seat::B);
        assert_eq!(request.memory, Memory(Some("first".to_owned())));
        assert_eq!((request.seed, request.budget), (Seed::from_bits(7), Budget::fixed(2000)));
    }

    #[test]
    fn a_forfeited_turn_is_asked_and_a_turn_after_a_crash_is_not() {
        for (a_move, is_asked) in [("0", true), ("3", false)] {
            let record = record(a_move, "2");
            let mut game = RecordedGame::new(&record, Seat::A);
            assert!(game.has_moves());
            game.advance(Memory::default());
            assert!(!game.has_moves());
            assert_eq!(game.request().is_some(), is_asked);
        }
    }
}
