//! Choosing the order of the seeds.

use kob_protocol::{EntrantId, Phase, SeedSource, TournamentView};
use leptos::ev::SubmitEvent;

use crate::{
    api::{
        Reply,
        assignments::list_assignments,
        classes::list_classes,
        tournaments::{list_tournaments, seed_tournament},
    },
    ui::{
        components::{Polled, Requests, SubmitButton, Submitted},
        prelude::*,
    },
};

/// An assignment or a tournament that could give the seeds.
#[derive(Clone, PartialEq)]
struct Source {
    by: SeedSource,
    id: i64,
    name: String,
}

async fn sources() -> Reply<Vec<Source>> {
    let mut sources = Vec::new();
    for each in list_tournaments(None).await?.items {
        if each.phase == Phase::Finished && !each.could_not_be_played {
            sources.push(Source { by: SeedSource::Tournament, id: each.id.0, name: each.name });
        }
    }
    for class in list_classes()
        .await?
        .into_iter()
        .filter(|class| class.role.is_some_and(|role| role.is_staff()) && !class.archived)
    {
        for listed in list_assignments(class.id).await? {
            let name = format!("{} · {}", class.name, listed.assignment.name);
            sources.push(Source { by: SeedSource::Assignment, id: listed.assignment.id.0, name });
        }
    }
    Ok(sources)
}

#[component]
pub fn SeedingForm(view: Memo<TournamentView>, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let sources = Polled::once(sources);
    let (id, top) = view.with_untracked(|view| (view.tournament.id, view.tournament.top));
    let submit = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let chosen = form.text("source");
        let listed = chosen
            .parse()
            .ok()
            .and_then(|index: usize| sources.value.get_untracked()?.get(index).cloned());
        let (by, source) = match listed {
            Some(source) => (source.by, Some(source.id)),
            None if chosen == "ladder" => (SeedSource::Ladder, None),
            None => (SeedSource::Hand, None),
        };
        let seeded = seed_tournament(
            id,
            by,
            source,
            ids_text(&order_in(&view.read_untracked())),
            form.text("top").parse().ok(),
        );
        requests.send(seeded, move |()| on_change.run(()));
    };
    let options = move || {
        let option =
            |(index, source): (usize, Source)| view! { <option value=index>{source.name}</option> };
        sources.value.get().unwrap_or_default().into_iter().enumerate().map(option).collect_view()
    };
    view! {
        <p class="prompt">{t!(i18n, tournament.seeding_about)}</p>
        <form class="filters" on:submit=submit>
            <label>
                {t!(i18n, tournament.seed_from)}
                <select class="form-select" name="source">
                    <option value="ladder">{t!(i18n, ladder.ladder)}</option>
                    <option value="hand">{t!(i18n, tournament.present_order)}</option>
                    {options}
                </select>
            </label>
            <label>
                {t!(i18n, tournament.top_label)}
                <input class="form-control" type="number" name="top" min="2" max="1024" value=top placeholder=t!(i18n, tournament.everyone) />
            </label>
            <SubmitButton label=t!(i18n, tournament.apply_seeds) requests />
        </form>
        {requests.note()}
    }
}

fn order_in(view: &TournamentView) -> Vec<EntrantId> {
    view.standings.iter().map(|placing| placing.id).collect()
}

fn ids_text(order: &[EntrantId]) -> String {
    order.iter().map(EntrantId::to_string).collect::<Vec<_>>().join(",")
}

/// Gives an entrant this seed, which counts from 1, and moves the others along.
pub fn move_to_seed(
    view: &TournamentView,
    entrant: EntrantId,
    seed: usize,
) -> impl Future<Output = Reply<()>> + use<> {
    let mut order = order_in(view);
    order.retain(|&other| other != entrant);
    order.insert(seed.saturating_sub(1).min(order.len()), entrant);
    seed_tournament(
        view.tournament.id,
        SeedSource::Hand,
        None,
        ids_text(&order),
        view.tournament.top,
    )
}
