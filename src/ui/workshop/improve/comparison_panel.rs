//! The "Is it better?" tab.

use kob_protocol::House;
use kob_rules::{Record, Score, Seat, Verdict};

use super::Comparison;
use crate::ui::{
    components::{ErrorNote, colour_name, reason_text},
    prelude::*,
    workshop::opponent::WorkshopOpponent,
};

const LENGTHS: [u64; 3] = [20, 100, 400];

#[component]
pub fn ComparisonPanel(comparison: Comparison) -> impl IntoView {
    let i18n = use_i18n();
    let Comparison { document, baseline, chosen, games, series, is_running, .. } = comparison;
    let baselines = Memo::new(move |_| {
        let versions = (document.oldest_version.get()..=document.version.get()).rev();
        let versions = versions
            .filter_map(|version| Some(WorkshopOpponent::Bot(document.id.get()?, Some(version))));
        let kept = comparison.debugger.kept.read().is_some().then_some(WorkshopOpponent::Kept);
        let offered = comparison.debugger.offered_bots.get().into_iter().map(|(id, _)| id);
        let others = offered
            .filter(|&id| Some(id) != document.id.get())
            .map(|id| WorkshopOpponent::Bot(id, None));
        let mut all: Vec<_> = kept
            .into_iter()
            .chain(versions)
            .chain(House::ALL.map(WorkshopOpponent::House))
            .chain(others)
            .collect();
        // Run may have another version of a bot selected, and the baseline may be from an earlier search.
        for selected in [comparison.debugger.opponent.get(), baseline.get()] {
            if matches!(selected, WorkshopOpponent::Bot(..)) && !all.contains(&selected) {
                all.push(selected);
            }
        }
        all
    });
    let options = move || {
        let option = |(index, this): (usize, WorkshopOpponent)| {
            view! {
                <option value=index prop:selected=move || baseline.get() == this>{move || baseline_name(i18n, comparison, this)}</option>
            }
        };
        baselines.get().into_iter().enumerate().map(option).collect_view()
    };
    let choose = move |event| {
        let index = event_target_value(&event).parse::<usize>().ok();
        chosen.set(index.and_then(|index| baselines.read().get(index).copied()));
    };
    let lengths = LENGTHS.map(
        |length| view! { <option selected={length == games.get_untracked()}>{length}</option> },
    );
    let choose_length =
        move |event| games.set(event_target_value(&event).parse().unwrap_or(LENGTHS[0]));
    let has_series = Memo::new(move |_| series.read().is_some());

    view! {
        <div class="run-bar">
            <label>
                <span>{t!(i18n, workshop.draft_against)}</span>
                <select class="form-select form-select-sm" on:change=choose>{options}</select>
            </label>
            <label>
                <span>{t!(i18n, workshop.most_games)}</span>
                <select class="form-select form-select-sm" on:change=choose_length>{lengths}</select>
            </label>
            <div class="actions">
                <button class="btn btn-primary btn-sm" on:click=move |_| comparison.start()>{t!(i18n, workshop.compare)}</button>
                <button class="btn btn-light btn-sm" hidden=move || !is_running.get() on:click=move |_| comparison.cancel()>{t!(i18n, site.cancel)}</button>
                <button class="btn btn-light btn-sm" hidden=is_running on:click=move |_| comparison.keep_the_code()>{t!(i18n, workshop.keep_code)}</button>
            </div>
        </div>
        {move || comparison.error.get().map(|code| view! { <ErrorNote code /> })}
        {move || comparison.broken.get().map(|baseline| view! {
            <p class="alert alert-danger" role="alert">{t_string!(i18n, workshop.broken_baseline, other = baseline_name(i18n, comparison, baseline))}</p>
        })}
        <Show when=move || has_series.get() fallback=move || view! { <p class="prompt">{t!(i18n, workshop.compare_about)}</p> }>
            <SeriesResult comparison />
            <Losses comparison />
        </Show>
    }
}

fn baseline_name(i18n: I18n, comparison: Comparison, baseline: WorkshopOpponent) -> String {
    let title = |id| {
        let offered =
            comparison.debugger.offered_bots.get().into_iter().find(|(offered, _)| *offered == id);
        offered.map_or_else(|| t_string!(i18n, workshop.bot_number, id), |(_, label)| label)
    };
    match baseline {
        WorkshopOpponent::House(house) => house.name().to_owned(),
        WorkshopOpponent::Bot(id, Some(version)) => {
            let version = t_string!(i18n, workshop.version_number, version);
            if Some(id) == comparison.document.id.get() {
                version
            } else {
                format!("{}, {version}", title(id))
            }
        }
        WorkshopOpponent::Bot(id, None) => title(id),
        WorkshopOpponent::Kept => t_string!(i18n, workshop.kept_code).to_owned(),
        WorkshopOpponent::Starter => t_string!(i18n, lesson.starter).to_owned(),
        WorkshopOpponent::Human => String::new(),
    }
}

#[component]
fn SeriesResult(comparison: Comparison) -> impl IntoView {
    let i18n = use_i18n();
    let Comparison { document, series, is_running, .. } = comparison;
    let score = Memo::new(move |_| {
        series.read().as_ref().map(|series| series.score.clone()).unwrap_or_default()
    });
    let planned = move || series.read().as_ref().map_or(0, |series| series.planned);
    let headline = move || {
        let other = baseline_name(i18n, comparison, series.read().as_ref()?.baseline);
        Some(match score.read().verdict() {
            _ if is_running.get() => t_string!(
                i18n,
                workshop.comparing,
                played = score.read().games(),
                planned = planned(),
                other
            ),
            Verdict::Better => t_string!(i18n, workshop.better, other),
            Verdict::Worse => t_string!(i18n, workshop.worse, other),
            Verdict::NotClear => t_string!(i18n, workshop.not_clear, other),
        })
    };
    let figures = move || score_text(i18n, &score.read());
    let is_stale =
        move || series.read().as_ref().is_some_and(|series| series.code != document.code.get());
    let may_go_on =
        move || !is_running.get() && !is_stale() && score.read().verdict() == Verdict::NotClear;

    view! {
        <div class="verdict">
            <h2 role="status">{headline}</h2>
            <progress hidden=move || !is_running.get() max=planned value=move || score.read().games() />
            <p>{figures}</p>
            <p class="prompt">{move || series.read().as_ref().map(|series| t_string!(i18n, workshop.on_a_budget, budget = series.budget))}</p>
            <p class="prompt" hidden=move || !is_stale()>{t!(i18n, workshop.stale_series)}</p>
            <button class="btn btn-light btn-sm" hidden=move || !may_go_on() on:click=move |_| comparison.play_more()>
                {move || t_string!(i18n, workshop.play_more, games = comparison.games.get())}
            </button>
        </div>
    }
}

#[component]
fn Losses(comparison: Comparison) -> impl IntoView {
    let i18n = use_i18n();
    let losses = move || {
        comparison.series.read().as_ref().map(|series| series.losses.clone()).unwrap_or_default()
    };
    // A map is played once from each seat.
    let key = |(record, seat): &(Record, Seat)| {
        (record.seed.map(|seed| seed.bits()), *seat, record.digits(*seat))
    };
    let row = move |(record, seat): (Record, Seat)| {
        let (loser, reason) = (record.loser, record.reason);
        // A forfeit comes on a turn that has no step.
        let is_forfeit = record.last_position().loser().is_none();
        let turn = record.steps.len() + usize::from(is_forfeit);
        view! {
            <li>
                <span class="grow">
                    {move || t_string!(i18n, workshop.loss, colour = colour_name(i18n, seat), turn)}
                    " "{move || reason_text(i18n, loser, reason)}
                </span>
                <button class="btn btn-light btn-sm" on:click=move |_| comparison.open_loss(record.clone(), seat)>{t!(i18n, workshop.open)}</button>
            </li>
        }
    };
    view! { <ul class="rows losses"><For each=losses key children=row /></ul> }
}

/// `None` before the first game.
pub fn score_text(i18n: I18n, score: &Score) -> Option<String> {
    let [low, high] = score.interval();
    let Score { wins, losses, draws, .. } = score;
    let [share, low, high] =
        [score.share(), low, high].map(|share| format!("{:.1}", 100.0 * share));
    (score.games() > 0)
        .then(|| t_string!(i18n, workshop.score, share, low, high, wins, losses, draws))
}
