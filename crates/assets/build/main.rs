//! Builds everything that a browser downloads into `$OUT_DIR/assets`.
//!
//! Nothing is written to the source tree, so this also works under `cargo install`.

mod embed;
mod tools;
mod wasm;
mod web;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::Context;

/// The scripts share one build cache between checkouts. Cargo judges freshness by file times alone,
/// so naming the checkout here is what makes it rebuild after another one has used the cache.
const _CHECKOUT: Option<&str> = option_env!("KOB_CHECKOUT");

/// Where a build reads and writes.
struct Build {
    checkout: PathBuf,
    /// `$OUT_DIR`.
    out: PathBuf,
    /// The files that are served.
    assets: PathBuf,
    /// Compiled WebAssembly and npm packages, which every profile shares.
    cache: PathBuf,
    is_release: bool,
}

fn main() {
    if let Err(error) = build() {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn build() -> anyhow::Result<()> {
    let build = Build::from_cargo()?;
    println!("cargo::rerun-if-changed=build");
    if build.assets.exists() {
        fs::remove_dir_all(&build.assets)?;
    }
    fs::create_dir_all(&build.assets)?;

    // Clippy links no server, so it need not wait for the bundles.
    if env::var_os("CLIPPY_ARGS").is_some() {
        return embed::write_list(&build, "");
    }
    wasm::bundle(&build)?;
    // scripts/dev bundles the styles and the TypeScript by itself.
    if cfg!(feature = "from-disk") {
        return Ok(());
    }
    web::bundle(&build)?;
    let hash = web::compress_and_hash(&build)?;
    embed::write_list(&build, &hash)
}

impl Build {
    fn from_cargo() -> anyhow::Result<Self> {
        let out = PathBuf::from(env::var("OUT_DIR")?);
        // OUT_DIR is BUILD_DIR/PROFILE/build/CRATE/out. The running Cargo has locked PROFILE, and a
        // second one can work beside it.
        let build_dir = out.ancestors().nth(4).context("OUT_DIR is too short")?;
        Ok(Self {
            checkout: Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?,
            assets: out.join("assets"),
            cache: build_dir.join("web"),
            is_release: env::var("PROFILE")? == "release",
            out,
        })
    }

    /// The paths are from the top of the checkout.
    fn rerun_if_changed(&self, paths: &[&str]) {
        for path in paths {
            println!("cargo::rerun-if-changed={}", self.checkout.join(path).display());
        }
    }
}
