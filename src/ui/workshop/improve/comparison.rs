//! "Is it better?": a series between the draft and a baseline bot, on every core.

use std::sync::Arc;

use futures::TryStreamExt;
use kob_protocol::{ErrorCode, House, WorkerBot};
use kob_rules::{Budget, GameResult, Record, Score, Seat, Seed};
use leptos::prelude::*;

use crate::{
    api::Reply,
    ui::{
        browser::Task,
        workshop::{
            debug::Debugger,
            opponent::{LoadedBot, WorkshopOpponent},
            series::{SeriesGame, play_series},
            tools::Tool,
            write::BotDocument,
        },
    },
};

#[derive(Clone, Copy)]
pub struct Comparison {
    pub(super) document: BotDocument,
    pub(super) baseline: Signal<WorkshopOpponent>,
    /// The baseline, once the author has selected one.
    pub(super) chosen: RwSignal<Option<WorkshopOpponent>>,
    /// How many games to play at most, or to add to a series.
    pub(super) games: RwSignal<u64>,
    pub(super) series: RwSignal<Option<Series>>,
    pub(super) is_running: RwSignal<bool>,
    pub(super) error: RwSignal<Option<ErrorCode>>,
    /// The baseline that did not compile, if that is the error.
    pub(super) broken: RwSignal<Option<WorkshopOpponent>>,
    pub(super) debugger: Debugger,
    task: Task,
}

#[derive(Clone)]
pub struct Series {
    pub code: Arc<str>,
    pub baseline: WorkshopOpponent,
    pub seed: Seed,
    pub budget: Budget,
    pub planned: u64,
    pub score: Score,
    /// Each with the draft's seat.
    pub losses: Vec<(Record, Seat)>,
}

impl Comparison {
    pub fn new(document: BotDocument, debugger: Debugger) -> Self {
        let chosen = RwSignal::new(None);
        // The last version that differs from the draft.
        let default_baseline = move || {
            let latest = document.version.get();
            let version = if document.has_unsaved_code() { latest } else { latest - 1 };
            match document.id.get().filter(|_| version >= document.oldest_version.get()) {
                Some(id) => WorkshopOpponent::Bot(id, Some(version)),
                // In a lesson, `flood` may not fit the budget.
                None if !debugger.tools.has(Tool::Setup) => debugger.opponent.get(),
                None => WorkshopOpponent::House(House::Flood),
            }
        };
        Self {
            document,
            baseline: Signal::derive(move || chosen.get().unwrap_or_else(default_baseline)),
            chosen,
            games: RwSignal::new(100),
            series: RwSignal::new(None),
            is_running: RwSignal::new(false),
            error: RwSignal::new(None),
            broken: RwSignal::new(None),
            debugger,
            task: Task::new(),
        }
    }

    pub(super) fn start(self) {
        self.series.set(Some(Series {
            code: self.document.code.get_untracked(),
            baseline: self.baseline.get_untracked(),
            seed: self.debugger.seed.get_untracked().unwrap_or_default(),
            budget: self.debugger.budget.get_untracked(),
            planned: 0,
            score: Score::default(),
            losses: Vec::new(),
        }));
        self.play_more();
    }

    pub(super) fn play_more(self) {
        let Some(mut series) = self.series.get_untracked() else { return };
        // Each map is played from both seats. A series that was cancelled between the two finishes
        // that pair first.
        series.planned = series.score.games().next_multiple_of(2) + self.games.get_untracked();
        self.series.set(Some(series.clone()));
        self.error.set(None);
        self.broken.set(None);
        self.is_running.set(true);
        self.task.start(async move {
            let result = self.play(series).await;
            self.error.set(result.err().map(|error| error.code));
            // A series that never began has no verdict.
            self.series.write().take_if(|series| series.score.games() == 0);
            self.is_running.set(false);
        });
    }

    /// Makes the code in the editor the baseline, with no need to save it.
    pub(super) fn keep_the_code(self) {
        self.cancel();
        self.series.set(None);
        self.debugger.kept.set(Some(self.document.code.get_untracked()));
        self.chosen.set(Some(WorkshopOpponent::Kept));
    }

    pub(super) fn cancel(self) {
        self.task.stop();
        self.is_running.set(false);
    }

    pub(super) fn open_loss(self, record: Record, seat: Seat) {
        let Some(series) = self.series.get_untracked() else { return };
        // In a lesson, Run has no choice of opponent, and keeps the lesson's.
        let can_choose = untrack(|| self.debugger.tools.has(Tool::Setup));
        let opponent =
            if can_choose { series.baseline } else { self.debugger.opponent.get_untracked() };
        self.debugger.review_series_game(record, seat, series.code, opponent);
    }

    async fn play(self, mut series: Series) -> Reply<()> {
        let workers = self.debugger.workers;
        let draft = LoadedBot::InWorker(WorkerBot::Code(series.code.clone()));
        let baseline = series.baseline.load(self.debugger).await?.ok_or(ErrorCode::NotFound)?;
        if !draft.compiles(workers).await? {
            return Err(ErrorCode::BotDoesNotCompile.into());
        }
        if !baseline.compiles(workers).await? {
            self.broken.set(Some(series.baseline));
            return Ok(());
        }
        let numbers = series.score.games()..series.planned;
        let mut games =
            play_series(workers, [draft, baseline], series.seed, numbers, series.budget);
        while let Some(SeriesGame { game, seat, .. }) = games.try_next().await? {
            let record = game.into_record();
            series.score.add(record.loser, seat);
            if record.loser.is_some_and(|loser| loser.result_for(seat) == GameResult::Loss) {
                series.losses.push((record, seat));
            }
            self.series.set(Some(series.clone()));
            if series.score.is_decided() {
                break;
            }
        }
        Ok(())
    }
}
