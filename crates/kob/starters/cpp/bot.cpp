// Takes the safe move that leaves it the most room.
#include "kob.hpp"

using namespace kob;

// Called once a turn. Returns UP, RIGHT, DOWN or LEFT.
int choose(const Game& game) {
    int best = UP;
    int most = -1;
    for (int way : game.safe_moves()) {
        int room = game.area(game.me.head.step(way));
        if (room > most) {
            best = way;
            most = room;
        }
    }
    return best;
}

int main() { play(choose); }
