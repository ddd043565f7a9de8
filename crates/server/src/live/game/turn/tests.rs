use kob_rules::{Budget, Loser, Reason, Seed, WallCount};

use super::*;

/// A first turn with the default timings. Times are milliseconds from its start.
struct Turn {
    clock: TurnClock,
    game: Match,
    start: Instant,
}

impl Turn {
    fn new(by_hand: PerSeat<bool>) -> Self {
        let start = Instant::now();
        let clock = TurnClock::new(&Timings::default(), by_hand, start);
        let game = Match::new(Seed::default(), WallCount::NONE, Budget::STANDARD);
        Self { clock, game, start }
    }

    fn of_two_people() -> Self {
        Self::new(PerSeat::new(true, true))
    }

    fn at(&self, ms: u64) -> Instant {
        self.start + Duration::from_millis(ms)
    }

    fn steer(&mut self, seat: Seat, ms: u64) -> Result<(), ErrorCode> {
        let now = self.at(ms);
        self.clock.steer(&mut self.game, seat, Direction::Up, now)
    }

    fn set_present(&mut self, seat: Seat, present: bool, ms: u64) {
        self.clock.set_present(seat, present, self.at(ms));
    }

    fn set_seen(&mut self, seat: Seat, seen_ms: u64, ms: u64) -> bool {
        self.clock.set_seen(seat, Some(self.at(seen_ms)), self.at(ms))
    }

    fn is_probed_at(&mut self, seat: Seat, ms: u64) -> bool {
        let now = self.at(ms);
        self.clock.begin_probe(&self.game, seat, now)
    }

    /// As the referee does it, for players whose connections answer a probe at once.
    fn is_played_at(&mut self, ms: u64) -> bool {
        for seat in Seat::BOTH {
            if self.is_probed_at(seat, ms) {
                self.set_seen(seat, ms, ms);
            }
        }
        let now = self.at(ms);
        let Some(is_late) = self.clock.judge(&self.game, now) else { return false };
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_late[seat]) {
            self.game.choose(seat, Err(Reason::Timeout));
        }
        let is_played = self.game.play_turn().is_some();
        if is_played {
            self.clock.open_turn(now, now);
        }
        is_played
    }

    fn loser_at(&mut self, ms: u64) -> Option<Loser> {
        assert!(!self.is_played_at(ms));
        self.game.outcome()?.loser
    }
}

#[test]
fn a_turn_lasts_at_least_200_ms() {
    let mut turn = Turn::of_two_people();
    turn.steer(Seat::A, 1).unwrap();
    turn.steer(Seat::B, 1).unwrap();
    assert!(!turn.is_played_at(199));
    assert!(turn.is_played_at(200));
    assert_eq!(turn.clock.deadline(), turn.at(5200));
}

#[test]
fn whoever_has_not_moved_in_five_seconds_forfeits() {
    assert_eq!(Turn::of_two_people().loser_at(5000), Some(Loser::Both));

    let mut turn = Turn::of_two_people();
    turn.steer(Seat::A, 4999).unwrap();
    assert_eq!(turn.loser_at(4999), None);
    assert!(turn.is_probed_at(Seat::B, 5000));
    turn.set_seen(Seat::B, 5000, 5000);
    assert_eq!(turn.steer(Seat::B, 5000), Err(ErrorCode::WrongTurn));
    assert_eq!(turn.loser_at(5000), Some(Loser::B));
}

#[test]
fn grace_lasts_twenty_seconds_and_costs_the_other_player_nothing() {
    for absent in Seat::BOTH {
        let mut turn = Turn::of_two_people();
        turn.set_present(absent, false, 1000);
        assert_eq!(turn.loser_at(20_999), None);
        assert_eq!(turn.loser_at(21_000), Some(Loser::only(absent)));
    }
}

#[test]
fn grace_is_given_once() {
    let mut turn = Turn::of_two_people();
    turn.set_present(Seat::A, false, 1000);
    turn.set_present(Seat::A, true, 9000);
    assert_eq!(turn.clock.deadline(), turn.at(14_000));
    turn.set_present(Seat::A, false, 10_000);
    turn.set_present(Seat::A, true, 11_000);
    assert_eq!(turn.clock.deadline(), turn.at(14_000));
}

#[test]
fn a_slow_runner_costs_nobody_their_clock() {
    let mut turn = Turn::new(PerSeat::new(true, false));
    turn.steer(Seat::A, 100).unwrap();
    assert_eq!(turn.loser_at(60_000), None);
    turn.game.choose(Seat::B, Ok(Direction::Down));
    assert!(turn.is_played_at(60_000));
}

#[test]
fn a_person_moves_once_in_a_turn_and_never_for_their_bot() {
    let mut turn = Turn::new(PerSeat::new(true, false));
    turn.steer(Seat::A, 100).unwrap();
    assert_eq!(turn.steer(Seat::A, 101), Err(ErrorCode::AlreadyMoved));
    assert_eq!(turn.steer(Seat::B, 101), Err(ErrorCode::NotYourMove));
}

#[test]
fn a_connection_that_dies_just_before_the_deadline_gets_the_grace() {
    let mut turn = Turn::of_two_people();
    turn.steer(Seat::A, 100).unwrap();
    assert!(turn.is_probed_at(Seat::B, 5000));
    assert!(!turn.set_seen(Seat::B, 4900, 5999));
    assert_eq!(turn.loser_at(5999), None);
    assert_eq!(turn.clock.next_wakeup(turn.at(5000)), Some(turn.at(6000)));

    assert!(turn.set_seen(Seat::B, 4900, 6000));
    assert_eq!(turn.clock.deadline(), turn.at(26_000));
    assert!(!turn.set_seen(Seat::B, 4900, 7000), "an old sighting is no return");
    assert!(turn.set_seen(Seat::B, 20_000, 20_000));
    turn.steer(Seat::B, 24_000).unwrap();
    assert!(turn.is_played_at(24_000));
}

#[test]
fn a_move_that_the_connection_held_up_counts_once_and_uses_the_grace() {
    let mut turn = Turn::of_two_people();
    turn.steer(Seat::A, 100).unwrap();
    assert!(turn.is_probed_at(Seat::B, 5000));
    turn.steer(Seat::B, 5500).unwrap();
    assert!(turn.is_played_at(5500));

    turn.steer(Seat::A, 6000).unwrap();
    assert!(!turn.is_probed_at(Seat::B, 10_500));
    assert_eq!(turn.steer(Seat::B, 10_600), Err(ErrorCode::WrongTurn));
    assert_eq!(turn.loser_at(10_600), Some(Loser::B));
}

#[test]
fn a_resumed_game_waits_a_whole_grace_and_leaves_the_players_their_own() {
    let mut turn = Turn::of_two_people();
    turn.clock = TurnClock::resumed(&Timings::default(), PerSeat::new(true, true), turn.start);
    assert_eq!(turn.loser_at(19_999), None);
    turn.set_present(Seat::A, true, 19_999);
    turn.set_present(Seat::B, true, 19_999);
    assert_eq!(turn.clock.deadline(), turn.at(24_999));
    turn.set_present(Seat::A, false, 21_000);
    assert_eq!(turn.clock.deadline(), turn.at(41_000));
}
