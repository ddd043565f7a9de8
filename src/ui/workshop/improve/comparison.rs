//! "Is it better?": a series between the draft and a yardstick, on every core.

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
            bout::play_series,
            debug::Debugger,
            rival::{Brain, Rival},
            write::Document,
        },
    },
};

#[derive(Clone, Copy)]
pub struct Comparison {
    pub(super) document: Document,
    pub(super) yardstick: Signal<Rival>,
    pub(super) chosen: RwSignal<Option<Rival>>,
    pub(super) games: RwSignal<u64>,
    pub(super) series: RwSignal<Option<Series>>,
    pub(super) is_running: RwSignal<bool>,
    pub(super) trouble: RwSignal<Option<ErrorCode>>,
    debugger: Debugger,
    task: Task,
}

#[derive(Clone)]
pub struct Series {
    pub code: Arc<str>,
    pub yardstick: Rival,
    pub seed: Seed,
    pub planned: u64,
    pub score: Score,
    /// Each with the draft's seat.
    pub losses: Vec<(Record, Seat)>,
}

impl Comparison {
    pub fn new(document: Document, debugger: Debugger) -> Self {
        let chosen = RwSignal::new(None);
        // Until the author chooses, it is the last version that differs from the draft.
        let usual = move || {
            let version = document.version.get() - i32::from(!document.has_unsaved_code());
            match document.id.get().filter(|_| version > 0) {
                Some(id) => Rival::Bot(id, Some(version)),
                None => Rival::House(House::Flood),
            }
        };
        Self {
            document,
            yardstick: Signal::derive(move || chosen.get().unwrap_or_else(usual)),
            chosen,
            games: RwSignal::new(100),
            series: RwSignal::new(None),
            is_running: RwSignal::new(false),
            trouble: RwSignal::new(None),
            debugger,
            task: Task::new(),
        }
    }

    pub(super) fn start(self) {
        self.series.set(Some(Series {
            code: self.document.code.get_untracked(),
            yardstick: self.yardstick.get_untracked(),
            seed: self.debugger.seed.get_untracked().unwrap_or_default(),
            planned: 0,
            score: Score::default(),
            losses: Vec::new(),
        }));
        self.play_more();
    }

    pub(super) fn play_more(self) {
        let Some(mut series) = self.series.get_untracked() else { return };
        // A series that was cancelled within a pair finishes it first.
        series.planned = series.score.games().next_multiple_of(2) + self.games.get_untracked();
        self.series.set(Some(series.clone()));
        self.trouble.set(None);
        self.is_running.set(true);
        self.task.start(async move {
            self.trouble.set(self.play(series).await.err().map(|error| error.code));
            self.is_running.set(false);
        });
    }

    pub(super) fn cancel(self) {
        self.task.stop();
        self.is_running.set(false);
    }

    pub(super) fn open_loss(self, record: Record, seat: Seat) {
        let Some(series) = self.series.get_untracked() else { return };
        self.debugger.review_a_run(record, seat, series.code, series.yardstick);
    }

    async fn play(self, mut series: Series) -> Reply<()> {
        let Debugger { workers, budget, .. } = self.debugger;
        let draft = Brain::Worker(WorkerBot::Code(series.code.clone()));
        let yardstick = series.yardstick.brain().await?.ok_or(ErrorCode::NotFound)?;
        let (numbers, budget) = (series.score.games()..series.planned, budget.get_untracked());
        let mut games =
            play_series(workers, [draft, yardstick], series.seed, numbers, budget).await?;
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
