//! A lesson's goal, checked by playing its games.

use std::sync::Arc;

use futures::TryStreamExt;
use kob_protocol::{
    ErrorCode, Failure, Goal, GoalOpponent, GoalVerdict, LessonState, Remembered, WorkerBot,
};
use kob_rules::{Budget, Record, Seat};

use super::Progress;
use crate::{
    api::Reply,
    ui::{
        browser::Task,
        components::{ErrorNote, TextWithCode, reason_text},
        prelude::*,
        workshop::{
            debug::Debugger,
            opponent::LoadedBot,
            series::{SeriesGame, play_series},
        },
    },
    wording,
};

#[derive(Clone)]
struct GoalGame {
    record: Record,
    seat: Seat,
    code: Arc<str>,
    verdict: GoalVerdict,
    failure: Option<Failure>,
}

impl GoalGame {
    fn counts(&self) -> bool {
        self.verdict == GoalVerdict::Counts
    }
}

/// `children` show once the goal is met.
#[component]
pub fn GoalCheck(
    debugger: Debugger,
    progress: Progress,
    number: usize,
    goal: Goal,
    children: ChildrenFn,
) -> impl IntoView {
    let i18n = use_i18n();
    let task = Task::new();
    let games = RwSignal::new(Vec::<GoalGame>::new());
    let error = RwSignal::new(None);
    let is_running = RwSignal::new(false);
    let counted =
        Memo::new(move |_| games.read().iter().filter(|game| game.counts()).count() as u64);
    // `None` until every game is played.
    let is_met = Memo::new(move |_| {
        (games.read().len() as u64 == goal.games).then(|| counted.get() >= goal.needed)
    });
    let check = move |_| {
        debugger.clear();
        games.set(Vec::new());
        error.set(None);
        is_running.set(true);
        task.start(async move {
            let code = debugger.document.code.get_untracked();
            let result = play(debugger, goal, code.clone(), games).await;
            let compile_error = result.as_ref().ok().cloned().flatten();
            let refusal = compile_error.as_ref().map(|_| ErrorCode::BotDoesNotCompile);
            if result.is_ok() {
                let forfeit = games.read_untracked().iter().find_map(|game| game.failure.clone());
                let has_passed = is_met.get_untracked() == Some(true);
                progress.note_attempt(
                    number,
                    code,
                    has_passed,
                    counted.get_untracked() as u16,
                    compile_error.or(forfeit),
                );
            }
            error.set(result.err().map(|error| error.code).or(refusal));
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
    let cause = Memo::new(move |_| {
        hidden_cause(i18n, &games.read())
            .filter(|_| is_met.get() == Some(false))
            .unwrap_or_default()
    });
    let confirmation = move || match progress.state_of(number) {
        LessonState::NotPassed => "",
        LessonState::Confirming => t_string!(i18n, lesson.confirming),
        LessonState::Unconfirmed => t_string!(i18n, lesson.unconfirmed),
        LessonState::Confirmed => t_string!(i18n, lesson.confirmed),
    };
    let buttons =
        (0..goal.games as usize).map(|index| view! { <GameButton debugger games index /> });

    view! {
        <div class="goal" class:met=move || is_met.get() == Some(true)>
            <h3>{t!(i18n, lesson.goal)}</h3>
            <p><TextWithCode text=Signal::derive(move || describe(i18n, goal)) /></p>
            <button class="btn btn-primary btn-sm check" on:click=check>{t!(i18n, lesson.check)}</button>
            <div class="tally" class:long={goal.games > 20}>{buttons.collect_view()}</div>
            {move || error.get().map(|code| view! { <ErrorNote code /> })}
            <p role="status">{verdict}</p>
            <p class="cause" tabindex="0" hidden=move || cause.read().is_empty()><TextWithCode text=cause /></p>
            <p class="prompt confirmation" hidden=move || confirmation().is_empty()>{confirmation}</p>
            <p class="prompt" hidden=move || !is_stale()>{t!(i18n, workshop.stale_series)}</p>
            {move || (is_met.get() == Some(true)).then(|| children())}
        </div>
    }
}

/// Gives the compiler's error, if that kept the games from being played.
async fn play(
    debugger: Debugger,
    goal: Goal,
    code: Arc<str>,
    games: RwSignal<Vec<GoalGame>>,
) -> Reply<Option<Failure>> {
    let opponent = match goal.opponent {
        GoalOpponent::House(house) => WorkerBot::House(house),
        GoalOpponent::Starter => WorkerBot::Code(debugger.starter.get_value()),
    };
    let bots = [WorkerBot::Code(code.clone()), opponent].map(LoadedBot::InWorker);
    if let Some(failure) = debugger.workers.check(code.clone()).await? {
        return Ok(Some(failure));
    }
    let mut series =
        play_series(debugger.workers, bots, Goal::series(), 0..goal.games, goal.budget);
    while let Some(SeriesGame { game, seat, failure }) = series.try_next().await? {
        let verdict = goal.judge(&game, seat);
        games.write().push(GoalGame {
            record: game.into_record(),
            seat,
            code: code.clone(),
            verdict,
            failure,
        });
    }
    Ok(None)
}

fn describe(i18n: I18n, goal: Goal) -> String {
    let Goal { games, needed, budget, .. } = goal;
    let other = match goal.opponent {
        GoalOpponent::House(house) => house.name(),
        GoalOpponent::Starter => t_string!(i18n, lesson.starter),
    };
    let to_play = match goal.turns_to_last {
        Some(turns) => t_string!(i18n, lesson.goal_to_last, needed, games, other, turns),
        None if budget == Budget::STANDARD => {
            t_string!(i18n, lesson.goal_to_win, needed, games, other)
        }
        None => t_string!(i18n, lesson.goal_on_a_budget, needed, games, other, budget),
    };
    match goal.to_remember {
        Some(Remembered::BestLead) => t_string!(i18n, lesson.with_best_lead, to_play),
        Some(Remembered::FirstScore { depth }) => {
            t_string!(i18n, lesson.with_first_score, to_play, depth)
        }
        None => to_play,
    }
}

/// A cause of lost games that the board would not show: a forfeit, or else a wrong number in `this`.
fn hidden_cause(i18n: I18n, games: &[GoalGame]) -> Option<String> {
    let forfeits: Vec<_> = games.iter().filter_map(|game| game.failure.as_ref()).collect();
    if let Some(first) = forfeits.first() {
        let why = wording::problem(i18n.get_locale(), &first.problem);
        let line = first.at.map_or(1, |at| at.line);
        return Some(t_string!(i18n, lesson.forfeits, games = forfeits.len(), line, why));
    }
    games.iter().zip(1..).find_map(|(played, game)| match played.verdict {
        GoalVerdict::WrongMemory { field, expected, found: Some(found) } => {
            Some(t_string!(i18n, lesson.wrong_memory, game, field, expected, found))
        }
        GoalVerdict::WrongMemory { field, .. } => {
            Some(t_string!(i18n, lesson.no_memory, game, field))
        }
        _ => None,
    })
}

/// Puts one of the games on the board.
#[component]
fn GameButton(debugger: Debugger, games: RwSignal<Vec<GoalGame>>, index: usize) -> impl IntoView {
    let i18n = use_i18n();
    let counts = Memo::new(move |_| games.read().get(index).map(GoalGame::counts));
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
        debugger.review_series_game(record, seat, code, debugger.opponent.get_untracked());
    };
    view! {
        <button data-counts=move || counts.get().map(|counts| counts.to_string()) disabled=move || counts.get().is_none() title=label aria-label=label on:click=open></button>
    }
}
