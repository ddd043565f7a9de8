//! As much of a value's type as the text shows.

use std::any::TypeId;

use kob_rules::CellSet;
use rhai::{Array, FnPtr, ImmutableString};

use crate::api::{ScriptCell, ScriptGame, ScriptSnake, ScriptTable};

/// Rhai's methods that change an array or a map in place.
pub const CHANGING_METHODS: &[&str] = &[
    "push", "append", "insert", "pad", "pop", "remove", "clear", "truncate", "sort", "reverse",
    "set", "mixin", "shift", "retain", "drain", "splice", "dedup",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Type {
    #[default]
    Unknown,
    /// It has a warning already, so nothing that follows from it needs another.
    Reported,
    Nothing,
    Bool,
    Whole,
    Decimal,
    Text,
    List,
    Moves,
    ListOfCells,
    Range,
    Map,
    Closure,
    Game,
    Snake,
    Cell,
    Cells,
    Table,
}

use Type::*;

impl Type {
    /// As `type_of` names it, except that a list of moves has a name of its own.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Unknown | Reported => return None,
            Nothing => "()",
            Bool => "bool",
            Whole => "i64",
            Decimal => "f64",
            Text => "string",
            List | ListOfCells => "array",
            Moves => "moves",
            Range => "range",
            Map => "map",
            Closure => "Fn",
            Game => "game",
            Snake => "snake",
            Cell => "cell",
            Cells => "cells",
            Table => "table",
        })
    }

    pub fn id(self) -> Option<TypeId> {
        Some(match self {
            // A range is one of several types.
            Unknown | Reported | Range => return None,
            Nothing => TypeId::of::<()>(),
            Bool => TypeId::of::<bool>(),
            Whole => TypeId::of::<i64>(),
            Decimal => TypeId::of::<f64>(),
            Text => TypeId::of::<ImmutableString>(),
            List | Moves | ListOfCells => TypeId::of::<Array>(),
            Map => TypeId::of::<rhai::Map>(),
            Closure => TypeId::of::<FnPtr>(),
            Game => TypeId::of::<ScriptGame>(),
            Snake => TypeId::of::<ScriptSnake>(),
            Cell => TypeId::of::<ScriptCell>(),
            Cells => TypeId::of::<CellSet>(),
            Table => TypeId::of::<ScriptTable>(),
        })
    }

    pub fn is_list(self) -> bool {
        matches!(self, List | Moves | ListOfCells)
    }

    /// What a `for` over it gives.
    pub fn item(self) -> Self {
        match self {
            Moves | Range => Whole,
            ListOfCells | Cells => Cell,
            _ => Unknown,
        }
    }

    /// What a variable is still sure to be, once it has been changed in place.
    pub fn after_a_change(self) -> Self {
        match self {
            List | Moves | ListOfCells => List,
            Decimal | Text | Map | Table | Game | Snake | Cell => self,
            _ => Unknown,
        }
    }

    pub fn of_property(name: &str) -> Self {
        match name {
            "turn" | "rows" | "cols" | "length" | "row" | "col" | "key" | "len" => Whole,
            "grows" | "is_over" | "is_empty" => Bool,
            "me" | "opponent" => Snake,
            "head" | "tail" => Cell,
            "body" => ListOfCells,
            "history" => Moves,
            "cells" | "walls" => Cells,
            _ => Unknown,
        }
    }

    /// What a function of the API or of Rhai returns.
    pub fn of_call(name: &str) -> Self {
        match name {
            "area" | "distance" | "lead" | "random" | "ops_left" | "len" | "index_of"
            | "to_int" => Whole,
            "sample" | "floor" | "ceiling" | "round" | "int" | "sqrt" | "to_float" => Decimal,
            "is_free" | "is_wall" | "is_empty" | "contains" => Bool,
            "print" | "debug" | "mark" | "answer" | "push" | "sort" | "reverse" => Nothing,
            "safe_moves" | "opponent_moves" => Moves,
            "keys" | "values" => List,
            "to_string" => Text,
            "territory" => Map,
            "after" | "flipped" => Game,
            "cell" | "step" => Cell,
            "cells" | "free_cells" | "spread" | "region" => Cells,
            "table" => Table,
            _ => Unknown,
        }
    }

    pub fn of_operator(symbol: &str, operands: &[Self]) -> Self {
        match (symbol, operands) {
            ("==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||" | "!", _) => Bool,
            (".." | "..=", _) => Range,
            ("-", [number @ (Whole | Decimal)]) => *number,
            ("+" | "-" | "*" | "/" | "%" | "**", [Whole, Whole]) => Whole,
            ("+" | "-" | "*" | "/" | "%" | "**", [Whole | Decimal, Whole | Decimal]) => Decimal,
            ("*" | "/", [Decimal, Unknown] | [Unknown, Decimal]) => Decimal,
            ("|" | "&" | "-", [Cells, Cells]) => Cells,
            _ => Unknown,
        }
    }
}
