import kob


def choose(game):
    facts = [game.turn, game.rows, game.cols, game.grows]
    for snake in (game.me, game.opponent):
        facts += [snake.length, *snake.history]
        for c in [snake.head, snake.tail, *snake.body]:
            facts += [c.row, c.col]
    facts += [*game.safe_moves(), 9, *game.opponent_moves()]
    head = game.me.head
    tried = [head, game.opponent.head, game.me.tail, head.step(kob.LEFT)]
    tried += [kob.cell(i // 16 - 1, i % 16 - 1) for i in range(game.turn % 7, 240, 7)]
    for c in tried:
        facts += [game.is_wall(c), game.is_free(c), game.area(c)]
        facts += [game.distance(head, c), game.distance(c, game.opponent.tail)]
    print("".join(f"{int(fact)} " for fact in facts))
    return kob.UP + kob.random(1)


kob.play(choose)
