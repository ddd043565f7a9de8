use std::{cell::RefCell, collections::HashMap, rc::Rc};

use kob_protocol::Problem;
use kob_rules::CellSet;
use rhai::{Dynamic, Module};

use super::{
    functions, properties,
    values::{Spot, kind_of},
};
use crate::{Fallible, meter, raise};

/// A map from integers that all of its copies share. It cannot be iterated, so its order, which
/// differs between runs, never reaches a bot.
#[derive(Clone, Default)]
pub struct Table(Rc<RefCell<HashMap<i64, Entry>>>);

struct Entry {
    value: Dynamic,
    /// The operations that a copy of the value costs.
    cost: u32,
}

impl Table {
    pub fn len(&self) -> i64 {
        self.0.borrow().len() as i64
    }

    fn get(&mut self, key: i64) -> Dynamic {
        self.0.borrow().get(&key).map_or(Dynamic::UNIT, |entry| {
            meter::spend(entry.cost);
            entry.value.clone()
        })
    }

    fn set(&mut self, key: i64, value: Dynamic) -> Fallible<()> {
        let cost = count_plain(&value)? / 4;
        meter::spend(1 + cost);
        self.0.borrow_mut().insert(key, Entry { value, cost });
        Ok(())
    }
}

/// Counts the values in `value`. Only plain ones may go in: a table or a closure could make a
/// cycle, which would never be freed.
fn count_plain(value: &Dynamic) -> Fallible<u32> {
    let add = |count: u32, item: &Dynamic| Ok(count.saturating_add(count_plain(item)?));
    if let Ok(items) = value.as_array_ref() {
        items.iter().try_fold(1, add)
    } else if let Ok(fields) = value.as_map_ref() {
        fields.values().try_fold(1, add)
    } else if value.is_fnptr()
        || value.is_variant() && !value.is::<Spot>() && !value.is::<CellSet>()
    {
        Err(raise(Problem::TableNotPlain { kind: kind_of(value) }))
    } else {
        Ok(1)
    }
}

pub fn install(api: &mut Module) {
    properties! { api; "len" => |table: &mut Table| table.len(), }
    // Like the rest, the setter counts as pure. That lets `const SEEN = table();` be filled.
    functions! { api;
        "table" => Table::default,
        "index$get$" => Table::get,
        "index$set$" => Table::set,
        "contains" => |table: &mut Table, key: i64| table.0.borrow().contains_key(&key),
        "len" => |table: Table| table.len(),
    }
}
