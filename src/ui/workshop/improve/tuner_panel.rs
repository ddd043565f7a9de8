//! The Tune tab.

use kob_protocol::{ConstantSpan, House};
use kob_rules::tuning::{TunedConstant, Tuning};
use leptos::ev::SubmitEvent;

use super::{Tuner, comparison_panel::score_text};
use crate::ui::{
    browser::Task,
    components::{Confirm, ErrorNote, FailureNote, Submitted, TextWithCode},
    prelude::*,
    workshop::debug::Debugger,
};

const LENGTHS: [usize; 4] = [40, 200, 1000, 4000];
const USUAL_LENGTH: usize = 200;

#[component]
pub fn TunerPanel(tuner: Tuner) -> impl IntoView {
    let i18n = use_i18n();
    let has_search = Memo::new(move |_| tuner.search.read().is_some());
    view! {
        <Show when=move || has_search.get() fallback=move || view! { <SearchForm tuner /> }><SearchProgress tuner /></Show>
        {move || tuner.error.get().map(|code| view! { <ErrorNote code /> })}
        {move || tuner.missing_constant.get().map(|name| view! {
            <div class="alert alert-warning" role="alert">{move || t_string!(i18n, analysis.missing_constant, name = name.as_str())}</div>
        })}
        {move || tuner.failure.get().map(|failure| view! { <FailureNote failure /> })}
    }
}

/// The draft's constants that are plain numbers, each with a range from nothing to twice its value.
fn tunable_constants(debugger: Debugger) -> Memo<Option<Vec<TunedConstant>>> {
    let found = RwSignal::new(None);
    let task = Task::new();
    // Cancelling a question ends its worker, so typing waits for the answer and then asks again.
    let is_asking = RwSignal::new(false);
    let asked_about = StoredValue::new(None);
    Effect::new(move || {
        let code = debugger.document.code.get();
        if is_asking.get() || asked_about.read_value().as_ref() == Some(&code) {
            return;
        }
        asked_about.set_value(Some(code.clone()));
        is_asking.set(true);
        task.start(async move {
            let with_a_range = |span: ConstantSpan| {
                let (start, is_whole) = span.number_in(&code)?;
                let far_end = if start == 0.0 { 10.0 } else { 2.0 * start };
                Some(TunedConstant {
                    name: span.name,
                    low: far_end.min(0.0),
                    high: far_end.max(0.0),
                    start,
                    is_whole,
                })
            };
            if let Ok(spans) = debugger.workers.constants(code.clone()).await {
                // Of two with one name, the later counts.
                let is_the_last = |span: &&ConstantSpan| {
                    spans.iter().rfind(|other| other.name == span.name) == Some(span)
                };
                found.set(Some(
                    spans.iter().filter(is_the_last).cloned().filter_map(with_a_range).collect(),
                ));
            }
            is_asking.set(false);
        });
    });
    Memo::new(move |_| found.get())
}

#[component]
fn SearchForm(tuner: Tuner) -> impl IntoView {
    let i18n = use_i18n();
    let constants = tunable_constants(tuner.debugger);
    let refusal = RwSignal::new(None);
    let submit = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let as_typed = |constant: TunedConstant| {
            let end = |which| {
                form.text(&format!("{which} {}", constant.name)).parse().unwrap_or(f64::NAN)
            };
            TunedConstant { low: end("low"), high: end("high"), ..constant }
        };
        let all = constants.get_untracked().unwrap_or_default().into_iter();
        let ticked: Vec<_> = all
            .filter(|constant| !form.text(&format!("tune {}", constant.name)).is_empty())
            .map(as_typed)
            .collect();
        match ticked.iter().find(|constant| !constant.has_a_valid_range()) {
            Some(constant) => {
                refusal.set(Some(t_string!(i18n, analysis.bad_range, name = &constant.name)))
            }
            None if ticked.is_empty() => {
                refusal.set(Some(t_string!(i18n, analysis.none_ticked).to_owned()))
            }
            None => tuner.start(
                ticked,
                form.text("opponent").parse().ok(),
                form.text("games").parse().unwrap_or(USUAL_LENGTH),
            ),
        }
    };
    let row = move |TunedConstant { name, low, high, start, .. }| {
        let (for_low, for_high) = (name.clone(), name.clone());
        let [tune_field, low_field, high_field] =
            ["tune", "low", "high"].map(|which| format!("{which} {name}"));
        view! {
            <li>
                <label><input type="checkbox" class="form-check-input" name=tune_field />" "<code>{format!("{name} = {start}")}</code></label>
                <input class="form-control form-control-sm" type="number" step="any" name=low_field value=low aria-label=move || t_string!(i18n, analysis.lowest, name = &for_low) />
                <input class="form-control form-control-sm" type="number" step="any" name=high_field value=high aria-label=move || t_string!(i18n, analysis.highest, name = &for_high) />
            </li>
        }
    };
    let has_none = move || constants.read().as_ref().is_some_and(Vec::is_empty);
    view! {
        <form class="run-bar" autocomplete="off" hidden=has_none on:submit=submit>
            <ul class="tuned">
                <For each=move || constants.get().unwrap_or_default() key=|constant| (constant.name.clone(), constant.start.to_bits()) children=row />
            </ul>
            <label>
                <span>{t!(i18n, analysis.tune_against)}</span>
                <select class="form-select form-select-sm" name="opponent">
                    <option value="">{t!(i18n, analysis.itself)}</option>
                    {House::ALL.map(|house| view! { <option>{house.name()}</option> })}
                </select>
            </label>
            <label>
                <span>{t!(i18n, analysis.games)}</span>
                <select class="form-select form-select-sm" name="games">{LENGTHS.map(|length| view! { <option selected={length == USUAL_LENGTH}>{length}</option> })}</select>
            </label>
            <button class="btn btn-primary btn-sm">{t!(i18n, analysis.start_tuning)}</button>
        </form>
        {move || refusal.get().map(|text| view! { <p class="alert alert-danger" role="alert">{text}</p> })}
        <p class="prompt">
            <TextWithCode text=Signal::derive(move || if has_none() { t_string!(i18n, analysis.no_constants) } else { t_string!(i18n, analysis.tune_about) }.to_owned()) />
        </p>
    }
}

#[component]
fn SearchProgress(tuner: Tuner) -> impl IntoView {
    let i18n = use_i18n();
    let Tuner { search, is_running, .. } = tuner;
    let counts = Memo::new(move |_| {
        search
            .read()
            .as_ref()
            .map_or((0, 0), |search| (search.tuning.results.len(), search.tuning.planned_games()))
    });
    let is_finished = move || counts.get().0 >= counts.get().1;
    let headline = move || {
        let search = search.get()?;
        let (played, planned) = counts.get();
        let other =
            search.opponent.map_or(t_string!(i18n, analysis.as_it_was), |house| house.name());
        Some(match is_running.get() {
            _ if is_finished() => t_string!(i18n, analysis.verdict, other),
            false => t_string!(i18n, analysis.stopped, played, planned),
            true if played < search.tuning.search_games() => {
                t_string!(i18n, analysis.searching, played, planned)
            }
            true => t_string!(i18n, analysis.checking, played, planned),
        })
    };
    let is_stopped = move || !is_running.get() && !is_finished();
    view! {
        <div class="verdict">
            <h2 role="status">{headline}</h2>
            <progress hidden=is_finished max=move || counts.get().1 value=move || counts.get().0 />
            <p>{move || score_text(i18n, &search.read().as_ref()?.tuning.verdict())}</p>
            <ul class="tuned">{move || search.read().as_ref().map(|search| plots(i18n, &search.tuning))}</ul>
            <p class="prompt" hidden=move || !is_stopped() || tuner.is_of_the_draft()>{t!(i18n, analysis.cannot_resume)}</p>
            <div class="actions">
                <button class="btn btn-light btn-sm" hidden=move || !is_running.get() on:click=move |_| tuner.stop()>{t!(i18n, play.pause)}</button>
                <button class="btn btn-primary btn-sm" hidden=move || !is_stopped() || !tuner.is_of_the_draft() on:click=move |_| tuner.resume()>{t!(i18n, analysis.resume)}</button>
                <button class="btn btn-primary btn-sm" hidden=move || !is_finished() on:click=move |_| tuner.put_values_in_the_code()>{t!(i18n, analysis.use_values)}</button>
                <Confirm
                    label=Signal::derive(move || t_string!(i18n, analysis.start_over))
                    question=move || t_string!(i18n, analysis.start_over_question).to_owned()
                    on_confirm=move || tuner.discard()
                />
            </div>
        </div>
    }
}

/// For each constant, its best value so far, and its way through its range.
fn plots(i18n: I18n, tuning: &Tuning) -> AnyView {
    let path = tuning.path();
    let plot = |(index, (constant, best)): (usize, (&TunedConstant, String))| {
        let point =
            |(trial, shares): (usize, &Vec<f64>)| format!("{trial},{:.3} ", 1.0 - shares[index]);
        let points: String = path.iter().enumerate().map(point).collect();
        let view_box = format!("0 -0.1 {} 1.2", tuning.trials());
        let (value, was) = (
            format!("{} = {best}", constant.name),
            t_string!(i18n, analysis.was, value = constant.start),
        );
        view! {
            <li>
                <span><code>{value}</code>" "<span class="prompt">{was}</span></span>
                <figure class="graph"><svg viewBox=view_box preserveAspectRatio="none" aria-hidden="true"><polyline class="blue" points=points /></svg></figure>
            </li>
        }
    };
    tuning.constants.iter().zip(tuning.best()).enumerate().map(plot).collect_view().into_any()
}
