//! What the host can do to accounts from the command line, whether or not the server is running.

use anyhow::Context;
use kob_protocol::ManagedUser;
use kob_store::{Account, Database, Store};

use super::passwords::Passwords;
use crate::common::{ServerError, usernames};

pub struct Operator(Store);

impl Operator {
    pub async fn of(database: &Database) -> anyhow::Result<Self> {
        Store::open_without_migrating(database).await.map(Self)
    }

    pub async fn users(&self) -> anyhow::Result<Vec<ManagedUser>> {
        Ok(self.0.all_users().await?)
    }

    /// Gives the new user's password.
    pub async fn add(&self, username: &str) -> anyhow::Result<String> {
        let username = usernames::validate(username)?;
        let key = usernames::key(&username);
        let (password, hash) = Passwords::default().generate().await?;
        self.0.create_account(username, key, hash).await.map_err(ServerError::from)?;
        Ok(password)
    }

    pub async fn reset_password(&self, username: &str) -> anyhow::Result<String> {
        let account = self.named(username).await?;
        let (password, hash) = Passwords::default().generate().await?;
        self.0.set_password(&account, hash).await?;
        Ok(password)
    }

    pub async fn set_banned(&self, username: &str, banned: bool) -> anyhow::Result<()> {
        Ok(self.0.set_banned(self.named(username).await?.user.id, banned).await?)
    }

    pub async fn set_admin(&self, username: &str, admin: bool) -> anyhow::Result<()> {
        Ok(self.0.set_admin(self.named(username).await?.user.id, admin).await?)
    }

    pub async fn set_teacher(&self, username: &str, teacher: bool) -> anyhow::Result<()> {
        Ok(self.0.set_teacher(self.named(username).await?.user.id, teacher).await?)
    }

    async fn named(&self, username: &str) -> anyhow::Result<Account> {
        let account = self.0.account_named(&usernames::key(username)).await?;
        account
            .with_context(|| format!("there is no user named {username}; kob user list shows them"))
    }
}
