//! What the tests of `run` and `grade` share.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::{HANOI, judge, objects};

/// A shell script, less its last line, in which `solve N` prints the answer.
pub const SCRIPT: &str = r#"#!/bin/sh
move() { [ $1 = 0 ] || { move $(($1 - 1)) $2 $4 $3; echo $2 $3; move $(($1 - 1)) $4 $3 $2; }; }
solve() { echo $(((1 << $1) - 1)); move $1 1 3 2; }
"#;

/// Rust, less its `main`, in which `solve()` reads n and prints the answer.
pub const RUST: &str = r#"
fn go(n: u32, a: u8, b: u8) {
    if n > 0 { go(n - 1, a, 6 - a - b); println!("{a} {b}"); go(n - 1, 6 - a - b, b) }
}
pub fn solve() {
    let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap();
    println!("{}", (1 << n) - 1);
    go(n, 1, 3)
}
"#;

/// A temporary folder that holds `files`, at any depth. In them `SCRIPT` and `RUST` are replaced.
pub fn tree(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("SCRIPT ", SCRIPT).replace("RUST ", RUST)).unwrap();
    }
    root
}

/// The last object that `judge run --json ARGS` prints among `files`.
pub fn last(args: &str, files: &[(&str, &str)]) -> Value {
    let folder = tree(files);
    let run = judge(&format!("run --json {args}")).current_dir(&folder).assert();
    objects(&run).pop().unwrap_or_else(|| panic!("{run:?}"))
}

#[track_caller]
pub fn assert_verdict(object: &Value, verdict: &str, words: &str) {
    let said = format!("{} {}", object["message"].as_str().unwrap(), object["notes"]);
    assert!(
        object["verdict"] == verdict && said.contains(words),
        "no {verdict} with `{words}`: {object:#}"
    );
}

/// The JSON for a shell script as the solution. In it, `$0` is `hanoi`.
pub fn run_script(options: &str, script: &str, folder: &Path) -> Vec<Value> {
    objects(
        &judge(&format!("run --json {options} -- sh -c"))
            .args([script, HANOI])
            .current_dir(folder)
            .assert(),
    )
}

pub fn verdicts(objects: &[Value]) -> Vec<&str> {
    objects.iter().map(|object| object["verdict"].as_str().unwrap()).collect()
}
