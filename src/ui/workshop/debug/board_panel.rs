//! The workshop's board, with the controls and graphs of the game on it.

use kob_rules::{GameResult, Loser};

use super::{Debugger, GameOrigin, budget_graph::BudgetGraph};
use crate::ui::{
    browser::download,
    canvas::{Board, DebugLayer},
    components::{FailureNote, colour_name, reason_text},
    prelude::*,
    replay::{Scrubber, StepButtons, TerritoryGraph, territories},
    steering::{DirectionPad, SteeringHint},
    workshop::tools::Tool,
};

/// `children` go above the board.
#[component]
pub fn BoardPanel(debugger: Debugger, children: Children) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { trace, shown_record: record, playback, played, is_busy, human, tools, .. } =
        debugger;
    let shows_territory = RwSignal::new(false);
    let layer = Memo::new(move |_| {
        debug_layer(debugger, shows_territory.get() && tools.has(Tool::Territory))
    });
    playback.listen_to_keys(move || !untrack(|| human.is_playing()));

    let panel = NodeRef::<leptos::html::Div>::new();
    Effect::watch(
        move || debugger.games_opened.track(),
        move |(), _, _| {
            if let Some(panel) = panel.get_untracked() {
                bring_into_view(panel);
            }
        },
        false,
    );

    let is_over = Memo::new(move |_| record.read().reason.is_some());
    let territory_graph = move || {
        let record = record.read();
        let loser = record.loser.and_then(Loser::winner).map(|winner| winner.other());
        // The graph counts turns played, and the turn that led there is the one to look at.
        let seek = move |turns: usize| playback.seek(turns.saturating_sub(1));
        (is_over.get() && !record.steps.is_empty() && tools.has(Tool::Setup))
            .then(|| view! { <TerritoryGraph sizes=territories(&record) loser turn=played on_seek=seek /> })
    };
    let position = move || match (played.get(), playback.last.get()) {
        (played, last) if played == last && record.read().last_position().loser().is_some() => {
            t_string!(i18n, workshop.the_end, turn = last)
        }
        (played, _) => t_string!(i18n, play.turn, turn = played + 1),
    };
    let save_record = move |_| {
        let json = serde_json::to_string(&*record.read_untracked()).unwrap_or_default();
        download("kob-game.json", &json);
    };

    let is_blank = Memo::new(move |_| trace.read().origin == GameOrigin::Blank);

    view! {
        <div class="stage" node_ref=panel class:steered=move || human.is_playing() data-played=played aria-busy=move || is_busy.get().to_string()>
            <div class="launch">{children()}</div>
            <div class="status"><GameStatus debugger /></div>
            <Board record playhead=playback.playhead layer />
            <div class="controls" class:unused=is_blank>
                <StepButtons playback />
                <Scrubber playback turn=played />
                <p class="position">{position}</p>
            </div>
            <aside hidden=move || !tools.has(Tool::Territory)>
                <Show when=move || human.is_playing()><DirectionPad steering=human.steering seat=Signal::derive(move || trace.read().seat.other()) /></Show>
                <div class="actions">
                    <label>
                        <input type="checkbox" class="form-check-input" on:change=move |event| shows_territory.set(event_target_checked(&event)) />
                        " "{t!(i18n, workshop.show_territory)}
                    </label>
                    <button class="btn btn-link btn-sm" hidden=move || !(is_over.get() && tools.has(Tool::Files)) on:click=save_record>{t!(i18n, play.download)}</button>
                </div>
                <Show when=move || tools.has(Tool::Budget) && !is_blank.get()><BudgetGraph debugger /></Show>
                {territory_graph}
            </aside>
        </div>
    }
}

/// On a narrow screen the board is far below the code, and a game would start unseen.
fn bring_into_view(panel: web_sys::HtmlDivElement) {
    let area = panel.get_bounding_client_rect();
    let window_height = window().inner_height().ok().and_then(|height| height.as_f64());
    let ends_below = window_height.is_none_or(|height| height < area.bottom());
    if area.top() < 0.0 || ends_below {
        panel.scroll_into_view();
    }
}

fn debug_layer(debugger: Debugger, shows_territory: bool) -> DebugLayer {
    let trace = debugger.trace.read();
    let played = debugger.played.get();
    let position = debugger.shown_record.read().position_after(played);
    let mut layer = DebugLayer::default();
    if shows_territory && position.loser().is_none() {
        layer.territory = position.territory().value;
    }
    let turn = debugger.rerun.get().or(debugger.turn.get());
    if let Some(turn) = turn.filter(|turn| turn.index() == played) {
        layer.marks.clone_from(&turn.report.notes.marks);
        if !debugger.playback.playhead.is_moving() {
            layer.next_move =
                turn.choice().ok().map(|direction| (position.head(trace.seat), direction));
        }
    }
    layer
}

/// Whose game this is, and how it stands.
#[component]
fn GameStatus(debugger: Debugger) -> impl IntoView {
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
            (None, GameOrigin::Blank) => t_string!(i18n, workshop.ready),
            (None, GameOrigin::Pin) => t_string!(i18n, workshop.pinned_position),
            (None, _) if debugger.human.is_playing() => t_string!(i18n, workshop.your_move),
            (None, _) if debugger.is_busy.get() => t_string!(i18n, workshop.running),
            (None, _) => t_string!(i18n, workshop.stopped),
        }
    };
    let details = move || {
        let (origin, seat, loser, reason) = state.get();
        let side = t_string!(i18n, workshop.plays_as, colour = colour_name(i18n, seat));
        let ending = reason_text(i18n, loser, reason);
        match origin {
            GameOrigin::Blank if !debugger.tools.has(Tool::Files) => side,
            GameOrigin::Blank => t_string!(i18n, workshop.ready_about).to_owned(),
            GameOrigin::Stored { game, version } => {
                format!("{} {side} {ending}", t_string!(i18n, workshop.stored_game, game, version))
            }
            GameOrigin::Run | GameOrigin::File | GameOrigin::Pin => format!("{side} {ending}"),
        }
    };
    let opponent_failure = Memo::new(move |_| debugger.trace.read().opponent_failure.clone());
    view! {
        <div class="result" role="status">
            <h2>{headline}</h2>
            <p>{details}<Show when=move || debugger.human.is_playing()><SteeringHint /></Show></p>
        </div>
        {move || opponent_failure.get().map(|failure| view! {
            <p>{t!(i18n, workshop.rival_failed)}</p>
            <FailureNote failure />
        })}
    }
}
