//! "Is it better?": a series between the draft and a baseline bot, on every core.

use std::sync::Arc;

use futures::TryStreamExt;
use kob_protocol::{ErrorCode, House, WorkerBot};
use kob_rules::{GameResult, Record, Score, Seat, Seed};
use leptos::prelude::*;

use crate::{
    api::Reply,
    ui::{
        browser::Task,
        workshop::{
            debug::Debugger,
            opponent::{LoadedBot, WorkshopOpponent},
            series::play_series,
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
    debugger: Debugger,
    task: Task,
}

#[derive(Clone)]
pub struct Series {
    pub code: Arc<str>,
    pub baseline: WorkshopOpponent,
    pub seed: Seed,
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
            debugger,
            task: Task::new(),
        }
    }

    pub(super) fn start(self) {
        self.series.set(Some(Series {
            code: self.document.code.get_untracked(),
            baseline: self.baseline.get_untracked(),
            seed: self.debugger.seed.get_untracked().unwrap_or_default(),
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
        self.is_running.set(true);
        self.task.start(async move {
            let result = self.play(series).await;
            self.error.set(result.err().map(|error| error.code));
            self.is_running.set(false);
        });
    }

    pub(super) fn cancel(self) {
        self.task.stop();
        self.is_running.set(false);
    }

    pub(super) fn open_loss(self, record: Record, seat: Seat) {
        let Some(series) = self.series.get_untracked() else { return };
        self.debugger.review_series_game(record, seat, series.code, series.baseline);
    }

    async fn play(self, mut series: Series) -> Reply<()> {
        let Debugger { workers, budget, .. } = self.debugger;
        let draft = LoadedBot::InWorker(WorkerBot::Code(series.code.clone()));
        let baseline = series.baseline.load().await?.ok_or(ErrorCode::NotFound)?;
        let numbers = series.score.games()..series.planned;
        let budget = budget.get_untracked();
        let mut games =
            play_series(workers, [draft, baseline], series.seed, numbers, budget).await?;
        while let Some((record, seat)) = games.try_next().await? {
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
