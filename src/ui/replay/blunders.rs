//! The turns of a finished game on which a snake gave a result away.

use futures::future::LocalBoxFuture;
use kob_protocol::ErrorCode;
use kob_rules::{Blunder, Direction, GameResult, Record};

use super::Playback;
use crate::{
    api::Reply,
    ui::{
        browser::Task,
        components::{ErrorNote, Requests, colour_name},
        prelude::*,
        workers::Workers,
    },
};

/// Makes a test of a blunder, under a name.
pub type PinBlunder = Callback<(Blunder, String), LocalBoxFuture<'static, Reply<()>>>;

#[derive(Clone, Default, PartialEq)]
pub enum Solving {
    #[default]
    NotAsked,
    Running,
    Found(Vec<Blunder>),
    Failed(ErrorCode),
}

#[derive(Clone, Copy)]
pub struct Blunders {
    pub state: RwSignal<Solving>,
    /// The one whose better line is on the board.
    pub variation: RwSignal<Option<Blunder>>,
    task: Task,
}

impl Blunders {
    pub fn new(variation: RwSignal<Option<Blunder>>) -> Self {
        Self { state: RwSignal::default(), variation, task: Task::new() }
    }

    pub fn find(self, workers: Workers, record: Record) {
        self.state.set(Solving::Running);
        self.task.start(async move {
            let found = workers.blunders(record).await;
            self.state.set(found.map_or_else(|error| Solving::Failed(error.code), Solving::Found));
        });
    }

    pub fn forget(self) {
        self.task.stop();
        self.state.set(Solving::NotAsked);
    }

    pub fn found(self) -> Vec<Blunder> {
        match self.state.get() {
            Solving::Found(blunders) => blunders,
            _ => Vec::new(),
        }
    }
}

/// `pinner` gives a way to pin the blunders that are the viewer's own bot's.
#[component]
pub fn BlunderList(
    blunders: Blunders,
    playback: Playback,
    pinner: Callback<Blunder, Option<PinBlunder>>,
) -> impl IntoView {
    let i18n = use_i18n();
    let row = move |blunder: Blunder| view! { <BlunderRow pin=pinner.run(blunder.clone()) blunder variation=blunders.variation playback /> };
    move || match blunders.state.get() {
        Solving::NotAsked => ().into_any(),
        Solving::Running => view! { <p class="prompt">{t!(i18n, analysis.solving)}</p> }.into_any(),
        Solving::Failed(code) => view! { <ErrorNote code /> }.into_any(),
        Solving::Found(found) if found.is_empty() => {
            view! { <p class="prompt">{t!(i18n, analysis.no_blunders)}</p> }.into_any()
        }
        Solving::Found(found) => {
            view! { <ul class="blunders">{found.into_iter().map(row).collect_view()}</ul> }
                .into_any()
        }
    }
}

#[component]
fn BlunderRow(
    blunder: Blunder,
    variation: RwSignal<Option<Blunder>>,
    playback: Playback,
    pin: Option<PinBlunder>,
) -> impl IntoView {
    let i18n = use_i18n();
    let Blunder { turn, seat, played, could_force, .. } = blunder;
    let better =
        blunder.better.iter().copied().map(Direction::name).collect::<Vec<_>>().join(" / ");
    let blunder = StoredValue::new(blunder);
    let words = move || {
        let (colour, played, better) = (colour_name(i18n, seat), played.name(), &better);
        match could_force {
            GameResult::Win => t_string!(i18n, analysis.missed_win, colour, played, better),
            _ => t_string!(i18n, analysis.missed_draw, colour, played, better),
        }
    };
    let is_on_the_board = move || variation.read().as_ref() == Some(&*blunder.read_value());
    let go_to_turn = move || {
        variation.set(None);
        playback.seek(turn - 1);
    };
    let toggle_line = move |_| {
        let was_on_the_board = untrack(is_on_the_board);
        go_to_turn();
        if !was_on_the_board {
            variation.set(Some(blunder.get_value()));
            playback.play();
        }
    };
    let requests = Requests::new();
    let is_pinned = RwSignal::new(false);
    let pin_button = pin.map(|pin| {
        let send = move |_| requests.send(pin.run((blunder.get_value(), t_string!(i18n, analysis.pin_name, turn))), move |()| is_pinned.set(true));
        view! {
            <button class="btn btn-light btn-sm" disabled=move || is_pinned.get() || requests.is_pending.get() on:click=send>
                {move || if is_pinned.get() { t_string!(i18n, analysis.pinned) } else { t_string!(i18n, workshop.pin_position) }}
            </button>
        }
    });
    view! {
        <li>
            <button class="btn btn-light btn-sm" on:click=move |_| go_to_turn()>{move || t_string!(i18n, play.turn, turn)}</button>
            {words}" "
            <span class="actions">
                <button class="btn btn-light btn-sm" on:click=toggle_line>
                    {move || if is_on_the_board() { t_string!(i18n, analysis.back_to_game) } else { t_string!(i18n, analysis.show_line) }}
                </button>
                {pin_button}
            </span>
            {requests.note()}
        </li>
    }
}
