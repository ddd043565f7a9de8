//! Plays the games that nobody waits for at a board: the ladder's and the tournaments'.
//!
//! It is one task, and all that it must remember is in the database. With nothing to play it sleeps
//! until it is woken, or until the next tournament's deadline.

mod fair_share;
mod game;
mod ladder;
mod tournament;

use std::{collections::HashMap, time::Duration};

use kob_protocol::{LadderState, TournamentId, UserId};
use kob_rules::{Budget, PerSeat, Seed};
use kob_store::{Bout, FixtureId, LadderFixture, PlayedGame, Store, StoreResult, Unsettled};
use tokio::{
    task::{self, JoinSet},
    time::sleep,
};

use self::{fair_share::FairShare, game::Side, tournament::Programmes};
use crate::{common::ServerResult, runner::Runner};

/// Refereeing and storing a game, whoever plays it.
pub const GAME_OVERHEAD: Duration = Duration::from_millis(20);
/// A timer stands still while the machine is suspended, and a deadline does not.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Schedule {
    pub budget: Budget,
    /// How many games one user may have running. `None` for one on each of the runner's cores.
    pub per_user: Option<usize>,
}

/// One user can fill the cores, and there is still a place at once for the next who comes.
pub fn games_at_once(per_user: usize) -> usize {
    2 * per_user
}

/// It never ends. Dropping it drops the games
/// in hand, and whoever runs next plays them again.
pub async fn run(store: Store, runner: Runner, schedule: Schedule, pause: Duration) {
    let (games, running, shares, programmes) = Default::default();
    let arbiter = Arbiter { store, runner, budget: schedule.budget, pause };
    Work { arbiter, per_user: schedule.per_user, games, running, shares, programmes }.run().await
}

/// Plays a game and stores it.
#[derive(Clone)]
struct Arbiter {
    store: Store,
    runner: Runner,
    budget: Budget,
    /// How long to wait after the runner or the database has failed.
    pause: Duration,
}

impl Arbiter {
    async fn play(&self, sides: PerSeat<Side>, seed: Seed) -> ServerResult<PlayedGame> {
        Ok(game::play(&self.runner, sides, seed, self.budget).await?)
    }

    async fn until_it_is_stored<F: Future<Output = StoreResult<()>>>(&self, store: impl Fn() -> F) {
        while store().await.is_err() {
            sleep(self.pause).await;
        }
    }
}

struct Work {
    arbiter: Arbiter,
    per_user: Option<usize>,
    games: JoinSet<ServerResult<Duration>>,
    running: HashMap<task::Id, (UserId, Job)>,
    shares: FairShare,
    programmes: Programmes,
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Ladder(FixtureId),
    Tournament(TournamentId, Bout),
}

enum Offer {
    Fixture(LadderFixture),
    Pair(Unsettled),
    Tournament(TournamentId),
}

impl Work {
    async fn run(mut self) {
        let mut cores = self.arbiter.runner.cores.clone();
        loop {
            let wait = self.start_games().await.unwrap_or(Some(self.arbiter.pause));
            tokio::select! {
                Some(ended) = self.games.join_next_with_id() => match ended {
                    Ok((id, cpu)) => self.settle(id, cpu.ok()),
                    Err(panic) => self.settle(panic.id(), None),
                },
                () = self.arbiter.store.schedule_changed() => {}
                Ok(()) = cores.changed() => {}
                () = sleep(wait.unwrap_or_default().min(LONGEST_SLEEP)), if wait.is_some() => {}
            }
        }
    }

    /// Fills the free places. Gives the time until the next deadline.
    async fn start_games(&mut self) -> ServerResult<Option<Duration>> {
        let running: Vec<_> = self.running.values().map(|&(_, job)| job).collect();
        let is_running = |bout| {
            running.iter().any(|job| matches!(job, Job::Tournament(_, other) if *other == bout))
        };
        let next_deadline = self.programmes.refresh(&self.arbiter.store, is_running).await?;
        let per_user = self.per_user.unwrap_or_else(|| *self.arbiter.runner.cores.borrow());
        while self.running.len() < games_at_once(per_user) {
            let offers = self.offers().await?;
            let payer = self.shares.next(offers.iter().map(|&(payer, _)| payer), per_user);
            let Some((payer, offer)) = offers.into_iter().find(|&(user, _)| Some(user) == payer)
            else {
                break;
            };
            let arbiter = self.arbiter.clone();
            match offer {
                Offer::Pair(bot) => ladder::find_a_pair_for(&bot, &arbiter.store).await?,
                Offer::Fixture(fixture) => {
                    self.begin(payer, Job::Ladder(fixture.id), async move {
                        arbiter.play_on_the_ladder(fixture).await
                    });
                }
                Offer::Tournament(id) => {
                    let Some(game) = self.programmes.take(id) else { continue };
                    self.begin(payer, Job::Tournament(id, game.bout), async move {
                        arbiter.play_in_a_tournament(game).await
                    });
                }
            }
        }
        Ok(next_deadline)
    }

    /// All that could be started, each with whose time it would take. A user's most urgent is first.
    async fn offers(&self) -> ServerResult<Vec<(UserId, Offer)>> {
        let mut fixtures = self.arbiter.store.ladder_fixtures().await?;
        let bots = ladder::bots_in_need(&self.arbiter.store, &fixtures).await?;
        fixtures.retain(|fixture| {
            self.running.values().all(|&(_, job)| job != Job::Ladder(fixture.id))
        });
        let (placing, settling): (Vec<_>, Vec<_>) =
            bots.into_iter().partition(|bot| bot.form.state == LadderState::Placing);
        let pair = |bot: Unsettled| (bot.owner, Offer::Pair(bot));
        let offers = (fixtures.into_iter().map(|fixture| (fixture.payer, Offer::Fixture(fixture))))
            .chain(placing.into_iter().chain(settling).map(pair))
            .chain(
                self.programmes.waiting().map(|(organiser, id)| (organiser, Offer::Tournament(id))),
            );
        Ok(offers.collect())
    }

    fn begin(
        &mut self,
        payer: UserId,
        job: Job,
        game: impl Future<Output = ServerResult<Duration>> + Send + 'static,
    ) {
        let pause = self.arbiter.pause;
        let task = self.games.spawn(async move {
            let cpu = game.await;
            if cpu.is_err() {
                sleep(pause).await;
            }
            cpu
        });
        self.running.insert(task.id(), (payer, job));
        self.shares.begin(payer);
    }

    /// `cpu` is `None` for a game that could not be played.
    fn settle(&mut self, task: task::Id, cpu: Option<Duration>) {
        let Some((payer, job)) = self.running.remove(&task) else { return };
        self.shares.end(payer, cpu.unwrap_or(self.arbiter.pause) + GAME_OVERHEAD);
        if let (Job::Tournament(id, bout), None) = (job, cpu) {
            self.programmes.try_again_later(id, bout);
        }
    }
}
