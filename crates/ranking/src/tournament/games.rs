//! The games that a tournament needs. They follow from its entrants, so no list of them is stored.

use kob_protocol::{EntrantId, Format};

use super::Entrant;

/// One of the games between two entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PairingGame {
    /// The one that entered earlier.
    pub first: EntrantId,
    pub second: EntrantId,
    /// From 0. It decides the map, and who has which seat.
    pub number: i32,
}

/// Every two entrants that meet, with the earlier first. Neighbours in the list come first, then
/// those two apart and so on, so that all entrants get through their games at one pace.
pub fn pairings<T>(format: Format, entrants: &[T], is_house: impl Fn(&T) -> bool) -> Vec<(&T, &T)> {
    let meet = |first, second| match format {
        Format::RoundRobin => true,
        Format::Gauntlet => is_house(first) != is_house(second),
    };
    (1..entrants.len())
        .flat_map(|apart| entrants.iter().zip(&entrants[apart..]))
        .filter(|&(first, second)| meet(first, second))
        .collect()
}

/// In the order of play: each pairing's first game, then each one's second, and so on.
pub fn all_games(format: Format, games_per_pairing: i32, entrants: &[Entrant]) -> Vec<PairingGame> {
    let pairs = pairings(format, entrants, Entrant::is_house);
    let mut games = Vec::new();
    for number in 0..games_per_pairing {
        for (first, second) in &pairs {
            games.push(PairingGame { first: first.id, second: second.id, number });
        }
    }
    games
}

/// The length of [`all_games`], for a caller that knows only which entrants are house bots.
pub fn count_games(format: Format, games_per_pairing: i32, is_house: &[bool]) -> i32 {
    pairings(format, is_house, |&is_house| is_house).len() as i32 * games_per_pairing
}

#[cfg(test)]
mod tests {
    use kob_protocol::Player;

    use super::*;

    #[test]
    fn a_round_robin_pairs_all_and_a_gauntlet_only_users_with_house_bots() {
        let entrants = ["house", "house", "user", "user", "user"];
        let count = |format| pairings(format, &entrants, |&kind| kind == "house").len();
        assert_eq!([Format::RoundRobin, Format::Gauntlet].map(count), [10, 6]);
    }

    #[test]
    fn each_pairing_has_its_games_and_a_lone_entrant_has_none() {
        let is_house = [true, true, false, false, false];
        assert_eq!(count_games(Format::RoundRobin, 4, &is_house), 40);
        assert_eq!(count_games(Format::Gauntlet, 4, &is_house), 24);
        assert_eq!(count_games(Format::RoundRobin, 4, &[false]), 0);
    }

    #[test]
    fn every_pairing_plays_once_before_any_plays_twice() {
        let entrants = [1, 2, 3].map(|id| Entrant {
            id: EntrantId(id),
            player: Player::default(),
            username: None,
            game_seconds: 0.0,
        });
        let games = all_games(Format::RoundRobin, 2, &entrants);
        let order: Vec<_> =
            games.iter().map(|game| (game.first.0, game.second.0, game.number)).collect();
        assert_eq!(order, [(1, 2, 0), (2, 3, 0), (1, 3, 0), (1, 2, 1), (2, 3, 1), (1, 3, 1)]);
    }
}
