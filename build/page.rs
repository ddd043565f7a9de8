//! Builds the page bundle: a core, and the parts that `ui/parts.rs` marks. Trunk cannot do this,
//! since the split has to come between the linker and wasm-bindgen.

use std::{env, fs, path::Path, process::Command};

use wasm_split_cli_support::{Options, transform};

use crate::{
    Outcome,
    tools::{nested_build, run},
    trim::{without_dead_code, without_names},
};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn bundle(cache: &Path, assets: &Path, release: bool) -> Outcome {
    let profile = if release { "page" } else { "page-dev" };
    run(nested_build(env::var("CARGO")?, cache)
        .args(["build", "--locked", "--bin", "browser", "--target", TARGET, "--profile", profile])
        .args(["--no-default-features", "--features", "browser"]))?;
    let linked = fs::read(cache.join(TARGET).join(profile).join("browser.wasm"))?;
    let linked = without_dead_code(&linked)?;

    let core = assets.with_file_name("browser.wasm");
    let mut options = Options::new(&linked);
    options.output_dir = assets;
    options.main_out_path = &core;
    options.main_module = "./browser.js";
    options.link_name = "./parts.js";
    let split = transform(options)
        .map_err(|error| format!("the page bundle could not be split: {error:?}"))?;

    run(Command::new("wasm-bindgen")
        .args(["--target", "web", "--no-typescript", "--keep-lld-exports", "--no-demangle"])
        .arg("--out-dir")
        .args([assets, &core]))?;

    // wasm-opt is not run: compressed, the modules would be only about 3% smaller.
    if release {
        for module in split.split_modules.into_iter().chain([assets.join("browser_bg.wasm")]) {
            fs::write(&module, without_names(&fs::read(&module)?)?)?;
        }
    }
    Ok(())
}
