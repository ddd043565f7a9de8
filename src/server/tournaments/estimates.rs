//! How much CPU time a tournament will take.

use super::Scoresheet;
use crate::{
    protocol::{Bot, ErrorCode, Memory, Tournament, TurnRequest},
    rules::{Map, PositionLine, Record, Seat, Seed, WallCount},
    sandbox::Code,
    server::{Call, Reply, scheduler::GAME_OVERHEAD, store::Entrant},
};

/// Games of the house bots last from 30 to 90 turns, and a search is cheaper late in a game than on
/// the first turn.
const TURNS_A_GAME: f64 = 50.0;

impl Call {
    /// Keeps the estimates true of the tournaments that a bot is waiting for.
    pub(in crate::server) async fn retime_entries(&self, bot: &Bot) -> Reply<()> {
        if bot.compile_error.is_none() && self.site.store.awaits_a_tournament(bot.id).await? {
            self.site.store.retime_entries(bot, self.guess_game_seconds(&bot.code).await?).await?;
        }
        Ok(())
    }

    /// The CPU time of a bot's side of a game, from that of one first turn.
    pub(super) async fn guess_game_seconds(&self, code: &str) -> Reply<f64> {
        let (seed, budget) = (Seed::default(), self.site.settings.budget);
        // With no inner walls the first move is never forced, so a search has to think about it.
        let line = PositionLine::new(&Record::new(Map::generate(seed, WallCount::NONE)), Seat::A);
        let request = TurnRequest { line, seed, budget, memory: Memory::default() };
        match self.play_a_lone_turn(Code::new(code), request).await {
            // Nobody should miss a deadline for want of an estimate, which the first games correct.
            Err(error) if error.code == ErrorCode::NoRunner => Ok(0.0),
            played => Ok(TURNS_A_GAME * played?.1.as_secs_f64()),
        }
    }
}

pub fn cpu_seconds_left(
    tournament: &Tournament,
    pairs: &[(&Entrant, &Entrant)],
    sheet: &Scoresheet,
) -> f64 {
    let left = pairs.iter().map(|(first, second)| {
        let games = tournament.games_per_pairing - sheet.between(first.id, second.id).games();
        f64::from(games) * (GAME_OVERHEAD.as_secs_f64() + first.game_seconds + second.game_seconds)
    });
    left.sum()
}
