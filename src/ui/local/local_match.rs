//! A [`Match`] that runs wholly in the browser, at the pace of a live game.

use gloo_timers::callback::Timeout;
use kob_protocol::{House, TURN_PACE_MS, WorkerBot};
use kob_rules::{Budget, Direction, Match, Record, Seat, Seed, WallCount};
use leptos::prelude::*;

use crate::ui::{
    browser::{Scoped, Task, now},
    steering::SteeringMode,
    workers::Workers,
};

#[derive(Clone, Copy)]
pub struct LocalMatch {
    /// Changes when a turn is played, and not when one seat has chosen.
    pub record: Memo<Record>,
    game: RwSignal<Match>,
    turn_started_at: StoredValue<f64>,
    turn_timer: Scoped<Timeout>,
}

impl LocalMatch {
    pub fn new(seed: Seed, walls: WallCount, budget: Budget) -> Self {
        let game = RwSignal::new(Match::new(seed, walls, budget));
        Self {
            record: Memo::new(move |_| game.read().record_without_secrets()),
            game,
            turn_started_at: StoredValue::new(0.0),
            turn_timer: Scoped::new(),
        }
    }

    pub fn has_chosen(self, seat: Seat) -> bool {
        self.game.read().choice(seat).is_some()
    }

    pub fn steering_mode(self, seat: Seat) -> Memo<SteeringMode> {
        Memo::new(move |_| {
            let game = self.game.read();
            if game.outcome().is_some() {
                SteeringMode::Off
            } else if game.awaits(seat) {
                SteeringMode::to_move(game.record(), seat)
            } else {
                SteeringMode::Wait
            }
        })
    }

    /// Takes a person's move.
    pub fn choose(self, seat: Seat, direction: Direction) {
        self.game.write().choose(seat, Ok(direction));
        self.schedule_turn();
    }

    /// Once both seats have chosen, plays the turn as soon as the last has had its time on the board.
    fn schedule_turn(self) {
        let has_chosen = |seat| self.game.read_untracked().choice(seat).is_some();
        if has_chosen(Seat::A) && has_chosen(Seat::B) {
            let wait = self.turn_started_at.get_value() + f64::from(TURN_PACE_MS) - now();
            self.turn_timer.after(wait, move || self.play_turn());
        }
    }

    fn play_turn(self) {
        self.turn_started_at.set_value(now());
        self.game.write().play_turn();
    }

    /// Lets a house bot play while `is_running` holds. The result turns true if its worker fails.
    pub fn seat_bot(
        self,
        seat: Seat,
        house: House,
        workers: Workers,
        is_running: Signal<bool>,
    ) -> ReadSignal<bool> {
        let task = Task::new();
        let (is_broken, set_broken) = signal(false);
        let ask_bot = move |request| async move {
            let Ok(timed) = workers.play(WorkerBot::House(house), request).await else {
                set_broken.set(true);
                return;
            };
            self.game.write().report(seat, timed.report.answer());
            if timed.report.choice.is_ok() {
                self.schedule_turn();
            } else {
                // A forfeit ends the game at once, without waiting for the other seat.
                self.play_turn();
            }
        };
        // The effect tracks this and not the game, or the other seat's move would restart the bot.
        let steering_mode = self.steering_mode(seat);
        Effect::new(move || {
            if is_running.get() && matches!(steering_mode.get(), SteeringMode::Move { .. }) {
                let Some(request) = self.game.read_untracked().request(seat) else { return };
                task.start(ask_bot(request));
            }
        });
        is_broken
    }
}
