//! The rules, against known answers and a plain version of themselves.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod allocations;

use kob_rules::{
    Cell, Dice, Direction, Loser, Map, PerSeat, Position, PositionLine, Record, Seat, Seed,
    WallCount,
};
use kob_testkit::{
    games::{
        any_game, any_position, any_walls, empty_map, on_empty_map, plain_start, points, seeded,
    },
    plain,
    plain::Point,
};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_turn_agrees_with_the_plain_rules(record in any_game()) {
        let mut position = Position::start(&record.map);
        let mut plain = plain_start(&record.map);
        for moves in record.steps {
            prop_assert_eq!(points(position.free()), plain.free(0));
            for (snake, seat) in Seat::BOTH.into_iter().enumerate() {
                let safe: Vec<_> = position.safe_moves(seat).iter().map(|way| way as usize).collect();
                prop_assert_eq!(safe, plain.safe_moves(snake));
                prop_assert_eq!(points(position.territory().value[seat]), plain.territory(snake));
            }
            position.play(moves);
            plain.play([moves.a as usize, moves.b as usize]);
            for (snake, seat) in Seat::BOTH.into_iter().enumerate() {
                let body = position.snake(seat).body().iter().rev().map(|&cell| Point::from(cell));
                prop_assert!(body.eq(plain.bodies[snake].iter().copied()));
                prop_assert_eq!(position.loser().is_some_and(|l| l.includes(seat)), plain.dead[snake]);
            }
        }
    }

    #[test]
    fn maps_are_symmetric_and_connected(seed in any::<u64>(), count in any_walls()) {
        let map = Map::generate(Seed::from_bits(seed), count);
        let walls = points(map.walls());
        prop_assert_eq!(map.starts().map(Point::from), PerSeat::new((11, 1), (1, 12)));
        prop_assert_eq!(walls.len(), 50 + usize::from(count.get()));
        prop_assert!(Cell::all().filter(|cell| cell.is_border()).all(|cell| walls.contains(&cell.into())));
        prop_assert!(walls.iter().all(|(row, col)| walls.contains(&(12 - row, 13 - col))));
        let grass = plain::board().filter(|point| !walls.contains(point)).collect();
        prop_assert!(plain::connected(&grass, [(11, 1)]).contains(&(1, 12)));
    }

    #[test]
    fn records_and_position_lines_read_back(record in any_game(), (line, _) in any_position()) {
        prop_assert_eq!(serde_json::to_string(&record).unwrap().parse::<Record>().unwrap(), record);
        let text = line.to_string();
        prop_assert_eq!(text.parse::<PositionLine>().unwrap().to_string(), text);
    }
}

#[test]
fn a_seed_gives_the_same_map_in_every_release() {
    let digits = Map::generate(Seed::from_bits(2026), WallCount::STANDARD).digits();
    let picture = "
        ##############
        #....#.......#
        ##.....##...##
        #...#.....#..#
        #....#.......#
        #.#........#.#
        #............#
        #.#........#.#
        #.......#....#
        #..#.....#...#
        ##...##.....##
        #.......#....#
        ##############";
    assert_eq!(
        digits,
        picture.replace('#', "1").replace('.', "0").replace(char::is_whitespace, "")
    );
}

#[test]
fn turns_and_floods_allocate_nothing() {
    let mut position = Position::start(&empty_map());
    let mut dice = Dice::for_map(Seed::default());
    let count = allocations::during(|| {
        while position.loser().is_none() {
            std::hint::black_box((position.territory(), position.area(position.head(Seat::A))));
            position.play_randomly(1, &mut dice);
        }
    });
    assert!(position.turns_played() > 10);
    assert_eq!(count, 0);
}

#[test]
fn a_cell_that_a_tail_leaves_is_safe_and_one_that_it_keeps_is_not() {
    // Blue lies in a ring, so that its head `<` is heading for its own tail `t`.
    //   a a a a a a
    //   t < a a a a
    let ring = "01111123333";
    let red = "22222222333";
    assert_eq!(
        on_empty_map(&format!("{ring}0"), &format!("{red}0")).last_position().loser(),
        Some(Loser::A)
    );
    assert_eq!(on_empty_map(&format!("{ring}3"), &format!("{red}0")).last_position().loser(), None);
    // While the snakes grow, the tail stays.
    //   a a
    //   t <
    assert_eq!(on_empty_map("0123", "2222").last_position().loser(), Some(Loser::A));
}

#[test]
fn two_heads_on_one_cell_both_die() {
    //   A . B
    let map = Map::parse(&empty_map().digits(), PerSeat::new((5, 5), (5, 7))).unwrap();
    let met = Position::after(&map, &[PerSeat::new(Direction::Right, Direction::Left)]);
    assert_eq!(met.loser(), Some(Loser::Both));
}
