use kob_protocol::Problem;
use kob_rules::{CellSet, PerSeat, Position};
use rhai::{Dynamic, Map, Module};

use super::{
    ANSWER, DICE, flood_cost, functions, properties,
    values::{ScriptGame, at_least, direction},
};
use crate::{RhaiResult, meter, raise};

pub fn install(api: &mut Module) {
    properties! { api;
        "is_over" => |game: &mut ScriptGame| game.position.loser().is_some(),
        "result" => result,
        "key" => key,
    }
    functions! { api;
        "after" => after,
        "flipped" => |game: &mut ScriptGame| game.flipped(),
        "territory" => territory,
        "reach" => reach,
        "lead" => lead,
        "sample" => sample,
        "ops_left" => || meter::left() as i64,
        "answer" => answer,
        "count_ones" => |number: i64| i64::from(number.count_ones()),
        "wrapping_add" => i64::wrapping_add,
        "wrapping_sub" => i64::wrapping_sub,
        "wrapping_mul" => i64::wrapping_mul,
    }
}

fn result(game: &mut ScriptGame) -> Dynamic {
    let loser = game.position.loser();
    loser.map_or(Dynamic::UNIT, |loser| i64::from(loser.result_for(game.seat).sign()).into())
}

fn key(game: &mut ScriptGame) -> i64 {
    meter::spend(1u8);
    game.position.key(game.seat) as i64
}

fn after(game: &mut ScriptGame, mine: i64, theirs: i64) -> RhaiResult<ScriptGame> {
    let moves = PerSeat::seen_from(game.seat, direction(mine)?, direction(theirs)?);
    if game.position.loser().is_some() {
        return Err(raise(Problem::GameOver));
    }
    meter::spend(1u8);
    let mut next = Position::clone(&game.position);
    next.play(moves);
    Ok(ScriptGame::new(next, game.seat))
}

fn territory_cost(steps: u32) -> u32 {
    1 + flood_cost(steps)
}

fn mine_and_theirs(game: &ScriptGame) -> (CellSet, CellSet) {
    let territory = game.position.territory();
    meter::spend(territory_cost(territory.steps));
    (territory.value[game.seat], territory.value[game.seat.other()])
}

fn territory(game: &mut ScriptGame) -> Dynamic {
    let (mine, theirs) = mine_and_theirs(game);
    as_map(mine, theirs)
}

fn reach(game: &mut ScriptGame, turns: i64) -> RhaiResult<Dynamic> {
    let turns = at_least(0, "turns", turns)?.min(u8::MAX.into());
    let reach = game.position.reach(turns as usize);
    meter::spend(territory_cost(reach.steps));
    Ok(as_map(reach.value[game.seat], reach.value[game.seat.other()]))
}

fn as_map(mine: CellSet, theirs: CellSet) -> Dynamic {
    meter::spend(3u8);
    // `Map::from`, and returning a plain `Map`, would each sort the fields in a vector.
    let mut map = Map::new();
    map.insert("mine".into(), Dynamic::from(mine));
    map.insert("theirs".into(), Dynamic::from(theirs));
    Dynamic::from_map(map)
}

fn lead(game: &mut ScriptGame) -> i64 {
    let (mine, theirs) = mine_and_theirs(game);
    i64::from(mine.len()) - i64::from(theirs.len())
}

fn sample(game: &mut ScriptGame, turns: i64, count: i64) -> RhaiResult<f64> {
    let turns = u32::try_from(at_least(0, "turns", turns)?).unwrap_or(u32::MAX);
    let count = at_least(1, "count", count)?;
    let mut sum = 0.0;
    for _ in 0..count {
        let sample = DICE.with_borrow_mut(|dice| game.position.sample(game.seat, turns, dice));
        meter::prepay((territory_cost(sample.flood_steps) + sample.turns / 2).into())?;
        sum += sample.score;
    }
    Ok(sum / count as f64)
}

fn answer(way: i64) -> RhaiResult<()> {
    // An answer given after the budget ran out comes too late.
    meter::check()?;
    ANSWER.set(Some(direction(way)?));
    Ok(())
}
