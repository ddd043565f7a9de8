//! A lesson's goal, checked by playing its games.

use std::sync::Arc;

use futures::TryStreamExt;
use kob_protocol::{Goal, WorkerBot};
use kob_rules::{Budget, Record, Seat};

use crate::{
    api::Reply,
    ui::{
        browser::Task,
        components::{ErrorNote, reason_text},
        prelude::*,
        workshop::{
            debug::Debugger,
            opponent::{LoadedBot, WorkshopOpponent},
            series::play_series,
        },
    },
};

#[derive(Clone)]
struct GoalGame {
    record: Record,
    seat: Seat,
    code: Arc<str>,
    /// Whether it counts towards the goal.
    counts: bool,
}

/// `children` show once the goal is met.
#[component]
pub fn GoalCheck(
    debugger: Debugger,
    goal: Goal,
    on_pass: Callback<()>,
    children: ChildrenFn,
) -> impl IntoView {
    let i18n = use_i18n();
    let task = Task::new();
    let games = RwSignal::new(Vec::<GoalGame>::new());
    let error = RwSignal::new(None);
    let is_running = RwSignal::new(false);
    let counted = Memo::new(move |_| games.read().iter().filter(|game| game.counts).count() as u64);
    // `None` until every game is played.
    let is_met = Memo::new(move |_| {
        (games.read().len() as u64 == goal.games).then(|| counted.get() >= goal.needed)
    });
    Effect::new(move || {
        if is_met.get() == Some(true) {
            on_pass.run(());
        }
    });
    let check = move |_| {
        games.set(Vec::new());
        error.set(None);
        is_running.set(true);
        task.start(async move {
            let result = play(debugger, goal, games).await;
            error.set(result.err().map(|error| error.code));
            is_running.set(false);
        });
    };
    let is_stale =
        move || games.read().first().is_some_and(|game| game.code != debugger.document.code.get());
    let verdict = move || {
        let counted = counted.get();
        let needed = goal.needed;
        match is_met.get() {
            Some(true) => t_string!(i18n, lesson.met, counted, games = goal.games),
            Some(false) => t_string!(i18n, lesson.not_met, counted, needed),
            None if is_running.get() => t_string!(i18n, workshop.running).to_owned(),
            None => String::new(),
        }
    };
    let buttons =
        (0..goal.games as usize).map(|index| view! { <GameButton debugger goal games index /> });

    view! {
        <div class="goal" class:met=move || is_met.get() == Some(true)>
            <h3>{t!(i18n, lesson.goal)}</h3>
            <p>{move || describe(i18n, goal)}</p>
            <button class="btn btn-primary btn-sm check" on:click=check>{t!(i18n, lesson.check)}</button>
            <div class="tally">{buttons.collect_view()}</div>
            {move || error.get().map(|code| view! { <ErrorNote code /> })}
            <p role="status">{verdict}</p>
            <p class="prompt" hidden=move || !is_stale()>{t!(i18n, workshop.stale_series)}</p>
            {move || (is_met.get() == Some(true)).then(|| children())}
        </div>
    }
}

async fn play(debugger: Debugger, goal: Goal, games: RwSignal<Vec<GoalGame>>) -> Reply<()> {
    let code = debugger.document.code.get_untracked();
    let bots =
        [WorkerBot::Code(code.clone()), WorkerBot::House(goal.opponent)].map(LoadedBot::InWorker);
    let mut series =
        play_series(debugger.workers, bots, Goal::series(), 0..goal.games, goal.budget).await?;
    while let Some((record, seat)) = series.try_next().await? {
        let counts = goal.counts(&record, seat);
        games.write().push(GoalGame { record, seat, code: code.clone(), counts });
    }
    Ok(())
}

fn describe(i18n: I18n, goal: Goal) -> String {
    let Goal { games, needed, budget, .. } = goal;
    let other = goal.opponent.name();
    match goal.turns_to_last {
        Some(turns) => t_string!(i18n, lesson.goal_to_last, needed, games, other, turns),
        None if budget == Budget::STANDARD => {
            t_string!(i18n, lesson.goal_to_win, needed, games, other)
        }
        None => t_string!(i18n, lesson.goal_on_a_budget, needed, games, other, budget),
    }
}

/// Puts one of the games on the board.
#[component]
fn GameButton(
    debugger: Debugger,
    goal: Goal,
    games: RwSignal<Vec<GoalGame>>,
    index: usize,
) -> impl IntoView {
    let i18n = use_i18n();
    let counts = Memo::new(move |_| games.read().get(index).map(|game| game.counts));
    let label = move || {
        let ending = games
            .read()
            .get(index)
            .map(|game| reason_text(i18n, game.record.loser, game.record.reason));
        let word = match counts.get() {
            Some(true) => t_string!(i18n, workshop.passes),
            Some(false) => t_string!(i18n, workshop.fails),
            None => "",
        };
        format!(
            "{} {word} {}",
            t_string!(i18n, play.game_number, id = index + 1),
            ending.unwrap_or_default()
        )
    };
    let open = move |_| {
        let Some(GoalGame { record, seat, code, .. }) = games.read().get(index).cloned() else {
            return;
        };
        debugger.review_series_game(record, seat, code, WorkshopOpponent::House(goal.opponent));
    };
    view! {
        <button data-counts=move || counts.get().map(|counts| counts.to_string()) disabled=move || counts.get().is_none() title=label aria-label=label on:click=open></button>
    }
}
