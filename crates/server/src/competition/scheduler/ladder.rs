//! The ladder's work.

use std::{collections::HashMap, time::Duration};

use kob_engine::house_code;
use kob_protocol::Player;
use kob_ranking::ladder::pairing::draw_opponent;
use kob_rules::{PerSeat, Seat};
use kob_sandbox::Code;
use kob_store::{LadderFixture, Store, Unsettled};

use super::{Arbiter, game::Side};
use crate::common::{ServerResult, internal, random_bits, random_seed};

/// The bots that need more games than `fixtures` gives them.
pub async fn bots_in_need(
    store: &Store,
    fixtures: &[LadderFixture],
) -> ServerResult<Vec<Unsettled>> {
    let mut pending = HashMap::<_, i32>::new();
    for entry in fixtures.iter().flat_map(|fixture| Seat::BOTH.map(|seat| fixture.entries[seat])) {
        *pending.entry(entry).or_default() += 1;
    }
    let mut bots = store.unsettled_bots().await?;
    bots.retain(|bot| bot.form.wants_games(pending.get(&bot.id).copied().unwrap_or_default()));
    Ok(bots)
}

/// There is always an opponent, since the house bots never leave.
pub async fn find_a_pair_for(bot: &Unsettled, store: &Store) -> ServerResult<()> {
    let (ids, candidates): (Vec<_>, Vec<_>) =
        store.ladder_neighbours(bot).await?.into_iter().unzip();
    let luck = random_bits()? as f64 / u64::MAX as f64;
    let drawn = draw_opponent(bot.form.glicko.rating, &candidates, luck);
    let drawn = drawn.ok_or_else(|| internal("the ladder has no house bots"))?;
    Ok(store.fix_pair(bot, ids[drawn], random_seed()?).await?)
}

impl Arbiter {
    /// Gives the CPU time that the game took.
    pub(super) async fn play_on_the_ladder(
        &self,
        fixture: LadderFixture,
    ) -> ServerResult<Duration> {
        let Some(sides) = self.sides_of(&fixture).await? else {
            self.store.drop_fixture(fixture.id).await?;
            return Ok(Duration::ZERO);
        };
        let game = self.play(sides, fixture.seed).await;
        if game.is_err() {
            // Another opponent is drawn, in case it was this pairing that the runner could not play.
            self.store.drop_fixture(fixture.id).await?;
        }
        let game = game?;
        self.until_it_is_stored(|| self.store.finish_ladder_game(&fixture, &game)).await;
        Ok(game.cpu.a + game.cpu.b)
    }

    /// `None` if a bot has just been deleted.
    async fn sides_of(&self, fixture: &LadderFixture) -> ServerResult<Option<PerSeat<Side>>> {
        let Some(PerSeat { a, b }) = self.store.fixture_players(fixture).await? else {
            return Ok(None);
        };
        Ok(PerSeat::new(self.side(a).await?, self.side(b).await?).both())
    }

    async fn side(&self, player: Player) -> ServerResult<Option<Side>> {
        let code = match &player.bot {
            Some(bot) => self
                .store
                .version(bot.id, bot.version)
                .await?
                .map(|version| Code::new(&version.code)),
            None => player.house.map(|house| Code::new(house_code(house))),
        };
        Ok(code.map(|code| Side { player, code }))
    }
}
