//! A tournament's standings and crosstable.

use kob_protocol::{EntrantId, Phase, Placing, TournamentView};
use leptos::html;

use crate::{
    api::tournaments::remove_entrant,
    ui::{
        components::{Confirm, Pager, PlayerName, Requests},
        prelude::*,
    },
};

#[component]
pub fn Standings(
    view: Memo<TournamentView>,
    is_organiser: bool,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let standings = Memo::new(move |_| view.read().standings.clone());
    let is_open = Memo::new(move |_| view.read().tournament.phase == Phase::Open);
    let row = move |Placing { rank, player, username, points, head_to_head, results, .. }| {
        let username = username.filter(|name| player.nickname.as_ref() != Some(name));
        let figures = [
            points,
            head_to_head,
            results.wins.into(),
            results.draws.into(),
            results.losses.into(),
        ];
        view! {
            <tr>
                <td class="figure-of-play"><span class="medal" data-rank=rank>{rank}</span></td>
                <td><PlayerName player links=true />{username.map(|name| view! { " "<small class="text-body-secondary">{name}</small> })}</td>
                {figures.map(|figure: f64| view! { <td class="figure-of-play">{figure}</td> })}
            </tr>
        }
    };
    view! {
        <section class="panel standings" class:unplayed=is_open>
            <h2>{move || if is_open.get() {
                t_string!(i18n, tournament.entrants, number = standings.read().len())
            } else {
                t_string!(i18n, tournament.standings).to_owned()
            }}</h2>
            <div class="table-responsive">
                <table class="table">
                    <thead hidden=is_open>
                        <tr>
                            <th>{t!(i18n, site.rank)}</th>
                            <th>{t!(i18n, site.player)}</th>
                            <th>{t!(i18n, tournament.points)}</th>
                            <th>{t!(i18n, tournament.head_to_head)}</th>
                            <th>{t!(i18n, site.wins)}</th>
                            <th>{t!(i18n, site.draws)}</th>
                            <th>{t!(i18n, site.losses)}</th>
                        </tr>
                    </thead>
                    <tbody>{move || standings.get().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            <p class="prompt mt-2 mb-0">{t!(i18n, tournament.tie_breaks)}</p>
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
        let mut all: Vec<_> =
            view.read().standings.iter().map(|placing| (placing.id, name(placing))).collect();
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
    view! {
        <div class="actions mt-3" hidden=move || entrants.read().is_empty()>
            <select class="form-select w-auto mw-100" node_ref=select aria-label=t!(i18n, tournament.remove_whom) on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>
                <option value="">{t!(i18n, tournament.remove_whom)}</option>
                <For each=move || entrants.get() key=|(id, _)| *id let((id, name))><option value=id.0>{name}</option></For>
            </select>
            <Show when=move || name.read().is_some()>
                <Confirm
                    label=Signal::derive(t!(i18n, workshop.remove))
                    question=Signal::derive(move || t_string!(i18n, tournament.remove_question, name = name.get().unwrap_or_default()))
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
        let TournamentView { standings, crosstable, .. } = view.get();
        let headings =
            crosstable.columns.iter().map(|(_, heading)| view! { <th>{heading.clone()}</th> });
        let rows = crosstable.rows.iter().filter_map(|(id, cells)| {
            let index = standings.iter().position(|placing| placing.id == *id)?;
            let cells = cells
                .iter()
                .zip(&crosstable.columns)
                .map(|(&cell, (other, _))| score_cell(*id, *other, cell));
            let place = index as u32 + 1;
            let player = standings[index].player.clone();
            Some(view! { <tr><th>{place}" "<PlayerName player /></th>{cells.collect_view()}</tr> })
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
            <div class="table-responsive"><table class="table crosstable">{table}</table></div>
            {move || view! { <Pager page=pages.get().0 total=pages.get().1 /> }}
        </section>
    }
}

fn score_cell(entrant: EntrantId, other: EntrantId, (points, games): (f64, i32)) -> impl IntoView {
    let class = match (2.0 * points).total_cmp(&games.into()) {
        _ if entrant == other => "itself",
        std::cmp::Ordering::Greater => "ahead",
        std::cmp::Ordering::Less => "behind",
        std::cmp::Ordering::Equal => "level",
    };
    let link = (games > 0).then(|| view! { <a href=format!("/games?pairing={entrant}-{other}")>{format!("{points}/{games}")}</a> });
    view! { <td class=class>{link}</td> }
}
