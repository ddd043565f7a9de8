//! A bot's page: public, with more on it for those who may read its code, and for its owner.

mod actions;
mod code;
mod ladder;

use kob_protocol::{Bot, BotKind, BotProfile, ErrorCode, LadderState, Opponent, Player, UserId};
use serde::{Deserialize, Serialize};

use self::{actions::Actions, code::Code, ladder::Ladder};
use crate::{
    api::{
        Reply, bots::get_bot, games::list_games, rankings::get_bot_profile, workshop::house_source,
    },
    ui::{
        components::{
            ErrorNote, KindBadge, PlayerName, RemoteFacts, house_description, loaded, path_id,
        },
        prelude::*,
    },
};

#[derive(Clone, Serialize, Deserialize)]
enum Source {
    Hidden,
    House(String),
    Bot(Box<Bot>),
}

#[derive(Clone, Serialize, Deserialize)]
enum Page {
    Existing(Box<BotProfile>, Source),
    Deleted { title: String },
}

#[component]
pub fn BotPage() -> impl IntoView {
    let id = path_id::<Opponent>("id");
    let viewer = Viewer::get().id.get_untracked();
    let page = Resource::new(move || id.get(), move |id| async move { load(id?, viewer).await });
    loaded(page, |(id, page)| match page {
        Page::Existing(profile, source) => {
            view! { <BotDetails id profile=*profile source /> }.into_any()
        }
        Page::Deleted { title } => view! { <DeletedBot id title /> }.into_any(),
    })
}

async fn load(id: Opponent, viewer: Option<UserId>) -> Reply<(Opponent, Page)> {
    let profile = match get_bot_profile(id.to_string()).await {
        Err(error) if error.code == ErrorCode::NotFound => {
            return Ok((id, Page::Deleted { title: title_in_games(id).await? }));
        }
        profile => profile?,
    };
    let may_read = viewer.is_some() && (profile.shared || profile.player.user == viewer);
    let source = match id {
        Opponent::House(house) => Source::House(house_source(house).await?),
        Opponent::Bot(id) if may_read => Source::Bot(get_bot(id).await?.into()),
        Opponent::Bot(_) => Source::Hidden,
    };
    Ok((id, Page::Existing(profile.into(), source)))
}

/// Games outlive their bots, and link to them.
async fn title_in_games(id: Opponent) -> Reply<String> {
    let games = list_games(None, None, None, Some(id.to_string()), false, None, None).await?.items;
    let mut players = games.into_iter().flat_map(|game| [game.players.a, game.players.b]);
    let bot = players.find(|player| player.as_opponent() == Some(id)).and_then(|player| player.bot);
    Ok(bot.ok_or(ErrorCode::NotFound)?.title)
}

#[component]
fn DeletedBot(id: Opponent, title: String) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <Title text=title.clone() />
        <section class="panel narrow">
            <h1>{title}</h1>
            <p>{t!(i18n, bots.is_deleted)}</p>
            <a class="btn btn-light" href=format!("/games?bot={id}")>{t!(i18n, bots.its_games)}</a>
        </section>
    }
}

#[component]
fn BotDetails(id: Opponent, profile: BotProfile, source: Source) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get().id.get_untracked();
    let BotProfile { player, description, paused, online, ladder, playable_version, .. } = profile;
    let readable = if let Source::Bot(bot) = &source { Some(bot.clone()) } else { None };
    let own = readable.as_deref().cloned().filter(|bot| Some(bot.owner) == viewer);
    let kind = player.bot.as_ref().map(|bot| bot.kind).unwrap_or_default();
    let title = match (&player.bot, player.house) {
        (Some(bot), _) => bot.title.clone(),
        (None, Some(house)) => house.name().to_owned(),
        (None, None) => String::new(),
    };
    let about = move || {
        player.house.map_or(description.clone(), |house| house_description(i18n, house).to_owned())
    };
    let is_on_the_ladder = ladder.as_ref().is_some_and(|career| career.state != LadderState::Left);
    let may_play_against = match kind {
        BotKind::Remote => online,
        _ => is_on_the_ladder || !matches!(source, Source::Hidden),
    };
    let is_mine = own.is_some();
    let panels = match kind {
        BotKind::Remote => view! { <section class="panel"><RemoteFacts own_title=own.map(|bot| bot.title) /></section> }.into_any(),
        _ => view! { <Ladder id career=ladder own playable_version /><Code source /> }.into_any(),
    };
    view! {
        <Title text=title.clone() />
        <header class="page-head">
            <div>
                <h1>{title}</h1>
                {player.user.map(|_| view! { <PlayerName player=Player { bot: None, ..player.clone() } links=true /> })}
                " "<KindBadge kind online />
            </div>
            <Actions id readable is_mine may_play_against />
        </header>
        <p class="description">{about}</p>
        {paused.then(|| view! { <ErrorNote code=ErrorCode::BotPaused /> })}
        {panels}
    }
}
