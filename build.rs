//! Records what built the kit, which `judge bench` reports as it does for any entrant.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("-V").output().ok());
    let version = rustc.map_or("rustc".into(), |said| said.stdout);
    let version = String::from_utf8_lossy(&version);
    let level = env::var("OPT_LEVEL").unwrap_or_default();
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().replace('\x1f', " ");
    println!("cargo::rustc-env=KIT_TOOLCHAIN={} -Copt-level={level} {flags}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
