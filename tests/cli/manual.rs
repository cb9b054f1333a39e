//! Runs every `console` block of the README and the docs. In the expected text, a line `...`
//! stands for any number of lines, and `...` within a line for the rest of it. A command that
//! fails must end in a comment with its status.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::{files, folder, shell, stdout};

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        (["...", rest @ ..], _) => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        ([line, rest @ ..], [first, others @ ..]) => {
            let fits =
                line.strip_suffix("...").map_or(line == first, |start| first.starts_with(start));
            fits && matches(rest, others)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let mut commands = 0;
    let pages =
        files("docs").into_iter().filter(|path| path.extension().is_some_and(|end| end == "md"));
    for page in pages.chain(["README.md".into()]) {
        let folder = folder(&[]);
        symlink(Path::new("testdata").canonicalize().unwrap(), folder.path().join("testdata"))
            .unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            let status =
                lines[0].rsplit_once("# status ").map_or(0, |(_, status)| status.parse().unwrap());
            let run = shell(&format!("exec 2>&1\n{}", lines[0])).current_dir(&folder).assert();
            let printed = stdout(&run.append_context("example", lines[0].to_owned()).code(status));
            let actual: Vec<&str> = printed.trim_end().lines().collect();
            assert!(
                matches(&lines[1..], &actual),
                "{}: `{}` printed\n{printed}",
                page.display(),
                lines[0]
            );
            commands += 1;
        }
    }
    assert!(commands > 20);
}
