//! Builds the WebAssembly bundles: the page, and a web worker's runtime for each of Rhai and modules.

use std::{env, fs, path::Path, process::Command};

use anyhow::anyhow;
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{Module, RawSection};
use wasmparser::{Parser, Payload};

use crate::{Build, tools::run};

const TARGET: &str = "wasm32-unknown-unknown";

/// All that the bundles are compiled from.
const SOURCES: &[&str] = &[
    "Cargo.lock",
    "Cargo.toml",
    "build.rs",
    "locales",
    "src",
    "crates/engine/Cargo.toml",
    "crates/engine/src",
    "crates/module-worker",
    "crates/page",
    "crates/protocol",
    "crates/rules/Cargo.toml",
    "crates/rules/src",
    "crates/wasm",
    "crates/worker",
];

pub fn bundle(build: &Build) -> anyhow::Result<()> {
    build.rerun_if_changed(SOURCES);
    let profile = if build.is_release { "wasm" } else { "wasm-dev" };
    compile(build, profile)?;

    let compiled = build.cache.join(TARGET).join(profile);
    bindgen(&compiled.join("kob_worker.wasm"), "worker")?.generate(&build.assets)?;
    bindgen(&compiled.join("kob_module_worker.wasm"), "module-worker")?.generate(&build.assets)?;
    bundle_page(build, &compiled.join("kob_page.wasm"))?;
    // In scripts/dev, the names of functions make a stack trace readable.
    if !cfg!(feature = "from-disk") {
        strip_all(&build.assets)?;
    }
    Ok(())
}

/// One Cargo builds them all, so that they share their dependencies and are compiled side by side.
fn compile(build: &Build, profile: &str) -> anyhow::Result<()> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .args(["build", "--locked", "--target", TARGET, "--profile", profile])
        .args([
            "--package",
            "kob-page",
            "--package",
            "kob-worker",
            "--package",
            "kob-module-worker",
        ])
        .current_dir(&build.checkout)
        .env("CARGO_TARGET_DIR", &build.cache)
        .env("CARGO_BUILD_BUILD_DIR", &build.cache);

    // What the outer Cargo tells this script is about the server, and must not reach the inner one.
    let outer_settings = ["CARGO_FEATURE_", "CARGO_CFG_", "CARGO_ENCODED_", "RUSTC_"];
    for (name, _) in env::vars_os() {
        if outer_settings.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    // Except this one: the server and the page must agree on it to hydrate.
    let erases_components = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    cargo.env("RUSTFLAGS", if erases_components { "--cfg erase_components" } else { "" });
    run(&mut cargo)?;
    Ok(())
}

/// Splits the page into a core and the parts that `src/ui/parts.rs` marks. The split has to come
/// between the linker and wasm-bindgen.
fn bundle_page(build: &Build, module: &Path) -> anyhow::Result<()> {
    let whole = fs::read(module)?;
    let core = build.out.join("core.wasm");
    let mut options = wasm_split_cli_support::Options::new(&whole);
    options.output_dir = &build.assets;
    options.main_out_path = &core;
    options.main_module = "./browser.js";
    options.link_name = "./parts.js";
    wasm_split_cli_support::transform(options)
        .map_err(|error| anyhow!("the page bundle could not be split: {error:?}"))?;

    // The parts call into the core by its exports, under the names that the linker gave them.
    bindgen(&core, "browser")?.keep_lld_exports(true).generate(&build.assets)
}

/// Set up to write `NAME.js` and `NAME_bg.wasm`.
fn bindgen(module: &Path, name: &str) -> anyhow::Result<Bindgen> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?;
    bindgen.typescript(false).demangle(false).omit_default_module_path(false);
    Ok(bindgen)
}

/// Removes each module's custom sections. The functions' names alone are a quarter to a half of its size.
fn strip_all(folder: &Path) -> anyhow::Result<()> {
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "wasm") {
            fs::write(&path, without_custom_sections(&fs::read(&path)?)?)?;
        }
    }
    Ok(())
}

fn without_custom_sections(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if !matches!(payload, Payload::CustomSection(_))
            && let Some((id, range)) = payload.as_section()
        {
            let data = &wasm[range.start as usize..range.end as usize];
            module.section(&RawSection { id, data });
        }
    }
    Ok(module.finish())
}
