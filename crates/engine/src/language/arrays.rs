//! Array functions that replace Rhai's. Its sorts swallow errors in the comparator and make a
//! number of comparisons that depends on the Rust release; its `pad` is free at any size.

use std::cmp::Ordering;

use kob_protocol::Problem;
use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, NativeCallContext};

use crate::{RhaiResult, api::kind_of, meter, raise};

pub fn install(engine: &mut Engine) {
    let mutating = |name| FuncRegistration::new(name).with_purity(false);
    mutating("pad").register_into_engine(engine, pad);
    mutating("sort").register_into_engine(engine, |items: &mut Array| sort(items, false));
    mutating("sort_desc").register_into_engine(engine, |items: &mut Array| sort(items, true));
    engine.register_fn("order", |mut items: Array| sort(&mut items, false).map(|()| items));
    engine.register_fn("order_desc", |mut items: Array| sort(&mut items, true).map(|()| items));
    for name in ["sort", "sort_by"] {
        mutating(name).register_into_engine(engine, sort_by);
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, mut items: Array, by: FnPtr| {
            sort_by(context, &mut items, by).map(|()| items)
        });
    }
}

fn pad(items: &mut Array, length: i64, item: Dynamic) -> RhaiResult<()> {
    let added = length.saturating_sub(items.len() as i64).max(0);
    meter::prepay(added as u64 / 8)?;
    items.extend(std::iter::repeat_n(item, usize::try_from(added).unwrap_or(usize::MAX)));
    Ok(())
}

fn sort(items: &mut Array, descending: bool) -> RhaiResult<()> {
    let length = items.len() as u64;
    meter::prepay(length * u64::from(length.max(1).ilog2()) / 4)?;
    let out_of_order = if descending { Ordering::Less } else { Ordering::Greater };
    merge_sort(items, |a, b| Ok(natural_order(a, b)? == out_of_order))
}

fn natural_order(a: &Dynamic, b: &Dynamic) -> RhaiResult<Ordering> {
    let number = |value: &Dynamic| value.as_float().or(value.as_int().map(|whole| whole as f64));
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Ok(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (number(a), number(b)) {
        Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal))
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        Ok(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.as_char(), b.as_char()) {
        Ok(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.as_bool(), b.as_bool()) {
        Ok(a.cmp(&b))
    } else {
        let types = format!("{}, {}", kind_of(a), kind_of(b));
        Err(raise(Problem::WrongOperands { operator: "sort".to_owned(), types }))
    }
}

/// The comparator returns a number that is positive if `a` goes after `b`, or whether `a` may go
/// first.
fn sort_by(context: NativeCallContext, items: &mut Array, by: FnPtr) -> RhaiResult<()> {
    merge_sort(items, |a, b| {
        meter::prepay(1)?;
        let verdict = by.call_raw(&context, None, [a.clone(), b.clone()])?;
        if let Ok(order) = verdict.as_int() {
            Ok(order > 0)
        } else if let Ok(order) = verdict.as_float() {
            Ok(order > 0.0)
        } else if let Ok(in_order) = verdict.as_bool() {
            Ok(!in_order)
        } else {
            Err(raise(Problem::WrongType { wanted: "i64".into(), found: kind_of(&verdict) }))
        }
    })
}

/// A stable, bottom-up merge sort. It sorts indices, so the array is untouched if a comparison fails.
fn merge_sort(
    items: &mut Array,
    mut goes_after: impl FnMut(&Dynamic, &Dynamic) -> RhaiResult<bool>,
) -> RhaiResult<()> {
    let mut order: Vec<_> = (0..items.len()).collect();
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (&[a, ..], &[b, ..]) = (left, right) {
                let side = if goes_after(&items[a], &items[b])? { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut order, &mut merged);
        merged.clear();
        width *= 2;
    }
    *items = order.into_iter().map(|index| items[index].take()).collect();
    Ok(())
}
