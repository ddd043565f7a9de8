//! `this` between turns, as JSON. What JSON has no form for is an object with one key that starts
//! with `$`; a bot's own keys that start with `$` get a second one.

use kob_protocol::{MEMORY_BYTES, Problem};
use kob_rules::{CellSet, Memory};
use rhai::{Array, Dynamic, Map};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::{Spot, kind_of};

const DEPTH: usize = 64;

pub fn load(memory: &Memory) -> Dynamic {
    let stored = memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    stored.map_or_else(|| Map::new().into(), from_json)
}

pub fn save(this: &Dynamic) -> Result<Memory, Problem> {
    if this.as_map_ref().map_err(|_| Problem::ThisNotAMap)?.is_empty() {
        return Ok(Memory(None));
    }
    let json = Writer { room: MEMORY_BYTES }.write(this, 0)?.to_string();
    (json.len() <= MEMORY_BYTES).then_some(Memory(Some(json))).ok_or(Problem::ThisTooLarge)
}

/// Gives up as soon as the JSON cannot fit, so a huge value costs no more than a full one.
struct Writer {
    room: usize,
}

impl Writer {
    fn take(&mut self, bytes: usize) -> Result<(), Problem> {
        self.room = self.room.checked_sub(bytes).ok_or(Problem::ThisTooLarge)?;
        Ok(())
    }

    fn write(&mut self, value: &Dynamic, depth: usize) -> Result<Value, Problem> {
        self.take(1)?;
        if depth > DEPTH {
            return Err(Problem::ThisTooDeep);
        }
        if let Ok(items) = value.as_array_ref() {
            return items.iter().map(|item| self.write(item, depth + 1)).collect();
        }
        if let Ok(fields) = value.as_map_ref() {
            let fields = fields.iter().map(|(key, field)| {
                self.take(key.len())?;
                let escape = if key.starts_with('$') { "$" } else { "" };
                Ok((format!("{escape}{key}"), self.write(field, depth + 1)?))
            });
            return fields.collect();
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            self.take(text.len())?;
            return Ok(text.as_str().into());
        }
        scalar_to_json(value).ok_or_else(|| Problem::ThisNotPlain { kind: kind_of(value) })
    }
}

fn scalar_to_json(value: &Dynamic) -> Option<Value> {
    let float = |x: f64| if x.is_finite() { json!(x) } else { json!({ "$float": x.to_string() }) };
    (value.as_int().ok().map(Value::from))
        .or_else(|| value.as_bool().ok().map(Value::from))
        .or_else(|| value.as_unit().ok().map(Value::from))
        .or_else(|| value.as_float().ok().map(float))
        .or_else(|| value.as_char().ok().map(|letter| json!({ "$char": letter })))
        .or_else(|| value.read_lock::<Spot>().map(|spot| json!({ "$cell": [spot.row, spot.col] })))
        .or_else(|| value.read_lock::<CellSet>().map(|set| json!({ "$cells": *set })))
}

fn from_json(value: Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => text.into(),
        Value::Array(items) => items.into_iter().map(from_json).collect::<Array>().into(),
        Value::Object(fields) => {
            let tagged = fields.iter().next().and_then(|(tag, value)| from_tagged(tag, value));
            tagged.unwrap_or_else(|| {
                let unescape = |key: &str| key.strip_prefix('$').unwrap_or(key).into();
                let fields =
                    fields.into_iter().map(|(key, value)| (unescape(&key), from_json(value)));
                fields.collect::<Map>().into()
            })
        }
    }
}

fn from_tagged(tag: &str, value: &Value) -> Option<Dynamic> {
    Some(match tag {
        "$float" => value.as_str()?.parse::<f64>().ok()?.into(),
        "$char" => char::deserialize(value).ok()?.into(),
        "$cell" => Dynamic::from(Spot { row: value[0].as_i64()?, col: value[1].as_i64()? }),
        "$cells" => Dynamic::from(CellSet::deserialize(value).ok()? & CellSet::BOARD),
        _ => return None,
    })
}
