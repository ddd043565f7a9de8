//! All that the site holds about a user, as a ZIP.

use kob_protocol::{BotId, GameId, User, UserId};
use kob_store::Store;
use serde::Serialize;
use serde_json::json;

use crate::{
    access::{Actor, policy},
    classes,
    common::{
        Archive, Archives, Download, ServerResult, internal, page_number,
        rate_limits::{self, RateLimit},
    },
};

pub struct Exports {
    store: Store,
    archives: Archives,
    limit: RateLimit<UserId>,
}

/// One that is being made.
struct Export {
    store: Store,
    archive: Archive,
}

impl Exports {
    pub(crate) fn new(store: Store, archives: Archives) -> Self {
        Self { store, archives, limit: RateLimit::new(rate_limits::EXPORTS) }
    }

    pub async fn export(&self, actor: &Actor) -> ServerResult<Download> {
        let user = policy::fully_signed_in(actor)?.clone();
        self.limit.spend(user.id)?;
        let bots = self.store.bot_names(user.id).await?;
        let versions: i32 = bots.iter().map(|bot| bot.version - bot.oldest_version + 1).sum();
        let archive = self.archives.begin(user.id, versions.unsigned_abs() as usize).await?;

        let (store, actor) = (self.store.clone(), actor.clone());
        Ok(archive.fill(|archive| async move {
            let mut export = Export { store, archive };
            export.add_account(&actor, &user).await?;
            for bot in bots {
                export.add_bot(bot.id).await?;
            }
            classes::add_to_export(&mut export.archive, &export.store, user.id).await?;
            export.add_games(user.id).await?;
            Ok(export.archive)
        }))
    }
}

impl Export {
    async fn add_account(&mut self, actor: &Actor, user: &User) -> ServerResult<()> {
        let mut tournaments = Vec::new();
        for page in 1.. {
            let items = self.store.tournaments_of(user.id, page_number(Some(page))?).await?.items;
            if items.is_empty() {
                break;
            }
            tournaments
                .extend(items.into_iter().map(|item| policy::listed_tournament(actor, item)));
        }
        let profile = self.store.profile(user.id).await?;
        let sessions = self.store.sessions(user.id).await?;
        let tokens = self.store.tokens(user.id).await?;
        let lessons = self.store.lesson_progress(user.id).await?;
        let account = json!({
            "lessons": lessons,
            "user": user,
            "profile": profile,
            "sessions": sessions,
            "tokens": tokens,
            "tournaments": tournaments,
        });
        self.add_json("account.json", account).await?;
        for (lesson, code) in self.store.confirmed_code(user.id).await? {
            self.archive.add(&format!("lessons/{lesson}.rhai"), code.as_bytes()).await?;
        }
        if let Some(png) = self.store.avatar(user.id).await? {
            self.archive.add("avatar.png", &png).await?;
        }
        Ok(())
    }

    /// The folder is named by the id, since a title may hold anything. What is deleted meanwhile is left out.
    async fn add_bot(&mut self, id: BotId) -> ServerResult<()> {
        let Some(bot) = self.store.bot(id).await? else { return Ok(()) };
        self.add_json(&format!("bots/{id}/bot.json"), bot).await?;
        let pins = self.store.pins(id).await?;
        self.add_json(&format!("bots/{id}/pins.json"), pins).await?;
        for number in self.store.version_numbers(id).await? {
            if let Some(version) = self.store.version(id, number).await? {
                self.archive
                    .add_program(&format!("bots/{id}/v{number}"), &version.code, &self.store)
                    .await?;
            }
        }
        Ok(())
    }

    async fn add_games(&mut self, user: UserId) -> ServerResult<()> {
        self.archive.add("games.jsonl", b"").await?;
        let mut last = GameId(0);
        loop {
            let games = self.store.games_after(user, last).await?;
            let Some(newest) = games.last() else { return Ok(()) };
            last = newest.id;
            for mut game in games {
                game.failures =
                    policy::visible_failures(Some(user), game.players.as_ref(), &game.failures);
                let line = serde_json::to_string(&game).map_err(internal)? + "\n";
                self.archive.append(line.as_bytes()).await?;
            }
        }
    }

    async fn add_json(&mut self, name: &str, value: impl Serialize) -> ServerResult<()> {
        let json = serde_json::to_vec_pretty(&value).map_err(internal)?;
        self.archive.add(name, &json).await
    }
}
