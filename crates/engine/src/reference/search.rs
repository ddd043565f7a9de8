use super::ReferenceEntry;

pub const ENTRIES: &[ReferenceEntry] = &[
    ReferenceEntry {
        usage: "game.after(mine, theirs)",
        en: "The game one turn later. A fatal move gives a finished game, and calling this on a finished game is an error.",
        zh: "一个回合之后的对局。致命的一步会得到已结束的对局；对已结束的对局调用会出错。",
        example: ("game.after(UP, LEFT).turn", "2"),
    },
    ReferenceEntry {
        usage: "game.flipped()",
        en: "The same game from the opponent's side.",
        zh: "从对手一方看到的同一对局。",
        example: ("game.flipped().me.head", "(1, 12)"),
    },
    ReferenceEntry {
        usage: "game.is_over",
        en: "Whether a snake has crashed.",
        zh: "是否已有蛇撞毁。",
        example: ("game.after(LEFT, DOWN).is_over", "true"),
    },
    ReferenceEntry {
        usage: "game.result",
        en: "1 if you won, -1 if you lost, 0 for a draw, and `()` while the game runs.",
        zh: "你赢了是 1，输了是 -1，平局是 0，对局未结束时是 `()`。",
        example: ("game.after(LEFT, DOWN).result", "-1"),
    },
    ReferenceEntry {
        usage: "game.key",
        en: "An integer hash of the position from your side, the same on every platform.",
        zh: "从你一方看到的局面的整数哈希值，在所有平台上都相同。",
        example: ("game.key == game.after(UP, DOWN).key", "false"),
    },
    ReferenceEntry {
        usage: "game.territory()",
        en: "`#{mine, theirs}`: the cells that each head reaches first. Both spread a cell a step, and cells open up as tails leave them. A cell that both reach at once is nobody's.",
        zh: "`#{mine, theirs}`：双方蛇头各自先到达的格子。双方每步扩展一格，蛇尾离开的格子会随之开放。双方同时到达的格子不属于任何一方。",
        example: ("game.territory().mine.len()", "65"),
    },
    ReferenceEntry {
        usage: "game.reach(turns)",
        en: "`#{mine, theirs}`: the cells that each head can be first to enter within `turns` turns. Unlike in a territory, a snake can wait for a tail to leave, for as long as it has cells to spend the turns on.",
        zh: "`#{mine, theirs}`：双方蛇头在 `turns` 个回合内各自能先进入的格子。与领地不同，只要还有格子可以消磨回合，蛇就可以等蛇尾离开。",
        example: ("game.reach(2).mine.len()", "5"),
    },
    ReferenceEntry {
        usage: "game.lead()",
        en: "The size of your territory less the size of the opponent's.",
        zh: "你的领地格数减去对手的领地格数。",
        example: ("game.lead()", "0"),
    },
    ReferenceEntry {
        usage: "game.sample(turns, count)",
        en: "From -1.0 to 1.0: the mean over `count` tries of playing up to `turns` random safe moves. A try scores the result if the game ends, or else the lead as a share of both territories. It draws on the numbers of `random`.",
        zh: "-1.0 到 1.0：随机走最多 `turns` 个回合的安全步，重复 `count` 次取平均。对局结束时取胜负结果，否则取领地差占双方领地总和的比例。它与 `random` 共用随机数。",
        example: ("game.after(LEFT, DOWN).sample(3, 10)", "-1.0"),
    },
    ReferenceEntry {
        usage: "table()",
        en: "A fast map from integers to plain values, with `[]`, `in` and `.len()`. Copies share it, so passing it costs nothing. A missing key gives `()`. It lasts one turn.",
        zh: "从整数到普通值的快速映射，支持 `[]`、`in` 和 `.len()`。副本之间共享内容，传递它没有开销。不存在的键得到 `()`。它只保留一个回合。",
        example: ("let seen = table(); seen[game.key] = 7; seen[game.key]", "7"),
    },
    ReferenceEntry {
        usage: "scorer(terms)",
        en: r#"A formula for what a position is worth, from up to 64 terms such as `#{ of: "core", count: "links", within: set, each: 0.1, log: 2.0 }`. A term takes a snake's `"territory"` (the default), the `"core"` of that, its `"reach"` in 18 turns, its `"room"`, which is the largest region of its reach, or its `"head"`. It keeps the cells that are `within` the set, and counts their `"cells"` (the default), `"links"` or `"blocks"`. A count of n is worth `each * n + log * ln(n + 3)`."#,
        zh: r#"计算局面价值的公式，最多 64 项，每项形如 `#{ of: "core", count: "links", within: set, each: 0.1, log: 2.0 }`。每项取一条蛇的 `"territory"`（领地，默认）、领地的 `"core"`、18 回合内的 `"reach"`、`"room"`（reach 中最大的连通部分）或 `"head"`（蛇头），只保留 `within` 集合之内的格子，再数 `"cells"`（默认）、`"links"` 或 `"blocks"`。数量 n 的价值是 `each * n + log * ln(n + 3)`。"#,
        example: ("type_of(scorer([#{ each: 1 }]))", r#""scorer""#),
    },
    ReferenceEntry {
        usage: "game.score(scorer)",
        en: "The sum of your terms, less the opponent's. A win is 1,000,000 less `game.turn`, a loss is the negative of that, and a draw is 0.",
        zh: "你的各项之和减去对手的各项之和。获胜是 1,000,000 减去 `game.turn`，失败是它的相反数，平局是 0。",
        example: (
            r#"game.score(scorer([#{ of: "head", within: game.me.cells, each: 2 }]))"#,
            "2.0",
        ),
    },
    ReferenceEntry {
        usage: "game.outlook(scorer)",
        en: "The score after one more turn, if you make your best move and the opponent its best reply. Turns on which neither has a choice are played first.",
        zh: "再走一个回合之后的分数：你走最好的一步，对手作出最好的应对。双方都没有选择余地的回合会先走完。",
        example: (
            r#"game.outlook(scorer([#{ of: "head", within: cells([cell(10, 1)]), each: 2 }]))"#,
            "2.0",
        ),
    },
    ReferenceEntry {
        usage: "move_order()",
        en: "Remembers one good move for each turn and cell of a head, so that a search can try it first. Copies share it. It lasts one turn.",
        zh: "为每个回合、每个蛇头位置记住一步好棋，让搜索可以先试它。副本之间共享内容。它只保留一个回合。",
        example: ("type_of(move_order())", r#""move_order""#),
    },
    ReferenceEntry {
        usage: "order.prefer(game, way)",
        en: "Remembers `way` for your head. For the opponent's, pass `game.flipped()`.",
        zh: "为你的蛇头记住 `way`。要为对手记住，请传入 `game.flipped()`。",
        example: ("move_order().prefer(game, RIGHT)", "()"),
    },
    ReferenceEntry {
        usage: "order.sorted_moves(game)",
        en: "Your safe moves, with the remembered one first.",
        zh: "你的安全走法，记住的那一步排在最前。",
        example: (
            "let order = move_order(); order.prefer(game, RIGHT); order.sorted_moves(game)",
            "[1, 0]",
        ),
    },
    ReferenceEntry {
        usage: "order.sorted_replies(game)",
        en: "The same for the opponent's.",
        zh: "同上，对应对手的走法。",
        example: ("move_order().sorted_replies(game)", "[2, 3]"),
    },
    ReferenceEntry {
        usage: "game.outlook(scorer, order, turns, low, high)",
        en: "The outlook after 1 or 2 `turns`, for the end of a line in an alpha-beta search. It tries the order's moves first, and tells the order which were best. A score below `low` comes back as `low` and one above `high` as `high`, so close bounds save work. Keep `low` below `high`, or the answer is always `high`.",
        zh: "1 或 2 个回合（`turns`）之后的分数，用在 alpha-beta 搜索每条线路的末端。它先试 `order` 记住的走法，再把最好的走法记入其中。低于 `low` 的分数返回 `low`，高于 `high` 的返回 `high`，所以上下界越接近，运算越少。`low` 必须小于 `high`，否则结果总是 `high`。",
        example: (
            r#"game.outlook(scorer([#{ of: "head", within: cells([cell(9, 1)]), each: 2 }]), move_order(), 2, -1.5, 1.5)"#,
            "1.5",
        ),
    },
    ReferenceEntry {
        usage: "this",
        en: "In `choose`, a map that is kept from turn to turn of one game. A helper gets it when called as `this.helper()`. At the end of a turn it may hold only plain data, cells and sets: 64 KiB as JSON, 64 levels deep.",
        zh: "在 `choose` 中，是同一对局里跨回合保留的映射。以 `this.helper()` 方式调用的函数也能使用它。回合结束时它只能包含普通数据、格子和格子集合：转成 JSON 不超过 64 KiB，嵌套不超过 64 层。",
        example: ("this.visits = (this.visits ?? 0) + 1; this.visits", "1"),
    },
    ReferenceEntry {
        usage: "ops_left()",
        en: "What remains of this turn's budget: 1,000,000 operations, unless the host raises it.",
        zh: "本回合剩余的运算次数：共 1,000,000 次，站长可以调高。",
        example: ("ops_left() > 999000", "true"),
    },
    ReferenceEntry {
        usage: "answer(way)",
        en: "The move to play if the budget runs out. Without one, running out forfeits the game.",
        zh: "运算次数用完时要走的方向。如果没有给出，用完就判负。",
        example: ("answer(UP)", "()"),
    },
    ReferenceEntry {
        usage: "n.count_ones()",
        en: "How many of the 64 bits of a whole number are 1.",
        zh: "整数的 64 个二进制位中有多少个是 1。",
        example: ("0b1011.count_ones()", "3"),
    },
    ReferenceEntry {
        usage: "a.wrapping_add(b)",
        en: "`a + b`, wrapping round at 64 bits where `+` would be an error. It suits hashes.",
        zh: "`a + b`，但在 `+` 会溢出报错时按 64 位回绕。适合计算哈希。",
        example: ("9223372036854775807.wrapping_add(1) < 0", "true"),
    },
    ReferenceEntry {
        usage: "a.wrapping_sub(b)",
        en: "The same for `a - b`.",
        zh: "同上，对应 `a - b`。",
        example: ("5.wrapping_sub(7)", "-2"),
    },
    ReferenceEntry {
        usage: "a.wrapping_mul(b)",
        en: "The same for `a * b`.",
        zh: "同上，对应 `a * b`。",
        example: ("(1 << 32).wrapping_mul(1 << 32)", "0"),
    },
];
