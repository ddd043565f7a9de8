//! The steps that need Node.js: the styles, the TypeScript and compression.

use std::{fs, path::PathBuf, process::Command};

use crate::{Build, tools::run};

const SOURCES: &[&str] = &["package-lock.json", "public", "scripts/bundle", "style", "web"];

pub fn bundle(build: &Build) -> anyhow::Result<()> {
    build.rerun_if_changed(SOURCES);
    install_packages(build)?;
    let script = build.checkout.join("scripts/bundle");
    run(Command::new("bash").arg(script).arg(&build.assets).arg(node_modules(build)))?;
    Ok(())
}

/// Puts compressed copies beside the assets, and gives a hash of them all. Node.js has Brotli built
/// in, where a crate would first have to be compiled and optimised.
pub fn compress_and_hash(build: &Build) -> anyhow::Result<String> {
    let script = build.out.join("compress.mjs");
    run(Command::new(node_modules(build).join(".bin/esbuild"))
        .arg("build/compress.ts")
        .arg(format!("--outfile={}", script.display())))?;
    let effort = if build.is_release { "best" } else { "fast" };
    let hash = run(Command::new("node").arg(script).arg(&build.assets).arg(effort))?;
    Ok(hash.trim().to_owned())
}

fn node_modules(build: &Build) -> PathBuf {
    build.cache.join("node_modules")
}

/// Does nothing if the lock file is as it was last time.
fn install_packages(build: &Build) -> anyhow::Result<()> {
    let lock = fs::read(build.checkout.join("package-lock.json"))?;
    let installed_lock = node_modules(build).join("installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    for file in ["package.json", "package-lock.json"] {
        fs::copy(build.checkout.join(file), build.cache.join(file))?;
    }
    run(Command::new("npm")
        .args(["ci", "--omit=dev", "--no-audit", "--no-fund"])
        .current_dir(&build.cache))?;
    Ok(fs::write(installed_lock, lock)?)
}
