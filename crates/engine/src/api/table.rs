use std::{cell::RefCell, collections::HashMap, rc::Rc};

use kob_protocol::Problem;
use kob_rules::CellSet;
use rhai::{Dynamic, Module};

use super::{
    functions, properties,
    values::{ScriptCell, kind_of},
};
use crate::{RhaiResult, meter, raise};

/// A bot's `table()`: a map from integers that all of its copies share. It cannot be iterated, so its order, which
/// differs between runs, never reaches a bot.
#[derive(Clone, Default)]
pub struct ScriptTable(Rc<RefCell<HashMap<i64, StoredValue>>>);

struct StoredValue {
    value: Dynamic,
    /// The operations that a copy of the value costs.
    cost: u32,
}

impl ScriptTable {
    pub fn len(&self) -> i64 {
        self.0.borrow().len() as i64
    }

    fn get(&mut self, key: i64) -> Dynamic {
        let values = self.0.borrow();
        let Some(stored) = values.get(&key) else { return Dynamic::UNIT };
        meter::spend(stored.cost);
        stored.value.clone()
    }

    fn set(&mut self, key: i64, value: Dynamic) -> RhaiResult<()> {
        let cost = count_plain(&value)? / 4;
        meter::spend(1 + cost);
        self.0.borrow_mut().insert(key, StoredValue { value, cost });
        Ok(())
    }
}

/// Counts the values in `value`. Only plain ones may go in: a table or a closure could make a
/// cycle, which would never be freed.
fn count_plain(value: &Dynamic) -> RhaiResult<u32> {
    let add = |count: u32, item: &Dynamic| Ok(count.saturating_add(count_plain(item)?));
    if let Ok(items) = value.as_array_ref() {
        items.iter().try_fold(1, add)
    } else if let Ok(fields) = value.as_map_ref() {
        fields.values().try_fold(1, add)
    } else if value.is_fnptr()
        || (value.is_variant() && !value.is::<ScriptCell>() && !value.is::<CellSet>())
    {
        Err(raise(Problem::TableNotPlain { kind: kind_of(value) }))
    } else {
        Ok(1)
    }
}

pub fn install(api: &mut Module) {
    properties! { api; "len" => |table: &mut ScriptTable| table.len(), }
    // Like the rest, the setter counts as pure. That lets `const SEEN = table();` be filled.
    functions! { api;
        "table" => ScriptTable::default,
        "index$get$" => ScriptTable::get,
        "index$set$" => ScriptTable::set,
        "contains" => |table: &mut ScriptTable, key: i64| table.0.borrow().contains_key(&key),
        "len" => |table: ScriptTable| table.len(),
    }
}
