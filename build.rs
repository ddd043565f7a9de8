//! Turns `locales/` into the `i18n` module.

use std::{env, fs, path::Path};

use leptos_i18n_parser::parse_locales::{
    options::{Config, FileFormat, ParseOptions},
    parse_locales,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=locales");
    let config = Config::new("en")?.add_locale("zh")?;
    let mut config = config.add_namespaces([
        "site",
        "play",
        "bots",
        "workshop",
        "lesson",
        "ladder",
        "tournament",
        "show",
        "analysis",
        "admin",
        "class",
        "assignment",
        "problem",
        "mistake",
        "value",
        "error",
    ])?;
    config.options = ParseOptions::new().file_format(FileFormat::Toml).interpolate_display(true);
    let locales = parse_locales(None, config)?;

    // A key that one language lacks is only a warning to leptos_i18n. Here it stops the build.
    let mut faults: Vec<_> = locales.diag.errors().iter().map(|e| e.to_string()).collect();
    faults.extend(locales.diag.warnings().iter().map(|w| w.to_string()));
    if !faults.is_empty() {
        for fault in faults {
            println!("cargo::error={}", fault.replace('\n', " "));
        }
        return Ok(());
    }

    let code = leptos_i18n_codegen::gen_code(&locales, None, false, None, false)?;
    let file = Path::new(&env::var("OUT_DIR")?).join("i18n.rs");
    Ok(fs::write(file, code.to_string())?)
}
