//! Failures name types as Rhai does, such as `i64`. Readers get ordinary words.

use crate::i18n::*;

pub fn value_kind(locale: Locale, type_name: &str) -> &'static str {
    match type_name {
        "i64" => td_string!(locale, value.whole),
        "f64" => td_string!(locale, value.decimal),
        "bool" => td_string!(locale, value.truth),
        "string" => td_string!(locale, value.text),
        "char" => td_string!(locale, value.character),
        "array" => td_string!(locale, value.list),
        "moves" => td_string!(locale, value.moves),
        "()" => td_string!(locale, value.nothing),
        "map" => td_string!(locale, value.map),
        "range" | "range=" => td_string!(locale, value.range),
        "Fn" => td_string!(locale, value.closure),
        "game" => td_string!(locale, value.game),
        "snake" => td_string!(locale, value.snake),
        "cell" => td_string!(locale, value.cell),
        "cells" => td_string!(locale, value.cells),
        "table" => td_string!(locale, value.table),
        "scorer" => td_string!(locale, value.scorer),
        "move_order" => td_string!(locale, value.move_order),
        _ => td_string!(locale, value.other),
    }
}

/// For a list such as `game, i64`, or an indexing such as `map [i64]`.
pub fn value_kinds(locale: Locale, type_names: &str) -> String {
    let names = type_names.split([',', '[', ']']).map(str::trim).filter(|name| !name.is_empty());
    let kinds: Vec<_> = names.map(|name| value_kind(locale, name)).collect();
    kinds.join(td_string!(locale, value.separator))
}
