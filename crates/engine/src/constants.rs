//! Shows the directions and a bot's top-level constants to its functions.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use rhai::{Dynamic, EvalAltResult, ImmutableString, Position, Scope};

use crate::{Fallible, slots::EMPTY_SLOT};

pub const DIRECTIONS: [&str; 4] = ["UP", "RIGHT", "DOWN", "LEFT"];

struct Constant {
    value: Dynamic,
    /// Rhai locks a shared value while a method runs on it. A callback of that method then needs
    /// another copy.
    shared: Vec<Dynamic>,
}

thread_local! {
    static CONSTANTS: RefCell<BTreeMap<ImmutableString, Constant>> = RefCell::default();
    static MAY_BE_SLOT: Cell<NameFilter> = const { Cell::new(NameFilter(0)) };
}

/// Rules out most names in a few instructions, since every variable that is read comes this way.
#[derive(Clone, Copy)]
pub struct NameFilter(u128);

impl NameFilter {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.fold(0, |bits, name| bits | Self::bit(name)))
    }

    #[inline]
    fn bit(name: &str) -> u128 {
        1 << (name.bytes().next().unwrap_or(0) & 127)
    }
}

/// Forgets the last turn's constants.
pub fn reset(slots: NameFilter) {
    CONSTANTS.take();
    MAY_BE_SLOT.set(slots);
}

pub fn define(name: ImmutableString, value: Dynamic) {
    CONSTANTS.with_borrow_mut(|all| all.insert(name, Constant { value, shared: Vec::new() }));
}

/// Called before each read of a variable. `None` leaves the read to Rhai.
#[inline]
pub fn resolve(name: &str, is_local: bool, scope: &mut Scope) -> Fallible<Option<Dynamic>> {
    if MAY_BE_SLOT.get().0 & NameFilter::bit(name) != 0 {
        fill_slot(name, scope)?;
    }
    // A closure's captured variables are in scope, though the parser does not count them as local.
    Ok(if is_local || scope.contains(name) { None } else { look_up(name) })
}

fn look_up(name: &str) -> Option<Dynamic> {
    if name == EMPTY_SLOT {
        let mut slot = Dynamic::UNIT;
        // Scripts have no way to tag a value, so the tag marks a slot that is not yet filled.
        slot.set_tag(1);
        return Some(slot);
    }
    let own = CONSTANTS.with_borrow(|all| all.get(name).map(|constant| constant.value.clone()));
    own.or_else(|| DIRECTIONS.iter().position(|&way| way == name).map(|way| (way as i64).into()))
}

fn fill_slot(name: &str, scope: &mut Scope) -> Fallible<()> {
    let Some(slot) = scope.get_mut(name).filter(|value| value.tag() != 0) else {
        return Ok(());
    };
    CONSTANTS.with_borrow_mut(|all| {
        let missing = || EvalAltResult::ErrorVariableNotFound(name.to_owned(), Position::NONE);
        let constant = all.get_mut(name).ok_or_else(missing)?;
        *slot = match constant.shared.iter().find(|copy| !copy.is_locked()) {
            Some(copy) => copy.clone(),
            None => {
                let copy = constant.value.clone().into_read_only().into_shared();
                constant.shared.push(copy.clone());
                copy
            }
        };
        Ok(())
    })
}
