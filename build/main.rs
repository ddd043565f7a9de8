//! Generates the translations and, for the server, builds the assets that it embeds.

#[cfg(feature = "server")]
mod assets;
#[cfg(feature = "server")]
mod page;
#[cfg(feature = "server")]
mod tools;
#[cfg(feature = "site")]
mod translations;
#[cfg(feature = "server")]
mod trim;

/// The scripts share one build cache between checkouts. Cargo judges freshness by file times alone,
/// so naming the checkout here is what makes it rebuild after another one has used the cache.
const _CHECKOUT: Option<&str> = option_env!("KOB_CHECKOUT");

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() {
    println!("cargo::rerun-if-changed=build");
    if let Err(error) = build() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn build() -> Outcome {
    // The default megabyte of stack is too little for the deepest calls that a bot may make.
    #[cfg(feature = "worker")]
    if std::env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        println!("cargo::rustc-link-arg-bin=worker=-zstack-size={}", 16 << 20);
    }
    // Splitting the bundle needs to know what refers to what.
    #[cfg(feature = "browser")]
    if std::env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        println!("cargo::rustc-link-arg-bin=browser=--emit-relocs");
    }
    #[cfg(feature = "site")]
    translations::generate()?;
    #[cfg(feature = "server")]
    assets::build()?;
    Ok(())
}
