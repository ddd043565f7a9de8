//! Which bots are open to other users.

use sea_orm::{
    ActiveValue::Set,
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
    sea_query::{Func, LikeExpr},
};

use super::{
    PageNumber, Store,
    entities::{bot, user},
};
use crate::{
    protocol::{BotId, ErrorCode, LADDER_BOTS_PER_USER, Listing, Partner, UserId},
    server::{Reply, require},
};

impl Store {
    pub async fn share_bot(&self, id: BotId, shared: bool) -> Reply<()> {
        let change = bot::ActiveModel { shared: Set(shared), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        this_one.exec(&self.writer).await?;
        Ok(())
    }

    /// Puts a version on the ladder, or with `None` takes the bot off.
    pub async fn set_ladder_version(
        &self,
        owner: UserId,
        id: BotId,
        version: Option<i32>,
    ) -> Reply<()> {
        let transaction = self.begin().await?;
        let others = bot::Entity::find()
            .filter(bot::Column::OwnerId.eq(owner.0))
            .filter(bot::Column::Id.ne(id.0))
            .filter(bot::Column::LadderVersion.is_not_null());
        require(
            others.count(&transaction).await? < LADDER_BOTS_PER_USER || version.is_none(),
            ErrorCode::LadderFull,
        )?;
        let change = bot::ActiveModel { ladder_version: Set(version), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        this_one.exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Other users' bots that are shared or on the ladder, the last changed first.
    pub async fn partners(
        &self,
        caller: UserId,
        search: &str,
        page: PageNumber,
    ) -> Reply<Listing<Partner>> {
        let is_open = Condition::any()
            .add(bot::Column::Shared.eq(true))
            .add(bot::Column::LadderVersion.is_not_null());
        let open = bot::Entity::find().filter(is_open).filter(bot::Column::OwnerId.ne(caller.0));
        let matching = open.apply_if(Some(search).filter(|text| !text.is_empty()), |open, text| {
            open.filter(bot_or_owner_named(text))
        });
        let ordered = matching.order_by_desc(bot::Column::UpdatedAt).order_by_desc(bot::Column::Id);
        let (rows, total) = page.fetch(ordered, &self.readers).await?;
        let nicknames = self.nicknames(rows.iter().map(|row| row.owner_id).collect()).await?;
        let partners = rows.into_iter().map(|row| Partner {
            id: BotId(row.id),
            version: row.ladder_version.filter(|_| !row.shared).unwrap_or(row.version),
            title: row.title,
            description: row.description,
            owner: UserId(row.owner_id),
            nickname: nicknames.get(&row.owner_id).cloned().unwrap_or_default(),
            shared: row.shared,
        });
        Ok(page.of(partners.collect(), total))
    }
}

pub(super) fn bot_or_owner_named(text: &str) -> Condition {
    let owners = user::Entity::find().select_only().column(user::Column::Id);
    let owners = owners.filter(holds(user::Column::Nickname, text));
    Condition::any()
        .add(holds(bot::Column::Title, text))
        .add(bot::Column::OwnerId.in_subquery(owners.into_query()))
}

/// Whether the column holds the text, in either case of A to Z. `%` and `_` stand for themselves.
pub(super) fn holds(column: impl ColumnTrait, text: &str) -> Expr {
    use sea_orm::ExprTrait;
    let literal = text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
    let pattern = LikeExpr::new(format!("%{}%", literal.to_ascii_lowercase())).escape('!');
    Func::lower(column.into_expr()).like(pattern)
}
