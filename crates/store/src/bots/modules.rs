//! WebAssembly modules. Each is stored once, however many versions, entries and submissions name it,
//! and is deleted when none does.

use kob_protocol::{ModuleRef, UserId};
use sea_orm::{ActiveValue::Set, IntoActiveModel, QuerySelect, entity::prelude::*};

use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{module, values::now},
    error::require,
    storage::kib_of,
};

/// How long an upload waits to be saved as a bot.
const UNSAVED_SECONDS: i64 = 3600;

/// For a row of `modules`. The test of length, here and below, is what lets an index be used.
pub const IS_IN_NO_VERSION: &str =
    "NOT EXISTS (SELECT 1 FROM bot_versions WHERE code = modules.name AND length(code) < 100)";
const IS_IN_NO_COPY: &str = "
    NOT EXISTS (SELECT 1 FROM entrants WHERE code = modules.name AND length(code) < 100)
    AND NOT EXISTS (SELECT 1 FROM submissions WHERE code = modules.name AND length(code) < 100)
    AND NOT EXISTS (
        SELECT 1 FROM assignments WHERE hidden_code = modules.name AND length(hidden_code) < 100
    )";

impl Store {
    pub async fn add_module(
        &self,
        name: &str,
        uploader: UserId,
        bytes: Vec<u8>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let kept_until = now().unix_timestamp() + UNSAVED_SECONDS;
        if !set_kept_until(name, kept_until, &transaction).await? {
            let row = module::Model {
                name: name.to_owned(),
                uploader_id: Some(uploader.0),
                kib: kib_of(bytes.len()),
                kept_until,
                bytes,
            };
            module::Entity::insert(row.into_active_model())
                .exec_without_returning(&transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn module(&self, name: &str) -> StoreResult<Option<Vec<u8>>> {
        let row = module::Entity::find_by_id(name).select_only().column(module::Column::Bytes);
        Ok(row.into_tuple().one(&self.readers).await?)
    }

    pub async fn is_unsaved_upload(&self, name: &str, uploader: UserId) -> StoreResult<bool> {
        let theirs =
            module::Entity::find_by_id(name).filter(module::Column::UploaderId.eq(uploader.0));
        Ok(theirs.filter(Expr::cust(IS_IN_NO_VERSION)).exists(&self.readers).await?)
    }

    pub async fn delete_unused_modules(&self) -> StoreResult<()> {
        // There is seldom any, and looking takes no lock.
        if module::Entity::find().filter(is_unused()).count(&self.readers).await? > 0 {
            let transaction = self.begin().await?.with_longer_deadline().await?;
            delete_unused_modules(&transaction).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

pub async fn delete_unused_modules(transaction: &Transaction) -> Result<(), DbErr> {
    module::Entity::delete_many().filter(is_unused()).exec(transaction).await?;
    Ok(())
}

/// For code that becomes a version. If it names a module, that must be there, and now lasts as long as
/// something uses it.
pub(super) async fn note_use(code: &str, transaction: &Transaction) -> StoreResult<()> {
    if code.parse::<ModuleRef>().is_ok() {
        require(set_kept_until(code, 0, transaction).await?, StoreError::UnknownModule)?;
    }
    Ok(())
}

/// False if there is no such module.
async fn set_kept_until(name: &str, time: i64, transaction: &Transaction) -> Result<bool, DbErr> {
    let change = module::ActiveModel { kept_until: Set(time), ..Default::default() };
    let this_one = module::Entity::update_many().set(change).filter(module::Column::Name.eq(name));
    Ok(this_one.exec(transaction).await?.rows_affected == 1)
}

fn is_unused() -> sea_orm::Condition {
    sea_orm::Condition::all()
        .add(module::Column::KeptUntil.lt(now().unix_timestamp()))
        .add(Expr::cust(IS_IN_NO_VERSION))
        .add(Expr::cust(IS_IN_NO_COPY))
}
