//! The solver against plain brute force, on boards that are small enough for that.

use super::*;
use crate::{Cell, Dice, Map, Seed};

/// A room of 5 by 6 with a few walls, in which the snakes live long enough for their tails to move.
fn small_map(dice: &mut Dice) -> Map {
    // Half of the games start on one colour, so that heads can meet.
    let starts = PerSeat::new((5, 1), (1, 5 + dice.below(2) as i64));
    let is_wall = |cell: Cell| {
        let place = (i64::from(cell.row()), i64::from(cell.col()));
        let is_inside = (1..=5).contains(&place.0) && (1..=6).contains(&place.1);
        place != starts.a && place != starts.b && (!is_inside || dice.below(14) == 0)
    };
    let digits: String =
        Cell::all().map(is_wall).map(|is_wall| if is_wall { '1' } else { '0' }).collect();
    Map::parse(&digits, starts).unwrap()
}

/// Mostly towards room, so that games last, and sometimes anywhere.
fn random_game(map: Map, dice: &mut Dice) -> Record {
    let mut record = Record::new(map);
    while record.last_position().loser().is_none() {
        let position = record.last_position();
        record.steps.push(PerSeat::from_fn(|seat| {
            let room = |way| position.area(position.head(seat).step(way)).value;
            let mut ways = Direction::ALL.map(|way| (room(way) + dice.below(4) as u32, way));
            ways.sort_by_key(|&(score, _)| score);
            ways[3].1
        }));
    }
    record
}

/// The sign of the best result that `way` forces, by trying all four moves of each snake.
fn brute_force(position: &Position, seat: Seat, way: Direction) -> i8 {
    let mut worst = 1;
    for reply in Direction::ALL {
        let mut next = position.clone();
        next.play(PerSeat::seen_from(seat, way, reply));
        let mut best = next.loser().map_or(-1, |loser| loser.result_for(seat).sign());
        for later in Direction::ALL {
            if next.loser().is_none() && best < worst {
                best = best.max(brute_force(&next, seat, later));
            }
        }
        worst = worst.min(best);
        if worst == -1 {
            break;
        }
    }
    worst
}

/// Each blunder from `first_turn` on, as its turn, seat, best moves and their result.
fn true_blunders(record: &Record, first_turn: usize) -> Vec<(usize, Seat, Vec<Direction>, i8)> {
    let mut found = Vec::new();
    for played in first_turn - 1..record.steps.len() {
        for seat in Seat::BOTH {
            let values =
                Direction::ALL.map(|way| brute_force(&record.position_after(played), seat, way));
            let best = values.into_iter().max().unwrap();
            if values[record.steps[played][seat] as usize] < best {
                let ways = Direction::ALL.into_iter().filter(|&way| values[way as usize] == best);
                found.push((played + 1, seat, ways.collect(), best));
            }
        }
    }
    found
}

#[test]
fn with_enough_work_it_finds_exactly_the_blunders_that_brute_force_does() {
    const FIRST_TURN: usize = 5;
    let mut dice = Dice::for_map(Seed::default());
    let (mut count, mut with_moving_tails) = (0, 0);
    for _ in 0..150 {
        let record = random_game(small_map(&mut dice), &mut dice);
        let found = blunders(&record).into_iter().filter(|blunder| blunder.turn >= FIRST_TURN);
        let found: Vec<_> = found
            .map(|blunder| (blunder.turn, blunder.seat, blunder.better, blunder.could_force.sign()))
            .collect();
        assert_eq!(found, true_blunders(&record, FIRST_TURN), "{}", serde_json::json!(record));
        count += found.len();
        with_moving_tails += usize::from(record.steps.len() > 10);
    }
    assert!(
        count > 100 && with_moving_tails > 20,
        "{count} blunders, {with_moving_tails} long games"
    );
}

#[test]
fn at_the_end_of_real_games_every_answer_is_that_of_brute_force() {
    let mut dice = Dice::for_map(Seed::default());
    let mut compared = 0;
    for seed in 0..300 {
        let record = random_game(
            Map::generate(Seed::from_bits(seed), crate::WallCount::STANDARD),
            &mut dice,
        );
        for played in record.steps.len().saturating_sub(6)..record.steps.len() {
            let position = record.position_after(played);
            // Brute force ends soon only if one snake is shut in, even once the tails have moved on.
            let room = |seat| position.free_after(12).region(position.head(seat)).value.len();
            if room(Seat::A).min(room(Seat::B)) > 7 {
                continue;
            }
            for (seat, way) in
                Seat::BOTH.into_iter().flat_map(|seat| Direction::ALL.map(|way| (seat, way)))
            {
                let truth = brute_force(&position, seat, way);
                for result in [GameResult::Win, GameResult::Draw] {
                    let answer = Solver::limited_to(GAME_EFFORT)
                        .with_effort(GAME_EFFORT / 10)
                        .move_forces(&position, Goal { seat, result }, way);
                    assert_eq!(
                        answer,
                        Some(truth >= result.sign()),
                        "{played} {}",
                        serde_json::json!(record)
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 3000, "{compared}");
}

#[test]
fn with_little_work_it_claims_nothing_false_and_each_line_keeps_its_promise() {
    let mut dice = Dice::for_map(Seed::from_bits(1));
    for effort in (0..150).map(|number| 1 + 130 * number) {
        let record = random_game(small_map(&mut dice), &mut dice);
        for blunder in
            blunders_within(&record, effort).into_iter().filter(|blunder| blunder.turn >= 5)
        {
            let value =
                |way| brute_force(&record.position_after(blunder.turn - 1), blunder.seat, way);
            let promised = blunder.could_force.sign();
            assert!(
                value(blunder.played) < promised
                    && blunder.better.iter().all(|&way| value(way) >= promised)
            );
            assert_eq!(blunder.line[0][blunder.seat], blunder.better[0]);
            let end = blunder.variation(&record).last_position().loser();
            assert!(end.is_none_or(|loser| loser.result_for(blunder.seat).sign() >= promised));
        }
    }
}
