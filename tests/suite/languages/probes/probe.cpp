#include "kob.hpp"

using namespace kob;

int choose(const Game& game) {
    std::string line;
    auto add = [&](const std::vector<int>& facts) {
        for (int fact : facts) line += std::to_string(fact) + " ";
    };
    add({game.turn, game.rows, game.cols, game.grows});
    for (const Snake& snake : {game.me, game.opponent}) {
        add({snake.length});
        add(snake.history);
        add({snake.head.row, snake.head.col, snake.tail.row, snake.tail.col});
        for (Cell c : snake.body) add({c.row, c.col});
    }
    add(game.safe_moves());
    add({9});
    add(game.opponent_moves());
    std::vector<Cell> tried = {game.me.head, game.opponent.head, game.me.tail, game.me.head.step(LEFT)};
    for (int i = game.turn % 7; i < 240; i += 7) tried.push_back(cell(i / 16 - 1, i % 16 - 1));
    for (Cell c : tried) {
        add({game.is_wall(c), game.is_free(c), game.area(c)});
        add({game.distance(game.me.head, c), game.distance(c, game.opponent.tail)});
    }
    // It must have remembered something on each turn so far.
    print(int(recall().size()) == game.turn - 1 ? line : "forgot");
    remember(recall() + "x");
    answer(LEFT);
    return UP + random(1);
}

int main() { play(choose); }
