//! A tournament's standings and crosstable.

use kob_protocol::{EntrantId, Format, Phase, Placing, Tournament, TournamentView};
use leptos::html;

use super::{bracket::match_link, seeding::move_to_seed};
use crate::{
    api::tournaments::remove_entrant,
    ui::{
        components::{Confirm, Pager, PlayerName, Requests, ResultHeadings, ShortHeading},
        prelude::*,
    },
};

/// With the names that only organisers get.
#[component]
fn EntrantName(placing: Placing) -> impl IntoView {
    let i18n = use_i18n();
    let Placing { player, username, real_name, is_removed, .. } = placing;
    let username = username.filter(|name| player.nickname.as_ref() != Some(name));
    let names = [real_name, username].map(|name| {
        name.map(|name| view! { " "<small class="text-body-secondary">{name}</small> })
    });
    view! {
        <PlayerName player links=true is_account=true />
        {names}
        {is_removed.then(|| view! { " "<span class="badge text-bg-light">{t!(i18n, tournament.removed)}</span> })}
    }
}

/// Who has entered, before there is anything to rank.
#[component]
pub fn Entrants(
    view: Memo<TournamentView>,
    is_organiser: bool,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let entrants =
        Memo::new(move |_| view.with(|view| (view.standings.clone(), view.tournament.top)));
    let (has_seeds, is_open) = view.with_untracked(|view| {
        (view.tournament.format.has_rounds(), view.tournament.phase == Phase::Open)
    });
    let row = move |placing: Placing, top: Option<i32>| {
        let Placing { id, seed, .. } = placing;
        let reseed = move |event| {
            let field: web_sys::HtmlInputElement = event_target(&event);
            if let Ok(wanted) = field.value().parse() {
                requests.send(move_to_seed(&view.read_untracked(), id, wanted), move |()| {
                    on_change.run(())
                });
            }
            // The rows are drawn again only if the order changes.
            field.set_value(&seed.to_string());
        };
        let seed_cell = match is_organiser && is_open {
            true => view! { <input class="form-control seed" type="number" min="1" prop:value=seed value=seed aria-label=t!(i18n, tournament.seed) on:change=reseed /> }.into_any(),
            false => seed.into_any(),
        };
        let is_reserve = top.is_some_and(|top| seed > top as usize);
        view! {
            <tr>
                <td class="seed" hidden=!has_seeds>{seed_cell}</td>
                <td><EntrantName placing />{is_reserve.then(|| view! { " "<span class="badge text-bg-warning">{t!(i18n, tournament.reserve)}</span> })}</td>
            </tr>
        }
    };
    let users =
        move || entrants.read().0.iter().filter(|placing| placing.player.house.is_none()).count();
    let rows = move || {
        let (entrants, top) = entrants.get();
        entrants.into_iter().map(|placing| row(placing, top)).collect_view()
    };
    view! {
        <section class="panel standings">
            <h2>{move || t_string!(i18n, tournament.entrants, number = users())}</h2>
            <p class="prompt" hidden=!(has_seeds && is_open)>{t!(i18n, tournament.in_seed_order)}</p>
            {requests.note()}
            <table class="table"><tbody>{rows}</tbody></table>
            {is_organiser.then(|| view! { <RemoveEntrant view on_change /> })}
        </section>
    }
}

#[component]
pub fn Standings(
    view: Memo<TournamentView>,
    is_organiser: bool,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let format = view.read_untracked().tournament.format;
    let standings = Memo::new(move |_| view.read().standings.clone());
    let is_final = Memo::new(move |_| {
        view.with(|view| view.tournament.phase == Phase::Finished && !view.tournament.holds_results)
    });
    let is_knockout = format == Format::Knockout;
    let row = move |placing: Placing| {
        let Placing { rank, points, head_to_head, buchholz, results, .. } = placing;
        let tie_break = if format == Format::Swiss { buchholz } else { head_to_head };
        let is_still_in = is_knockout && rank == 1 && !is_final.get();
        let medal = (is_final.get() || (!is_knockout && results.games() > 0)).then_some(rank);
        view! {
            <tr>
                <td><span class="medal" data-rank=medal>{if is_still_in { "–".to_owned() } else { rank.to_string() }}</span></td>
                <td><EntrantName placing /></td>
                {(!is_knockout).then(|| view! { <td>{points}</td><td>{tie_break}</td> })}
                <td>{results.wins}</td><td>{results.draws}</td><td>{results.losses}</td>
            </tr>
        }
    };
    let (tie_break, short_tie_break, about) = match format {
        Format::Swiss => (
            Signal::derive(t!(i18n, tournament.buchholz)),
            Signal::derive(t!(i18n, tournament.buchholz_short)),
            Signal::derive(t!(i18n, tournament.swiss_tie_breaks)),
        ),
        _ => (
            Signal::derive(t!(i18n, tournament.head_to_head)),
            Signal::derive(t!(i18n, tournament.head_to_head_short)),
            Signal::derive(t!(i18n, tournament.tie_breaks)),
        ),
    };
    view! {
        <section class="panel standings">
            <h2>{t!(i18n, tournament.standings)}</h2>
            <table class="table figures">
                <thead>
                    <tr>
                        <ShortHeading long=t!(i18n, site.rank) short="#" />
                        <th>{t!(i18n, site.player)}</th>
                        {(!is_knockout).then(|| view! {
                            <ShortHeading long=t!(i18n, tournament.points) short=t!(i18n, tournament.points_short) />
                            <ShortHeading long=tie_break short=short_tie_break />
                        })}
                        <ResultHeadings />
                    </tr>
                </thead>
                <tbody>{move || standings.get().into_iter().map(row).collect_view()}</tbody>
            </table>
            <p class="prompt mt-2 mb-0">{move || if is_knockout { t_string!(i18n, tournament.knockout_ties) } else { about.get() }}</p>
            {is_organiser.then(|| view! { <RemoveEntrant view on_change /> })}
        </section>
    }
}

#[component]
fn RemoveEntrant(view: Memo<TournamentView>, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let select = NodeRef::<html::Select>::new();
    // In the order that they entered, which stays put while the standings change.
    let entrants = Memo::new(move |_| {
        let name = |placing: &Placing| {
            placing.username.clone().or(placing.player.record_name()).unwrap_or_default()
        };
        let mut all: Vec<_> = view
            .read()
            .standings
            .iter()
            .filter(|placing| !placing.is_removed)
            .map(|placing| (placing.id, name(placing)))
            .collect();
        all.sort();
        all
    });
    let chosen = RwSignal::new(None::<EntrantId>);
    let name = Memo::new(move |_| {
        entrants.get().into_iter().find(|(id, _)| Some(*id) == chosen.get()).map(|(_, name)| name)
    });
    let remove = move || {
        let Some(entrant) = chosen.get_untracked() else { return };
        if let Some(select) = select.get_untracked() {
            select.set_value("");
        }
        let tournament = view.read_untracked().tournament.id;
        requests.send(remove_entrant(tournament, entrant), move |()| on_change.run(()));
    };
    let question = Signal::derive(move || {
        let name = name.get().unwrap_or_default();
        match view.with(|view| {
            view.tournament.format.has_rounds() && view.tournament.phase != Phase::Open
        }) {
            true => t_string!(i18n, tournament.remove_from_rounds_question, name),
            false => t_string!(i18n, tournament.remove_question, name),
        }
    });
    view! {
        <div class="actions mt-3" hidden=move || entrants.read().is_empty()>
            <select class="form-select w-auto mw-100" node_ref=select aria-label=t!(i18n, tournament.remove_whom) on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>
                <option value="">{t!(i18n, tournament.remove_whom)}</option>
                <For each=move || entrants.get() key=|(id, _)| *id let((id, name))><option value=id.0>{name}</option></For>
            </select>
            <Show when=move || name.read().is_some()>
                <Confirm
                    label=Signal::derive(t!(i18n, workshop.remove))
                    question
                    on_confirm=remove
                />
            </Show>
        </div>
        {requests.note()}
    }
}

#[component]
pub fn CrossTable(view: Memo<TournamentView>) -> impl IntoView {
    let i18n = use_i18n();
    let table = move || {
        let TournamentView { tournament, standings, crosstable, .. } = view.get();
        let headings =
            crosstable.columns.iter().map(|(_, heading)| view! { <th>{heading.clone()}</th> });
        let rows = crosstable.rows.iter().filter_map(|(id, cells)| {
            let index = standings.iter().position(|placing| placing.id == *id)?;
            let cells = cells
                .iter()
                .zip(&crosstable.columns)
                .map(|(&cell, (other, _))| score_cell(&tournament, *id, *other, cell));
            let place = index as u32 + 1;
            let player = standings[index].player.clone();
            Some(view! { <tr><th>{place}" "<PlayerName player is_account=true /></th>{cells.collect_view()}</tr> })
        });
        view! {
            <thead><tr><td></td>{headings.collect_view()}</tr></thead>
            <tbody>{rows.collect_view()}</tbody>
        }
    };
    let pages =
        Memo::new(move |_| view.with(|view| (view.crosstable.page, view.standings.len() as u64)));
    view! {
        <section class="panel">
            <h2>{t!(i18n, tournament.crosstable)}</h2>
            <p class="prompt">{t!(i18n, tournament.crosstable_about)}</p>
            <div class="table-responsive" tabindex="0" role="group" aria-label=t!(i18n, tournament.crosstable)><table class="table crosstable">{table}</table></div>
            {move || view! { <Pager page=pages.get().0 total=pages.get().1 /> }}
        </section>
    }
}

fn score_cell(
    tournament: &Tournament,
    entrant: EntrantId,
    other: EntrantId,
    (points, games): (f64, i32),
) -> impl IntoView + use<> {
    let class = match (2.0 * points).total_cmp(&games.into()) {
        _ if entrant == other => "itself",
        std::cmp::Ordering::Greater => "ahead",
        std::cmp::Ordering::Less => "behind",
        std::cmp::Ordering::Equal => "level",
    };
    // A private tournament's games are not in the site's list.
    let href = if tournament.private {
        match_link(tournament.id, entrant, other)
    } else {
        format!("/games?pairing={entrant}-{other}")
    };
    let link = (games > 0).then(|| view! { <a href=href>{format!("{points}/{games}")}</a> });
    view! { <td class=class>{link}</td> }
}
