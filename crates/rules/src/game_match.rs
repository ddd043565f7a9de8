//! One game in progress. The server, the command line and the page all play through [`Match`].

use serde::{Deserialize, Serialize};

use crate::{
    Budget, Direction, Map, Memory, Outcome, PerSeat, PositionLine, Reason, Record, Seat, Seed,
    TurnRequest, WallCount,
};

/// A seat's move, or the reason why it forfeits.
pub type Choice = Result<Direction, Reason>;

/// A bot's reply to a [`TurnRequest`].
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub choice: Choice,
    /// What the bot is handed back on its next turn.
    pub memory: Memory,
}

/// A game, with all that is needed to go on with it. It says what to ask each seat, and takes their
/// answers. It has no clock and does no I/O, so the caller decides who thinks where and how long.
///
/// ```
/// use kob_rules::{Answer, Budget, Direction, Match, Reason, Seed, WallCount};
///
/// let mut game = Match::new(Seed::default(), WallCount::NONE, Budget::STANDARD);
/// while let Some(request) = game.next_request() {
///     let answer = Answer { choice: Ok(Direction::Up), memory: request.memory };
///     game.report_and_play(request.line.seat, answer);
/// }
/// assert_eq!(game.record().reason, Some(Reason::Crash));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    record: Record,
    memories: PerSeat<Memory>,
    /// Of the turn that is being played.
    choices: PerSeat<Option<Choice>>,
}

impl Match {
    pub fn new(seed: Seed, walls: WallCount, budget: Budget) -> Self {
        let map = Map::generate(seed, walls);
        let record = Record { seed: Some(seed), budget: Some(budget.ops()), ..Record::new(map) };
        Self::resume(record, PerSeat::default())
    }

    /// Goes on after the record's last step. A record from another server may have no seed or
    /// budget, and then the default ones apply.
    pub fn resume(record: Record, memories: PerSeat<Memory>) -> Self {
        Self { record, memories, choices: PerSeat::default() }
    }

    /// It holds the seed, from which a bot's random numbers could be predicted.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record as players and watchers may see it while the game is being played.
    pub fn record_without_secrets(&self) -> Record {
        Record { seed: None, budget: None, ..self.record.clone() }
    }

    pub fn into_record(self) -> Record {
        self.record
    }

    /// The number of the turn that is being played. The first is 1.
    pub fn turn(&self) -> u32 {
        self.record.steps.len() as u32 + 1
    }

    /// `None` until the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let reason = self.record.reason?;
        Some(Outcome { loser: self.record.loser, reason })
    }

    /// What a seat has answered in this turn, if it has.
    pub fn choice(&self, seat: Seat) -> Option<Choice> {
        self.choices[seat]
    }

    pub fn memory(&self, seat: Seat) -> &Memory {
        &self.memories[seat]
    }

    /// What to ask a seat. `None` if it has answered in this turn, or the game is over.
    pub fn request(&self, seat: Seat) -> Option<TurnRequest> {
        if !self.awaits(seat) {
            return None;
        }
        let budget = self.record.budget.and_then(|ops| Budget::try_from(ops).ok());
        Some(TurnRequest {
            line: PositionLine::new(&self.record, seat),
            seed: self.record.seed.unwrap_or_default(),
            budget: budget.unwrap_or_default(),
            memory: self.memories[seat].clone(),
        })
    }

    /// For a caller that asks one seat at a time. `None` once the game is over.
    pub fn next_request(&self) -> Option<TurnRequest> {
        Seat::BOTH.into_iter().find_map(|seat| self.request(seat))
    }

    /// Whether the seat has still to answer in this turn.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.outcome().is_none() && self.choices[seat].is_none()
    }

    /// Takes a person's choice. Only a seat's first answer in a turn counts.
    pub fn choose(&mut self, seat: Seat, choice: Choice) {
        if self.awaits(seat) {
            self.choices[seat] = Some(choice);
        }
    }

    /// Takes a bot's answer. Only a seat's first answer in a turn counts.
    pub fn report(&mut self, seat: Seat, answer: Answer) {
        if self.awaits(seat) {
            self.choices[seat] = Some(answer.choice);
            self.memories[seat] = answer.memory;
        }
    }

    /// For a game that nobody paces: the turn is played as soon as both seats have answered.
    pub fn report_and_play(&mut self, seat: Seat, answer: Answer) {
        self.report(seat, answer);
        if self.choices.both().is_some() {
            self.play_turn();
        }
    }

    /// Moves both snakes, and gives their moves. If a seat has forfeited, the game ends instead,
    /// even if the other has not answered. If a move is still missing, nothing happens.
    pub fn play_turn(&mut self) -> Option<PerSeat<Direction>> {
        let forfeits = self.choices.map(|choice| choice?.err());
        if let Some(outcome) = Outcome::of_forfeits(forfeits) {
            self.finish(outcome);
            return None;
        }
        let moves = self.choices.map(|choice| choice?.ok()).both()?;
        self.choices = PerSeat::default();
        self.record.steps.push(moves);
        if let Some(loser) = self.record.last_position().loser() {
            self.finish(Outcome::new(loser, Reason::Crash));
        }
        Some(moves)
    }

    /// Ends the game between moves, as a resignation does. A game that is over keeps its outcome.
    pub fn finish(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.choices = PerSeat::default();
            self.record.finish(outcome);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loser;

    fn new_game() -> Match {
        Match::new(Seed::from_bits(7), WallCount::NONE, Budget::STANDARD)
    }

    fn answer(choice: Choice, memory: &str) -> Answer {
        Answer { choice, memory: Memory(Some(memory.to_owned())) }
    }

    #[test]
    fn each_seat_gets_its_own_memory_back() {
        let mut game = new_game();
        game.report_and_play(Seat::A, answer(Ok(Direction::Up), "of a"));
        assert_eq!(game.next_request().unwrap().line.seat, Seat::B);
        game.report_and_play(Seat::B, answer(Ok(Direction::Down), "of b"));

        assert_eq!(game.turn(), 2);
        assert_eq!(game.request(Seat::A).unwrap().memory.0.unwrap(), "of a");
        assert_eq!(game.request(Seat::B).unwrap().memory.0.unwrap(), "of b");
    }

    #[test]
    fn a_second_answer_in_a_turn_is_ignored() {
        let mut game = new_game();
        game.choose(Seat::A, Ok(Direction::Up));
        game.choose(Seat::A, Ok(Direction::Left));
        assert_eq!(game.choice(Seat::A), Some(Ok(Direction::Up)));
        assert_eq!(game.play_turn(), None);
        assert_eq!(game.outcome(), None);
    }

    #[test]
    fn two_bots_that_fail_in_one_turn_draw() {
        let mut game = new_game();
        game.report_and_play(Seat::A, answer(Err(Reason::BotBudget), ""));
        game.report_and_play(Seat::B, answer(Err(Reason::BotError), ""));
        assert_eq!(game.outcome(), Some(Outcome::new(Loser::Both, Reason::BotBudget)));
        assert_eq!(game.next_request(), None);
    }

    #[test]
    fn a_forfeit_need_not_wait_for_the_other_seat_and_the_outcome_then_stands() {
        let mut game = new_game();
        game.choose(Seat::B, Err(Reason::BotError));
        game.play_turn();
        game.finish(Outcome::ABORTED);
        assert_eq!(game.outcome(), Some(Outcome::new(Loser::B, Reason::BotError)));
    }

    #[test]
    fn a_game_that_is_saved_in_the_middle_of_a_turn_goes_on_as_it_was() {
        let mut game = new_game();
        game.report_and_play(Seat::A, answer(Ok(Direction::Up), "first"));
        game.report_and_play(Seat::B, answer(Ok(Direction::Down), "first"));
        game.report_and_play(Seat::A, answer(Ok(Direction::Right), "second"));

        let restored: Match = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert_eq!(restored, game);
        assert_eq!(restored.next_request().unwrap().seed, Seed::from_bits(7));
    }
}
