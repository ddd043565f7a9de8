use kob_protocol::{Listing, Player, RankedPlayer, Standing};
use leptos::html;
use leptos_router::{components::A, hooks::use_query_map};

use crate::{
    api::{
        Reply,
        rankings::{bot_rankings, player_rankings},
    },
    ui::{
        components::{
            Empty, Pager, PlayerName, Rating, ResultHeadings, SearchForm, ShortHeading, loaded,
            page_number, search_text,
        },
        prelude::*,
    },
};

#[component]
pub fn PlayerRankingsPage() -> impl IntoView {
    view! { <Rankings of_bots=false /> }
}

#[component]
pub fn BotRankingsPage() -> impl IntoView {
    view! { <Rankings of_bots=true /> }
}

#[component]
fn Rankings(of_bots: bool) -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    let query = use_query_map();
    let page = page_number("page");
    let search = search_text();
    let goes_to_my_row = Memo::new(move |_| query.read().get_str("mine").is_some());
    let rows = Resource::new(
        move || (page.get(), search.get(), goes_to_my_row.get()),
        move |(page, search, mine)| ranking(of_bots, page, search, mine),
    );
    let path = if of_bots { "/rankings/bots" } else { "/rankings" };
    let hint = move || {
        if of_bots { t_string!(i18n, bots.title_or_owner) } else { t_string!(i18n, site.nickname) }
    };
    view! {
        <Title text=t!(i18n, site.rankings) />
        <header class="page-head">
            <h1>{t!(i18n, site.rankings)}</h1>
            <div class="btn-group">
                <A href="/rankings" exact=true attr:class="btn btn-light">{t!(i18n, ladder.players)}</A>
                <A href="/rankings/bots" attr:class="btn btn-light">{t!(i18n, ladder.bots)}</A>
            </div>
        </header>
        <section class="panel">
            <SearchForm page=path hint=Signal::derive(hint)>
                <Show when=move || viewer.is_signed_in()>
                    <a class="btn btn-link" href=format!("{path}?mine=true")>
                        {move || if of_bots { t_string!(i18n, ladder.my_best_bot) } else { t_string!(i18n, ladder.my_row) }}
                    </a>
                </Show>
            </SearchForm>
            {loaded(rows, move |rows| view! { <RankingTable rows of_bots goes_to_my_row=goes_to_my_row.get() /> })}
        </section>
    }
}

async fn ranking(
    of_bots: bool,
    page: Option<u64>,
    search: String,
    mine: bool,
) -> Reply<Listing<(Player, Standing)>> {
    if of_bots {
        return Ok(bot_rankings(page, search, mine).await?.map(|bot| (bot.player, bot.standing)));
    }
    let row = |RankedPlayer { id, nickname, standing }| {
        (Player { user: Some(id), nickname: Some(nickname), ..Player::default() }, standing)
    };
    Ok(player_rankings(page, search, mine).await?.map(row))
}

#[component]
fn RankingTable(
    rows: Listing<(Player, Standing)>,
    of_bots: bool,
    goes_to_my_row: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let me = Viewer::get().id.get_untracked();
    let table = NodeRef::<html::Table>::new();
    if rows.total == 0 {
        return view! { <Empty text=t!(i18n, ladder.nobody_found) /> }.into_any();
    }
    Effect::new(move || {
        if let Some(table) = table.get()
            && goes_to_my_row
            && let Ok(Some(my_row)) = table.query_selector(".table-active")
        {
            my_row.scroll_into_view_with_bool(false);
        }
    });
    let lacks_my_row = goes_to_my_row && !rows.items.iter().any(|(player, _)| player.user == me);
    let body = rows.items.into_iter().map(|(player, standing)| {
        let is_mine = me.is_some() && player.user == me;
        view! {
            <tr class:table-active=is_mine>
                <td><span class="medal" data-rank={(standing.games > 0).then_some(standing.rank)}>{standing.rank}</span></td>
                <td><PlayerName player links=true /></td>
                <td><Rating standing /></td>
                <td>{standing.results.wins}</td>
                <td>{standing.results.draws}</td>
                <td>{standing.results.losses}</td>
            </tr>
        }
    });
    view! {
        {(of_bots && lacks_my_row).then(|| view! { <p class="alert alert-primary" role="status">{t!(i18n, ladder.no_bot_of_mine)}</p> })}
        <div class="table-responsive">
            <table class="table ranking figures" node_ref=table>
                <thead>
                    <tr>
                        <ShortHeading long=t!(i18n, site.rank) short="#" />
                        <th>{move || if of_bots { t_string!(i18n, play.bot) } else { t_string!(i18n, site.player) }}</th>
                        <th>{t!(i18n, site.rating)}</th>
                        <ResultHeadings />
                    </tr>
                </thead>
                <tbody>{body.collect_view()}</tbody>
            </table>
        </div>
        <p class="prompt mt-2 mb-0">"? "{t!(i18n, ladder.provisional)}</p>
        <Pager page=rows.page total=rows.total />
    }
    .into_any()
}
