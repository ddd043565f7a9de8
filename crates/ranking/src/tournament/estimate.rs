//! How long a tournament has to go.

use std::time::Duration;

/// An entrant's `game_seconds` after one more game. Games vary in length, so it is a moving average,
/// in which the latest counts for a fifth.
pub fn corrected_game_seconds(estimate: f64, latest: Duration) -> f64 {
    estimate * 0.8 + 0.2 * latest.as_secs_f64()
}

/// `guess` comes from the entrants' CPU time, and is far too long for quick bots. So once games have
/// run, their own pace is used. That includes any time for which the server was down, which the guess
/// keeps within bounds.
pub fn seconds_left(guess: f64, seconds_so_far: f64, played: i32, left: i32) -> f64 {
    if played == 0 {
        return guess;
    }
    let at_this_pace = seconds_so_far * f64::from(left) / f64::from(played);
    at_this_pace.min(2.0 * guess)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_moves_the_estimate_a_fifth_of_the_way() {
        assert_eq!(corrected_game_seconds(10.0, Duration::from_secs(20)), 12.0);
        assert_eq!(corrected_game_seconds(10.0, Duration::ZERO), 8.0);
    }

    #[test]
    fn once_games_have_run_their_pace_replaces_the_guess() {
        assert_eq!(seconds_left(120.0, 0.0, 0, 1080), 120.0);
        assert_eq!(seconds_left(108.0, 1.0, 108, 972), 9.0);
    }

    #[test]
    fn a_night_with_the_server_off_is_not_taken_for_the_pace() {
        assert_eq!(seconds_left(60.0, 40_000.0, 500, 500), 120.0);
    }
}
