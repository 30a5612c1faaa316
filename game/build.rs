//! Tells the library whether it is built for code hot reloading.
//!
//! Such a build differs only in a compiler flag: a game's `dylib-engine` feature need not reach us,
//! and the engine doesn't tell a plugin that it was loaded from a library. Only a build script sees
//! the flags from every source, `.cargo/config.toml` among them.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(hot_reloading)");
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let last = flags.split('\x1f').filter_map(|flag| flag.split_once("prefer-dynamic")).next_back();
    if last.is_some_and(|(_, value)| !["=no", "=n", "=off", "=false"].contains(&value)) {
        println!("cargo::rustc-cfg=hot_reloading");
    }
}
