//! The site's rankings, with only the students of one class in them.

use std::collections::{HashMap, HashSet};

use kob_protocol::{ClassId, ClassRank, ClassRanking, Player, Standing, UserId};
use kob_ranking::players::standing;
use sea_orm::{QueryOrder, entity::prelude::*};

use super::{members_of, student_ids};
use crate::{
    Store, StoreResult,
    entities::{ladder, user},
    ladder::active_ladder_rows,
};

impl Store {
    pub async fn class_ranking(&self, class: ClassId) -> StoreResult<ClassRanking> {
        let members = members_of(class).all(&self.readers).await?;
        let names: HashMap<_, _> =
            members.into_iter().map(|row| (UserId(row.user_id), row.real_name)).collect();
        let named = |(player, standing): (Player, Standing)| {
            let real_name = player.user.and_then(|user| names.get(&user).cloned());
            ClassRank { player, real_name, standing }
        };
        Ok(ClassRanking {
            bots: self.best_bots_in(class).await?.into_iter().map(named).collect(),
            players: self.rated_players_in(class).await?.into_iter().map(named).collect(),
        })
    }

    async fn best_bots_in(&self, class: ClassId) -> StoreResult<Vec<(Player, Standing)>> {
        let rows =
            active_ladder_rows().filter(ladder::Column::OwnerId.in_subquery(student_ids(class)));
        let rows = rows.order_by_desc(ladder::Column::Rating).order_by_asc(ladder::Column::Id);
        let mut rows = rows.all(&self.readers).await?;
        let mut owners = HashSet::new();
        rows.retain(|row| owners.insert(row.owner_id));
        let standings =
            rows.iter().zip(1..).map(|(row, rank)| row.bot_rating().standing(row.results(), rank));
        Ok(self.ladder_players(&rows).await?.into_iter().zip(standings).collect())
    }

    async fn rated_players_in(&self, class: ClassId) -> StoreResult<Vec<(Player, Standing)>> {
        let rows = user::Entity::find()
            .filter(user::Column::Id.in_subquery(student_ids(class)))
            .filter(user::Column::IsBanned.eq(false));
        let rows = rows
            .order_by_desc(user::Column::Rating)
            .order_by_asc(user::Column::Id)
            .all(&self.readers)
            .await?;
        let ranked =
            rows.into_iter().filter(|row| row.results().games() > 0).zip(1..).map(|(row, rank)| {
                let standing = standing(row.glicko(), row.results(), rank);
                (
                    Player {
                        user: Some(UserId(row.id)),
                        nickname: Some(row.nickname),
                        ..Player::default()
                    },
                    standing,
                )
            });
        Ok(ranked.collect())
    }
}
