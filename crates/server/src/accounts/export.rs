//! All that the site holds about a user, as a ZIP.

use std::io::{Cursor, Write};

use kob_protocol::{Bot, GameId, Listing, User, UserId};
use kob_store::{PageNumber, Store, StoreResult};
use serde::Serialize;
use serde_json::json;
use tokio::sync::Semaphore;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    access::{Actor, policy},
    common::{
        ServerResult, internal, page_number,
        rate_limits::{self, RateLimit},
    },
};

/// An archive is made in memory, so only one is made at a time.
static MAKING: Semaphore = Semaphore::const_new(1);

struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    fn add(&mut self, name: &str, bytes: &[u8]) -> ServerResult<()> {
        self.0.start_file(name, SimpleFileOptions::default()).map_err(internal)?;
        self.0.write_all(bytes).map_err(internal)
    }

    fn add_json(&mut self, name: &str, value: &impl Serialize) -> ServerResult<()> {
        self.add(name, &serde_json::to_vec_pretty(value).map_err(internal)?)
    }
}

pub struct Exports {
    store: Store,
    limit: RateLimit<UserId>,
}

impl Exports {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, limit: RateLimit::new(rate_limits::EXPORTS) }
    }

    pub async fn export(&self, actor: &Actor) -> ServerResult<Vec<u8>> {
        let user = policy::signed_in(actor)?;
        self.limit.spend(user.id)?;
        let _permit = MAKING.acquire().await;

        let mut archive = Archive(ZipWriter::new(Cursor::new(Vec::new())));
        self.add_account(&mut archive, actor, user).await?;
        for bot in every_page(|page| self.store.bots_of(user.id, page)).await? {
            self.add_bot(&mut archive, bot).await?;
        }
        self.add_games(&mut archive, user.id).await?;
        Ok(archive.0.finish().map_err(internal)?.into_inner())
    }

    async fn add_account(
        &self,
        archive: &mut Archive,
        actor: &Actor,
        user: &User,
    ) -> ServerResult<()> {
        let tournaments = every_page(|page| self.store.tournaments_of(user.id, page)).await?;
        let tournaments: Vec<_> = tournaments
            .into_iter()
            .map(|tournament| policy::visible_tournament(actor, tournament))
            .collect();
        let profile = self.store.profile(user.id).await?;
        let tokens = self.store.tokens(user.id).await?;
        let account = json!({
            "user": user,
            "profile": profile,
            "tokens": tokens,
            "tournaments": tournaments,
        });
        archive.add_json("account.json", &account)?;
        if let Some(png) = self.store.avatar(user.id).await? {
            archive.add("avatar.png", &png)?;
        }
        Ok(())
    }

    /// The folder is named by the id, since a title may hold anything.
    async fn add_bot(&self, archive: &mut Archive, bot: Bot) -> ServerResult<()> {
        let folder = format!("bots/{}", bot.id);
        archive.add_json(&format!("{folder}/bot.json"), &bot)?;
        archive.add_json(&format!("{folder}/pins.json"), &self.store.pins(bot.id).await?)?;
        for number in 1..=bot.version {
            if let Some(version) = self.store.version(bot.id, number).await? {
                archive.add(&format!("{folder}/v{number}.rhai"), version.code.as_bytes())?;
            }
        }
        Ok(())
    }

    async fn add_games(&self, archive: &mut Archive, user: UserId) -> ServerResult<()> {
        archive.add("games.jsonl", b"")?;
        let mut last = GameId(0);
        loop {
            let games = self.store.games_after(user, last).await?;
            let Some(newest) = games.last() else { return Ok(()) };
            last = newest.id;
            for mut game in games {
                game.failures =
                    policy::visible_failures(Some(user), game.players.as_ref(), &game.failures);
                let line = serde_json::to_string(&game).map_err(internal)? + "\n";
                archive.0.write_all(line.as_bytes()).map_err(internal)?;
            }
        }
    }
}

async fn every_page<T, F>(fetch: impl Fn(PageNumber) -> F) -> ServerResult<Vec<T>>
where
    F: Future<Output = StoreResult<Listing<T>>>,
{
    let mut all = Vec::new();
    for page in 1.. {
        let items = fetch(page_number(Some(page))?).await?.items;
        if items.is_empty() {
            break;
        }
        all.extend(items);
    }
    Ok(all)
}
