//! The table of languages, and solutions that are folders.

use crate::programs::{assert_verdict, last, tree};
use crate::{assert_refuses, assert_says, judge, shell, stdout};

const RIGHT: &str = "SCRIPT read n; solve $n";

/// Python's place is taken by the shell, so that these tests need no interpreter.
const TABLE: (&str, &str) = ("own.toml", "[shell]\nextensions = ['py', 'sh']\nrun = 'sh {main}'");

#[test]
fn the_listing_has_each_languages_commands_and_whether_it_is_installed() {
    let folder = tree(&[("own.toml", "[odd]\nextensions = ['.PY']\nrun = 'no-such-tool {main}'")]);
    let text =
        stdout(&judge("languages --languages own.toml").current_dir(&folder).assert().success());
    assert_says(&text, "rust (.rs): installed\n  build rustc -Copt-level=3");
    assert_says(&text, "odd (.py): not installed: there is no no-such-tool on PATH");
    assert_says(&text, "python (no files)");
}

#[test]
fn a_row_replaces_its_namesake_and_its_first_build_to_succeed_wins() {
    let table = "\u{feff}[rust]\r\nextensions = ['rs']\r\nrun = 'SIZE=2 sh {program}'\r\n\
        build = ['no-such-tool', 'false', 'cp {sources} {program}', 'false']\r\n";
    let files = [("own.toml", table), ("a b.RS", "SCRIPT solve $SIZE")];
    assert_verdict(&last("-n 2 --languages own.toml 'a b.RS'", &files), "accepted", "");
}

#[test]
fn a_bad_table_is_refused_with_its_cause() {
    let cases = [
        ("[a]\nextensions = ['a']", "missing field `run`"),
        ("[a]\nextensions = ['a']\nrun = 'x'\nbiuld = 'x'", "unknown field `biuld`"),
        ("[a]\nextensions = ['a']\nrun = 'x {source}'", "in [a]: `{source}` is none of"),
        ("[a]\nextensions = ['a']\nrun = '{program}'", "has no `build`"),
        ("[a]\nextensions = ['a']\nrun = ''", "a command is empty"),
        ("[a]\nextensions = ['x']\nrun = 'x'\n[b]\nextensions = ['X']\nrun = 'x'", "both take .x"),
    ];
    for (table, words) in cases {
        let folder = tree(&[("own.toml", table)]);
        assert_refuses(judge("run --languages own.toml x").current_dir(&folder), 3, words);
    }
}

#[test]
fn an_extension_has_any_letter_case_but_a_capital_c_is_cpp() {
    let folder = tree(&[("a.C", ""), ("b.c", ""), ("c.Py", ""), ("d.c++", ""), ("e.mjs", "")]);
    for (file, tool) in
        [("a.C", "c++"), ("b.c", "cc"), ("c.Py", "python3"), ("d.c++", "c++"), ("e.mjs", "node")]
    {
        let run = judge("run").arg(file).env("PATH", "").current_dir(&folder).assert().code(3);
        assert_says(&stdout(&run), &format!("there is no {tool} or"));
    }
}

#[test]
fn a_file_that_is_no_executable_is_never_handed_to_a_shell() {
    let folder = tree(&[("plain", "touch \"$MARK\"\n"), ("damaged", "\x7fELF\ntouch \"$MARK\"\n")]);
    let run = |args: &str| {
        let script = format!("chmod +x *; MARK=$PWD/mark judge run {args}");
        stdout(&shell(&script).current_dir(&folder).assert().code(3))
    };
    assert_says(&run("plain"), "after `--`");
    assert_says(&run("damaged"), "Exec format error");
    assert_says(&run("-- ./plain"), "Exec format error");
    assert!(!folder.path().join("mark").exists());
}

#[test]
fn a_folder_is_built_from_its_entry_point_whatever_else_it_holds() {
    let files = [
        ("sol/part 1/start.rs", "mod moves; fn main() { moves::solve() }"),
        ("sol/part 1/moves.rs", "// fn main() {}\nRUST "),
        ("sol/__MACOSX/start.rs", "fn main() {}"),
        ("sol/.old/start.rs", "fn main() {}"),
        ("sol/target/debug/out.rs", "fn main() {}"),
        ("sol/report.pdf", "%PDF"),
    ];
    assert_verdict(&last("-n 2 sol", &files), "accepted", "");
}

#[test]
fn a_cargo_project_is_built_by_cargo_and_left_as_it_was() {
    let folder = tree(&[
        ("sol/p/Cargo.toml", "[package]\nname = 'towers'\nedition = '2021'"),
        ("sol/p/src/main.rs", "fn main() { towers::solve() }"),
        ("sol/p/src/lib.rs", "RUST "),
    ]);
    judge("run -n 2 sol").current_dir(&folder).assert().success();
    assert_eq!(folder.path().join("sol/p").read_dir().unwrap().count(), 2);
}

#[test]
fn a_scripts_entry_point_is_the_one_that_no_other_brings_in() {
    let folders: [&[(&str, &str)]; 5] = [
        &[
            ("s/a.py", RIGHT),
            ("s/unused.py", "# Helpers\ndef f():\n    pass"),
            ("s/run_tests.py", "x"),
        ],
        &[
            ("s/play.py", "SCRIPT read n; solve $n; exit\nfrom towers import play"),
            ("s/towers.py", "x"),
        ],
        &[("s/main.py", RIGHT), ("s/draft.py", "x")],
        &[("s/hanoi.py", RIGHT), ("s/test_hanoi.py", "import hanoi"), ("s/__init__.py", "")],
        &[("s/hanoi", RIGHT), ("s/README", "x")],
    ];
    for files in folders {
        assert_verdict(
            &last("-n 2 --languages own.toml s", &[files, &[TABLE]].concat()),
            "accepted",
            "",
        );
    }
}

#[test]
fn two_entry_points_are_both_named() {
    let compiled = [("s/main.rs", "fn main() {}"), ("s/old/b.rs", "fn main() {}")];
    assert_verdict(&last("s", &compiled), "judge-error", "entry points: main.rs and old/b.rs");
    let mixed = [("s/a.rs", "fn main() {}"), ("s/b.py", "print()")];
    assert_verdict(&last("s", &mixed), "judge-error", "entry points: a.rs and b.py");
    assert_verdict(&last("s", &[("s/a.rs", "x"), ("s/b.rs", "x")]), "judge-error", "no `main`");
}
