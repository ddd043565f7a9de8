//! Playing the game on the board to its end, and showing each turn as it comes.

use futures::future::try_join;
use kob_rules::{Direction, Memory, PerSeat, Record, Seat};
use leptos::prelude::*;

use super::Debugger;
use crate::{
    api::Reply,
    ui::workshop::{
        bout::{Turn, request},
        rival::Brain,
    },
};

impl Debugger {
    pub(super) async fn play_from(self, mut memory: Memory) -> Reply<()> {
        let (mut record, seat) =
            self.trace.with_untracked(|trace| (trace.record.clone(), trace.seat));
        let (code, brain) = (self.document.code.get_untracked(), self.rival.get_untracked());
        let brain = brain.brain().await?;
        let mut theirs = match &brain {
            Some(brain) => self.catch_up(brain, &record, seat.other()).await?,
            None => {
                self.hand.begin();
                Memory::default()
            }
        };
        while record.reason.is_none() {
            let played = record.steps.len();
            let mine = Turn::think(self.workers, code.clone(), request(&record, seat, memory));
            let (turn, reply) = match &brain {
                Some(brain) => {
                    self.trace.write_untracked().remember_rival(brain, played, theirs.clone());
                    let asked = request(&record, seat.other(), theirs);
                    let (turn, answer) = try_join(mine, brain.answer(self.workers, asked)).await?;
                    theirs = answer.memory;
                    self.trace.write_untracked().rival_failure = answer.failure;
                    (turn, answer.choice)
                }
                None => match mine.await? {
                    // The game is over whatever the person does.
                    turn if turn.failure().is_some() => (turn, Ok(Direction::Up)),
                    turn => (turn, self.hand.ask(&record, seat.other()).await),
                },
            };
            record.play_turn(PerSeat::seen_from(seat, turn.choice(), reply));
            memory = turn.report.memory.clone();
            self.trace.write().record = record.clone();
            self.add(turn);
            self.follow(played, record.steps.len());
        }
        Ok(())
    }

    /// The opponent's memory, had it played the game so far.
    async fn catch_up(self, brain: &Brain, record: &Record, seat: Seat) -> Reply<Memory> {
        if let Some(known) = self.trace.read_untracked().rival_memory(brain, record.steps.len()) {
            return Ok(known);
        }
        let mut memory = Memory::default();
        for played in 0..record.steps.len() {
            let asked = request(&record.rewound(played), seat, memory);
            memory = brain.answer(self.workers, asked).await?.memory;
        }
        Ok(memory)
    }

    /// The board keeps up with the game, unless the author has gone back to look at something.
    fn follow(self, from: usize, to: usize) {
        let playhead = self.transport.playhead;
        if untrack(|| self.hand.is_playing()) {
            playhead.jump(from);
            playhead.target.set(to);
        } else if playhead.target.get_untracked() == from {
            playhead.jump(to);
        }
    }
}
