//! A game between two bots that nobody watches, as fast as the runner goes.

use std::time::Duration;

use kob_engine::house_code;
use kob_protocol::{ErrorCode, House, Player};
use kob_rules::{Budget, Match, PerSeat, Reason, Record, Seed, WallCount};
use kob_sandbox::Code;
use kob_store::{PlayedGame, Store, StoreResult};
use tokio::time::sleep;

use crate::{
    common::ServerResult,
    runner::{Lane, Runner},
};

const ATTEMPTS: u32 = 5;

/// What a game's task needs to play the game and store it.
#[derive(Clone)]
pub struct ScheduledGamePlayer {
    pub store: Store,
    pub runner: Runner,
    pub budget: Budget,
    /// How long to wait after the runner or the database has failed.
    pub pause: Duration,
}

/// One of a game's two bots.
#[derive(Clone)]
pub struct Side {
    pub player: Player,
    pub code: Code,
}

impl ScheduledGamePlayer {
    /// The sides think one after the other, so that a game takes one core.
    pub async fn play(&self, sides: PerSeat<Side>, seed: Seed) -> ServerResult<PlayedGame> {
        self.play_match(sides, Match::new(seed, WallCount::STANDARD, self.budget)).await
    }

    /// For a game that cannot be replaced by another. If the runner keeps failing on it, while it plays
    /// other bots, the game ends with no result. An outage is an error, however long it lasts.
    pub async fn play_or_abort(
        &self,
        sides: PerSeat<Side>,
        new_game: impl Fn() -> Match,
    ) -> ServerResult<PlayedGame> {
        let harmless =
            Side { player: Player::default(), code: Code::new(house_code(House::Random)) };
        for _ in 0..ATTEMPTS {
            match self.play_match(sides.clone(), new_game()).await {
                Err(error) if error.code() == ErrorCode::Internal => {}
                outcome => return outcome,
            }
            self.play_match(PerSeat::from_fn(|_| harmless.clone()), new_game()).await?;
            sleep(self.pause).await;
        }
        tracing::error!("a game that could not be played counts as a draw");
        let record = Record { reason: Some(Reason::Aborted), ..new_game().into_record() };
        let players = sides.map(|side| side.player);
        Ok(PlayedGame { record, players, failures: PerSeat::default(), cpu: PerSeat::default() })
    }

    async fn play_match(&self, sides: PerSeat<Side>, mut game: Match) -> ServerResult<PlayedGame> {
        let mut failures = PerSeat::default();
        let mut cpu = PerSeat::<Duration>::default();
        self.tell_remote_bots(&sides, &game).await;
        while let Some(request) = game.next_request() {
            let seat = request.line.seat;
            let code = sides[seat].code.clone();
            let (report, took) = self.runner.play(Lane::Scheduled, code, request).await?;
            game.report_and_play(seat, report.answer());
            failures[seat] = report.choice.err();
            cpu[seat] += took;
        }
        self.tell_remote_bots(&sides, &game).await;
        let players = sides.map(|side| side.player);
        Ok(PlayedGame { record: game.into_record(), players, failures, cpu })
    }

    async fn tell_remote_bots(&self, sides: &PerSeat<Side>, game: &Match) {
        let code = sides.as_ref().map(|side| Some(&side.code));
        let players = sides.as_ref().map(|side| &side.player);
        self.runner.remote.tell_of_game(None, code, players, game.record()).await;
    }

    /// A game is costly to play again, so its result waits for as long as the database is down.
    pub async fn retry_until_stored<F>(&self, store: impl Fn() -> F)
    where
        F: Future<Output = StoreResult<()>>,
    {
        while store().await.is_err() {
            self.runner.remote.note_outage();
            sleep(self.pause).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use kob_protocol::{Format, Phase, Problem, TurnReport};
    use kob_store::test_database::{TestDatabase, add_bot, add_tournament};
    use tokio::sync::watch;

    use super::*;
    use crate::{
        common::Load,
        competition::scheduler::{SchedulerSettings, run},
        runner::{BotJob, JobExecutor, JobOutput, Lane, LocalSwitchboard, RemoteBots, RunnerError},
    };

    /// Fails on the code for which its function holds, and has every other bot crash at once.
    struct FailingOn(fn(&Code) -> bool);

    #[async_trait::async_trait]
    impl JobExecutor for FailingOn {
        async fn run(&self, _: Lane, job: BotJob) -> Result<JobOutput, RunnerError> {
            if self.0(&job.code) {
                return Err(RunnerError::Failed("the sandbox died".to_owned()));
            }
            Ok(JobOutput::Played(TurnReport::failed(Problem::OutOfTime), Duration::ZERO))
        }

        fn load(&self, _: Lane) -> Load {
            Load::default()
        }

        fn cores(&self) -> watch::Receiver<usize> {
            watch::channel(1).1
        }
    }

    fn runner_of(executor: FailingOn, store: &Store) -> Runner {
        Runner::new(
            executor,
            RemoteBots::new(LocalSwitchboard::default(), store.clone(), Default::default()),
        )
    }

    #[tokio::test]
    async fn a_tournament_ends_although_the_runner_always_fails_on_one_bot() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let bot = add_bot(&store, "ada").await;
        let id = add_tournament(&store, bot.owner).await;
        store.enter_tournament(id, &bot, 0.0).await.unwrap();
        store.start_tournament(id).await.unwrap();

        let runner = runner_of(FailingOn(|code| code.text() == "fn choose(game) { UP }"), &store);
        let settings = SchedulerSettings { budget: Budget::STANDARD, per_user: Some(1) };
        let ended = async {
            while store.tournament(id).await.unwrap().tournament.phase != Phase::Finished {
                sleep(Duration::from_millis(5)).await;
            }
        };
        tokio::select! {
            () = run(store.clone(), runner, settings, Duration::ZERO) => unreachable!(),
            ended = tokio::time::timeout(Duration::from_secs(60), ended) => ended.unwrap(),
        }
        let placings = kob_ranking::tournament::standings(
            Format::RoundRobin,
            &store.entrants(id).await.unwrap(),
            &store.matches(id).await.unwrap(),
        );
        assert_eq!(
            placings.iter().find(|placing| placing.player.user.is_some()).unwrap().results.draws,
            4
        );
    }

    #[tokio::test]
    async fn an_outage_aborts_no_game() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        let runner = runner_of(FailingOn(|_| true), &store);
        let player =
            ScheduledGamePlayer { store, runner, budget: Budget::STANDARD, pause: Duration::ZERO };
        let sides = PerSeat::from_fn(|_| Side { player: Player::default(), code: Code::new("") });
        let new_game = || Match::new(Seed::default(), WallCount::STANDARD, Budget::STANDARD);
        assert_eq!(
            player.play_or_abort(sides, new_game).await.err().unwrap().code(),
            ErrorCode::Internal
        );
    }
}
