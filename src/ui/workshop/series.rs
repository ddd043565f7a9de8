//! Many games between two bots, spread over the computer's cores.

use std::{collections::BTreeMap, ops::Range};

use futures::{
    StreamExt, TryStreamExt,
    stream::{self, LocalBoxStream},
};
use kob_protocol::Failure;
use kob_rules::{Budget, Match, PerSeat, Seat, Seed, WallCount, seed_and_seat};

use super::opponent::LoadedBot;
use crate::{
    api::Reply,
    ui::{browser::cores, workers::Workers},
};

/// Each may hold about 100 MiB.
pub const MAX_WORKERS: usize = 8;
/// The server runs only a few turns at once for one user, and Run needs one of them.
const SPARRING_GAMES_AT_ONCE: usize = 2;

pub struct SeriesGame {
    pub game: Match,
    /// The first bot's seat, and why it forfeited if it did.
    pub seat: Seat,
    pub failure: Option<Failure>,
}

/// Plays the games of a series that `numbers` names. They
/// come in order of number, so that no result depends on how many workers play.
pub fn play_series(
    workers: Workers,
    bots: [LoadedBot; 2],
    series_seed: Seed,
    numbers: Range<u64>,
    budget: Budget,
) -> LocalBoxStream<'static, Reply<SeriesGame>> {
    let is_on_the_server = bots.iter().any(|bot| matches!(bot, LoadedBot::OnServer(_)));
    let at_once = if is_on_the_server { SPARRING_GAMES_AT_ONCE } else { MAX_WORKERS };
    play_games(
        workers,
        numbers.map(move |number| (bots.clone(), number)),
        series_seed,
        budget,
        at_once,
    )
}

/// The same where each game has its own bots, with its number in the series.
pub fn play_games(
    workers: Workers,
    games: impl Iterator<Item = ([LoadedBot; 2], u64)> + 'static,
    series_seed: Seed,
    budget: Budget,
    most_at_once: usize,
) -> LocalBoxStream<'static, Reply<SeriesGame>> {
    let games = stream::iter(games.enumerate()).map(move |(index, ([first, second], number))| {
        let (seed, seat) = seed_and_seat(series_seed, number);
        let bots = PerSeat::seen_from(seat, first, second);
        let game = Match::new(seed, WallCount::STANDARD, budget);
        async move {
            let played = play_to_the_end(workers, bots, game, seat).await?;
            Reply::Ok((index, played))
        }
    });
    // `buffered` keeps the order too, but leaves cores idle behind a long game.
    let games = games.buffer_unordered(cores().clamp(2, most_at_once));
    let mut next_index = 0;
    let mut finished_early = BTreeMap::new();
    let in_order = move |(index, game)| {
        finished_early.insert(index, game);
        let mut ready = Vec::new();
        while let Some(game) = finished_early.remove(&next_index) {
            ready.push(Ok(game));
            next_index += 1;
        }
        stream::iter(ready)
    };
    games.map_ok(in_order).try_flatten().boxed_local()
}

/// Asks one bot at a time, so that a game takes one core.
async fn play_to_the_end(
    workers: Workers,
    bots: PerSeat<LoadedBot>,
    mut game: Match,
    first_seat: Seat,
) -> Reply<SeriesGame> {
    let mut failures = PerSeat::default();
    while let Some(request) = game.next_request() {
        let seat = request.line.seat;
        let (answer, failure) = bots[seat].answer(workers, request).await?;
        game.report_and_play(seat, answer);
        failures[seat] = failure;
    }
    Ok(SeriesGame { game, seat: first_seat, failure: failures[first_seat].take() })
}
