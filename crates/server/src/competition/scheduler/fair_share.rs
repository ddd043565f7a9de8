//! Whose game starts next, so that users get equal CPU time. This is fair queueing: the user who has
//! had the least goes first.

use std::{collections::HashMap, time::Duration};

use kob_protocol::{ClassId, UserId};

/// Whom a game's time is charged to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Payer {
    User(UserId),
    /// All of a class's marking counts as one more user, however many students it has.
    Class(ClassId),
    /// The owners of a game's remote bots, or the one owner twice. Such games are mostly waiting, so they
    /// must not use up an organiser's or a class's turn, nor a quick bot's for its other games.
    RemoteBots(UserId, UserId),
}

impl Payer {
    pub fn is_remote(self) -> bool {
        matches!(self, Self::RemoteBots(..))
    }
}

#[derive(Default)]
pub struct FairShare {
    /// A user who is not here has no game running, and has used `baseline`.
    usage: HashMap<Payer, Usage>,
    /// A user who has been away has used little, and would otherwise have the cores to themselves
    /// until they caught up. So everyone counts as having used at least this much: what the user
    /// who was last served had used.
    baseline: Duration,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    running_games: usize,
    cpu: Duration,
}

impl FairShare {
    /// Of the users who wait, one with the fewest games running and then the least time used. Nobody
    /// runs more than `most_games` at once.
    pub fn next_user(
        &self,
        waiting: impl Iterator<Item = Payer>,
        most_games: usize,
    ) -> Option<Payer> {
        waiting
            .map(|user| (user, self.usage_of(user)))
            .filter(|(_, usage)| usage.running_games < most_games)
            .min_by_key(|(_, usage)| (usage.running_games, usage.cpu))
            .map(|(user, _)| user)
    }

    pub fn game_started(&mut self, user: Payer) {
        let mut usage = self.usage_of(user);
        // A user with fewer games running is served ahead of one who has used less. Raising the
        // baseline then would rob that other user of the time that they are owed.
        let is_owed_more = |other: &Usage| other.running_games > 0 && other.cpu < usage.cpu;
        if !self.usage.values().any(is_owed_more) {
            self.baseline = usage.cpu;
        }
        usage.running_games += 1;
        self.usage.insert(user, usage);
        self.usage.retain(|_, usage| usage.running_games > 0 || usage.cpu > self.baseline);
    }

    pub fn game_ended(&mut self, user: Payer, cpu: Duration) {
        if let Some(usage) = self.usage.get_mut(&user) {
            usage.running_games -= 1;
            usage.cpu += cpu;
        }
    }

    fn usage_of(&self, user: Payer) -> Usage {
        let usage = self.usage.get(&user).copied().unwrap_or_default();
        Usage { cpu: usage.cpu.max(self.baseline), ..usage }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Always has a game waiting, from the second at which they arrive.
    struct BusyUser {
        game_seconds: u64,
        arrives_at: u64,
    }

    fn with_games_of(game_seconds: u64) -> BusyUser {
        BusyUser { game_seconds, arrives_at: 0 }
    }

    /// Runs two games at a time for an hour, and gives the seconds that each user got.
    fn shares(users: &[BusyUser]) -> Vec<u64> {
        let user_of = |id: UserId| &users[id.0 as usize];
        let mut fair_share = FairShare::default();
        // Each game's user, and the second at which it ends.
        let mut running: Vec<(UserId, u64)> = Vec::new();
        let mut got = vec![0; users.len()];
        for now in 0..3600 {
            for (id, _) in running.extract_if(.., |(_, ends_at)| *ends_at == now) {
                fair_share
                    .game_ended(Payer::User(id), Duration::from_secs(user_of(id).game_seconds));
            }
            while running.len() < 2 {
                let everyone = (0..users.len() as i64).map(UserId);
                let waiting = everyone.filter(|&id| user_of(id).arrives_at <= now);
                let Some(Payer::User(id)) = fair_share.next_user(waiting.map(Payer::User), 2)
                else {
                    break;
                };
                fair_share.game_started(Payer::User(id));
                running.push((id, now + user_of(id).game_seconds));
            }
            for (id, _) in &running {
                got[id.0 as usize] += 1;
            }
        }
        got
    }

    #[test]
    fn slow_games_get_no_more_time_than_quick_ones() {
        let got = shares(&[120, 15, 1, 1].map(with_games_of));
        assert!(got.iter().all(|seconds| seconds.abs_diff(1800) <= 120), "{got:?}");
    }

    #[test]
    fn a_latecomer_gets_an_equal_share_from_then_on_and_no_more() {
        let users = [0, 0, 0, 1800].map(|arrives_at| BusyUser { game_seconds: 10, arrives_at });
        let got = shares(&users);
        assert!(got[3].abs_diff(900) <= 20, "{got:?}");
    }
}
