//! What a player's public page shows.

use kob_protocol::{Profile, UserId};
use sea_orm::entity::prelude::*;

use super::rankings::ranked_player;
use crate::{
    Store, StoreResult,
    entities::{enums::DbGameKind, game_player, user, values::timestamp},
};

impl Store {
    pub async fn profile(&self, id: UserId) -> StoreResult<Option<Profile>> {
        let Some(row) = user::Entity::find_by_id(id.0).one(&self.readers).await? else {
            return Ok(None);
        };
        let rank = self.player_rank(&row).await?;
        let their_seats = game_player::Column::UserId.eq(id.0);
        let mut chart = self.rating_history(their_seats, DbGameKind::Live).await?;
        // The versions are those of whichever bots played for them, and mean nothing here.
        for point in &mut chart {
            point.version = None;
        }
        Ok(Some(Profile {
            joined_at: timestamp(row.created_at),
            player: ranked_player(row, rank),
            chart,
            bots: self.ladder_bots_of(id).await?,
        }))
    }
}
