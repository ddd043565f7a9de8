//! What each helper charges, on top of the operations of the call itself. Divisions round down.

/// Each entry's usage, with its charge in English and in Chinese. The rest charge nothing.
const CHARGES: [(&str, &str, &str); 22] = [
    ("snake.body", "1 a cell", "每格 1"),
    ("snake.history", "moves / 4", "步数 / 4"),
    ("game.area(c)", "1 + steps of the flood / 8", "1 + 扩散步数 / 8"),
    ("game.distance(a, b)", "1 + steps of the flood / 8", "1 + 扩散步数 / 8"),
    ("game.after(mine, theirs)", "1", "1"),
    ("game.key", "1", "1"),
    ("game.territory()", "5 + steps of the flood / 8", "5 + 扩散步数 / 8"),
    ("game.reach(turns)", "5 + steps of the flood / 8", "5 + 扩散步数 / 8"),
    ("scorer(terms)", "4 a term", "每项 4"),
    (
        "game.score(scorer)",
        "1 + steps of its floods / 8 + terms / 3",
        "1 + 各次扩散的步数 / 8 + 项数 / 3",
    ),
    (
        "game.outlook(scorer)",
        "1 for each position that it plays on from, and the charge for each score that it needs",
        "每展开一个局面 1，再加上它所需每次评分的开销",
    ),
    (
        "game.outlook(scorer, order, turns, low, high)",
        "1 for each position that it plays on from, and the charge for each score and remembered move",
        "每展开一个局面 1，再加上每次评分和记住走法的开销",
    ),
    (
        "order.prefer(game, way)",
        "0, or about 1 for each 6 turns beyond the latest that it knows",
        "0；超出已知的最后回合时，每 6 个回合约 1",
    ),
    ("set.largest_region()", "1 + steps of its floods / 8", "1 + 各次扩散的步数 / 8"),
    ("set.core(c)", "1 + rounds of trimming / 8", "1 + 修剪轮数 / 8"),
    ("game.lead()", "2 + steps of the flood / 8", "2 + 扩散步数 / 8"),
    (
        "game.sample(turns, count)",
        "for each try, 2 + steps of the flood / 8 + turns / 2",
        "每次尝试 2 + 扩散步数 / 8 + 回合数 / 2",
    ),
    (
        "table()",
        "1 + values / 4 to store, and values / 4 to read",
        "存入 1 + 值的个数 / 4，读取 值的个数 / 4",
    ),
    ("cells(array)", "items / 4", "元素个数 / 4"),
    ("snake.cells", "length / 32", "长度 / 32"),
    ("game.free_cells(ahead)", "ahead / 16, and at most 15", "ahead / 16，最多 15"),
    ("set.region(c)", "1 + steps of the flood / 8", "1 + 扩散步数 / 8"),
];

pub fn of(usage: &str, language: &str) -> &'static str {
    let found = CHARGES.iter().find(|(known, ..)| *known == usage);
    found.map_or("0", |&(_, en, zh)| if language == "zh" { zh } else { en })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_charge_belongs_to_an_entry() {
        for (usage, ..) in CHARGES {
            assert!(crate::reference::entries().any(|(_, entry)| entry.usage == usage), "{usage}");
        }
    }
}
