//! The state behind the workshop's board. It runs one job at a time, such as a game or a rerun of a
//! turn, and starting another cancels the last.

use std::sync::Arc;

use kob_protocol::{BotId, ErrorCode, Failure, House, TurnReport};
use kob_rules::{
    Blunder, Budget, Match, Memory, Record, RecordedGame, Seat, Seed, TurnRequest, WallCount,
};
use leptos::prelude::*;

use super::{
    human_opponent::HumanOpponent,
    trace::{GameOrigin, Trace},
};
use crate::{
    api::Reply,
    ui::{
        browser::Task,
        replay::Playback,
        workers::Workers,
        workshop::{
            bot_turn::BotTurn,
            opponent::WorkshopOpponent,
            tools::{Tool, Tools},
            write::BotDocument,
        },
    },
};

#[derive(Clone, Copy)]
pub struct Debugger {
    pub document: BotDocument,
    pub tools: Tools,
    pub workers: Workers,
    pub budget: RwSignal<Budget>,
    pub opponent: RwSignal<WorkshopOpponent>,
    /// The code of [`WorkshopOpponent::Starter`].
    pub starter: StoredValue<Arc<str>>,
    /// The code of [`WorkshopOpponent::Kept`].
    pub kept: RwSignal<Option<Arc<str>>>,
    /// The bots of users that Run offers as opponents, with their labels.
    pub offered_bots: RwSignal<Vec<(BotId, String)>>,
    /// `None` while the field holds no valid seed.
    pub seed: RwSignal<Option<Seed>>,
    pub seat: RwSignal<Seat>,
    /// Fires when another game is put on the board.
    pub games_opened: Trigger,
    pub(super) trace: RwSignal<Trace>,
    /// The blunder whose better line is on the board, in place of the rest of the game.
    pub(super) variation: RwSignal<Option<Blunder>>,
    pub(super) shown_record: Memo<Record>,
    pub(super) playback: Playback,
    /// How many turns are played in the position on show.
    pub(super) played: Memo<usize>,
    /// The turn on show.
    pub(super) turn: Memo<Option<Arc<BotTurn>>>,
    /// The last turn that was rerun, while it is the one on show.
    pub(super) rerun: Memo<Option<Arc<BotTurn>>>,
    pub(super) is_busy: RwSignal<bool>,
    pub(super) error: RwSignal<Option<ErrorCode>>,
    pub(super) human: HumanOpponent,
    last_rerun: RwSignal<Option<Arc<BotTurn>>>,
    task: Task,
}

impl Debugger {
    pub fn new(document: BotDocument, tools: Tools, workers: Workers, budget: Budget) -> Self {
        let seed = Seed::from_bits(1);
        let trace = RwSignal::new(Trace::new(new_record(seed, budget), Seat::A, GameOrigin::Blank));
        let variation = RwSignal::new(None::<Blunder>);
        let shown_record = Memo::new(move |_| match &*variation.read() {
            Some(blunder) => blunder.variation(&trace.read().record),
            None => trace.read().record.clone(),
        });
        let playback = Playback::new(Memo::new(move |_| shown_record.read().steps.len()), 0);
        let played = Memo::new(move |_| playback.playhead.at.get().round() as usize);
        let turn = turn_memo(move || {
            let was_played =
                variation.read().as_ref().is_none_or(|blunder| played.get() < blunder.turn);
            trace.read().turn_at(played.get()).filter(|_| was_played).cloned()
        });
        let last_rerun = RwSignal::new(None::<Arc<BotTurn>>);
        let rerun = turn_memo(move || {
            let shown = turn.get()?.index();
            last_rerun.get().filter(|rerun| rerun.index() == shown)
        });
        Self {
            document,
            tools,
            workers,
            starter: StoredValue::default(),
            kept: RwSignal::new(None),
            offered_bots: RwSignal::default(),
            variation,
            shown_record,
            budget: RwSignal::new(budget),
            opponent: RwSignal::new(WorkshopOpponent::House(House::Flood)),
            seed: RwSignal::new(Some(seed)),
            seat: RwSignal::new(Seat::A),
            games_opened: Trigger::new(),
            trace,
            playback,
            played,
            turn,
            rerun,
            is_busy: RwSignal::new(false),
            error: RwSignal::new(None),
            human: HumanOpponent::new(),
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

    pub fn has_a_failure(self) -> bool {
        self.trace.read().turns.values().any(|turn| turn.failure().is_some())
    }

    pub fn has_turns(self) -> bool {
        !self.trace.read().turns.is_empty()
    }

    /// Whether any turn has a log, marks, memory or a failure to show. It looks at the whole game, so
    /// that the pane keeps its size from turn to turn.
    pub fn has_notes(self) -> bool {
        let shows_memory = self.tools.has(Tool::Memory);
        let trace = self.trace.read();
        let rerun = self.rerun.get();
        trace.turns.values().chain(&rerun).any(|turn| {
            let TurnReport { notes, memory, choice, .. } = &turn.report;
            let has_memory = shows_memory && memory.0.is_some();
            choice.is_err() || has_memory || !notes.log.is_empty() || !notes.marks.is_empty()
        })
    }

    /// Takes the game off the board, where it would seem to be the result of newer code.
    pub fn clear(self) {
        self.task.stop();
        self.human.end();
        self.is_busy.set(false);
        self.variation.set(None);
        let record =
            new_record(self.seed.get_untracked().unwrap_or_default(), self.budget.get_untracked());
        self.trace.set(Trace::new(record, self.seat.get_untracked(), GameOrigin::Blank));
        self.playback.seek(0);
    }

    pub fn run(self) {
        let Some(seed) = self.seed.get_untracked() else { return };
        let record = new_record(seed, self.budget.get_untracked());
        self.open(record, self.seat.get_untracked(), GameOrigin::Run);
        self.start(self.play_from(Memory::default()));
    }

    /// Plays the rest of the game again from the turn on show, with the code in the editor.
    pub(super) fn play_on(self) {
        let Some(turn) = self.turn.get_untracked() else { return };
        self.variation.set(None);
        self.trace.write().rewind(turn.index());
        self.last_rerun.set(None);
        self.playback.seek(turn.index());
        self.start(self.play_from(turn.request.memory.clone()));
    }

    pub(super) fn rerun_turn(self) {
        let Some(turn) = self.turn.get_untracked() else { return };
        self.playback.seek(turn.index());
        self.start(async move {
            let rerun = self.run_draft(turn.request.clone()).await?;
            self.go_to_failure(&rerun);
            self.last_rerun.set(Some(rerun.into()));
            Ok(())
        });
    }

    /// Shows what the code in the editor does in one position.
    pub fn open_position(self, request: TurnRequest) {
        let steps = request.line.steps.clone();
        let seat = request.line.seat;
        let record =
            Record { map: request.line.map, steps, ..new_record(request.seed, request.budget) };
        self.open(record, seat, GameOrigin::Pin);
        self.playback.seek(usize::MAX);
        self.start(async move {
            let turn = self.run_draft(request).await?;
            self.add_turn(turn);
            Ok(())
        });
    }

    /// Shows a finished game after `played` turns, and runs `code` over it to get its logs back.
    pub fn review(
        self,
        record: Record,
        seat: Seat,
        code: Arc<str>,
        origin: GameOrigin,
        played: usize,
    ) {
        self.open(record.clone(), seat, origin);
        self.playback.seek(played);
        self.start(async move {
            let mut game = RecordedGame::new(&record, seat);
            while let Some(request) = game.request() {
                let turn = BotTurn::run(self.workers, code.clone(), request).await?;
                let memory = turn.report.memory.clone();
                if turn.index() == self.played.get_untracked() {
                    self.go_to_failure(&turn);
                }
                self.trace.write().add(turn);
                if !game.has_moves() {
                    break;
                }
                game.advance(memory);
            }
            Ok(())
        });
    }

    /// Shows the end of a game from a series. Run then plays that game again.
    pub fn review_series_game(
        self,
        record: Record,
        seat: Seat,
        code: Arc<str>,
        opponent: WorkshopOpponent,
    ) {
        self.seed.set(record.seed);
        self.seat.set(seat);
        self.opponent.set(opponent);
        self.review(record, seat, code, GameOrigin::Run, usize::MAX);
    }

    pub(super) fn stop(self) {
        self.task.stop();
        self.become_idle();
    }

    pub(super) fn open(self, record: Record, seat: Seat, origin: GameOrigin) {
        self.variation.set(None);
        self.trace.set(Trace::new(record, seat, origin));
        self.last_rerun.set(None);
        self.playback.seek(0);
        self.games_opened.notify();
    }

    fn start(self, work: impl Future<Output = Reply<()>> + 'static) {
        self.human.end();
        self.error.set(None);
        self.is_busy.set(true);
        self.task.start(async move {
            let result = work.await;
            self.error.set(result.err().map(|error| error.code));
            self.become_idle();
        });
    }

    fn become_idle(self) {
        self.human.end();
        self.is_busy.set(false);
        self.workers.warm();
    }

    async fn run_draft(self, request: TurnRequest) -> Reply<BotTurn> {
        BotTurn::run(self.workers, self.document.code.get_untracked(), request).await
    }

    /// If the bot failed, the board goes to that turn and the editor to that line.
    pub(super) fn add_turn(self, turn: BotTurn) {
        if turn.failure().is_some() {
            self.playback.seek(turn.index());
            self.games_opened.notify();
        }
        self.go_to_failure(&turn);
        self.trace.write().add(turn);
    }

    /// Moves the editor's cursor there, unless the code has changed since.
    fn go_to_failure(self, turn: &BotTurn) {
        if let Some(place) = turn.failure().and_then(|failure| failure.at)
            && turn.code == self.document.code.get_untracked()
        {
            self.document.editor.go_to(place);
        }
    }
}

/// A game of the workshop, before its first move.
pub(super) fn new_record(seed: Seed, budget: Budget) -> Record {
    Match::new(seed, WallCount::STANDARD, budget).into_record()
}

/// A memo that compares turns by pointer. That is enough, since a turn never changes.
fn turn_memo(
    find: impl Fn() -> Option<Arc<BotTurn>> + Send + Sync + 'static,
) -> Memo<Option<Arc<BotTurn>>> {
    fn address(turn: Option<&Option<Arc<BotTurn>>>) -> Option<Option<*const BotTurn>> {
        turn.map(|turn| turn.as_ref().map(Arc::as_ptr))
    }
    Memo::new_with_compare(move |_| find(), |old, new| address(old) != address(new))
}
