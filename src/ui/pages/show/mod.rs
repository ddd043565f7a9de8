//! Pages for a big screen: a tournament's show, and a loop for a screen that nobody attends.

mod corridor;
mod game_scene;
mod presenter;
mod scenes;
mod shown_game;

use kob_protocol::{ErrorCode, SHOW_REFRESH_MS, ShowStage, ShowState, TournamentId};
use leptos_router::hooks::use_query_map;

pub use self::corridor::CorridorPage;
use self::{
    presenter::{FullScreenButton, PresenterControls},
    scenes::{overview, podium, versus},
    shown_game::DecidingGame,
};
use super::tournaments::round_name;
use crate::{
    api::tournaments::get_show,
    ui::{
        components::{Polled, loaded, path_id},
        prelude::*,
    },
};

#[component]
pub fn ShowPage() -> impl IntoView {
    let id = path_id::<TournamentId>("id");
    let key = StoredValue::new(use_query_map().read_untracked().get("key"));
    let first = Resource::new(
        move || id.get(),
        move |id| async move { get_show(id?, key.get_value()).await },
    );
    loaded(first, move |first| view! { <Projector first key /> })
}

#[component]
fn Projector(first: ShowState, key: StoredValue<Option<String>>) -> impl IntoView {
    let i18n = use_i18n();
    let id = first.tournament.id;
    let polled =
        Polled::new(Some(first.clone()), SHOW_REFRESH_MS, move || get_show(id, key.get_value()));
    let show = Memo::new(move |_| polled.value.get().unwrap_or_else(|| first.clone()));
    let is_presenter = Memo::new(move |_| show.read().tournament.key.is_some());
    let step = Memo::new(move |_| show.with(|show| (show.step, show.stage)));
    let scene = move || {
        let (_, stage) = step.get();
        // The inner closure makes Leptos build new elements, whose animations then play.
        move || match stage {
            ShowStage::Overview => (move || overview(show.get())).into_any(),
            ShowStage::Introduction | ShowStage::Score => versus(show.get_untracked()).into_any(),
            ShowStage::Game => view! { <DecidingGame show /> }.into_any(),
            ShowStage::Podium => (move || podium(show.get())).into_any(),
        }
    };
    let heading = move || {
        let show = show.read();
        match &show.current {
            Some(current) if current.is_for_third_place => {
                t_string!(i18n, tournament.third_place).to_owned()
            }
            Some(current) if show.tournament.format.has_rounds() => {
                round_name(i18n, show.tournament.format, current.round, show.draw.round_count)
            }
            _ => String::new(),
        }
    };
    let is_offline = Memo::new(move |_| polled.error.get().is_some());
    let is_deleted = move || polled.error.get() == Some(ErrorCode::NotFound);

    view! {
        <Title text=move || show.read().tournament.name.clone() />
        <div class="projector" data-stage=move || format!("{:?}", step.get().1).to_lowercase() data-step=move || step.get().0>
            <header><h1>{move || show.read().tournament.name.clone()}</h1><p>{heading}</p></header>
            <div class="scene">{scene}</div>
            <footer>
                <a class="btn btn-light btn-sm" href=format!("/tournaments/{id}")>{t!(i18n, show.leave)}</a>
                <FullScreenButton />
                <Show when=move || is_presenter.get()><PresenterControls show is_offline on_moved=polled.refresh /></Show>
                <Show when=is_deleted fallback=move || polled.note()>
                    <p class="alert alert-danger" role="alert">{t!(i18n, tournament.deleted)}</p>
                </Show>
            </footer>
        </div>
    }
}
