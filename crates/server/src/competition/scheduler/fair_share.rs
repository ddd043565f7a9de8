//! Whose game starts next, so that users get equal CPU time. Pure.

use std::{collections::HashMap, time::Duration};

use kob_protocol::UserId;

#[derive(Default)]
pub struct FairShare {
    accounts: HashMap<UserId, Account>,
    /// What the user who was last served had used. Those who have been away start from here, so
    /// that time which they did not ask for is not saved up.
    clock: Duration,
}

#[derive(Clone, Copy, Default)]
struct Account {
    running: usize,
    used: Duration,
}

impl FairShare {
    /// Of the users who wait, one with the fewest games running and then the least time used. Nobody
    /// runs more than `most` at once.
    pub fn next(&self, waiting: impl Iterator<Item = UserId>, most: usize) -> Option<UserId> {
        let claims = waiting.map(|user| (self.account(user), user));
        let claims = claims.filter(|(account, _)| account.running < most);
        claims.min_by_key(|(account, _)| (account.running, account.used)).map(|(_, user)| user)
    }

    pub fn begin(&mut self, user: UserId) {
        let account = self.account(user);
        // A second game of one user may be served ahead of its time, and says nothing of the clock.
        if self.accounts.values().all(|other| other.running == 0 || other.used >= account.used) {
            self.clock = account.used;
        }
        self.accounts.insert(user, Account { running: account.running + 1, ..account });
        self.accounts.retain(|_, account| account.running > 0 || account.used > self.clock);
    }

    pub fn end(&mut self, user: UserId, cpu: Duration) {
        if let Some(account) = self.accounts.get_mut(&user) {
            *account = Account { running: account.running - 1, used: account.used + cpu };
        }
    }

    fn account(&self, user: UserId) -> Account {
        let account = self.accounts.get(&user).copied().unwrap_or_default();
        Account { used: account.used.max(self.clock), ..account }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs two games at a time for an hour, and gives the seconds that each user got. Each user has
    /// the length of their games, and the second from which they always have one waiting.
    fn shares(users: &[(u64, u64)]) -> Vec<u64> {
        let (mut fair, mut running, mut got) =
            (FairShare::default(), Vec::new(), vec![0; users.len()]);
        for now in 0..3600 {
            for (user, _) in running.extract_if(.., |(_, ends): &mut (UserId, u64)| *ends == now) {
                fair.end(user, Duration::from_secs(users[user.0 as usize].0));
            }
            let waiting = || {
                (0..users.len())
                    .filter(|&user| users[user].1 <= now)
                    .map(|user| UserId(user as i64))
            };
            while let Some(user) = fair.next(waiting(), 2).filter(|_| running.len() < 2) {
                fair.begin(user);
                running.push((user, now + users[user.0 as usize].0));
            }
            running.iter().for_each(|(user, _)| got[user.0 as usize] += 1);
        }
        got
    }

    #[test]
    fn slow_games_get_no_more_time_than_quick_ones() {
        let got = shares(&[(120, 0), (15, 0), (1, 0), (1, 0)]);
        assert!(got.iter().all(|seconds| seconds.abs_diff(1800) <= 120), "{got:?}");
    }

    #[test]
    fn a_latecomer_gets_an_equal_share_from_then_on_and_no_more() {
        let got = shares(&[(10, 0), (10, 0), (10, 0), (10, 1800)]);
        assert!(got[3].abs_diff(900) <= 20, "{got:?}");
    }
}
