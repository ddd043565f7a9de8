use kob_rules::{
    Budget, Map, Memory, PerSeat, PositionLine, Reason, Record, Seat, Seed, TurnRequest, WallCount,
    fixture,
};

use crate::cli::contender::{Contender, Forfeit, Limits, Player};

/// Where one job plays its games, with a process for each bot.
pub struct Table {
    players: [Player; 2],
    names: [String; 2],
    seed: Seed,
    walls: WallCount,
    budget: Budget,
}

pub struct Played {
    pub record: Record,
    /// The first bot's seat.
    pub seat: Seat,
    /// The first bot's side, then the second's.
    pub sides: [Side; 2],
}

#[derive(Default)]
pub struct Side {
    pub forfeit: Option<Forfeit>,
    pub ops_by_turn: Vec<u64>,
}

impl Table {
    pub fn new(
        bots: &[Contender; 2],
        seed: Seed,
        walls: WallCount,
        limits: Limits,
    ) -> anyhow::Result<Self> {
        let players = [bots[0].start(limits)?, bots[1].start(limits)?];
        let names = bots.each_ref().map(|bot| bot.name.clone());
        Ok(Self { players, names, seed, walls, budget: limits.budget })
    }

    pub fn play(&mut self, number: u64) -> anyhow::Result<Played> {
        let (seed, seat) = fixture(self.seed, number);
        let bot_in = PerSeat::seen_from(seat, 0, 1);
        let mut record = Record {
            seed: Some(seed),
            budget: Some(self.budget.ops()),
            names: bot_in.map(|bot| Some(self.names[bot].clone())),
            ..Record::new(Map::generate(seed, self.walls))
        };
        let mut requests = PerSeat::from_fn(|seat| TurnRequest {
            line: PositionLine::new(&record, seat),
            seed,
            budget: self.budget,
            memory: Memory::default(),
        });
        let mut sides = <[Side; 2]>::default();

        while record.reason.is_none() {
            let mut choices = PerSeat::from_fn(|_| Err(Reason::Aborted));
            for seat in Seat::BOTH {
                requests[seat].line.steps.clone_from(&record.steps);
                let decision = self.players[bot_in[seat]].decide(&mut requests[seat])?;
                let side = &mut sides[bot_in[seat]];
                side.ops_by_turn.extend(decision.ops);
                choices[seat] = decision.choice.map_err(|why| side.forfeit.insert(why).reason);
            }
            record.play_turn(choices);
        }
        Ok(Played { record, seat, sides })
    }
}
