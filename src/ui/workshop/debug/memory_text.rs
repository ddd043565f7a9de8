//! A bot's `this` as its author would write it, from the JSON that the engine keeps it in.

use kob_rules::{CellSet, Memory};
use serde::Deserialize;
use serde_json::Value;

/// A line for each field.
pub fn memory_text(memory: &Memory) -> String {
    let fields = memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    let fields: serde_json::Map<_, _> = fields.unwrap_or_default();
    fields.iter().map(|(key, value)| field(key, value)).collect::<Vec<_>>().join("\n")
}

/// The engine escapes a key that starts with `$` by adding another.
fn field(key: &str, value: &Value) -> String {
    format!("{}: {}", key.strip_prefix('$').unwrap_or(key), literal(value))
}

fn literal(value: &Value) -> String {
    match value {
        Value::Null => "()".to_owned(),
        Value::Array(items) => format!("[{}]", comma_separated(items.iter().map(literal))),
        Value::Object(fields) => {
            let tagged = fields.iter().next().and_then(|(tag, value)| tagged(tag, value));
            let plain = || comma_separated(fields.iter().map(|(key, value)| field(key, value)));
            tagged.unwrap_or_else(|| format!("#{{{}}}", plain()))
        }
        scalar => scalar.to_string(),
    }
}

/// JSON lacks some of Rhai's types, so the engine writes each as an object with one `$` key.
fn tagged(tag: &str, value: &Value) -> Option<String> {
    Some(match tag {
        "$float" => value.as_str()?.to_owned(),
        "$char" => format!("'{}'", value.as_str()?),
        "$cell" => format!("({}, {})", value[0], value[1]),
        "$cells" => {
            let cells = (CellSet::deserialize(value).ok()? & CellSet::BOARD).into_iter();
            format!("cells([{}])", comma_separated(cells.map(|cell| format!("{cell:?}"))))
        }
        _ => return None,
    })
}

fn comma_separated(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use kob_engine::BotEngine;
    use kob_rules::{Budget, Match, Seat, Seed, WallCount};

    use super::*;

    #[test]
    fn every_kind_of_value_that_the_engine_keeps_is_readable() {
        let code = r#"fn choose(game) {
            this["$cell"] = [1, 2.5, (), 'x', "y"];
            this.plan = #{ at: game.me.head, seen: game.opponent.cells };
            UP
        }"#;
        let engine = BotEngine::default();
        let game = Match::new(Seed::default(), WallCount::STANDARD, Budget::STANDARD);
        let request = game.request(Seat::A).unwrap();
        assert_eq!(
            memory_text(&engine.run(&engine.compile(code).unwrap(), &request).memory),
            "$cell: [1, 2.5, (), 'x', \"y\"]\nplan: #{at: (11, 1), seen: cells([(1, 12)])}"
        );
    }
}
