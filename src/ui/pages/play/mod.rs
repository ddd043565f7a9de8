//! The Play page: every way into a game, and then the game.

mod guest;
mod lobby;
mod selects;
mod waiting;

use self::{guest::GuestLobby, lobby::Lobby};
pub use self::{selects::OwnBotSelect, waiting::Waiting};
use crate::ui::{
    live::{Live, LiveGameView},
    prelude::*,
};

#[component]
pub fn PlayPage() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    // Whoever comes here from another page wants a new game, not the last one's result.
    Effect::new(move || live.state.write().dismiss_my_finished_game());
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
