//! The assets as `scripts/dev` leaves them on disk.

use tower_http::services::ServeDir;

pub const FOLDER: &str = "dev";

/// Where the build script puts the WebAssembly.
const FROM_CARGO: &str = concat!(env!("OUT_DIR"), "/assets");
/// Where Trunk.toml puts the rest.
const FROM_TRUNK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/dev-assets");

pub fn service() -> ServeDir<ServeDir> {
    ServeDir::new(FROM_TRUNK).fallback(ServeDir::new(FROM_CARGO))
}
