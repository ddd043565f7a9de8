//! Compares an old reply with a new one, which may have gained fields.

use serde_json::{Value, json};

/// Describes the first place where `new` lacks or has changed a part of `old`.
pub fn first_difference(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(key, old_field)| {
            let Some(new_field) = new.get(key) else { return Some(format!(".{key} is gone")) };
            first_difference(old_field, new_field).map(|rest| format!(".{key}{rest}"))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() != new.len() => {
            Some(format!(" had {} items, and has {}", old.len(), new.len()))
        }
        (Value::Array(old), Value::Array(new)) => (0..old.len()).find_map(|index| {
            first_difference(&old[index], &new[index]).map(|rest| format!("[{index}]{rest}"))
        }),
        _ => (old != new).then(|| format!(" was {old}, and is {new}")),
    }
}

#[test]
fn only_a_new_field_is_no_difference() {
    let old = json!({ "items": [{ "id": 1, "bot": null }] });
    let difference = |items: Value| first_difference(&old, &json!({ "items": items }));
    assert_eq!(difference(json!([{ "id": 1, "bot": null, "motto": "" }])), None);
    assert_eq!(difference(json!([{ "id": 1 }])).unwrap(), ".items[0].bot is gone");
    assert_eq!(
        difference(json!([{ "id": 2, "bot": null }])).unwrap(),
        ".items[0].id was 1, and is 2"
    );
    assert_eq!(difference(json!([])).unwrap(), ".items had 1 items, and has 0");
}
