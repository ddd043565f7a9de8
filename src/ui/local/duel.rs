//! The state of a game that runs wholly in the browser.

use gloo_timers::callback::Timeout;
use kob_protocol::{House, TURN_PACE_MS, WorkerBot};
use kob_rules::{
    Budget, Direction, Loser, Map, Memory, Outcome, PerSeat, PositionLine, Record, Seat, Seed,
    TurnRequest, WallCount,
};
use leptos::prelude::*;

use crate::ui::{
    browser::{Held, Task, now},
    steering::Cue,
    workers::Workers,
};

#[derive(Clone, Copy)]
pub struct Duel {
    pub record: RwSignal<Record>,
    pub choices: RwSignal<PerSeat<Option<Direction>>>,
    seed: Seed,
    budget: Budget,
    opened_at: StoredValue<f64>,
    pace: Held<Timeout>,
}

impl Duel {
    pub fn new(seed: Seed, walls: WallCount, budget: Budget) -> Self {
        Self {
            record: RwSignal::new(Record::new(Map::generate(seed, walls))),
            choices: RwSignal::default(),
            seed,
            budget,
            opened_at: StoredValue::new(0.0),
            pace: Held::new(),
        }
    }

    pub fn cue(self, seat: Seat) -> Memo<Cue> {
        Memo::new(move |_| match (self.record.read().reason, self.choices.get()[seat]) {
            (Some(_), _) => Cue::Off,
            (None, Some(_)) => Cue::Wait,
            (None, None) => Cue::to_move(&self.record.read(), seat),
        })
    }

    pub fn choose(self, seat: Seat, way: Direction) {
        self.choices.write()[seat] = Some(way);
        if let Some(moves) = self.choices.get_untracked().both() {
            let wait = self.opened_at.get_value() + f64::from(TURN_PACE_MS) - now();
            self.pace.after(wait, move || self.play(moves));
        }
    }

    fn play(self, moves: PerSeat<Direction>) {
        self.opened_at.set_value(now());
        self.choices.set(PerSeat::default());
        self.record.write().play_turn(moves.map(Ok));
    }

    /// Lets a house bot play while `is_running` holds. The result turns true if its worker fails.
    pub fn seat_bot(
        self,
        seat: Seat,
        house: House,
        workers: Workers,
        is_running: Signal<bool>,
    ) -> ReadSignal<bool> {
        let (memory, task) = (StoredValue::new(Memory::default()), Task::new());
        let (is_broken, set_broken) = signal(false);
        let think = move |request| async move {
            let Ok(thought) = workers.play(WorkerBot::House(house), request).await else {
                return set_broken.set(true);
            };
            memory.set_value(thought.report.memory);
            match thought.report.choice {
                Ok(way) => self.choose(seat, way),
                Err(why) => {
                    self.record.write().finish(Outcome::new(Loser::only(seat), why.reason()))
                }
            }
        };
        let cue = self.cue(seat);
        Effect::new(move || {
            if is_running.get() && matches!(cue.get(), Cue::Move { .. }) {
                let line = PositionLine::new(&self.record.read_untracked(), seat);
                let (seed, budget, memory) = (self.seed, self.budget, memory.get_value());
                task.start(think(TurnRequest { line, seed, budget, memory }));
            }
        });
        is_broken
    }
}
