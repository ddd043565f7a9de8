//! All that the site holds about a user, as a ZIP.

use std::io::{Cursor, Write};

use serde::Serialize;
use serde_json::json;
use tokio::sync::Semaphore;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Call, Reply, games::failures_for, internal, store::PageNumber};
use crate::protocol::{Bot, GameId, Listing, UserId};

/// An archive is made in memory.
static MAKING: Semaphore = Semaphore::const_new(1);

struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Reply<()> {
        self.0.start_file(name, SimpleFileOptions::default()).map_err(internal)?;
        self.0.write_all(bytes).map_err(internal)
    }

    fn add_json(&mut self, name: &str, value: &impl Serialize) -> Reply<()> {
        self.add(name, &serde_json::to_vec_pretty(value).map_err(internal)?)
    }
}

impl Call {
    pub async fn export(&self) -> Reply<Vec<u8>> {
        let (user, store) = (self.signed_in()?, &self.site.store);
        self.site.rates.exports.spend(user.id)?;
        let _place = MAKING.acquire().await;
        let mut archive = Archive(ZipWriter::new(Cursor::new(Vec::new())));

        let (profile, tokens) = (store.profile(user.id).await?, store.tokens(user.id).await?);
        let tournaments = every_page(|page| self.tournaments(Some(page))).await?;
        let account = json!({ "user": user, "profile": profile, "tokens": tokens, "tournaments": tournaments });
        archive.add_json("account.json", &account)?;
        if let Some(png) = store.avatar(user.id).await? {
            archive.add("avatar.png", &png)?;
        }
        let bots =
            every_page(
                |page| async move { store.bots_of(user.id, PageNumber::new(Some(page))?).await },
            );
        for bot in bots.await? {
            self.add_bot(&mut archive, bot).await?;
        }
        self.add_games(&mut archive, user.id).await?;
        Ok(archive.0.finish().map_err(internal)?.into_inner())
    }

    /// The folder is named by the id, since a title may hold anything.
    async fn add_bot(&self, archive: &mut Archive, bot: Bot) -> Reply<()> {
        let (store, folder) = (&self.site.store, format!("bots/{}", bot.id));
        archive.add_json(&format!("{folder}/bot.json"), &bot)?;
        archive.add_json(&format!("{folder}/pins.json"), &store.pins(bot.id).await?)?;
        for number in 1..=bot.version {
            if let Some(version) = store.version(bot.id, number).await? {
                archive.add(&format!("{folder}/v{number}.rhai"), version.code.as_bytes())?;
            }
        }
        Ok(())
    }

    async fn add_games(&self, archive: &mut Archive, user: UserId) -> Reply<()> {
        archive.add("games.jsonl", b"")?;
        let mut last = GameId(0);
        loop {
            let games = self.site.store.games_after(user, last).await?;
            let Some(newest) = games.last() else { return Ok(()) };
            last = newest.id;
            for mut game in games {
                game.failures = failures_for(Some(user), game.players.as_ref(), &game.failures);
                let line = serde_json::to_string(&game).map_err(internal)? + "\n";
                archive.0.write_all(line.as_bytes()).map_err(internal)?;
            }
        }
    }
}

async fn every_page<T, F>(fetch: impl Fn(u64) -> F) -> Reply<Vec<T>>
where
    F: Future<Output = Reply<Listing<T>>>,
{
    let mut all = Vec::new();
    for page in 1.. {
        let items = fetch(page).await?.items;
        if items.is_empty() {
            break;
        }
        all.extend(items);
    }
    Ok(all)
}
