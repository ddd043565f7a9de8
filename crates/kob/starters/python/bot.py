"""Takes the safe move that leaves it the most room."""

import kob


def choose(game: kob.Game) -> int:
    """Called once a turn. Returns kob.UP, kob.RIGHT, kob.DOWN or kob.LEFT."""

    def room(way: int) -> int:
        return game.area(game.me.head.step(way))

    return max(game.safe_moves(), key=room, default=kob.UP)


if __name__ == "__main__":
    kob.play(choose)
