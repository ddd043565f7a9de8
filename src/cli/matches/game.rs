use crate::{
    cli::contender::{Contender, Forfeit, Limits, Player},
    protocol::{Budget, Memory, TurnRequest},
    rules::{Map, Outcome, PerSeat, Position, PositionLine, Reason, Record, Seat, Seed, WallCount},
};

/// Between the seeds of one match's maps. It is large, so that matches with nearby seeds share none.
const SEED_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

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

    /// Games 0 and 1 share a map, with the first bot as A and then as B; and so on.
    pub fn play(&mut self, number: u64) -> anyhow::Result<Played> {
        let seed = self.seed.plus((number / 2).wrapping_mul(SEED_STRIDE));
        let seat = Seat::BOTH[(number % 2) as usize];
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
        let mut position = Position::start(&record.map);
        let mut sides = <[Side; 2]>::default();

        while record.reason.is_none() {
            let mut choices = PerSeat::default();
            for seat in Seat::BOTH {
                let decision = self.players[bot_in[seat]].decide(&mut requests[seat])?;
                let side = &mut sides[bot_in[seat]];
                side.ops_by_turn.extend(decision.ops);
                choices[seat] =
                    decision.choice.map_err(|forfeit| side.forfeit = Some(forfeit)).ok();
            }
            if let Some(moves) = choices.both() {
                position.play(moves);
                record.steps.push(moves);
                Seat::BOTH.iter().for_each(|&seat| requests[seat].line.steps.push(moves));
            }
            let forfeits = bot_in.map(|bot| sides[bot].forfeit.as_ref().map(|f| f.reason));
            let crash = position.loser().map(|loser| Outcome::new(loser, Reason::Crash));
            if let Some(outcome) = crash.or(Outcome::of_forfeits(forfeits)) {
                record.finish(outcome);
            }
        }
        Ok(Played { record, seat, sides })
    }
}
