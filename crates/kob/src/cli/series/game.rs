//! Playing one game of a series.

use kob_rules::{
    Budget, Match, PerSeat, Record, Seat, Seed, TurnRequest, WallCount, seed_and_seat,
};

use super::SeriesFlags;
use crate::cli::any_bot::{Decision, Forfeit, LoadedBot, RunningBot};

/// The two bots, each with a process. Each thread that plays games has a pair of its own.
pub struct BotPair {
    /// In the order of the command line.
    bots: [RunningBot; 2],
    series_seed: Seed,
    walls: WallCount,
    budgets: [Budget; 2],
}

pub struct FinishedGame {
    pub record: Record,
    pub first_bots_seat: Seat,
    /// In the order of the command line.
    pub logs: [BotLog; 2],
}

/// What the record does not say about one bot's game.
#[derive(Default)]
pub struct BotLog {
    pub forfeit: Option<Forfeit>,
    pub ops_by_turn: Vec<u64>,
}

impl BotPair {
    pub fn start(
        bots: [&LoadedBot; 2],
        series_seed: Seed,
        flags: &SeriesFlags,
    ) -> anyhow::Result<Self> {
        let bots = [bots[0].start(flags.limits)?, bots[1].start(flags.limits)?];
        Ok(Self { bots, series_seed, walls: flags.walls(), budgets: [flags.limits.budget(); 2] })
    }

    /// Records have room for one budget, and keep the first bot's.
    pub fn with_budgets(self, budgets: [Budget; 2]) -> Self {
        Self { budgets, ..self }
    }

    /// Plays a game of the series. The first is number 0.
    pub fn play(&mut self, number: u64) -> anyhow::Result<FinishedGame> {
        self.play_watched(number, |_, _| Ok(()))
    }

    pub fn play_watched(
        &mut self,
        number: u64,
        mut on_first_bots_turn: impl FnMut(&TurnRequest, &Decision) -> anyhow::Result<()>,
    ) -> anyhow::Result<FinishedGame> {
        let (seed, first_bots_seat) = seed_and_seat(self.series_seed, number);
        let bot_indices = PerSeat::seen_from(first_bots_seat, 0, 1);
        let mut logs = <[BotLog; 2]>::default();

        let mut game = Match::new(seed, self.walls, self.budgets[0]);
        while let Some(request) = game.next_request() {
            let seat = request.line.seat;
            let request = TurnRequest { budget: self.budgets[bot_indices[seat]], ..request };
            let decision = self.bots[bot_indices[seat]].decide(&request)?;
            if seat == first_bots_seat {
                on_first_bots_turn(&request, &decision)?;
            }
            game.report_and_play(seat, decision.answer());

            let log = &mut logs[bot_indices[seat]];
            if let Some(ops) = decision.ops {
                log.ops_by_turn.push(ops);
            }
            if let Err(forfeit) = decision.choice {
                log.forfeit = Some(forfeit);
            }
        }

        let names = bot_indices.map(|index| Some(self.bots[index].label.clone()));
        let record = Record { names, ..game.into_record() };
        Ok(FinishedGame { record, first_bots_seat, logs })
    }
}
