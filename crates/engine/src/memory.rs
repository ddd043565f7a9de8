//! `this` between turns, as JSON. What JSON has no form for is an object with one key that starts
//! with `$`; a bot's own keys that start with `$` get a second one.

use kob_protocol::{MEMORY_BYTES, Problem};
use kob_rules::{CellSet, Memory};
use rhai::{Array, Dynamic, Map};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::{ScriptCell, kind_of};

const MAX_DEPTH: usize = 64;

pub fn load(memory: &Memory) -> Dynamic {
    let stored = memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    stored.map_or_else(|| Map::new().into(), from_json)
}

pub fn save(this: &Dynamic) -> Result<Memory, Problem> {
    if this.as_map_ref().map_err(|_| Problem::ThisNotAMap)?.is_empty() {
        return Ok(Memory(None));
    }
    let mut writer = JsonWriter { bytes_left: MEMORY_BYTES };
    let json = writer.write(this, 0)?.to_string();
    if json.len() > MEMORY_BYTES {
        return Err(Problem::ThisTooLarge);
    }
    Ok(Memory(Some(json)))
}

/// Gives up as soon as the JSON cannot fit, so a huge value costs no more than a full one. It
/// counts less than the real size, so the finished JSON must be measured too.
struct JsonWriter {
    bytes_left: usize,
}

impl JsonWriter {
    fn reserve(&mut self, bytes: usize) -> Result<(), Problem> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Problem::ThisTooLarge)?;
        Ok(())
    }

    fn write(&mut self, value: &Dynamic, depth: usize) -> Result<Value, Problem> {
        self.reserve(1)?;
        if depth > MAX_DEPTH {
            return Err(Problem::ThisTooDeep);
        }
        if let Ok(items) = value.as_array_ref() {
            return items.iter().map(|item| self.write(item, depth + 1)).collect();
        }
        if let Ok(fields) = value.as_map_ref() {
            let fields = fields.iter().map(|(key, field)| {
                self.reserve(key.len())?;
                let escape = if key.starts_with('$') { "$" } else { "" };
                Ok((format!("{escape}{key}"), self.write(field, depth + 1)?))
            });
            return fields.collect();
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            self.reserve(text.len())?;
            return Ok(text.as_str().into());
        }
        scalar_to_json(value).ok_or_else(|| Problem::ThisNotPlain { kind: kind_of(value) })
    }
}

fn scalar_to_json(value: &Dynamic) -> Option<Value> {
    if let Ok(whole) = value.as_int() {
        Some(json!(whole))
    } else if let Ok(truth) = value.as_bool() {
        Some(json!(truth))
    } else if value.as_unit().is_ok() {
        Some(Value::Null)
    } else if let Ok(float) = value.as_float() {
        Some(if float.is_finite() { json!(float) } else { json!({ "$float": float.to_string() }) })
    } else if let Ok(letter) = value.as_char() {
        Some(json!({ "$char": letter }))
    } else if let Some(cell) = value.read_lock::<ScriptCell>() {
        Some(json!({ "$cell": [cell.row, cell.col] }))
    } else {
        value.read_lock::<CellSet>().map(|set| json!({ "$cells": *set }))
    }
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
            if let Some(value) = tagged {
                return value;
            }
            let unescape = |key: &str| key.strip_prefix('$').unwrap_or(key).into();
            let fields = fields.into_iter().map(|(key, value)| (unescape(&key), from_json(value)));
            fields.collect::<Map>().into()
        }
    }
}

fn from_tagged(tag: &str, value: &Value) -> Option<Dynamic> {
    Some(match tag {
        "$float" => value.as_str()?.parse::<f64>().ok()?.into(),
        "$char" => char::deserialize(value).ok()?.into(),
        "$cell" => Dynamic::from(ScriptCell { row: value[0].as_i64()?, col: value[1].as_i64()? }),
        "$cells" => Dynamic::from(CellSet::deserialize(value).ok()? & CellSet::BOARD),
        _ => return None,
    })
}
