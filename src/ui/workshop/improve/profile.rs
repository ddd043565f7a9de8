//! The Profile tab: where the draft's operations go.

use std::{cmp::Reverse, sync::Arc};

use kob_protocol::{
    CodeLocation, ErrorCode, Failure, FunctionOps, House, LineOps, OpsProfile, TOP_LEVEL, WorkerBot,
};
use kob_rules::{Match, WallCount};

use crate::{
    api::Reply,
    ui::{
        browser::Task,
        components::{ErrorNote, FailureNote},
        prelude::*,
        workshop::{bot_turn::BotTurn, debug::Debugger, opponent::LoadedBot},
    },
};

const LINES_LISTED: usize = 5;

#[derive(Clone, Copy)]
pub struct Profiler {
    debugger: Debugger,
    game: RwSignal<ProfiledGame>,
    is_running: RwSignal<bool>,
    error: RwSignal<Option<ErrorCode>>,
    task: Task,
}

#[derive(Default)]
struct ProfiledGame {
    code: Arc<str>,
    profile: OpsProfile,
    turns: u64,
    /// Turns whose profile does not add up to what they really used.
    left_out: u64,
    failure: Option<Failure>,
}

impl Profiler {
    pub fn new(debugger: Debugger) -> Self {
        Self {
            debugger,
            game: RwSignal::default(),
            is_running: RwSignal::new(false),
            error: RwSignal::new(None),
            task: Task::new(),
        }
    }

    fn start(self) {
        self.clear();
        self.is_running.set(true);
        self.task.start(async move {
            let result = self.play().await;
            self.error.set(result.err().map(|error| error.code));
            self.is_running.set(false);
        });
    }

    fn stop(self) {
        self.task.stop();
        self.is_running.set(false);
    }

    fn clear(self) {
        self.game.set(ProfiledGame::default());
        self.error.set(None);
        self.debugger.document.editor.show_heat(&[]);
    }

    async fn play(self) -> Reply<()> {
        let Debugger { document, workers, .. } = self.debugger;
        let code = document.code.get_untracked();
        if workers.check(code.clone()).await?.is_some() {
            return Err(ErrorCode::BotDoesNotCompile.into());
        }
        self.game.write().code = code.clone();
        let opponent = self.debugger.opponent.get_untracked().load(self.debugger).await?;
        // It stands in for the author, who cannot steer here.
        let opponent = opponent.unwrap_or(LoadedBot::InWorker(WorkerBot::House(House::Flood)));
        let own_seat = self.debugger.seat.get_untracked();
        let seed = self.debugger.seed.get_untracked().unwrap_or_default();
        let mut game = Match::new(seed, WallCount::STANDARD, self.debugger.budget.get_untracked());
        while let Some(request) = game.next_request() {
            let seat = request.line.seat;
            let answer = if seat == own_seat {
                let turn = BotTurn::run(workers, code.clone(), request.clone()).await?;
                self.add(&turn, workers.profile(code.clone(), request).await?);
                turn.report.answer()
            } else {
                opponent.answer(workers, request).await?.0
            };
            game.report_and_play(seat, answer);
        }
        Ok(())
    }

    fn add(self, turn: &BotTurn, profile: Option<OpsProfile>) {
        let document = self.debugger.document;
        let mut game = self.game.write();
        game.failure = turn.failure().cloned();
        match profile.filter(|profile| profile.total == turn.report.ops) {
            Some(profile) => {
                game.profile.add(profile);
                game.turns += 1;
            }
            None => game.left_out += 1,
        }
        if game.code == document.code.get_untracked() {
            document.editor.show_heat(&game.profile.lines);
        }
    }
}

#[component]
pub fn ProfilePanel(profiler: Profiler) -> impl IntoView {
    let i18n = use_i18n();
    let Profiler { debugger, game, is_running, .. } = profiler;
    let has_turns = Memo::new(move |_| game.with(|game| game.turns + game.left_out > 0));
    let summary = move || {
        if !has_turns.get() {
            return t_string!(i18n, analysis.profile_about).to_owned();
        }
        let game = game.read();
        let (ops, turns) = (game.profile.total, game.turns);
        let mut sentences =
            vec![t_string!(i18n, analysis.totals, ops, turns, mean = ops / turns.max(1))];
        if game.left_out > 0 {
            sentences.push(t_string!(i18n, analysis.left_out, turns = game.left_out));
        }
        if game.code != debugger.document.code.get() {
            sentences.push(t_string!(i18n, analysis.stale).to_owned());
        }
        sentences.join(" ")
    };
    let failure = Memo::new(move |_| game.read().failure.clone());
    view! {
        <div class="turn-head" aria-busy=move || is_running.get().to_string()>
            <p class="prompt">{summary}</p>
            <div class="actions">
                <button class="btn btn-primary btn-sm" disabled=is_running on:click=move |_| profiler.start()>{t!(i18n, analysis.start_profile)}</button>
                <button class="btn btn-light btn-sm" hidden=move || !is_running.get() on:click=move |_| profiler.stop()>{t!(i18n, site.cancel)}</button>
                <button class="btn btn-light btn-sm" hidden=move || is_running.get() || !has_turns.get() on:click=move |_| profiler.clear()>{t!(i18n, analysis.clear)}</button>
            </div>
        </div>
        {move || profiler.error.get().map(|code| view! { <ErrorNote code /> })}
        {move || failure.get().map(|failure| view! { <FailureNote failure /> })}
        {move || (game.read().turns > 0).then(|| tables(i18n, debugger, &game.read().profile))}
    }
}

fn tables(i18n: I18n, debugger: Debugger, profile: &OpsProfile) -> AnyView {
    let share = |ops| format!("{:.1}", profile.percent(ops));
    let row = |FunctionOps { name, calls, ops }| {
        let name =
            if name == TOP_LEVEL { t_string!(i18n, analysis.top_level).to_owned() } else { name };
        view! { <tr><td><code>{name}</code></td><td>{share(ops)}"%"</td><td>{calls}</td><td>{ops / calls.max(1)}</td></tr> }
    };
    let link = |LineOps { line, ops }| {
        let go = move |_| debugger.document.editor.go_to(CodeLocation { line, column: 1 });
        view! { <button class="btn btn-link btn-sm" on:click=go>{t_string!(i18n, analysis.line_share, line, share = share(ops))}</button> }
    };
    let mut lines = profile.lines.clone();
    lines.sort_by_key(|line| Reverse(line.ops));
    let rows = profile.functions.iter().cloned().map(row).collect_view();
    let links = lines.into_iter().take(LINES_LISTED).map(link).collect_view();
    view! {
        <table class="profile">
            <thead><tr><th>{t!(i18n, analysis.function)}</th><th>{t!(i18n, analysis.share)}</th><th>{t!(i18n, analysis.calls)}</th><th>{t!(i18n, analysis.a_call)}</th></tr></thead>
            <tbody>{rows}</tbody>
        </table>
        <p class="profile">{t!(i18n, analysis.costliest_lines)}{links}</p>
    }
    .into_any()
}
