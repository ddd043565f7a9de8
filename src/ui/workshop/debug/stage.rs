//! The workshop's board, with the controls and graphs of the game on it.

use kob_rules::{GameResult, Loser};

use super::{Debugger, Origin, budget_graph::BudgetGraph};
use crate::ui::{
    browser::download,
    canvas::{Board, Layer},
    components::{FailureNote, colour_name, reason_text},
    prelude::*,
    replay::{Scrubber, Steps, TerritoryGraph, territories},
    steering::{Pad, SteeringHint},
};

#[component]
pub fn Stage(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { trace, transport, played, is_busy, hand, .. } = debugger;
    let record = Memo::new(move |_| trace.read().record.clone());
    let shows_territory = RwSignal::new(false);
    let layer = Memo::new(move |_| layer(debugger, shows_territory.get()));
    transport.obey_keys(move || !untrack(|| hand.is_playing()));

    let stage = NodeRef::<leptos::html::Div>::new();
    Effect::watch(
        move || debugger.games_opened.track(),
        move |(), _, _| _ = stage.get_untracked().map(bring_into_view),
        false,
    );

    let is_over = Memo::new(move |_| record.read().reason.is_some());
    let territory_graph = move || {
        let record = record.read();
        let loser = record.loser.and_then(Loser::winner).map(|winner| winner.other());
        // The graph counts turns played, and the turn that led there is the one to look at.
        let seek = move |turns: usize| transport.seek(turns.saturating_sub(1));
        (is_over.get() && !record.steps.is_empty())
            .then(|| view! { <TerritoryGraph sizes=territories(&record) loser turn=played on_seek=seek /> })
    };
    let position = move || match (played.get(), transport.last.get()) {
        (played, last) if played == last && record.read().last_position().loser().is_some() => {
            t_string!(i18n, workshop.the_end, turn = last)
        }
        (played, _) => t_string!(i18n, play.turn, turn = played + 1),
    };
    let save_record = move |_| {
        download(
            "kob-game.json",
            &serde_json::to_string(&*record.read_untracked()).unwrap_or_default(),
        );
    };

    view! {
        <div class="stage" node_ref=stage class:steered=move || hand.is_playing() data-played=played aria-busy=move || is_busy.get().to_string()>
            <Board record playhead=transport.playhead layer />
            <aside>
                <Show when=move || hand.is_playing()><Pad steering=hand.steering seat=Signal::derive(move || trace.read().seat.other()) /></Show>
                <Standing debugger />
                <div class="controls">
                    <p class="position">{position}</p>
                    <Scrubber transport turn=played />
                    <Steps transport />
                </div>
                <div class="actions">
                    <label>
                        <input type="checkbox" class="form-check-input" on:change=move |event| shows_territory.set(event_target_checked(&event)) />
                        " "{t!(i18n, workshop.show_territory)}
                    </label>
                    <button class="btn btn-link btn-sm" hidden=move || !is_over.get() on:click=save_record>{t!(i18n, play.download)}</button>
                </div>
                <BudgetGraph debugger />
                {territory_graph}
            </aside>
        </div>
    }
}

/// On a narrow screen the board is far below the code, and a game would start unseen.
fn bring_into_view(stage: web_sys::HtmlDivElement) {
    let (area, screen) = (stage.get_bounding_client_rect(), window().inner_height().ok());
    if area.top() < 0.0 || screen.and_then(|height| height.as_f64()) < Some(area.bottom()) {
        stage.scroll_into_view();
    }
}

fn layer(debugger: Debugger, shows_territory: bool) -> Layer {
    let (trace, played) = (debugger.trace.read(), debugger.played.get());
    let position = trace.record.position_after(played);
    let mut layer = Layer::default();
    if shows_territory && position.loser().is_none() {
        layer.territory = position.territory().value;
    }
    let turn = debugger.rerun.get().or(debugger.turn.get());
    if let Some(turn) = turn.filter(|turn| turn.index() == played) {
        layer.marks.clone_from(&turn.report.notes.marks);
        let is_at_rest = !debugger.transport.playhead.is_moving();
        layer.choice =
            turn.choice().ok().filter(|_| is_at_rest).map(|way| (position.head(trace.seat), way));
    }
    layer
}

/// Whose game this is, and how it stands.
#[component]
fn Standing(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let state = Memo::new(move |_| {
        let trace = debugger.trace.read();
        (trace.origin.clone(), trace.seat, trace.record.loser, trace.record.reason)
    });
    let headline = move || {
        let (origin, seat, loser, _) = state.get();
        match (loser.map(|loser| loser.result_for(seat)), origin) {
            (Some(GameResult::Win), _) => t_string!(i18n, workshop.won),
            (Some(GameResult::Loss), _) => t_string!(i18n, workshop.lost),
            (Some(GameResult::Draw), _) => t_string!(i18n, play.draw),
            (None, Origin::Blank) => t_string!(i18n, workshop.ready),
            (None, Origin::Pin) => t_string!(i18n, workshop.pinned_position),
            (None, _) if debugger.hand.is_playing() => t_string!(i18n, workshop.your_move),
            (None, _) if debugger.is_busy.get() => t_string!(i18n, workshop.running),
            (None, _) => t_string!(i18n, workshop.stopped),
        }
    };
    let details = move || {
        let (origin, seat, loser, reason) = state.get();
        let side = t_string!(i18n, workshop.plays_as, colour = colour_name(i18n, seat));
        let ending = reason_text(i18n, loser, reason);
        match origin {
            Origin::Blank => t_string!(i18n, workshop.ready_about).to_owned(),
            Origin::Stored { game, version } => {
                format!("{} {side} {ending}", t_string!(i18n, workshop.stored_game, game, version))
            }
            Origin::Run | Origin::Pin => format!("{side} {ending}"),
        }
    };
    let rival_failure = Memo::new(move |_| debugger.trace.read().rival_failure.clone());
    view! {
        <div class="result" role="status">
            <h2>{headline}</h2>
            <p>{details}<Show when=move || debugger.hand.is_playing()><SteeringHint /></Show></p>
        </div>
        {move || rival_failure.get().map(|failure| view! {
            <p>{t!(i18n, workshop.rival_failed)}</p>
            <FailureNote failure />
        })}
    }
}
