//! Playing one game of a series.

use kob_rules::{Budget, Match, PerSeat, Record, Seat, Seed, WallCount, seed_and_seat};

use crate::cli::any_bot::{Forfeit, LimitFlags, LoadedBot, RunningBot};

/// The two bots, each with a process. Each thread that plays games has a pair of its own.
pub struct BotPair {
    /// In the order of the command line.
    bots: [RunningBot; 2],
    series_seed: Seed,
    walls: WallCount,
    budget: Budget,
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
        bots: &[LoadedBot; 2],
        series_seed: Seed,
        walls: WallCount,
        limits: LimitFlags,
    ) -> anyhow::Result<Self> {
        let bots = [bots[0].start(limits)?, bots[1].start(limits)?];
        Ok(Self { bots, series_seed, walls, budget: limits.budget })
    }

    /// Plays a game of the series. The first is number 0.
    pub fn play(&mut self, number: u64) -> anyhow::Result<FinishedGame> {
        let (seed, first_bots_seat) = seed_and_seat(self.series_seed, number);
        let bot_indices = PerSeat::seen_from(first_bots_seat, 0, 1);
        let mut logs = <[BotLog; 2]>::default();

        let mut game = Match::new(seed, self.walls, self.budget);
        while let Some(request) = game.next_request() {
            let seat = request.line.seat;
            let decision = self.bots[bot_indices[seat]].decide(&request)?;
            game.report_and_play(seat, decision.answer());

            let log = &mut logs[bot_indices[seat]];
            if let Some(ops) = decision.ops {
                log.ops_by_turn.push(ops);
            }
            if let Err(forfeit) = decision.choice {
                log.forfeit = Some(forfeit);
            }
        }

        let names = bot_indices.map(|index| Some(self.bots[index].name.clone()));
        let record = Record { names, ..game.into_record() };
        Ok(FinishedGame { record, first_bots_seat, logs })
    }
}
