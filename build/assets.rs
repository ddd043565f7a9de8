//! Builds everything that the browser downloads into `$OUT_DIR/assets`, with compressed copies.
//! Nothing is written to the source tree, so this also works under `cargo install`.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Outcome, page,
    tools::{nested_build, run},
};

const SOURCES: &[&str] = &[
    "Cargo.lock",
    "Cargo.toml",
    "Trunk.toml",
    "package-lock.json",
    "public",
    "src/api",
    "src/bin",
    "src/bots",
    "src/lib.rs",
    "src/protocol",
    "src/rules",
    "src/ui",
    "src/wording",
    "style",
    "web",
];

pub fn build() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let assets = out.join("assets");
    if assets.exists() {
        fs::remove_dir_all(&assets)?;
    }
    fs::create_dir_all(&assets)?;
    // Clippy links no server, so it need not wait for the bundles.
    if env::var_os("CLIPPY_ARGS").is_some() {
        return Ok(());
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }

    // Beside the outer build's profile folders: its lock does not reach there, and every profile
    // shares what is cached there.
    let cache = out.ancestors().nth(4).ok_or("OUT_DIR is too short")?;
    let cache = cache.join("web");
    let release = env::var("PROFILE")? == "release";

    // Trunk empties its folder, so it goes first.
    bundle_worker(&cache, &assets, release)?;
    page::bundle(&cache, &assets, release)?;
    bundle_glue(&install_packages(&cache)?, &assets)?;
    for file in fs::read_dir("public")? {
        let file = file?;
        fs::copy(file.path(), assets.join(file.file_name()))?;
    }
    for file in fs::read_dir(&assets)?.collect::<io::Result<Vec<_>>>()? {
        compress(&file.path(), release)?;
    }
    Ok(())
}

fn bundle_worker(cache: &Path, assets: &Path, release: bool) -> Outcome {
    let release = format!("--release={release}");
    run(nested_build("trunk", cache).args(["build", &release, "--dist"]).arg(assets))?;
    // The server writes its own page around the bundles.
    Ok(fs::remove_file(assets.join("index.html"))?)
}

/// Installs the npm packages that the glue imports, unless the lock file is as it was last time.
fn install_packages(cache: &Path) -> Outcome<PathBuf> {
    let modules = cache.join("node_modules");
    let installed = modules.join("installed-lock.json");
    let lock = fs::read("package-lock.json")?;
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        for file in ["package.json", "package-lock.json"] {
            fs::copy(file, cache.join(file))?;
        }
        run(Command::new("npm")
            .args(["ci", "--omit=dev", "--no-audit", "--no-fund"])
            .current_dir(cache))?;
        fs::write(installed, lock)?;
    }
    Ok(modules)
}

fn bundle_glue(modules: &Path, assets: &Path) -> Outcome {
    run(Command::new(modules.join(".bin/esbuild"))
        .args(["loader=web/loader.ts", "editor=web/editor.ts"])
        .args(["worker-loader=web/worker-loader.ts", "style=style/main.css"])
        .args(["--loader:.woff2=file", "--loader:.svg=file", "--asset-names=[name]"])
        .args(["--bundle", "--minify", "--format=esm", "--target=es2022"])
        .arg(format!("--outdir={}", assets.display()))
        .env("NODE_PATH", modules))
}

/// Browsers accept Brotli only over HTTPS and from localhost, so gzip is kept beside it.
fn compress(file: &Path, release: bool) -> Outcome {
    let bytes = fs::read(file)?;
    let create = |ending| fs::File::create(file.with_added_extension(ending));
    let level = flate2::Compression::new(if release { 9 } else { 1 });
    let mut gzip = flate2::write::GzEncoder::new(create("gz")?, level);
    gzip.write_all(&bytes)?;
    gzip.finish()?;
    if release {
        brotli::BrotliCompress(&mut &bytes[..], &mut create("br")?, &Default::default())?;
    }
    Ok(())
}
