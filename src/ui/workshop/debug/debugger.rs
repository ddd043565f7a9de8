//! What the workshop's board is doing. It does one thing at a time: starting another stops the last.

use std::sync::Arc;

use kob_protocol::{ErrorCode, Failure, House};
use kob_rules::{Budget, Memory, Record, Seat, Seed, TurnRequest};
use leptos::prelude::*;

use super::{
    hand::Hand,
    trace::{Origin, Trace},
};
use crate::{
    api::Reply,
    ui::{
        browser::Task,
        replay::Transport,
        workers::Workers,
        workshop::{
            bout::{Turn, new_game, request},
            rival::Rival,
            write::Document,
        },
    },
};

#[derive(Clone, Copy)]
pub struct Debugger {
    pub document: Document,
    pub workers: Workers,
    pub budget: RwSignal<Budget>,
    pub rival: RwSignal<Rival>,
    /// `None` while the field holds something else.
    pub seed: RwSignal<Option<Seed>>,
    pub seat: RwSignal<Seat>,
    /// Fires when another game is put on the board.
    pub games_opened: Trigger,
    pub(super) trace: RwSignal<Trace>,
    pub(super) transport: Transport,
    /// How many turns are played in the position on show.
    pub(super) played: Memo<usize>,
    /// The turn on show.
    pub(super) turn: Memo<Option<Arc<Turn>>>,
    /// The last turn that was rerun, while it is the one on show.
    pub(super) rerun: Memo<Option<Arc<Turn>>>,
    pub(super) is_busy: RwSignal<bool>,
    pub(super) trouble: RwSignal<Option<ErrorCode>>,
    pub(super) hand: Hand,
    last_rerun: RwSignal<Option<Arc<Turn>>>,
    task: Task,
}

impl Debugger {
    pub fn new(document: Document, workers: Workers, budget: Budget) -> Self {
        let seed = Seed::from_bits(1);
        let trace = RwSignal::new(Trace::new(new_game(seed, budget), Seat::A, Origin::Blank));
        let transport = Transport::new(Memo::new(move |_| trace.read().record.steps.len()), 0);
        let played = Memo::new(move |_| transport.playhead.at.get().round() as usize);
        let turn = turn_memo(move || trace.read().turn_at(played.get()).cloned());
        let last_rerun = RwSignal::new(None::<Arc<Turn>>);
        let rerun = turn_memo(move || {
            let shown = turn.get()?.index();
            last_rerun.get().filter(|rerun| rerun.index() == shown)
        });
        Self {
            document,
            workers,
            budget: RwSignal::new(budget),
            rival: RwSignal::new(Rival::House(House::Flood)),
            seed: RwSignal::new(Some(seed)),
            seat: RwSignal::new(Seat::A),
            games_opened: Trigger::new(),
            trace,
            transport,
            played,
            turn,
            rerun,
            is_busy: RwSignal::new(false),
            trouble: RwSignal::new(None),
            hand: Hand::new(),
            last_rerun,
            task: Task::new(),
        }
    }

    /// The failure on show, for as long as the editor holds the code that failed.
    pub fn failure_in_draft(self) -> Memo<Option<Failure>> {
        Memo::new(move |_| {
            let turn = self.rerun.get().or(self.turn.get())?;
            turn.failure().filter(|_| turn.code == self.document.code.get()).cloned()
        })
    }

    pub fn run(self) {
        let Some(seed) = self.seed.get_untracked() else { return };
        self.open(
            new_game(seed, self.budget.get_untracked()),
            self.seat.get_untracked(),
            Origin::Run,
        );
        self.start(self.play_from(Memory::default()));
    }

    /// Plays the rest of the game again from the turn on show, with the code in the editor.
    pub(super) fn play_on(self) {
        let Some(turn) = self.turn.get_untracked() else { return };
        self.trace.write().rewind(turn.index());
        self.last_rerun.set(None);
        self.transport.seek(turn.index());
        self.start(self.play_from(turn.request.memory.clone()));
    }

    pub(super) fn rerun_turn(self) {
        let Some(turn) = self.turn.get_untracked() else { return };
        self.transport.seek(turn.index());
        self.start(async move {
            let rerun = self.think(turn.request.clone()).await?;
            self.show_line_of(&rerun);
            self.last_rerun.set(Some(rerun.into()));
            Ok(())
        });
    }

    /// Shows what the code in the editor does in one position.
    pub fn open_position(self, asked: TurnRequest) {
        let (steps, seat) = (asked.line.steps.clone(), asked.line.seat);
        let record = Record { map: asked.line.map, steps, ..new_game(asked.seed, asked.budget) };
        self.open(record, seat, Origin::Pin);
        self.transport.seek(usize::MAX);
        self.start(async move {
            self.add(self.think(asked).await?);
            Ok(())
        });
    }

    /// Shows a finished game after `played` turns, and runs `code` over it to get its logs back.
    pub fn review(self, record: Record, seat: Seat, code: Arc<str>, origin: Origin, played: usize) {
        self.open(record.clone(), seat, origin);
        self.transport.seek(played);
        // A forfeit comes on a turn that has no step.
        let turns = record.steps.len() + usize::from(record.last_position().loser().is_none());
        self.start(async move {
            let mut memory = Memory::default();
            for played in 0..turns {
                let asked = request(&record.rewound(played), seat, memory);
                let turn = Turn::think(self.workers, code.clone(), asked).await?;
                memory = turn.report.memory.clone();
                if played == self.played.get_untracked() {
                    self.show_line_of(&turn);
                }
                self.trace.write().add(turn);
            }
            Ok(())
        });
    }

    /// Shows the end of a game from a series. Run then plays that game again.
    pub fn review_a_run(self, record: Record, seat: Seat, code: Arc<str>, rival: Rival) {
        self.seed.set(record.seed);
        self.seat.set(seat);
        self.rival.set(rival);
        self.review(record, seat, code, Origin::Run, usize::MAX);
    }

    pub(super) fn stop(self) {
        self.task.stop();
        self.come_to_rest();
    }

    pub(super) fn open(self, record: Record, seat: Seat, origin: Origin) {
        self.trace.set(Trace::new(record, seat, origin));
        self.last_rerun.set(None);
        self.transport.seek(0);
        self.games_opened.notify();
    }

    fn start(self, work: impl Future<Output = Reply<()>> + 'static) {
        self.hand.end();
        self.trouble.set(None);
        self.is_busy.set(true);
        self.task.start(async move {
            self.trouble.set(work.await.err().map(|error| error.code));
            self.come_to_rest();
        });
    }

    fn come_to_rest(self) {
        self.hand.end();
        self.is_busy.set(false);
        self.workers.warm();
    }

    async fn think(self, asked: TurnRequest) -> Reply<Turn> {
        Turn::think(self.workers, self.document.code.get_untracked(), asked).await
    }

    /// An error leads to its turn and its line.
    pub(super) fn add(self, turn: Turn) {
        if turn.failure().is_some() {
            self.transport.seek(turn.index());
            self.games_opened.notify();
        }
        self.show_line_of(&turn);
        self.trace.write().add(turn);
    }

    fn show_line_of(self, turn: &Turn) {
        let place = turn.failure().and_then(|failure| failure.at);
        if let Some(place) = place.filter(|_| turn.code == self.document.code.get_untracked()) {
            self.document.editor.go_to(place);
        }
    }
}

/// Turns never change, so two are the same only if they are one.
fn turn_memo(
    find: impl Fn() -> Option<Arc<Turn>> + Send + Sync + 'static,
) -> Memo<Option<Arc<Turn>>> {
    fn address(turn: Option<&Option<Arc<Turn>>>) -> Option<Option<*const Turn>> {
        turn.map(|turn| turn.as_ref().map(Arc::as_ptr))
    }
    Memo::new_with_compare(move |_| find(), |old, new| address(old) != address(new))
}
