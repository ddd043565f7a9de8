use kob_protocol::{House, Player, RatingChange, UserId};
use kob_rules::Seat;

use super::KindBadge;
use crate::ui::prelude::*;

pub fn colour_name(i18n: I18n, seat: Seat) -> &'static str {
    match seat {
        Seat::A => t_string!(i18n, play.blue),
        Seat::B => t_string!(i18n, play.red),
    }
}

pub fn house_description(i18n: I18n, house: House) -> &'static str {
    match house {
        House::Random => t_string!(i18n, play.about_random),
        House::Flood => t_string!(i18n, play.about_flood),
        House::Dfs => t_string!(i18n, play.about_dfs),
        House::Strategist => t_string!(i18n, play.about_strategist),
        House::King => t_string!(i18n, play.about_king),
        House::Emperor => t_string!(i18n, play.about_emperor),
    }
}

/// Guests and house bots, who have no `user`, share one picture.
#[component]
pub fn Avatar(user: Option<UserId>) -> impl IntoView {
    let viewer = Viewer::get();
    // A browser does not ask again for a picture that is on the page, unless its URL changes.
    let url = move || match (user, viewer.avatar_changes.get()) {
        (None, _) => "/api/account/avatar".to_owned(),
        (Some(id), changes @ 1..) => {
            format!("/api/account/avatar?id={id}&change={changes}")
        }
        (Some(id), _) => format!("/api/account/avatar?id={id}"),
    };
    view! { <img class="avatar" src=url alt="" /> }
}

/// Someone with no name is a guest or, where only accounts can play, has deleted theirs.
pub fn player_name(i18n: I18n, player: &Player, is_account: bool) -> String {
    let name = match (&player.nickname, player.house) {
        (Some(nickname), _) => nickname,
        (None, Some(house)) => house.name(),
        (None, None) if is_account => t_string!(i18n, site.deleted_user),
        (None, None) => t_string!(i18n, play.guest),
    };
    name.to_owned()
}

/// A player's avatar and name, and their bot if they field one. With `links`, each name leads to
/// its page.
#[component]
pub fn PlayerName(
    player: Player,
    #[prop(optional)] links: bool,
    #[prop(optional)] is_account: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let link = move |path: Option<String>| path.filter(|_| links);
    let page = player
        .user
        .map(|id| format!("/players/{id}"))
        .or(player.house.map(|house| format!("/bots/{house}")));
    let named = player.clone();
    let name = move || player_name(i18n, &named, is_account);
    let bot = player.bot.map(|bot| view! {
        <a class="bot-tag" href=link(Some(format!("/bots/{}", bot.id)))>{format!("{} v{}", bot.title, bot.version)}</a>
        <KindBadge kind=bot.kind />
    });
    let house =
        player.house.map(|_| view! { <span class="bot-tag">{t!(i18n, play.house_bot)}</span> });
    view! {
        <span class="player">
            <Avatar user=player.user />
            <a class="name" href=link(page)>{name}</a>
            {bot}
            {house}
        </span>
    }
}

/// One side of a game, in its snake's colour.
#[component]
pub fn PlayerCard(
    seat: Seat,
    player: Player,
    #[prop(optional)] is_you: bool,
    #[prop(optional)] is_account: bool,
    #[prop(into, optional)] change: Signal<Option<RatingChange>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let i18n = use_i18n();
    let at_the_start = player.rating;
    let rating = move || match change.get() {
        Some(RatingChange { before, after }) => Some(format!("{after} ({:+})", after - before)),
        None => at_the_start.map(|rating| rating.to_string()),
    };
    view! {
        <div class="player-card" data-seat=format!("{seat:?}")>
            <div class="colour">
                {move || colour_name(i18n, seat)}
                {is_you.then(|| view! { <span class="you">{t!(i18n, play.you)}</span> })}
            </div>
            <PlayerName player is_account />
            <span class="rating">{rating}</span>
            {children.map(|children| children())}
        </div>
    }
}
