//! Planning and playing the ladder's games.

use std::{collections::HashMap, time::Duration};

use kob_engine::house_code;
use kob_protocol::{LadderState, Player};
use kob_ranking::ladder::pairing::pick_opponent;
use kob_rules::{PerSeat, Seat};
use kob_sandbox::Code;
use kob_store::{PlannedLadderGame, Store, UnsettledBot};

use super::game::{ScheduledGamePlayer, Side};
use crate::common::{ServerResult, internal, random_bits, random_seed};

/// The bots that need more games than are planned for them. Those in placement come first, and then
/// those with the fewest games.
pub async fn bots_that_want_games(
    store: &Store,
    planned: &[PlannedLadderGame],
) -> ServerResult<Vec<UnsettledBot>> {
    let mut games_planned = HashMap::new();
    for game in planned {
        for seat in Seat::BOTH {
            *games_planned.entry(game.bots[seat]).or_insert(0) += 1;
        }
    }
    let mut bots = store.unsettled_bots().await?;
    bots.retain(|bot| bot.rating.wants_games(games_planned.get(&bot.id).copied().unwrap_or(0)));
    bots.sort_by_key(|bot| bot.rating.state != LadderState::Placing);
    Ok(bots)
}

/// Picks an opponent, and plans two games against it. There is always one, since the house bots
/// never leave.
pub async fn plan_games(bot: &UnsettledBot, store: &Store) -> ServerResult<()> {
    let neighbours = store.ladder_neighbours(bot).await?;
    let (ids, candidates): (Vec<_>, Vec<_>) = neighbours.into_iter().unzip();
    let random = random_bits()? as f64 / u64::MAX as f64;
    let picked = pick_opponent(bot.rating.glicko.rating, &candidates, random);
    let picked = picked.ok_or_else(|| internal("the ladder has no house bots"))?;
    Ok(store.plan_ladder_games(bot, ids[picked], random_seed()?).await?)
}

impl ScheduledGamePlayer {
    /// Gives the CPU time that the game took.
    pub async fn play_ladder_game(self, planned: PlannedLadderGame) -> ServerResult<Duration> {
        let Some(sides) = self.load_sides(&planned).await? else {
            self.store.cancel_planned_game(planned.id).await?;
            return Ok(Duration::ZERO);
        };
        let game = match self.play(sides, planned.seed).await {
            Ok(game) => game,
            Err(error) => {
                // Another opponent will be picked, in case the runner fails only on this pairing.
                self.store.cancel_planned_game(planned.id).await?;
                return Err(error);
            }
        };
        self.retry_until_stored(|| self.store.finish_ladder_game(&planned, &game)).await;
        Ok(game.cpu.a + game.cpu.b)
    }

    /// `None` if a bot has just been deleted.
    async fn load_sides(&self, planned: &PlannedLadderGame) -> ServerResult<Option<PerSeat<Side>>> {
        let Some(players) = self.store.planned_game_players(planned).await? else {
            return Ok(None);
        };
        let a = self.load_side(players.a).await?;
        let b = self.load_side(players.b).await?;
        Ok(PerSeat::new(a, b).both())
    }

    async fn load_side(&self, player: Player) -> ServerResult<Option<Side>> {
        let code = match &player.bot {
            Some(bot) => {
                let version = self.store.version(bot.id, bot.version).await?;
                version.map(|version| Code::new(&version.code))
            }
            None => player.house.map(|house| Code::new(house_code(house))),
        };
        Ok(code.map(|code| Side { player, code }))
    }
}
