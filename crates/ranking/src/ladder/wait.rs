//! How long a bot's placement has left to run.

use kob_protocol::PLACEMENT_GAMES;

/// What a side is taken to cost before it has played: about a search of the whole budget.
const UNKNOWN_SECONDS: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct PlacingBot {
    pub games_played: i32,
    /// What its side of its last game took, or 0.
    pub cpu_seconds: f64,
}

/// `placing` includes `bot`. They all advance at about one pace, so each other bot plays as many games
/// meanwhile as `bot` does, or as it has left.
pub fn placement_seconds_left(bot: PlacingBot, placing: &[PlacingBot], cores: usize) -> f64 {
    let games_left = |bot: &PlacingBot| (PLACEMENT_GAMES - bot.games_played).max(0);
    let seconds = |other: &PlacingBot| {
        let a_game = if other.cpu_seconds > 0.0 { other.cpu_seconds } else { UNKNOWN_SECONDS };
        f64::from(games_left(other).min(games_left(&bot))) * a_game
    };
    // With few being placed, it meets placed bots, which think for about as long as it does.
    let work = placing.iter().map(seconds).sum::<f64>().max(2.0 * seconds(&bot));
    work / cores.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_counts_the_games_that_others_play_meanwhile() {
        let new = PlacingBot { games_played: 0, cpu_seconds: 2.0 };
        let nearly_placed = PlacingBot { games_played: 30, ..new };
        assert_eq!(placement_seconds_left(new, &[new], 2), 80.0);
        assert_eq!(placement_seconds_left(new, &[new; 60], 2), 2400.0);
        assert_eq!(placement_seconds_left(nearly_placed, &[nearly_placed, new, new, new], 2), 40.0);
    }
}
