//! Playing the game on the board to its end, and showing each turn as it comes.

use std::sync::Arc;

use futures::future::try_join;
use kob_rules::{Match, Memory, PerSeat, Record, RecordedGame, Seat};
use leptos::prelude::*;

use super::Debugger;
use crate::{
    api::Reply,
    ui::workshop::{bot_turn::BotTurn, opponent::LoadedBot},
};

impl Debugger {
    /// Goes on from the last step on the board, where the draft has `draft_memory`.
    pub(super) async fn play_from(self, draft_memory: Memory) -> Reply<()> {
        let record = self.trace.read_untracked().record.clone();
        let seat = self.trace.read_untracked().seat;
        let code = self.document.code.get_untracked();
        let opponent = self.opponent.get_untracked().load(self).await?;
        let opponent_memory = match &opponent {
            Some(bot) => self.opponent_memory_after(bot, &record, seat.other()).await?,
            None => {
                self.human.begin();
                Memory::default()
            }
        };
        let memories = PerSeat::seen_from(seat, draft_memory, opponent_memory);
        let mut game = Match::resume(record, memories);
        loop {
            let played = game.record().steps.len();
            let asked = self.ask_both_seats(&mut game, seat, code.clone(), opponent.as_ref());
            let Some(turn) = asked.await? else { return Ok(()) };
            game.play_turn();
            self.trace.write().record = game.record().clone();
            self.add_turn(turn);
            self.follow(played, game.record().steps.len());
        }
    }

    /// Reports this turn's answers to `game`, and gives the draft's turn. `None` once the game is
    /// over. With no `opponent`, the author steers.
    async fn ask_both_seats(
        self,
        game: &mut Match,
        seat: Seat,
        code: Arc<str>,
        opponent: Option<&LoadedBot>,
    ) -> Reply<Option<BotTurn>> {
        let other = seat.other();
        let Some(request) = game.request(seat) else { return Ok(None) };
        let Some(their_request) = game.request(other) else { return Ok(None) };
        let draft_turn = BotTurn::run(self.workers, code, request);
        let turn = if let Some(bot) = opponent {
            let played = game.record().steps.len();
            self.trace.write_untracked().remember_opponent(bot, played, game.memory(other).clone());
            let their_turn = bot.answer(self.workers, their_request);
            let (turn, (answer, failure)) = try_join(draft_turn, their_turn).await?;
            self.trace.write_untracked().opponent_failure = failure;
            game.report(other, answer);
            turn
        } else {
            let turn = draft_turn.await?;
            // If the draft has failed, the game is over whatever the author does.
            if turn.failure().is_none() {
                let choice = self.human.ask(game.record(), other).await;
                game.choose(other, choice);
            }
            turn
        };
        game.report(seat, turn.report.answer());
        Ok(Some(turn))
    }

    /// What `bot` would have in memory, had it played the game so far.
    async fn opponent_memory_after(
        self,
        bot: &LoadedBot,
        record: &Record,
        seat: Seat,
    ) -> Reply<Memory> {
        if let Some(known) = self.trace.read_untracked().opponent_memory(bot, record.steps.len()) {
            return Ok(known);
        }
        let mut game = RecordedGame::new(record, seat);
        while game.has_moves()
            && let Some(request) = game.request()
        {
            let (answer, _) = bot.answer(self.workers, request).await?;
            game.advance(answer.memory);
        }
        Ok(game.memory().clone())
    }

    /// The board keeps up with the game, unless the author has gone back to look at something.
    fn follow(self, from: usize, to: usize) {
        let playhead = self.playback.playhead;
        if untrack(|| self.human.is_playing()) {
            playhead.jump(from);
            playhead.target.set(to);
        } else if playhead.target.get_untracked() == from {
            playhead.jump(to);
        }
    }
}
