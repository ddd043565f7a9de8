fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // Splitting the bundle needs to know what refers to what.
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
