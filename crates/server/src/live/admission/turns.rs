//! Runs as many expensive turns at once as there are cores, and gives each game an equal share of
//! processor time. This is start-time fair queuing: a turn is ordered by the time that its game has
//! used, and a game that has been idle, or is new, starts level with those that are running.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::sync::oneshot;

#[derive(Clone)]
pub struct TurnQueue(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    cores: usize,
    running: usize,
    /// The share of the turn that began last.
    level: Duration,
    /// By share, and then by arrival.
    waiting: BTreeMap<(Duration, u64), oneshot::Sender<Core>>,
    arrivals: u64,
}

/// The processor time that one game counts as having used.
#[derive(Clone, Default)]
pub struct Share(Arc<Mutex<Duration>>);

/// The right to run one turn. Dropping it lets the next one in.
pub struct Core(TurnQueue);

impl Share {
    pub fn spend(&self, cpu: Duration) {
        *lock(&self.0) += cpu;
    }

    fn raise_to(&self, level: Duration) -> Duration {
        let mut used = lock(&self.0);
        *used = level.max(*used);
        *used
    }
}

impl TurnQueue {
    pub fn new(cores: usize) -> Self {
        Self(Arc::new(Mutex::new(State { cores, ..State::default() })))
    }

    pub fn set_cores(&self, cores: usize) {
        lock(&self.0).cores = cores;
        self.let_turns_in();
    }

    /// The turn has its place in the queue as soon as this returns. The future always gives a core.
    pub fn wait(&self, share: &Share) -> impl Future<Output = Option<Core>> + use<> {
        let (sender, core) = oneshot::channel();
        {
            let mut state = lock(&self.0);
            state.arrivals += 1;
            let order = (share.raise_to(state.level), state.arrivals);
            state.waiting.insert(order, sender);
        }
        self.let_turns_in();
        async { core.await.ok() }
    }

    fn let_turns_in(&self) {
        while let Some(sender) = self.next_turn() {
            // If its game has just ended, the core is dropped, and so passed on.
            _ = sender.send(Core(self.clone()));
        }
    }

    fn next_turn(&self) -> Option<oneshot::Sender<Core>> {
        let mut state = lock(&self.0);
        // Without a runner they all go on, to fail together when its patience ends.
        while state.running < state.cores || state.cores == 0 {
            let ((share, _), sender) = state.waiting.pop_first()?;
            if !sender.is_closed() {
                state.level = share;
                state.running += 1;
                return Some(sender);
            }
        }
        None
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        lock(&self.0.0).running -= 1;
        self.0.let_turns_in();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    /// Runs games on one core, each asking for a turn again at once. Gives the turns that each had.
    fn turns_played<const N: usize>(costs_ms: [u64; N], turns: usize) -> [usize; N] {
        let queue = TurnQueue::new(1);
        let shares: [Share; N] = std::array::from_fn(|_| Share::default());
        let mut waits = shares.each_ref().map(|share| Box::pin(queue.wait(share)));
        let mut played = [0; N];
        for _ in 0..turns {
            let mut cores = waits.iter_mut().map(|wait| wait.now_or_never()).enumerate();
            let (game, core) = cores.find_map(|(game, core)| Some((game, core?))).unwrap();
            shares[game].spend(Duration::from_millis(costs_ms[game]));
            played[game] += 1;
            waits[game] = Box::pin(queue.wait(&shares[game]));
            drop(core);
        }
        played
    }

    #[test]
    fn games_get_equal_time_and_not_equal_turns() {
        assert_eq!(turns_played([100, 100, 10], 120), [10, 10, 100]);
    }

    #[test]
    fn a_turn_that_is_given_up_passes_its_core_on() {
        let queue = TurnQueue::new(1);
        let [first, second, third] = std::array::from_fn(|_| queue.wait(&Share::default()));
        let mut third = Box::pin(third);
        drop(second);
        assert!((&mut third).now_or_never().is_none());
        drop(first);
        assert!(third.now_or_never().is_some());
    }
}
