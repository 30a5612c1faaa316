//! The build script, which tells a build for hot reloading from any other.

use std::{fs, process::Command};

#[test]
fn a_hot_reloading_build_is_recognised_by_flags_in_the_cargo_configuration() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap()
    };
    write("Cargo.toml", "[package]\nname = 'probe'\nedition = '2021'");
    write("build.rs", include_str!("../../../build.rs"));
    write("src/main.rs", "fn main() { print!(\"{}\", cfg!(hot_reloading)) }");
    for (flags, expected) in
        [("", "false"), ("-C prefer-dynamic=yes", "true"), ("-Cprefer-dynamic=no", "false")]
    {
        write(".cargo/config.toml", &format!("[build]\nrustflags = '{flags}'"));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--target-dir", "target"]).current_dir(&folder).env_remove("RUSTFLAGS");
        let output = cargo.output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "with {flags:?}: {log}");
    }
}
