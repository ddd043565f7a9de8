use super::ReferenceEntry;

pub const ENTRIES: &[ReferenceEntry] = &[
    ReferenceEntry {
        usage: "cells(array)",
        en: "A set of cells. Sets have `|`, `&`, `-`, `^`, `==` and `in`, and `for` visits them row by row. Cells off the board are left out.",
        zh: "格子的集合。集合支持 `|`、`&`、`-`、`^`、`==` 和 `in`，`for` 会逐行遍历。棋盘之外的格子会被忽略。",
        example: ("cells([cell(2, 2), cell(1, 1)]) - game.walls", "{(1, 1), (2, 2)}"),
    },
    ReferenceEntry {
        usage: "snake.cells",
        en: "The set of a snake's cells.",
        zh: "一条蛇占据的格子集合。",
        example: ("game.me.head in game.me.cells", "true"),
    },
    ReferenceEntry {
        usage: "game.walls",
        en: "The set of the walls, with the border.",
        zh: "所有墙的集合，包括边界。",
        example: ("game.walls.len()", "50"),
    },
    ReferenceEntry {
        usage: "game.free_cells()",
        en: "The set of the cells that are free this turn.",
        zh: "本回合所有空格的集合。",
        example: ("game.free_cells().len()", "130"),
    },
    ReferenceEntry {
        usage: "game.free_cells(ahead)",
        en: "The free cells, with those that tails will also have left `ahead` turns later.",
        zh: "所有空格，再加上 `ahead` 个回合之后蛇尾将已离开的格子。",
        example: ("game.me.tail in game.free_cells(10)", "true"),
    },
    ReferenceEntry {
        usage: "set.len()",
        en: "How many cells the set holds.",
        zh: "集合中的格子数。",
        example: ("game.me.cells.len()", "1"),
    },
    ReferenceEntry {
        usage: "set.is_empty()",
        en: "Whether the set holds no cell.",
        zh: "集合是否为空。",
        example: ("(game.me.cells & game.walls).is_empty()", "true"),
    },
    ReferenceEntry {
        usage: "set.contains(c)",
        en: "The same as `c in set`.",
        zh: "等同于 `c in set`。",
        example: ("game.walls.contains(cell(0, 0))", "true"),
    },
    ReferenceEntry {
        usage: "set.shift(way)",
        en: "Every cell moved one step. What leaves the board is dropped.",
        zh: "每个格子移动一步。移出棋盘的格子会被丢弃。",
        example: ("game.me.cells.shift(UP)", "{(10, 1)}"),
    },
    ReferenceEntry {
        usage: "set.spread()",
        en: "The set with its neighbours on the board, walls included.",
        zh: "集合加上它在棋盘上的相邻格子，包括墙。",
        example: ("game.me.cells.spread().len()", "5"),
    },
    ReferenceEntry {
        usage: "set.region(c)",
        en: "The cells of the set that are connected to `c` or to a neighbour of `c`.",
        zh: "集合中与 `c` 或 `c` 的相邻格连通的格子。",
        example: ("game.free_cells().region(game.me.head).len()", "130"),
    },
    ReferenceEntry {
        usage: "set.largest_region()",
        en: "The connected part of the set that has the most cells. Of several, it is the one that starts first, row by row.",
        zh: "集合中格子最多的那个连通部分。如果有几个一样大，取逐行看最先出现的那个。",
        example: ("cells([cell(1, 1), cell(3, 3), cell(3, 4)]).largest_region().len()", "2"),
    },
    ReferenceEntry {
        usage: "set.links()",
        en: "How many pairs of its cells are neighbours. Open ground has about two for each cell, and a corridor one.",
        zh: "集合中相邻的格子有多少对。开阔的区域每格约有两对，走廊每格只有一对。",
        example: ("game.me.cells.spread().links()", "4"),
    },
    ReferenceEntry {
        usage: "set.blocks()",
        en: "How many squares of two by two it holds. They may overlap.",
        zh: "集合中有多少个 2×2 的方块，方块之间可以重叠。",
        example: ("game.free_cells().blocks()", "108"),
    },
    ReferenceEntry {
        usage: "set.core(c)",
        en: "The set without its dead ends, however long. What stays is its loops, and the corridors that join them to each other or to `c`. It never holds `c` itself.",
        zh: "去掉所有死胡同（不论多长）之后的集合。留下的是环路，以及把环路彼此连接或连到 `c` 的走廊。结果中不含 `c` 本身。",
        example: ("game.me.cells.spread().core(game.me.head).len()", "0"),
    },
];
