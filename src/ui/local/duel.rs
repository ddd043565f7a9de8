//! The state of a game that runs wholly in the browser.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::worker::BotWorker;
use crate::{
    protocol::{Budget, House, Memory, TURN_PACE_MS, TurnReport, WorkerBot, WorkerJob},
    rules::{
        Direction, Loser, Map, Outcome, PerSeat, PositionLine, Reason, Record, Seat, Seed,
        WallCount,
    },
    ui::{
        browser::{Held, now},
        steering::Cue,
    },
};

#[derive(Clone, Copy)]
pub struct Duel {
    pub record: RwSignal<Record>,
    pub choices: RwSignal<PerSeat<Option<Direction>>>,
    seed: Seed,
    opened_at: StoredValue<f64>,
    pace: Held<Timeout>,
}

impl Duel {
    pub fn new(seed: Seed, walls: WallCount) -> Self {
        Self {
            record: RwSignal::new(Record::new(Map::generate(seed, walls))),
            choices: RwSignal::default(),
            seed,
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
        self.record.update(|record| {
            record.steps.push(moves);
            if let Some(loser) = record.last_position().loser() {
                record.finish(Outcome::new(loser, Reason::Crash));
            }
        });
    }

    /// Lets a house bot play red. The signal turns true if its worker fails.
    pub fn seat_bot(self, house: House) -> ReadSignal<bool> {
        let (memory, worker) = (StoredValue::new(Memory::default()), Held::new());
        let (is_broken, set_broken) = signal(false);
        let hear = move |report: Option<TurnReport>| {
            let Some(report) = report else { return set_broken.set(true) };
            memory.set_value(report.memory);
            match report.choice {
                Ok(way) => self.choose(Seat::B, way),
                Err(failure) => {
                    self.record.write().finish(Outcome::new(Loser::B, failure.reason()))
                }
            }
        };
        Effect::new(move || {
            let record = self.record.read();
            if record.reason.is_some() {
                return worker.release();
            }
            if worker.get().is_none() {
                worker.set(BotWorker::start(hear));
            }
            let job = WorkerJob {
                bot: WorkerBot::House(house),
                line: PositionLine::new(&record, Seat::B).to_string(),
                seed: self.seed,
                budget: Budget::STANDARD,
                memory: memory.get_value(),
            };
            worker.get().inspect(|worker| worker.ask(&job));
        });
        is_broken
    }
}
