//! The API's error messages are the site's English ones. This turns that file into a `match`, so that
//! the server needs no translation library, and a code with no message does not compile.

use std::{env, error::Error, fs, path::Path};

use heck::ToUpperCamelCase;

const MESSAGES: &str = "../../locales/en/error.toml";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={MESSAGES}");
    let messages: toml::Table = fs::read_to_string(MESSAGES)?.parse()?;

    let mut arms = String::new();
    for (key, value) in &messages {
        // The file's sub-tables hold other messages, which have no error code.
        if let Some(message) = value.as_str() {
            arms += &format!("ErrorCode::{} => {message:?},\n", key.to_upper_camel_case());
        }
    }
    let code = format!(
        "fn english_message(code: ErrorCode) -> &'static str {{ match code {{ {arms} }} }}"
    );
    let path = Path::new(&env::var("OUT_DIR")?).join("english_message.rs");
    Ok(fs::write(path, code)?)
}
