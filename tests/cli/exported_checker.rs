//! The exported checker, under the address and undefined-behaviour sanitizers, against `judge checker`.

use std::fs;

use assert_cmd::assert::Assert;
use fastrand::Rng;
use tempfile::TempDir;

use crate::mutation::mutated;
use crate::variety::{OTHERS, TOWERS, exported, presets, tests_in};
use crate::{assert_says, command, judge, stderr, stdout};

/// Set to try more damaged files for each problem.
const ROUNDS: &str = "HANOI_TEST_ROUNDS";

const LOOSE: &str = "--max-moves 40";

const RIGHT: &str = "3\n1 2\n1 3\n2 3\n";

/// The two may differ over which wrong outputs are presentation errors.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ruling {
    Accepted,
    Rejected,
    Failed,
}

struct Checker {
    folder: TempDir,
    args: String,
    protocol: &'static str,
}

impl Checker {
    fn new(args: &str, protocol: &'static str) -> Checker {
        let folder = exported(args, protocol, 5);
        let flags = "-std=c++14 -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover";
        command("c++", &format!("{flags} checker.cpp -o checker"))
            .current_dir(&folder)
            .assert()
            .success();
        Checker { folder, args: args.into(), protocol }
    }

    fn save(&self, input: &[u8], output: &[u8]) {
        fs::write(self.folder.path().join("in"), input).unwrap();
        fs::write(self.folder.path().join("out"), output).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Runs the exported checker and then the kit's.
    fn call(&self, files: &str) -> [Assert; 2] {
        let theirs = judge(&format!("checker {} {} {files}", self.args, self.protocol));
        [command(self.folder.path().join("checker"), files), theirs].map(|mut checker| {
            if self.protocol == "kattis" {
                checker.pipe_stdin(self.folder.path().join("out")).unwrap();
            }
            // A sanitizer's usual status, 1, would pass for a wrong answer.
            checker.envs([("ASAN_OPTIONS", "exitcode=99"), ("UBSAN_OPTIONS", "exitcode=99")]);
            checker.current_dir(&self.folder).assert()
        })
    }

    fn ruling(&self, run: &Assert) -> Ruling {
        match (self.protocol, run.get_output().status.code().unwrap(), stdout(run).as_str()) {
            ("testlib", 0, _) | ("kattis", 42, _) | ("cms", 0, "1.0\n") => Ruling::Accepted,
            ("testlib", 1 | 2, _) | ("kattis", 43, _) | ("cms", 0, "0.0\n") => Ruling::Rejected,
            (_, 3, _) => Ruling::Failed,
            _ => panic!("{}: {:?}", self.args, run.get_output()),
        }
    }

    /// The ruling that both come to. The file `ans` does not exist, so neither can lean on it.
    fn agreed(&self, input: &[u8], output: &[u8]) -> Ruling {
        self.save(input, output);
        let [ours, theirs] = self.call(match self.protocol {
            "testlib" => "in out ans",
            "kattis" => "in ans .",
            _ => "in ans out",
        });
        let shown = |text: &[u8]| text[..text.len().min(2000)].escape_ascii().to_string();
        let (message, ruling) = (stderr(&ours), self.ruling(&ours));
        assert_eq!(
            ruling,
            self.ruling(&theirs),
            "{}\nin: {}\nout: {}\n{message}{}",
            self.args,
            shown(input),
            shown(output),
            stderr(&theirs)
        );
        let line = message.trim_end_matches('\n');
        assert!(
            line.len() < 300
                && line.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'%'),
            "{line}"
        );
        ruling
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn it_rules_as_the_kit_does_on_damaged_outputs_and_inputs() {
    assert_agrees(presets().chain(TOWERS.iter().map(|args| args.to_string())));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn it_rules_as_the_kit_does_where_many_lists_are_right() {
    let loose = TOWERS.iter().chain(OTHERS).map(|args| format!("{args} {LOOSE}"));
    assert_agrees(OTHERS.iter().map(|args| args.to_string()).chain(loose));
}

fn assert_agrees(problems: impl Iterator<Item = String>) {
    let rounds: usize = std::env::var(ROUNDS).map_or(150, |rounds| rounds.parse().unwrap());
    for (seed, args) in problems.enumerate() {
        let checker = Checker::new(&args, ["testlib", "kattis", "cms"][seed % 3]);
        let (tests, mut rng) = (tests_in(checker.folder.path()), Rng::with_seed(seed as u64));
        for (input, answer) in &tests {
            assert_eq!(checker.agreed(input, answer), Ruling::Accepted, "{args}");
        }
        let mut tally = [0; 3];
        for round in 0..rounds {
            let (input, answer) = rng.choice(&tests).unwrap();
            let ruling = if round % 4 == 0 {
                // If the input is still good, its answer shows whether both have read the same in it.
                let input = String::from_utf8_lossy(&mutated(input, &mut rng)).as_bytes().to_vec();
                checker.agreed(&input, &answer_to(&checker, &input).unwrap_or(answer.clone()))
            } else {
                checker.agreed(input, &mutated(answer, &mut rng))
            };
            tally[ruling as usize] += 1;
        }
        println!(
            "{tally:?} accepted, rejected and failed, after {} right answers: {args}",
            tests.len()
        );
        assert!(!tally.contains(&0));
    }
}

/// The start of what `hanoi` writes, which is all of it unless a damaged n has become large.
fn answer_to(checker: &Checker, input: &[u8]) -> Option<Vec<u8>> {
    let options = shlex::split(&checker.args.replace(LOOSE, "")).unwrap();
    let mut solver = crate::shell(r#"hanoi "$@" | head -c 20000"#);
    let answer = solver.arg("sh").args(options).write_stdin(input).output().unwrap().stdout;
    (!answer.is_empty()).then_some(answer)
}

#[test]
#[ignore = "needs a C++ compiler"]
fn it_rules_as_the_kit_does_at_the_limits() {
    let checker = Checker::new("--problem boj-1914", "testlib");
    let blanks = |mebibytes: usize| "\n".repeat(mebibytes << 20);
    let utf16: Vec<u8> =
        format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(checker.agreed(b"2", &utf16), Ruling::Rejected);
    for (n, output, ruling) in [
        ("2", format!("\u{feff}{RIGHT}"), Ruling::Accepted),
        ("\u{feff}02\r\n", RIGHT.into(), Ruling::Accepted),
        ("2", format!("\u{feff}\u{feff}{RIGHT}"), Ruling::Rejected),
        ("2", format!("{RIGHT}\0"), Ruling::Rejected),
        ("2", format!("{}{RIGHT}", "0".repeat(1 << 16)), Ruling::Rejected),
        ("2", format!("{}{RIGHT}", "9".repeat(1 << 17)), Ruling::Rejected),
        ("2", format!("3 1 2{0}1 3{0}2 3", blanks(15)), Ruling::Accepted),
        ("2", format!("3 1 2{}1 3 2 3", blanks(17)), Ruling::Rejected),
        ("2", format!("3 1 2 1{}3 2 3", blanks(40)), Ruling::Rejected),
        ("2", format!("{0}3{0}1 2 1 3 2 3", blanks(9)), Ruling::Rejected),
        ("2", format!("{RIGHT}{}", blanks(17)), Ruling::Rejected),
        ("16", stdout(&crate::hanoi("16").assert()), Ruling::Accepted),
        ("100", ((1_u128 << 100) - 1).to_string(), Ruling::Accepted),
        ("100", (1_u128 << 100).to_string(), Ruling::Rejected),
        ("100", u64::MAX.to_string(), Ruling::Rejected),
        ("21", "2097151 1 3".into(), Ruling::Rejected),
        (" \u{feff}2", RIGHT.into(), Ruling::Failed),
        ("101", "0".into(), Ruling::Failed),
        ("", RIGHT.into(), Ruling::Failed),
    ] {
        assert_eq!(
            checker.agreed(n.as_bytes(), output.as_bytes()),
            ruling,
            "{n}: {:.40}",
            output.trim()
        );
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn under_testlib_it_takes_the_same_arguments_and_names_the_first_bad_move() {
    let checker = Checker::new("", "testlib");
    let status = |run: &Assert| run.get_output().status.code().unwrap();
    checker.save(b"2", RIGHT.as_bytes());
    for (files, expected) in [
        ("in out", 0),
        ("--testset tests in --group 1 out ans", 0),
        ("in out ans report -APPES", 0),
        ("in missing", 2),
        ("missing out", 3),
        ("out missing", 3),
        (". out", 3),
        ("in .", 3),
        ("in", 3),
        ("in out --group", 3),
        ("in out --pegs 4", 3),
        ("in out ans report extra", 3),
        ("in out ans no/report", 3),
    ] {
        let [ours, theirs] = checker.call(files);
        assert_eq!([status(&ours), status(&theirs)], [expected; 2], "{files}");
        assert!(
            stderr(&ours)
                .starts_with(["ok ", "", "wrong output format ", "FAIL "][expected as usize])
        );
    }

    let ours = |files: &str| {
        command(checker.folder.path().join("checker"), files).current_dir(&checker.folder).assert()
    };
    checker.save(b"2", b"3\n1 2\n\n1 2\n2 3\n");
    let message = "move 2 (line 4): disc 2 lands on the smaller disc 1\n";
    ours("in out ans").code(1).stdout(message).stderr(format!("wrong answer {message}"));
    ours("in out ans report").code(1).stdout("");
    assert_eq!(checker.read("report"), message);

    checker.save(b"2", b"<&>");
    ours("in out ans report -appes").code(2);
    let report = checker.read("report");
    let xml = roxmltree::Document::parse(&report).unwrap();
    assert_eq!(xml.root_element().attribute("outcome"), Some("presentation-error"));
    assert_says(xml.root_element().text().unwrap(), "`<&>`");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn under_kattis_and_cms_it_takes_the_hosts_arguments() {
    for (protocol, good, bad) in [
        (
            "kattis",
            "in ans ./ case_sensitive space_change_sensitive",
            ["in ans", "in ans . --pegs 4", "in ans missing"],
        ),
        ("cms", "in ans out outputonly", ["in out", "in ans missing", "in ans out batch extra"]),
    ] {
        let checker = Checker::new("--cases count", protocol);
        checker.save(b"2 1 2", b"1 1 3 3 1 2 2 3 2 3");
        let ours = |files: &str| {
            let mut command = command(checker.folder.path().join("checker"), files);
            command.current_dir(&checker.folder).write_stdin(checker.read("out")).assert()
        };
        let run = ours(good);
        assert_eq!(checker.ruling(&run), Ruling::Rejected);
        let message =
            if protocol == "cms" { stderr(&run) } else { checker.read("judgemessage.txt") };
        assert_eq!(message, "case 2: move 3 (line 1): peg 2 is empty\n");
        for files in bad {
            assert_eq!(checker.ruling(&ours(files)), Ruling::Failed, "{files}");
        }
    }
}
