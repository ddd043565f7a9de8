mod kob;

use kob::{cell, Direction, Game, LEFT, UP};

fn choose(game: &Game) -> Direction {
    let numbers = |all: &[usize]| all.iter().map(|&one| one as i32).collect::<Vec<_>>();
    let mut facts = vec![game.turn as i32, game.rows, game.cols, game.grows.into()];
    for snake in [&game.me, &game.opponent] {
        facts.push(snake.length as i32);
        facts.extend(numbers(&snake.history));
        let cells = [snake.head, snake.tail].into_iter().chain(snake.body.clone());
        facts.extend(cells.flat_map(|c| [c.row, c.col]));
    }
    facts.extend(numbers(&[game.safe_moves(), vec![9], game.opponent_moves()].concat()));
    let head = game.me.head;
    let mut tried = vec![head, game.opponent.head, game.me.tail, head.step(LEFT)];
    tried.extend((game.turn as i32 % 7..240).step_by(7).map(|i| cell(i / 16 - 1, i % 16 - 1)));
    for c in tried {
        facts.extend([game.is_wall(c).into(), game.is_free(c).into(), game.area(c) as i32]);
        facts.extend([game.distance(head, c), game.distance(c, game.opponent.tail)]);
    }
    let line: String = facts.iter().map(|fact| format!("{fact} ")).collect();
    // It must have remembered something on each turn so far.
    kob::print(if kob::recall().len() == game.turn - 1 { &line } else { "forgot" });
    kob::remember(&[kob::recall(), vec![0]].concat());
    kob::answer(LEFT);
    UP + kob::random(1)
}

fn main() {
    kob::play(choose);
}
