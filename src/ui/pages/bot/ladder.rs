//! A bot's life on the ladder. It follows the bot's games while they are being played.

use kob_protocol::{
    Bot, GameKind, LadderCareer, LadderState, Opponent, PLACEMENT_GAMES, Player, Results,
};

use crate::{
    api::{
        games::list_games,
        rankings::{enter_ladder, get_bot_profile, leave_ladder},
    },
    ui::{
        browser::poll,
        components::{
            FailureNote, GameTable, PlayerName, RatingChart, Requests, ResultHeadings,
            StandingFacts, loaded_in_place, page_number,
        },
        prelude::*,
    },
};

const REFRESH_MS: u32 = 1500;

/// `own` is the bot, if it is the viewer's.
#[component]
pub fn Ladder(
    id: Opponent,
    career: Option<LadderCareer>,
    own: Option<Bot>,
    playable_version: Option<i32>,
) -> impl IntoView {
    let i18n = use_i18n();
    let is_shown = own.is_some() || career.is_some();
    let latest = RwSignal::new(career);
    let career = Memo::new(move |_| latest.get());
    let state = Memo::new(move |_| career.read().as_ref().map(|career| career.state));
    let is_playing =
        move || matches!(state.get(), Some(LadderState::Placing | LadderState::Settling));
    let refresh = poll(REFRESH_MS, is_playing, move || async move {
        if let Ok(profile) = get_bot_profile(id.to_string()).await {
            latest.set(profile.ladder);
        }
    });
    let has_games =
        Memo::new(move |_| career.read().as_ref().is_some_and(|career| career.standing.games > 0));
    let losses = Memo::new(move |_| {
        career.read().as_ref().map_or(0, |career| career.standing.results.losses)
    });
    let page = page_number("page");
    let lost_games = Resource::new(
        move || (page.get(), losses.get()),
        move |(page, _)| {
            list_games(page, None, None, Some(id.to_string()), true, Some(GameKind::Ladder), None)
        },
    );

    is_shown.then(|| view! {
        <section class="panel ladder">
            <div class="turn-head mb-2">
                <h2 class="mb-0">{t!(i18n, ladder.ladder)}</h2>
                {own.map(|bot| view! { <OwnersButtons bot playable_version career on_change=refresh /> })}
            </div>
            {move || match career.get() {
                Some(career) => view! { <LadderProgress id career /> }.into_any(),
                None => view! { <p class="mb-0">{t!(i18n, ladder.about)}</p> }.into_any(),
            }}
        </section>
        <div class="career" hidden=move || !has_games.get()>
            <section class="panel">
                <h2>{t!(i18n, ladder.opponents)}</h2>
                {move || career.get().map(|career| view! { <OpponentResults records=career.opponents total=career.standing.results /> })}
            </section>
            <section class="panel losses">
                <h2>{t!(i18n, ladder.lost_games)}</h2>
                {loaded_in_place(lost_games, |games| view! { <GameTable games /> })}
            </section>
        </div>
    })
}

#[component]
fn OwnersButtons(
    bot: Bot,
    playable_version: Option<i32>,
    career: Memo<Option<LadderCareer>>,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let Bot { id, version: latest, .. } = bot;
    // Its state and the version that plays, unless it is off the ladder.
    let on_ladder = Memo::new(move |_| {
        let career = career.read();
        let career = career.as_ref()?;
        (career.state != LadderState::Left).then_some((career.state, career.version))
    });
    let enter = move || {
        let version = playable_version?;
        let label = match on_ladder.get() {
            None if version == latest => t_string!(i18n, ladder.enter).to_owned(),
            None => t_string!(i18n, ladder.enter_version, version),
            Some((_, playing)) if playing != version => t_string!(i18n, ladder.go_live, version),
            Some((LadderState::Paused, _)) => t_string!(i18n, ladder.resume).to_owned(),
            Some(_) => return None,
        };
        let enter =
            move |_| requests.send(enter_ladder(id, Some(version)), move |_| on_change.run(()));
        Some(
            view! { <button class="btn btn-primary" disabled=requests.is_pending on:click=enter>{label}</button> },
        )
    };
    let leave = move |_| requests.send(leave_ladder(id), move |_| on_change.run(()));
    view! {
        <div class="actions">
            {enter}
            <button class="btn btn-light" hidden=move || on_ladder.get().is_none() on:click=leave>{t!(i18n, ladder.leave)}</button>
        </div>
        {requests.note()}
    }
}

#[component]
fn LadderProgress(id: Opponent, career: LadderCareer) -> impl IntoView {
    let i18n = use_i18n();
    let LadderCareer {
        state,
        version,
        version_games,
        seconds_left,
        standing,
        paused_by,
        chart,
        ..
    } = career;
    let words = move || match (state, id) {
        (_, Opponent::House(_)) => t_string!(i18n, ladder.house).to_owned(),
        (LadderState::Placing, _) => t_string!(
            i18n,
            ladder.placing,
            version,
            played = version_games,
            games = PLACEMENT_GAMES
        ),
        (LadderState::Settling, _) => t_string!(i18n, ladder.settling, version),
        (LadderState::Settled, _) => t_string!(i18n, ladder.settled, version),
        (LadderState::Paused, _) => t_string!(i18n, ladder.paused, version),
        (LadderState::Left, _) => t_string!(i18n, ladder.left).to_owned(),
    };
    let why = paused_by.map(|(game, failure)| view! {
        {failure.map(|failure| view! { <FailureNote failure /> })}
        <p><a class="btn btn-light" href=format!("/bots/{id}/edit?game={game}")>{t!(i18n, ladder.debug_forfeit)}</a></p>
    });
    view! {
        <p class="state">{words}</p>
        {(state == LadderState::Placing).then(|| view! { <progress max=PLACEMENT_GAMES value=version_games /> })}
        {seconds_left.map(|seconds| view! { <p class="prompt">{move || t_string!(i18n, ladder.wait, time = crate::ui::pages::tournaments::roughly(i18n, seconds))}</p> })}
        {why}
        <StandingFacts standing is_ranked=!matches!(state, LadderState::Paused | LadderState::Left) />
        <RatingChart points=chart />
    }
}

#[component]
fn OpponentResults(records: Vec<(Player, Results)>, total: Results) -> impl IntoView {
    let i18n = use_i18n();
    // A deleted bot takes its row with it, and its games still count.
    let listed = records.iter().fold(Results::default(), |sum, (_, results)| sum.plus(*results));
    let rest = (total.games() > listed.games()).then(|| view! {
        <tr><td>{t!(i18n, ladder.other_opponents)}</td><td>{total.wins - listed.wins}</td><td>{total.draws - listed.draws}</td><td>{total.losses - listed.losses}</td></tr>
    });
    let rows = records.into_iter().map(|(player, Results { wins, draws, losses })| view! {
        <tr><td><PlayerName player links=true /></td><td>{wins}</td><td>{draws}</td><td>{losses}</td></tr>
    });
    view! {
        <div class="table-responsive">
            <table class="table opponents">
                <thead>
                    <tr>
                        <th>{t!(i18n, play.opponent)}</th>
                        <ResultHeadings />
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}{rest}</tbody>
            </table>
        </div>
    }
}
