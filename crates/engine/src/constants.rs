//! Lets a bot's functions read the directions and its top-level constants, which plain Rhai does
//! not. A small constant is copied on each read. A large one is shared through a slot: see
//! [`crate::slots`].

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use rhai::{Dynamic, EvalAltResult, ImmutableString, Position, Scope};

use crate::{RhaiResult, slots::EMPTY_SLOT};

pub const DIRECTIONS: [&str; 4] = ["UP", "RIGHT", "DOWN", "LEFT"];

struct Constant {
    value: Dynamic,
    /// The copies that slots share. One is usually enough, but Rhai locks a shared value while a
    /// method runs on it, so a callback of that method needs another.
    shared: Vec<Dynamic>,
}

thread_local! {
    static CONSTANTS: RefCell<BTreeMap<ImmutableString, Constant>> = RefCell::default();
    static SLOT_NAMES: Cell<NameFilter> = const { Cell::new(NameFilter::EMPTY) };
}

/// Every read of a variable must ask whether it is a slot, and searching the scope is slow. This
/// rules out most names by their first letter, with a bit for each letter.
#[derive(Clone, Copy)]
pub struct NameFilter(u64);

impl NameFilter {
    pub const EMPTY: Self = Self(0);

    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.fold(0, |bits, name| bits | Self::bit(name)))
    }

    #[inline]
    fn may_contain(self, name: &str) -> bool {
        self.0 & Self::bit(name) != 0
    }

    #[inline]
    fn bit(name: &str) -> u64 {
        1 << (name.bytes().next().unwrap_or(0) % 64)
    }
}

/// Forgets the last turn's constants.
pub fn reset(slots: NameFilter) {
    CONSTANTS.take();
    SLOT_NAMES.set(slots);
}

pub fn define(name: ImmutableString, value: Dynamic) {
    CONSTANTS.with_borrow_mut(|all| all.insert(name, Constant { value, shared: Vec::new() }));
}

#[inline]
pub fn may_be_a_slot(name: &str) -> bool {
    SLOT_NAMES.get().may_contain(name)
}

/// Called before each read of a variable. `None` leaves the read to Rhai.
#[inline]
pub fn resolve(name: &str, is_local: bool, scope: &mut Scope) -> RhaiResult<Option<Dynamic>> {
    if may_be_a_slot(name) {
        fill_slot(name, scope)?;
    }
    // A closure's captured variables are in scope, though the parser does not count them as local.
    Ok(if is_local || scope.contains(name) { None } else { look_up(name) })
}

fn look_up(name: &str) -> Option<Dynamic> {
    if name == EMPTY_SLOT {
        let mut slot = Dynamic::UNIT;
        // Scripts have no way to tag a value, so a tag marks a slot that is not yet filled.
        slot.set_tag(1);
        return Some(slot);
    }
    let constant = CONSTANTS.with_borrow(|all| Some(all.get(name)?.value.clone()));
    if constant.is_some() {
        return constant;
    }
    let direction = DIRECTIONS.iter().position(|&direction| direction == name)?;
    Some(Dynamic::from_int(direction as i64))
}

/// Does nothing unless the variable is an empty slot.
fn fill_slot(name: &str, scope: &mut Scope) -> RhaiResult<()> {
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
