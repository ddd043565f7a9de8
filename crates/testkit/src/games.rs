//! Games for property tests, played by the plain rules.

use kob_rules::{Cell, Dice, Direction, Map, PerSeat, PositionLine, Record, Seat, Seed, WallCount};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    plain,
    plain::{Plain, Point, Points},
};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn points(cells: impl IntoIterator<Item = Cell>) -> Points {
    cells.into_iter().map(Point::from).collect()
}

pub fn empty_map() -> Map {
    Map::generate(Seed::default(), WallCount::NONE)
}

/// The game after some moves on a map with no inner walls.
pub fn on_empty_map(a: &str, b: &str) -> Record {
    Record::with_steps(empty_map(), PerSeat::new(a, b)).unwrap()
}

pub fn any_walls() -> impl Strategy<Value = WallCount> {
    proptest::sample::select(WallCount::all().collect::<Vec<_>>())
}

/// Half have the usual starts. The rest start anywhere, as imported games may.
pub fn any_map() -> impl Strategy<Value = Map> {
    let start = || (1..12i64, 1..13i64);
    let starts = proptest::option::of((start(), start()));
    (any::<u64>(), any_walls(), starts).prop_filter_map("free starts", |(seed, walls, starts)| {
        let map = Map::generate(Seed::from_bits(seed), walls);
        starts.map_or(Some(map), |(a, b)| Map::parse(&map.digits(), PerSeat::new(a, b)).ok())
    })
}

pub fn plain_start(map: &Map) -> Plain {
    Plain::new(&map.digits(), [map.starts().a.into(), map.starts().b.into()])
}

pub fn plain_position(line: &PositionLine) -> Plain {
    let mut game = plain_start(&line.map);
    for moves in &line.steps {
        game.play([moves.a as usize, moves.b as usize]);
    }
    game
}

/// A whole game, with its crash. The snakes mostly keep to where there is room, so games get long.
pub fn any_game() -> impl Strategy<Value = Record> {
    (any_map(), any::<u64>()).prop_map(|(map, seed)| {
        let mut dice = Dice::for_map(Seed::from_bits(seed));
        let mut record = Record::new(map);
        let mut game = plain_start(&map);
        while game.dead == [false; 2] {
            let ways = [0, 1].map(|snake| mostly_careful_move(&game, snake, &mut dice));
            game.play(ways);
            record.steps.push(PerSeat::new(ways[0], ways[1]).map(|way| Direction::ALL[way]));
        }
        record
    })
}

/// The move with the most room, with ties broken at random. One time in 200 it is any move.
fn mostly_careful_move(game: &Plain, snake: usize, dice: &mut Dice) -> usize {
    let room = |way| game.area(plain::step(game.bodies[snake][0], way));
    let (_, _, roomiest) = (0..4).map(|way| (room(way), dice.below(4), way)).max().unwrap();
    if dice.below(200) == 0 { dice.below(4) as usize } else { roomiest }
}

/// A running game, as a bot is given it and by the plain rules.
pub fn any_position() -> impl Strategy<Value = (PositionLine, Plain)> {
    (any_game(), any::<proptest::sample::Index>(), 0..2usize).prop_map(
        |(mut record, turn, seat)| {
            record.steps.truncate(turn.index(record.steps.len()));
            let line = PositionLine::new(&record, Seat::BOTH[seat]);
            let game = plain_position(&line);
            (line, game)
        },
    )
}
