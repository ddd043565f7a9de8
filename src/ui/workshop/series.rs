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
const MAX_WORKERS: usize = 8;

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
    let mut next_number = numbers.start;
    let games = stream::iter(numbers).map(move |number| {
        let (seed, seat) = seed_and_seat(series_seed, number);
        let [first, second] = bots.clone();
        let bots = PerSeat::seen_from(seat, first, second);
        let game = Match::new(seed, WallCount::STANDARD, budget);
        async move {
            let played = play_to_the_end(workers, bots, game, seat).await?;
            Reply::Ok((number, played))
        }
    });
    // `buffered` keeps the order too, but leaves cores idle behind a long game.
    let games = games.buffer_unordered(cores().clamp(2, MAX_WORKERS));
    let mut finished_early = BTreeMap::new();
    let in_order = move |(number, game)| {
        finished_early.insert(number, game);
        let mut ready = Vec::new();
        while let Some(game) = finished_early.remove(&next_number) {
            ready.push(Ok(game));
            next_number += 1;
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
