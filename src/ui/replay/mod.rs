//! The viewer for finished games. It replays steps, and needs no bot for that.

mod blunders;
mod controls;
mod graph;
mod pinning;
mod playback;
mod record_file;

use futures::FutureExt;
use kob_protocol::{FieldedBot, GameId, Player, RatingChange};
use kob_rules::{Blunder, Loser, Outcome, PerSeat, Reason, Record, Seat};
use leptos_router::hooks::use_query_map;

use self::{blunders::Solving, controls::Controls, pinning::pin_blunder};
pub use self::{
    blunders::{BlunderList, Blunders, PinBlunder},
    controls::{PlayButton, Scrubber, StepButtons},
    graph::{TerritoryGraph, fraction_clicked, territories, territory_after},
    playback::Playback,
    record_file::{RecordFile, RecordPicker},
};
use super::{
    browser::prefers_reduced_motion,
    browser::{Scoped, copy_from, download_bytes},
    canvas::{Board, DebugLayer, animated_gif},
    components::{
        CopyField, DownloadLink, PlayerCard, ResultNote, WITHOUT_RESULT, colour_name,
        url_hides_result,
    },
    prelude::*,
    workers::Workers,
};

/// The name under which the browser's tab holds a record on its way to the workshop.
pub const RECORD_TO_DEBUG: &str = "record-to-debug";
const COPIED_NOTE_MS: f64 = 3000.0;

pub fn turn_in_url() -> Memo<Option<usize>> {
    let query = use_query_map();
    Memo::new(move |_| query.read().get_str("turn")?.parse().ok())
}

/// With a `start` it opens paused at that turn, and without one it plays.
#[component]
pub fn Replay(
    record: Record,
    players: PerSeat<Player>,
    #[prop(optional_no_strip)] ratings: Option<PerSeat<RatingChange>>,
    #[prop(optional)] id: Option<GameId>,
    #[prop(into, optional)] start: Signal<Option<usize>>,
    /// Whether only accounts can have played it, and no guest.
    #[prop(optional)]
    of_accounts: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let i18n = use_i18n();
    let record = as_judged(record);
    let (loser, reason) = (record.loser, record.reason);
    let blunders = Blunders::new(RwSignal::new(None));
    let as_played = StoredValue::new(record.clone());
    let shown_record = Memo::new(move |_| match &*blunders.variation.read() {
        Some(blunder) => blunder.variation(&as_played.read_value()),
        None => as_played.get_value(),
    });
    let playback = Playback::new(
        Memo::new(move |_| shown_record.read().steps.len()),
        start.get_untracked().unwrap_or(0),
    );
    Effect::new(move || match start.get() {
        Some(turn) => playback.seek(turn),
        None if prefers_reduced_motion() => {}
        None => playback.play(),
    });
    let turn = Memo::new(move |_| playback.playhead.at.get().round() as usize);

    // Links lead to the real game, which a better line leaves at its blunder.
    let real_turn = Memo::new(move |_| {
        blunders
            .variation
            .read()
            .as_ref()
            .map_or(turn.get(), |blunder| turn.get().min(blunder.turn - 1))
    });
    let hides_result = url_hides_result();
    let has_seen_the_end = Memo::new(move |had: Option<&bool>| {
        had == Some(&true) || playback.playhead.at.get() == playback.last.get() as f64
    });
    let shows_result = Memo::new(move |_| !hides_result.get() || has_seen_the_end.get());

    let cards = Seat::BOTH.map(|seat| {
        view! { <PlayerCard seat player=players[seat].clone() is_account=of_accounts change=Signal::derive(move || ratings.filter(|_| shows_result.get()).map(|ratings| ratings[seat])) /> }
    });
    let graph = (!record.steps.is_empty()).then(|| {
        view! {
            <TerritoryGraph
                sizes=territories(&record)
                loser=loser.and_then(Loser::winner).map(Seat::other)
                turn
                marked=Signal::derive(move || blunders.found().iter().map(|blunder| blunder.turn - 1).collect::<Vec<_>>())
                on_seek=move |turn| playback.seek(turn)
            />
        }
    });
    let viewer = Viewer::get().id.get_untracked();
    let is_mine = |player: &Player| viewer.is_some() && player.user == viewer;
    let own_bots = players.as_ref().map(|player| {
        player.bot.clone().filter(|_| is_mine(player) && player.remote_bot().is_none())
    });
    let debug_link = |id: GameId, seat: Seat| {
        let bot = own_bots[seat].clone()?;
        let href = move || {
            format!("/bots/{}/edit?game={id}&seat={seat:?}&turn={}", bot.id, real_turn.get() + 1)
        };
        Some(view! {
            <a class="btn btn-primary btn-sm" href=href>{move || t_string!(i18n, workshop.debug_here, colour = colour_name(i18n, seat))}</a>
        })
    };
    let links = id.map(|id| view! {
        <div class="actions">
            {Seat::BOTH.map(|seat| debug_link(id, seat))}
            <LinkToTurn id turn=real_turn />
            <a href=format!("/games/{id}{WITHOUT_RESULT}") target="_self">{t!(i18n, play.without_result)}</a>
            <DownloadLink path=format!("/api/games/download?id={id}") label=t!(i18n, play.download) class="" />
        </div>
        {Viewer::get().site_is_public.then(|| view! { <EmbedCode id /> })}
    });

    let layer = Memo::new(move |_| {
        let is_at = |blunder: &Blunder| playback.playhead.at.get() == (blunder.turn - 1) as f64;
        let better_move = |blunder: Blunder| {
            let head = as_played.read_value().position_after(blunder.turn - 1).head(blunder.seat);
            Some((head, *blunder.better.first()?))
        };
        DebugLayer {
            next_move: blunders.found().into_iter().find(is_at).and_then(better_move),
            ..DebugLayer::default()
        }
    });
    let save_gif = move |click: leptos::ev::MouseEvent| {
        let is_a_double_click = click.detail() > 1;
        if is_a_double_click {
            return;
        }
        let name = id.map_or("kob-game.gif".to_owned(), |id| format!("kob-game-{id}.gif"));
        if let Ok(gif) = animated_gif(&as_played.read_value()) {
            download_bytes(&name, gif.as_slice().into());
        }
    };

    view! {
        <div class="game replay" data-turn=turn>
            <Board record=shown_record playhead=playback.playhead layer />
            <aside>
                {cards}
                <Show when=move || shows_result.get() && blunders.variation.read().is_none()><ResultNote loser reason seat=None /></Show>
                <div class="telling" hidden=move || !shows_result.get()>{children.map(|children| children())}</div>
                <Controls playback turn />
                <div class="telling" hidden=move || !shows_result.get() || blunders.variation.read().is_some()>{graph}</div>
                <div class="telling" hidden=move || !shows_result.get()><ReplayBlunders record=as_played blunders playback own_bots has_seen_the_end /></div>
                {links}
                <button class="btn btn-light btn-sm" on:click=save_gif>{t!(i18n, play.save_gif)}</button>
            </aside>
        </div>
    }
}

/// The solver is a large download, so it waits for a click or for the end of the replay.
#[component]
fn ReplayBlunders(
    record: StoredValue<Record>,
    blunders: Blunders,
    playback: Playback,
    own_bots: PerSeat<Option<FieldedBot>>,
    has_seen_the_end: Memo<bool>,
) -> impl IntoView {
    let i18n = use_i18n();
    let workers = Workers::new();
    let find = move || blunders.find(workers, record.get_value());
    let may_ask = move || matches!(*blunders.state.read(), Solving::NotAsked | Solving::Failed(_));
    Effect::new(move || {
        if has_seen_the_end.get() && untrack(may_ask) {
            find();
        }
    });
    let pins = own_bots.map(|bot| {
        let bot = bot?;
        Some(Callback::new(move |(blunder, name)| {
            pin_blunder(workers, bot.clone(), record.get_value(), blunder, name).boxed_local()
        }))
    });
    view! {
        <BlunderList blunders playback pinner=Callback::new(move |blunder: Blunder| pins[blunder.seat]) />
        <button class="btn btn-light btn-sm" hidden=move || !may_ask() on:click=move |_| find()>{t!(i18n, analysis.find_blunders)}</button>
    }
}

/// A click copies it and leaves the replay as it is. It is a real link for those who want a new tab.
#[component]
fn LinkToTurn(id: GameId, turn: Memo<usize>) -> impl IntoView {
    let i18n = use_i18n();
    let field = NodeRef::<leptos::html::Input>::new();
    let path = move || format!("/games/{id}?turn={}", turn.get());
    let is_copied = RwSignal::new(false);
    let note_timer = Scoped::new();
    let copy = move |click: leptos::ev::MouseEvent| {
        let Some(field) = field.get().filter(|_| !click.ctrl_key() && !click.meta_key()) else {
            return;
        };
        click.prevent_default();
        field.set_value(&(window().location().origin().unwrap_or_default() + path().as_str()));
        is_copied.set(copy_from(&field));
        _ = field.blur();
        // The router would seek and scroll, so it is not told.
        if let Ok(history) = window().history() {
            _ = history.replace_state_with_url(
                &history.state().unwrap_or_default(),
                "",
                Some(&path()),
            );
        }
        note_timer.after(COPIED_NOTE_MS, move || is_copied.set(false));
    };
    view! {
        <a href=path on:click=copy>{t!(i18n, play.link_to_turn)}</a>
        <span class="copied" role="status">{move || is_copied.get().then(|| t_string!(i18n, play.link_copied))}</span>
        <input class="copy-source" readonly tabindex="-1" aria-hidden="true" node_ref=field />
    }
}

#[component]
fn EmbedCode(id: GameId) -> impl IntoView {
    let i18n = use_i18n();
    let code = RwSignal::new(String::new());
    Effect::new(move || {
        let title = t_string!(i18n, site.name);
        let site = window().location().origin().unwrap_or_default();
        code.set(format!(r#"<iframe src="{site}/embed/games/{id}" title="{title}" width="420" height="480"></iframe>"#));
    });
    view! {
        <details>
            <summary>{t!(i18n, play.embed)}</summary>
            <CopyField text=code label=t!(i18n, play.embed) />
        </details>
    }
}

/// Where the steps hold a crash, that is the result, whatever a record from elsewhere claims.
pub fn as_judged(mut record: Record) -> Record {
    let end = record.last_position();
    if let Some(loser) = end.loser() {
        record.steps.truncate(end.turns_played().into());
        record.finish(Outcome::new(loser, Reason::Crash));
    }
    record
}
