//! Builds everything that the browser downloads into `$OUT_DIR/assets`, with compressed copies.
//! Nothing is written to the source tree, so this also works under `cargo install`.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
};

use crate::Outcome;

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
    let workshop = out.ancestors().nth(4).ok_or("OUT_DIR is too short")?;
    let workshop = workshop.join("web");
    let release = env::var("PROFILE")? == "release";

    bundle_rust(&workshop, &assets, release)?;
    bundle_glue(&install_packages(&workshop)?, &assets)?;
    for file in fs::read_dir("public")? {
        let file = file?;
        fs::copy(file.path(), assets.join(file.file_name()))?;
    }
    for file in fs::read_dir(&assets)?.collect::<io::Result<Vec<_>>>()? {
        compress(&file.path(), release)?;
    }
    Ok(())
}

fn bundle_rust(workshop: &Path, assets: &Path, release: bool) -> Outcome {
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let mut trunk = Command::new("trunk");
    trunk
        .args(["build", &format!("--release={release}"), "--dist"])
        .arg(assets)
        .env("CARGO_TARGET_DIR", workshop)
        .env("CARGO_BUILD_BUILD_DIR", workshop)
        .env("RUSTFLAGS", if erased { "--cfg erase_components" } else { "" });
    // The outer build's settings must not reach the inner one. Trunk refuses NO_COLOR=1.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let outer = ["CARGO_FEATURE_", "CARGO_CFG_", "CARGO_ENCODED_", "RUSTC_", "NO_COLOR"];
        if outer.iter().any(|prefix| text.starts_with(prefix)) {
            trunk.env_remove(name);
        }
    }
    run(&mut trunk)?;
    // The server writes its own page around the bundles.
    Ok(fs::remove_file(assets.join("index.html"))?)
}

/// Installs the npm packages that the glue imports, unless the lock file is as it was last time.
fn install_packages(workshop: &Path) -> Outcome<PathBuf> {
    let modules = workshop.join("node_modules");
    let installed = modules.join("installed-lock.json");
    let lock = fs::read("package-lock.json")?;
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        for file in ["package.json", "package-lock.json"] {
            fs::copy(file, workshop.join(file))?;
        }
        run(Command::new("npm")
            .args(["ci", "--omit=dev", "--no-audit", "--no-fund"])
            .current_dir(workshop))?;
        fs::write(installed, lock)?;
    }
    Ok(modules)
}

fn bundle_glue(modules: &Path, assets: &Path) -> Outcome {
    run(Command::new(modules.join(".bin/esbuild"))
        .args(["loader=web/loader.ts", "editor=web/editor.ts"])
        .args(["worker-loader=web/worker-loader.ts", "style=style/main.css"])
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

fn run(command: &mut Command) -> Outcome {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| {
        format!(
            "the browser assets need `{tool}`, which could not be started: {error}\n\
             scripts/build installs it; docs/building.md lists the tools."
        )
    })?;
    if output.status.success() {
        return Ok(());
    }
    io::stderr().write_all(&output.stdout)?;
    io::stderr().write_all(&output.stderr)?;
    let log = String::from_utf8_lossy(&output.stderr);
    Err(format!("`{tool}` could not build the browser assets:\n{log}").into())
}
