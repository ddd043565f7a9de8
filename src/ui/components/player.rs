use crate::{
    protocol::{Player, RatingChange, UserId},
    rules::Seat,
    ui::prelude::*,
};

pub fn colour_name(i18n: I18n, seat: Seat) -> &'static str {
    match seat {
        Seat::A => t_string!(i18n, play.blue),
        Seat::B => t_string!(i18n, play.red),
    }
}

/// A mirrored pattern and a hue, made from the user's id. Guests and house bots share a grey one.
#[component]
pub fn Avatar(user: Option<UserId>) -> impl IntoView {
    const ROBOT: u64 = 0b011_110_101_110_100;
    let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = user.map_or(ROBOT, |user| scramble(scramble(user.0 as u64)) >> 24);
    let colour =
        format!("hsl({} {}% 40%)", (bits >> 15) % 360, if user.is_some() { 60 } else { 0 });
    let filled = (0..15).filter(|square| bits >> square & 1 == 1);
    let squares = filled.flat_map(|square| {
        [square % 3, 4 - square % 3].map(|x| format!("M{x} {}h1v1h-1z", square / 3))
    });
    let outline: String = squares.collect();
    view! {
        <svg class="avatar" viewBox="-1 -1 7 7" aria-hidden="true">
            <path d=outline fill=colour />
        </svg>
    }
}

/// A player's avatar and name, and their bot if they field one. With `links`, each name leads to
/// the games that it played.
#[component]
pub fn PlayerName(player: Player, #[prop(optional)] links: bool) -> impl IntoView {
    let i18n = use_i18n();
    let link = move |filter: Option<String>| {
        filter.filter(|_| links).map(|filter| format!("/games?{filter}"))
    };
    let filter = player
        .user
        .map(|id| format!("player={id}"))
        .or(player.house.map(|house| format!("bot={house}")));
    let name = player.nickname.or(player.house.map(|house| house.name().to_owned()));
    let name = move || name.clone().unwrap_or_else(|| t_string!(i18n, play.guest).to_owned());
    let bot = player.bot.map(|bot| view! {
        <a class="bot-tag" href=link(Some(format!("bot={}", bot.id)))>{format!("{} v{}", bot.title, bot.version)}</a>
    });
    let house =
        player.house.map(|_| view! { <span class="bot-tag">{t!(i18n, play.house_bot)}</span> });
    view! {
        <span class="player">
            <Avatar user=player.user />
            <a class="name" href=link(filter)>{name}</a>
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
            <PlayerName player />
            <span class="rating">{rating}</span>
            {children.map(|children| children())}
        </div>
    }
}
