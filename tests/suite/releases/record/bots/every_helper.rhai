// Calls each function of the bot API that has a value, and keeps the values.
fn choose(game) {
    let me = game.me;
    let them = game.opponent;
    let way = game.safe_moves().get(0) ?? UP;
    let next = game.after(way, game.opponent_moves().get(0) ?? UP);
    let ahead = me.head.step(way);
    let free = game.free_cells();
    let seen = table();
    seen[game.key] = game.turn;

    this.turns_seen = (this.turns_seen ?? []) + [game.turn];
    this.board = [game.rows, game.cols, game.grows, game.walls, game.key];
    this.snake = [me.head, me.tail, me.body, me.length, me.history, me.cells];
    this.cell = [cell(5, 6), ahead.row, ahead.col, game.is_wall(ahead), game.is_free(ahead)];
    this.room = [game.area(me.head), game.area(ahead), game.distance(me.head, them.head)];
    this.search = [next.is_over, next.result, next.key, game.flipped().key];
    this.judged = [game.territory(), game.lead(), game.sample(5, 10), random(100)];
    this.table = [seen[game.key], game.key in seen, seen.len()];
    this.sets = [free, game.free_cells(6), free.shift(LEFT), me.cells.spread(), free.region(ahead)];
    this.algebra = [free | me.cells, free & them.cells.spread(), free - cells([ahead])];
    this.tests = [free.len(), free.is_empty(), free.contains(ahead), free == game.walls];
    let judge = scorer([#{ of: "core", count: "links", log: 1 }, #{ of: "reach", each: 0.1 }]);
    let order = move_order();
    order.prefer(game, LEFT);
    this.shape = [free.links(), free.blocks(), free.core(me.head), free ^ game.walls, game.reach(9), free.largest_region()];
    this.scored = [game.score(judge), game.outlook(judge), game.outlook(judge, order, 2, -50, 50)];
    this.sorted = [order.sorted_moves(game), order.sorted_replies(game)];
    this.bits = [game.key.count_ones(), game.key.wrapping_mul(3).wrapping_add(1).wrapping_sub(2)];
    print(me.head);
    debug(way);
    mark(ahead, "next");
    answer(way);
    way
}
