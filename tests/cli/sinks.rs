//! The same bytes must reach every kind of standard output.

use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};
use sha2::{Digest, Sha256};

use crate::{HANOI, assert_refuses, assert_says, folder, hanoi, shell, stdout};

/// Outputs over 8 MiB, and their SHA-256 as a plain recursion in Python gives it.
const PINNED: [(&str, &str); 3] = [
    ("22", "b986bc5f9623bf556305916541cd7ba843b53379247e87bf4abb44962f312d6f"),
    (
        "19 --line 'Move disk {disk} from {from} to {to}' --names ABC",
        "f2b458a22a83c0da907f77b0bc915bc6386dbc42ddd1c04b035a84ee82092c01",
    ),
    (
        "20 --line '{step}. {from} {to}'",
        "5388bc8cbab51f48a2acf7269d087e0bd6cecfb6c04c868c1636b775fae7ce37",
    ),
];

fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[test]
fn large_outputs_are_right_through_a_pipe_and_in_a_file() {
    for (args, expected) in PINNED {
        for plain in ["0", "1"] {
            let piped = hanoi(args).env("HANOI_PLAIN_WRITES", plain).assert().success();
            assert_eq!(hash(&piped.get_output().stdout), expected);

            let folder = folder(&[("old", "kept\n")]);
            let mut script = shell(&format!("hanoi {args} > new && hanoi {args} >> old"));
            script.env("HANOI_PLAIN_WRITES", plain).current_dir(&folder).assert().success();
            assert_eq!(hash(&fs::read(folder.path().join("new")).unwrap()), expected);
            let appended = fs::read(folder.path().join("old")).unwrap();
            assert_eq!(hash(appended.strip_prefix(b"kept\n").unwrap()), expected);
        }
    }
}

#[test]
fn a_slow_reader_of_a_non_blocking_pipe_loses_nothing_even_after_the_writer_has_gone() {
    let (args, expected) = PINNED[0];
    for plain in ["0", "1"] {
        let (mut reader, writer) = std::io::pipe().unwrap();
        fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
        let mut child = Command::new(HANOI)
            .arg(args)
            .env("HANOI_PLAIN_WRITES", plain)
            .stdout(writer)
            .spawn()
            .unwrap();
        sleep(Duration::from_millis(100));
        let mut bytes = vec![0; (16 << 20) - 10_000];
        reader.read_exact(&mut bytes).unwrap();
        assert!(child.wait().unwrap().success());
        reader.read_to_end(&mut bytes).unwrap();
        assert_eq!(hash(&bytes), expected);
    }
}

#[test]
fn a_reader_that_leaves_ends_it_quietly() {
    let run = shell("{ hanoi 64; echo status $? >&2; } | head -n 2").assert().stderr("status 0\n");
    assert_eq!(stdout(&run), "18446744073709551615\n1 2\n");
}

#[test]
fn a_failed_write_is_reported_with_its_cause() {
    let folder = folder(&[]);
    assert_refuses(&mut shell("hanoi 3 > /dev/full"), 1, "No space left");
    assert_refuses(shell("ulimit -f 8; hanoi 20 > out").current_dir(&folder), 1, "too large");
}

#[test]
fn output_that_cannot_fit_is_refused_before_it_starts() {
    let folder = folder(&[]);
    let message = assert_refuses(
        shell("hanoi 64 > out").current_dir(&folder),
        1,
        "73786976294838206481 bytes",
    );
    assert_says(&message, "bytes free");
    assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"");
}

#[test]
fn a_program_stuck_in_a_loop_gets_a_verdict() {
    let endless = |count: &str| {
        let script = format!("{{ echo {count}; yes '1 2\n2 1'; }} | judge -n 3 --json");
        crate::objects(&shell(&script).assert().code(1)).remove(0)
    };
    let (short, long) = (endless("7"), endless("99999999999"));
    assert_eq!((&short["reason"], &short["moves"]), (&"wrong-count".into(), &8.into()));
    assert_eq!((&long["reason"], &long["moves"]), (&"not-optimal".into(), &(7 + (1 << 26)).into()));
}

#[test]
fn a_failed_write_gives_back_the_space_that_it_reserved() {
    let folder = folder(&[]);
    assert_refuses(shell("ulimit -f 1024; hanoi 27 > out").current_dir(&folder), 1, "too large");
    let file = fs::metadata(folder.path().join("out")).unwrap();
    assert!(file.len() > 0 && file.blocks() * 512 <= 2 * file.len(), "{file:?}");
}
