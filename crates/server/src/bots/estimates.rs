//! How much CPU time a bot's games take, from which a tournament estimates its length.

use kob_protocol::{Bot, BotKind, ErrorCode, UserId};
use kob_rules::{Match, Seed, WallCount};
use kob_sandbox::Code;

use super::Bots;
use crate::common::{ServerResult, internal};

/// Games of the house bots last from 30 to 90 turns, and a search is cheaper late in a game than on
/// the first turn.
const TURNS_A_GAME: f64 = 50.0;

impl Bots {
    /// The CPU seconds of a bot's side of a game, guessed from one first turn that is run for `user`.
    pub(crate) async fn estimate_game_seconds(
        &self,
        user: UserId,
        code: &str,
    ) -> ServerResult<f64> {
        if BotKind::of(code) == BotKind::Remote {
            return Ok(0.0);
        }
        // With no inner walls the first move is never forced, so a search has to think about it.
        let game = Match::new(Seed::default(), WallCount::NONE, self.budget);
        let request = game.next_request().ok_or_else(|| internal("a new game is over"))?;
        match self.play_one_turn(user, Code::new(code), request).await {
            Ok((_, cpu)) => Ok(TURNS_A_GAME * cpu.as_secs_f64()),
            // Nobody should miss a deadline for want of an estimate, which the first games correct.
            Err(error) if error.code() == ErrorCode::NoRunner => Ok(0.0),
            Err(error) => Err(error),
        }
    }

    /// A tournament that has not started will play the bot's newest version, so it is timed again.
    pub(super) async fn update_tournament_entries(&self, bot: &Bot) -> ServerResult<()> {
        if bot.compile_error.is_none()
            && !self.store.tournaments_entered_by(bot.id).await?.is_empty()
        {
            let seconds = self.estimate_game_seconds(bot.owner, &bot.code).await.ok();
            self.store.update_in_open_tournaments(bot, seconds).await?;
        }
        Ok(())
    }
}
