//! A screen that nobody attends. It takes turns at games and the rankings, and outlasts any outage.

use kob_protocol::{GameId, GameKind, Player, RankedPlayer, StoredGame, TURN_PACE_MS};
use kob_rules::Record;

use super::{game_scene::GameScene, presenter::FullScreenButton, scenes::Leaders};
use crate::{
    api::{
        Reply,
        games::{get_game, list_games, live_games},
        rankings::{bot_rankings, player_rankings},
    },
    ui::{
        browser::{Scoped, Task},
        canvas::Playhead,
        components::{ErrorNote, SignInFirst},
        live::{Live, WhenWatching},
        prelude::*,
    },
};

const RANKING_MS: f64 = 12_000.0;
const RESULT_MS: f64 = 4000.0;
const RETRY_MS: f64 = 5000.0;
/// Two people can take much longer over a game than a passer-by will wait.
const LONGEST_LIVE_MS: f64 = 120_000.0;

#[derive(Clone, Copy)]
enum Subject {
    Game,
    Bots,
    Players,
}

const PROGRAMME: [Subject; 4] = [Subject::Game, Subject::Bots, Subject::Game, Subject::Players];

#[derive(Clone)]
enum Slide {
    Live(GameId),
    Replay(Box<StoredGame>),
    Ranking { of_bots: bool, rows: Vec<(usize, Player, String)> },
}

/// The first slide from number `from` on that has anything to show, with its number.
async fn next_slide(from: usize) -> Reply<(usize, Option<Slide>)> {
    for number in from..from + PROGRAMME.len() {
        let slide = match PROGRAMME[number % PROGRAMME.len()] {
            Subject::Game => a_game(number / 2).await?,
            Subject::Bots => {
                let bots = bot_rankings(None, String::new(), false).await?.items;
                let rows = bots.into_iter().map(|bot| {
                    (bot.standing.rank as usize, bot.player, bot.standing.rating.to_string())
                });
                Some(Slide::Ranking { of_bots: true, rows: rows.collect() })
            }
            Subject::Players => rated_players().await?,
        };
        if slide.is_some() {
            return Ok((number, slide));
        }
    }
    Ok((from, None))
}

/// A live one if there is any. `count` picks a different one each time.
async fn a_game(count: usize) -> Reply<Option<Slide>> {
    let live = live_games(None).await?.items;
    if !live.is_empty() {
        return Ok(Some(Slide::Live(live[count % live.len()].id)));
    }
    let mut recent = list_games(None, None, None, None, false, None, None).await?.items;
    recent.retain(|game| game.turns > 0);
    let Some(game) = recent.get(count % recent.len().max(1)) else { return Ok(None) };
    Ok(Some(Slide::Replay(get_game(game.id).await?.into())))
}

async fn rated_players() -> Reply<Option<Slide>> {
    let players = player_rankings(None, String::new(), false).await?.items;
    let row = |(RankedPlayer { id, nickname, standing }, rank)| {
        (
            rank,
            Player { user: Some(id), nickname: Some(nickname), ..Player::default() },
            standing.rating.to_string(),
        )
    };
    let rows: Vec<_> =
        players.into_iter().filter(|player| player.standing.games > 0).zip(1..).map(row).collect();
    Ok((!rows.is_empty()).then_some(Slide::Ranking { of_bots: false, rows }))
}

#[component]
pub fn CorridorPage() -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    if !viewer.site_is_public && viewer.id.get_untracked().is_none() {
        return view! { <SignInFirst /> }.into_any();
    }
    let wanted = RwSignal::new(0);
    let shown = RwSignal::new(None::<Reply<(usize, Option<Slide>)>>);
    let fetching = Task::new();
    Effect::new(move || {
        let from = wanted.get();
        fetching.start(async move { shown.set(Some(next_slide(from).await)) });
    });
    let timer = Scoped::new();
    let move_on_after = Callback::new(move |ms: f64| {
        let number = shown
            .read_untracked()
            .as_ref()
            .and_then(|shown| shown.as_ref().ok())
            .map(|(number, _)| *number);
        timer.after(ms, move || wanted.set(number.unwrap_or(wanted.get_untracked()) + 1));
    });
    let slide = move || {
        let reply = shown.get()?;
        // The inner closure makes Leptos build a new board for each game.
        Some(move || {
            untrack(|| match reply.clone() {
                Ok((_, Some(slide))) => show_slide(slide, move_on_after),
                nothing => {
                    move_on_after.run(RETRY_MS);
                    nothing.err().map(|error| view! { <ErrorNote code=error.code /> }).into_any()
                }
            })
        })
    };
    let heading = move || match &*shown.read() {
        Some(Ok((_, Some(Slide::Live(_))))) => t_string!(i18n, play.live_now),
        Some(Ok((_, Some(Slide::Replay(_))))) => t_string!(i18n, play.replay),
        Some(Ok((_, Some(Slide::Ranking { of_bots: true, .. })))) => {
            t_string!(i18n, show.best_bots)
        }
        Some(Ok((_, Some(Slide::Ranking { of_bots: false, .. })))) => {
            t_string!(i18n, show.best_players)
        }
        _ => "",
    };
    let address = RwSignal::new(String::new());
    Effect::new(move || address.set(window().location().host().unwrap_or_default()));
    view! {
        <Title text=t!(i18n, show.corridor) />
        <div class="projector corridor">
            <header><h1>{t!(i18n, site.name)}" "<small>{address}</small></h1><p>{heading}</p></header>
            <div class="scene">{slide}</div>
            <footer>
                <a class="btn btn-light btn-sm" href="/games">{t!(i18n, show.leave)}</a>
                <FullScreenButton />
            </footer>
        </div>
    }
    .into_any()
}

fn show_slide(slide: Slide, move_on_after: Callback<f64>) -> AnyView {
    match slide {
        Slide::Ranking { rows, .. } => {
            move_on_after.run(RANKING_MS);
            view! { <Leaders rows has_medals=true /> }.into_any()
        }
        Slide::Replay(game) => {
            let turns = game.record.steps.len();
            let playhead = Playhead::new(0);
            playhead.target.set(turns);
            move_on_after.run(turns as f64 * f64::from(TURN_PACE_MS) + RESULT_MS);
            view! { <GameScene players=game.players record=game.record playhead of_accounts=game.kind != GameKind::Live /> }.into_any()
        }
        Slide::Live(id) => {
            move_on_after.run(LONGEST_LIVE_MS);
            view! { <WhenWatching id><LiveSlide id move_on_after /></WhenWatching> }.into_any()
        }
    }
}

#[component]
fn LiveSlide(id: GameId, move_on_after: Callback<f64>) -> impl IntoView {
    let game = Live::get().game(id)?;
    let players = game.read_untracked().state.players.clone();
    let record = Memo::new(move |_| {
        let game = game.read();
        let (loser, reason) =
            (game.end.as_ref().and_then(|end| end.loser), game.end.as_ref().map(|end| end.reason));
        Record { loser, reason, ..game.state.record.clone() }
    });
    let is_over = Memo::new(move |_| record.read().reason.is_some());
    Effect::new(move || {
        if is_over.get() {
            move_on_after.run(RESULT_MS);
        }
    });
    let playhead = Playhead::following(Memo::new(move |_| record.read().steps.len()));
    Some(view! { <GameScene players record playhead of_accounts=false /> })
}
