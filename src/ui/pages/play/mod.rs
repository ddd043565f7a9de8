//! The Play page: every way into a game, and then the game.

mod choices;
mod guest;
mod lobby;
mod waiting;

pub use self::{choices::SeatChoice, waiting::Waiting};
use self::{guest::GuestLobby, lobby::Lobby};
use crate::ui::{
    live::{Live, LiveGameView},
    prelude::*,
};

#[component]
pub fn PlayPage() -> impl IntoView {
    let (i18n, live, viewer) = (use_i18n(), Live::get(), Viewer::get());
    // Whoever comes here from another page wants a new game, not the last one's result.
    Effect::new(move || _ = live.state.write().mine.take_if(|game| game.end.is_some()));
    view! {
        <Title text=t!(i18n, site.play) />
        <MyGameOr>
            <Show when=move || viewer.is_signed_in() fallback=GuestLobby><Lobby /></Show>
        </MyGameOr>
    }
}

/// The viewer's own game if they have one, and otherwise `children`.
#[component]
pub fn MyGameOr(children: ChildrenFn) -> impl IntoView {
    let mine = Live::get().select(|state| state.mine.as_ref().map(|game| game.state.game));
    move || match mine.get() {
        Some(id) => view! { <LiveGameView id /> }.into_any(),
        None => children(),
    }
}
