//! Plays the games that nobody waits for at a board: those of the ladder, tournaments and assignments.
//!
//! It is one task, which spawns another for each game. What is left to play is in the database, so a
//! restart loses only the games that were running and each user's tally of CPU time. With nothing to
//! start it sleeps until the schedule changes, a game ends, or the next tournament's deadline.

mod action;
mod fair_share;
mod game;
mod ladder;
mod submission;
mod tournament;

use std::{collections::HashMap, time::Duration};

use kob_protocol::UserId;
use kob_rules::Budget;
use kob_store::{PlannedGameId, SeriesId, Store, TournamentGame};
use tokio::{
    task::{self, JoinError, JoinSet},
    time::sleep,
};

use self::{
    action::{Action, choose_action},
    fair_share::{FairShare, Payer},
    game::ScheduledGamePlayer,
    submission::SeriesQueues,
    tournament::TournamentQueues,
};
use crate::{common::ServerResult, runner::Runner};

/// The CPU time of refereeing and storing a game, apart from its bots'.
pub const GAME_OVERHEAD: Duration = Duration::from_millis(20);
/// A timer stands still while the machine is suspended, and a deadline does not. So a long wait is
/// taken in steps of this length.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

/// Games with a remote bot are counted apart, so that slow ones cannot take the others' places.
const REMOTE_GAMES: usize = 32;
/// Of those, the most that one user's bots may be in.
const REMOTE_GAMES_OF_ONE_OWNER: usize = 8;

#[derive(Clone, Copy)]
pub struct SchedulerSettings {
    pub budget: Budget,
    /// How many games one user may have running. `None` for one on each of the runner's cores.
    pub per_user: Option<usize>,
}

/// Twice one user's limit, so that while one user fills the cores, the next need not wait to start.
pub fn games_at_once(per_user: usize) -> usize {
    2 * per_user
}

/// It never ends. Dropping it drops the running games, and the next scheduler plays them again.
pub async fn run(store: Store, runner: Runner, schedule: SchedulerSettings, pause: Duration) {
    // In a cluster, a scheduler starts when the last has failed.
    runner.remote.note_outage();
    let scheduler = Scheduler {
        game_player: ScheduledGamePlayer { store, runner, budget: schedule.budget, pause },
        per_user: schedule.per_user,
        tasks: JoinSet::new(),
        running: HashMap::new(),
        fair_share: FairShare::default(),
        tournaments: TournamentQueues::default(),
        series: SeriesQueues::default(),
    };
    scheduler.run().await
}

struct Scheduler {
    game_player: ScheduledGamePlayer,
    per_user: Option<usize>,
    /// Each plays and stores one game, and gives the CPU time that it took.
    tasks: JoinSet<ServerResult<Duration>>,
    running: HashMap<task::Id, RunningGame>,
    fair_share: FairShare,
    tournaments: TournamentQueues,
    series: SeriesQueues,
}

struct RunningGame {
    /// Who is charged its CPU time.
    payer: Payer,
    key: GameKey,
}

/// Says which game is meant, since it has no `GameId` until it is stored.
#[derive(Clone, Copy, PartialEq)]
enum GameKey {
    Ladder(PlannedGameId),
    Tournament(TournamentGame),
    Series(SeriesId, i32),
}

impl Scheduler {
    async fn run(mut self) {
        let mut cores = self.game_player.runner.cores.clone();
        loop {
            let wait = self.start_what_is_due().await.unwrap_or_else(|_| {
                self.game_player.runner.remote.note_outage();
                Some(self.game_player.pause)
            });
            tokio::select! {
                Some(ended) = self.tasks.join_next_with_id() => self.on_game_ended(ended),
                () = self.game_player.store.schedule_changed() => self.series.is_current = false,
                Ok(()) = cores.changed() => {}
                () = sleep(wait.unwrap_or_default().min(LONGEST_SLEEP)), if wait.is_some() => {}
            }
        }
    }

    /// Starts tournaments and games. Gives the time until there is more to do.
    async fn start_what_is_due(&mut self) -> ServerResult<Option<Duration>> {
        let of_a_tournament =
            |key| if let GameKey::Tournament(game) = key { Some(game) } else { None };
        let running: Vec<_> = self.running_keys().into_iter().filter_map(of_a_tournament).collect();
        let next_deadline = self.tournaments.refresh(&self.game_player.store, &running).await?;
        self.series.refresh(&self.game_player.store).await?;

        let per_user = self.per_user.unwrap_or_else(|| *self.game_player.runner.cores.borrow());
        while let Some((payer, action)) = self.next_action(per_user).await? {
            self.perform(payer, action).await?;
        }
        let may_have_more_to_list = self.game_player.store.list_revealed_games().await?;
        Ok(if may_have_more_to_list { Some(Duration::ZERO) } else { next_deadline })
    }

    /// The most urgent action of the user whose turn it is.
    async fn next_action(&self, per_user: usize) -> ServerResult<Option<(Payer, Action)>> {
        let remote_games = self.running.values().filter(|game| game.payer.is_remote()).count();
        let has_room_here = self.running.len() - remote_games < games_at_once(per_user);
        let mut actions = self.possible_actions(has_room_here).await?;
        actions.retain(|&(payer, _)| match payer {
            Payer::RemoteBots(one, other) => {
                remote_games < REMOTE_GAMES
                    && self.has_remote_room(one)
                    && self.has_remote_room(other)
            }
            _ => has_room_here,
        });
        Ok(choose_action(actions, &self.fair_share, per_user))
    }

    fn has_remote_room(&self, owner: UserId) -> bool {
        let is_in = |game: &&RunningGame| matches!(game.payer, Payer::RemoteBots(one, other) if one == owner || other == owner);
        self.running.values().filter(is_in).count() < REMOTE_GAMES_OF_ONE_OWNER
    }

    /// Each with the user who would be charged for it. The most urgent are first.
    async fn possible_actions(&self, with_the_ladder: bool) -> ServerResult<Vec<(Payer, Action)>> {
        let mut actions = Vec::new();
        for (payer, id) in self.series.waiting() {
            actions.push((payer, Action::PlaySeriesGame(id)));
        }
        if with_the_ladder {
            actions.extend(self.ladder_actions().await?);
        }
        for (payer, id) in self.tournaments.waiting() {
            actions.push((payer, Action::PlayTournamentGame(id)));
        }
        Ok(actions)
    }

    async fn ladder_actions(&self) -> ServerResult<Vec<(Payer, Action)>> {
        let planned = self.game_player.store.planned_ladder_games().await?;
        let bots = ladder::bots_that_want_games(&self.game_player.store, &planned).await?;
        let running = self.running_keys();

        let mut actions = Vec::new();
        for game in planned {
            if !running.contains(&GameKey::Ladder(game.id)) {
                actions.push((Payer::User(game.payer), Action::PlayLadderGame(game)));
            }
        }
        for bot in bots {
            actions.push((Payer::User(bot.owner), Action::PlanLadderGames(bot)));
        }
        Ok(actions)
    }

    fn running_keys(&self) -> Vec<GameKey> {
        self.running.values().map(|game| game.key).collect()
    }

    async fn perform(&mut self, payer: Payer, action: Action) -> ServerResult<()> {
        let game_player = self.game_player.clone();
        match action {
            Action::PlaySeriesGame(id) => {
                if let Some(number) = self.series.take_next_game(id) {
                    self.spawn_game(
                        payer,
                        GameKey::Series(id, number),
                        game_player.play_series_game(id, number),
                    );
                }
            }
            Action::PlanLadderGames(bot) => ladder::plan_games(&bot, &game_player.store).await?,
            Action::PlayLadderGame(game) => {
                let key = GameKey::Ladder(game.id);
                self.spawn_game(payer, key, game_player.play_ladder_game(game));
            }
            Action::PlayTournamentGame(id) => {
                if let Some(game) = self.tournaments.take_next_game(id, payer) {
                    let key = GameKey::Tournament(game.which);
                    self.spawn_game(payer, key, game_player.play_tournament_game(game));
                }
            }
        }
        Ok(())
    }

    fn spawn_game(
        &mut self,
        payer: Payer,
        key: GameKey,
        game: impl Future<Output = ServerResult<Duration>> + Send + 'static,
    ) {
        let pause = self.game_player.pause;
        let task = self.tasks.spawn(async move {
            let cpu = game.await;
            // It counts as running meanwhile, so that a broken runner is not asked in a tight loop.
            if cpu.is_err() {
                sleep(pause).await;
            }
            cpu
        });
        self.running.insert(task.id(), RunningGame { payer, key });
        self.fair_share.game_started(payer);
    }

    fn on_game_ended(&mut self, ended: Result<(task::Id, ServerResult<Duration>), JoinError>) {
        // `cpu` is `None` for a game that could not be played.
        let (task, cpu) = match ended {
            Ok((task, cpu)) => (task, cpu.ok()),
            Err(panic) => (panic.id(), None),
        };
        let Some(RunningGame { payer, key }) = self.running.remove(&task) else { return };
        self.fair_share.game_ended(payer, cpu.unwrap_or(self.game_player.pause) + GAME_OVERHEAD);
        match key {
            _ if cpu.is_some() => {}
            GameKey::Tournament(game) => self.tournaments.try_again_later(game),
            GameKey::Series(id, number) => self.series.try_again_later(id, number),
            GameKey::Ladder(_) => {}
        }
    }
}
