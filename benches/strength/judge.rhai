// Looks one turn ahead, so that a game is quick and the weights decide it.
const LINKS = 2.4;
const REACH = 1.5;
const MIDDLE = 0.4;

fn choose(game) {
    let middle = cells([]);
    for row in 3..10 {
        middle |= cells([cell(row, 3)]);
    }
    for col in 4..11 {
        middle |= middle.shift(RIGHT);
    }
    let judge = scorer([
        #{ of: "core", log: -1.5 },
        #{ of: "core", count: "links", log: LINKS },
        #{ of: "reach", log: REACH },
        #{ of: "reach", count: "links", within: middle, log: MIDDLE },
    ]);
    let best = UP;
    let most = -1e9;
    for way in game.safe_moves() {
        let worst = 1e9;
        for reply in game.opponent_moves() {
            worst = min(worst, game.after(way, reply).score(judge));
        }
        if worst > most {
            most = worst;
            best = way;
        }
    }
    best
}
