use std::path::PathBuf;

use crate::{command, folder, hanoi, stdout};

/// Set to test with other compilers too, as a list of paths.
const OTHER_COMPILERS: &str = "HANOI_TEST_RUSTC";

#[test]
fn the_submission_compiles_without_warnings_and_writes_what_hanoi_does() {
    let notations = [
        ("", &[0, 1, 2, 11, 17][..]),
        ("--problem toh", &[0, 5]),
        ("--problem geeksforgeeks --from 2 --to 2", &[3]),
        ("--problem boj-1914", &[3, 21, 100]),
        ("--problem eolymp-2170 --from 2", &[1, 9]),
        ("--rules cyclic --line '{step} {from} {to} {spare}'", &[10]),
        (
            "--line '\"{{\\n{from}}}\\ を{to}\u{202e}' --footer '\nconst TO: {n}' --names '\"\\{'",
            &[4],
        ),
    ];
    let others =
        std::env::var_os(OTHER_COMPILERS).map(|paths| std::env::split_paths(&paths).collect());
    let others: Vec<PathBuf> = others.unwrap_or_default();
    for (args, sizes) in notations {
        let source = stdout(&hanoi(args).arg("--submission").assert().success());
        assert!(source.lines().count() < 120 && !source.contains("unsafe"));
        let folder = folder(&[("main.rs", &source)]);
        let editions = if args.is_empty() { &["2018", "2021", "2024"][..] } else { &["2021"] };
        let ours = editions.iter().map(|edition| (PathBuf::from("rustc"), *edition));
        let theirs = others
            .iter()
            .flat_map(|rustc| ["2018", "2021"].map(|edition| (rustc.clone(), edition)));
        for (rustc, edition) in ours.chain(theirs) {
            let mut compile = command(rustc, &format!("--edition {edition} -D warnings main.rs"));
            compile.current_dir(&folder).assert().success();
            let program = || command(folder.path().join("main"), "");
            for n in sizes {
                let expected = stdout(&hanoi(args).arg(n.to_string()).assert().success());
                program().write_stdin(format!("\n{n}\r\n")).assert().success().stdout(expected);
            }
            program().write_stdin("101").assert().code(2).stdout("");
        }
    }
}
