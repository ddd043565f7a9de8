//! Users' bots. Saving different code adds a version, and old versions are kept.

mod moderation;
mod modules;
mod pins;
mod remote;
mod sharing;
mod versions;

use kob_protocol::{
    BOTS_PER_USER, Bot, BotId, BotKind, BotSource, Failure, Listing, OwnBot, UserId,
};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    IntoActiveModel, QueryOrder, QuerySelect,
    entity::prelude::*,
};

pub(crate) use self::{
    moderation::suspend_or_restore,
    modules::{IS_IN_NO_VERSION, delete_unused_modules},
};
pub use self::{
    pins::NewPin,
    remote::{ConnectionId, Presence},
};
use crate::{
    PageNumber, Store, StoreError, StoreResult, Transaction,
    entities::{
        bot, bot_version,
        enums::DbLadderState,
        ladder,
        values::{from_json, now, timestamp, to_json},
    },
    error::require,
    storage::{count_against_bot, kib_of_code},
    tournaments::withdraw_from_open_tournaments,
};

/// What a save stores.
pub struct BotDraft {
    pub title: String,
    pub description: String,
    pub code: String,
    pub compile_error: Option<Failure>,
    /// For a new bot only.
    pub is_paused: bool,
}

/// What the author last saw of a bot. If it has been saved since, their save is refused.
#[derive(Clone, Copy)]
pub struct SaveBase {
    pub version: i32,
    /// Without it, a change to only the title or the description goes unnoticed.
    pub revision: Option<i64>,
}

impl Store {
    /// If the owner has a bot with this `key`, this gives that one as it is.
    pub async fn create_bot(
        &self,
        owner: UserId,
        draft: BotDraft,
        key: Option<&str>,
    ) -> StoreResult<Bot> {
        let transaction = self.begin().await?;
        if let Some(key) = key
            && let Some(row) = created_with(owner, key).one(&transaction).await?
        {
            let version = current_version(&row, &transaction).await?.ok_or(StoreError::NotFound)?;
            transaction.commit().await?;
            return Ok(bot_from_rows(row, version));
        }
        let bot = insert_bot(owner, BotKind::of(&draft.code), draft, key, &transaction).await?;
        transaction.commit().await?;
        Ok(bot)
    }

    pub async fn update_bot(&self, id: BotId, draft: BotDraft, base: SaveBase) -> StoreResult<Bot> {
        let transaction = self.begin().await?;
        let row =
            bot::Entity::find_by_id(id.0).one(&transaction).await?.ok_or(StoreError::NotFound)?;
        let is_same_revision = base.revision.is_none_or(|revision| revision == row.revision);
        require(row.version == base.version && is_same_revision, StoreError::StaleVersion)?;
        let mut version = current_version(&row, &transaction).await?.ok_or(StoreError::NotFound)?;
        let code_changed = version.code != draft.code;
        let row = bot::ActiveModel {
            title: Set(draft.title.clone()),
            description: Set(draft.description.clone()),
            version: Set(row.version + i32::from(code_changed)),
            revision: Set(row.revision + 1),
            updated_at: Set(now()),
            ..row.into_active_model()
        };
        let row = row.update(&transaction).await?;
        if code_changed {
            version = add_version(&row, draft, &transaction).await?;
        }
        transaction.commit().await?;
        Ok(bot_from_rows(row, version))
    }

    pub async fn has_creation_key(&self, owner: UserId, key: &str) -> StoreResult<bool> {
        Ok(created_with(owner, key).count(&self.readers).await? > 0)
    }

    pub async fn delete_bot(&self, id: BotId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        withdraw_from_open_tournaments(id, &transaction).await?;
        bot::Entity::delete_by_id(id.0).exec(&transaction).await?;
        delete_unused_modules(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn bot(&self, id: BotId) -> StoreResult<Option<Bot>> {
        let Some(row) = bot::Entity::find_by_id(id.0).one(&self.readers).await? else {
            return Ok(None);
        };
        let version = current_version(&row, &self.readers).await?;
        Ok(version.map(|version| bot_from_rows(row, version)))
    }

    /// All of a user's bots, newest first.
    pub async fn bot_names(&self, owner: UserId) -> StoreResult<Vec<OwnBot>> {
        let rows = owned_by(owner).order_by_desc(bot::Column::Id).all(&self.readers).await?;
        let name = |row: bot::Model| OwnBot {
            id: BotId(row.id),
            title: row.title,
            version: row.version,
            oldest_version: row.oldest_version,
        };
        Ok(rows.into_iter().map(name).collect())
    }

    pub async fn bots_of(&self, owner: UserId, page: PageNumber) -> StoreResult<Listing<Bot>> {
        let newest_first = owned_by(owner).order_by_desc(bot::Column::Id);
        let (rows, total) = page.fetch(newest_first, &self.readers).await?;
        let paused: Vec<Option<i64>> = ladder::Entity::find()
            .filter(ladder::Column::OwnerId.eq(owner.0))
            .filter(ladder::Column::State.eq(DbLadderState::Paused))
            .select_only()
            .column(ladder::Column::BotId)
            .into_tuple()
            .all(&self.readers)
            .await?;
        let mut bots = Vec::new();
        for row in rows {
            if let Some(version) = current_version(&row, &self.readers).await? {
                let paused_for_forfeits = paused.contains(&Some(row.id));
                bots.push(Bot { paused_for_forfeits, ..bot_from_rows(row, version) });
            }
        }
        Ok(page.with_items(bots, total))
    }
}

async fn insert_bot(
    owner: UserId,
    kind: BotKind,
    mut draft: BotDraft,
    key: Option<&str>,
    transaction: &Transaction,
) -> StoreResult<Bot> {
    let has_room = owned_by(owner).count(transaction).await? < BOTS_PER_USER;
    require(has_room, StoreError::TooManyBots)?;
    let now = now();
    let row = bot::ActiveModel {
        id: NotSet,
        owner_id: Set(owner.0),
        title: Set(draft.title.clone()),
        description: Set(draft.description.clone()),
        version: Set(1),
        created_at: Set(now),
        updated_at: Set(now),
        shared: Set(false),
        ladder_version: Set(None),
        is_paused: Set(draft.is_paused),
        suspended_version: Set(None),
        oldest_version: Set(1),
        stored_kib: Set(0),
        revision: Set(0),
        creation_key: Set(key.map(str::to_owned)),
        kind: Set(kind.into()),
        connection: Set(0),
        online_until: Set(0),
    };
    let row = row.insert(transaction).await?;
    if kind == BotKind::Remote {
        draft.code = BotSource::remote_code(BotId(row.id));
    }
    let version = add_version(&row, draft, transaction).await?;
    Ok(bot_from_rows(row, version))
}

pub(crate) fn owned_by(owner: UserId) -> Select<bot::Entity> {
    bot::Entity::find().filter(bot::Column::OwnerId.eq(owner.0))
}

pub(crate) fn created_with(owner: UserId, key: &str) -> Select<bot::Entity> {
    owned_by(owner).filter(bot::Column::CreationKey.eq(key))
}

/// `None` if the bot has just been deleted.
async fn current_version(
    row: &bot::Model,
    database: &impl ConnectionTrait,
) -> Result<Option<bot_version::Model>, DbErr> {
    bot_version::Entity::find_by_id((row.id, row.version)).one(database).await
}

async fn add_version(
    row: &bot::Model,
    draft: BotDraft,
    transaction: &Transaction,
) -> StoreResult<bot_version::Model> {
    modules::note_use(&draft.code, transaction).await?;
    count_against_bot(BotId(row.id), kib_of_code(&draft.code), transaction).await?;
    let version = bot_version::Model {
        bot_id: row.id,
        version: row.version,
        code: draft.code,
        compile_error: to_json(draft.compile_error.as_ref()),
        created_at: row.updated_at,
    };
    Ok(version.into_active_model().insert(transaction).await?)
}

fn bot_from_rows(row: bot::Model, version: bot_version::Model) -> Bot {
    Bot {
        id: BotId(row.id),
        kind: row.kind.into(),
        online: row.is_online(),
        title: row.title,
        description: row.description,
        code: version.code,
        version: row.version,
        created_at: timestamp(row.created_at),
        updated_at: timestamp(row.updated_at),
        compile_error: from_json(version.compile_error.as_deref()),
        owner: UserId(row.owner_id),
        shared: row.shared,
        ladder_version: row.ladder_version,
        paused: row.is_paused,
        paused_for_forfeits: false,
        revision: row.revision,
        oldest_version: row.oldest_version,
    }
}
