//! What each helper charges, on top of the operations of the call itself. Divisions round down.

/// Each entry's usage, with its charge in English and in Chinese. The rest charge nothing.
const CHARGES: [(&str, &str, &str); 14] = [
    ("snake.body", "1 a cell", "每格 1"),
    ("snake.history", "moves / 4", "步数 / 4"),
    ("game.area(c)", "1 + steps of the flood / 8", "1 + 扩散步数 / 8"),
    ("game.distance(a, b)", "1 + steps of the flood / 8", "1 + 扩散步数 / 8"),
    ("game.after(mine, theirs)", "1", "1"),
    ("game.key", "1", "1"),
    ("game.territory()", "5 + steps of the flood / 8", "5 + 扩散步数 / 8"),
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
