//! Notations that are worked out from the list.

use super::{fault, report};
use crate::oracle::{Game, list, pairs};
use crate::{Problem, Reason, Rules, Verdict};

/// A line, the names, what joins the moves, and what encloses them.
const KINDS: &[(&str, &str, &str, [&str; 2])] = &[
    ("Move disk {disk} from rod {from} to rod {to}", "ABC", "\n", ["", "\n"]),
    ("move disk {disk} from rod {from} to rod {to}", "123", "\r\n", ["", "\r\n"]),
    ("Disk {disk} moved from {from} to {to}.", "012", "\n", ["", ""]),
    ("Move a disc from {from} to {to}", "abc", "\n", ["", "\n"]),
    ("Move 1 disk from {from} to {to}", "ABC", "\n", ["", "\n"]),
    ("Move {from} to {to}", "ABC", "\n\n", ["\nTower of Hanoi\n\n", "\nDone!\n"]),
    ("Mover disco {disk} de {from} a {to}", "abc", "\n", ["", "\n"]),
    ("Chuyển đĩa {disk} từ cột {from} sang cột {to}", "abc", "\n", ["", "\n"]),
    ("{disk}を{from}から{to}へ", "ABC", "\n", ["", "\n"]),
    ("{from} -> {to}", "ABC", "\n", ["Enter the number of disks: ", "\nTotal moves: COUNT\n"]),
    ("{from}-->{to}", "ABC", "\n", ["Enter n:", "\nTime: 0.25 s\n"]),
    ("{from}->{disk}->{to}", "abc", "\n", ["", "\n"]),
    ("{from} {to}", "123", "\n", ["COUNT\n", "\n"]),
    ("{from} {to}", "123", "\n", ["", "\nCOUNT\n"]),
    ("{from} {to}", "012", "\n", ["", "\n"]),
    ("{from} {to}", "abc", "\n", ["", "\n"]),
    ("{disk} {from} {to}", "123", "\n", ["", "\n"]),
    ("{from},{to}", "123", "\n", ["", "\n"]),
    ("{from}\t{to}", "ABC", "\n", ["", "\n"]),
    ("Move from {from} to {to} disk {disk}", "012", "\n", ["", "\n"]),
    ("{step}. Move {disk} from {from} to {to}", "abc", "\n", ["", "\n"]),
    ("Step {step}: disk {disk}, {from} => {to}", "123", "\n", ["", "\n"]),
    ("{step}: {from}->{to}", "ABC", "\n", ["", "\n"]),
    ("{disk}: {from}->{to}", "ABC", "\n", ["", "\n"]),
    ("[{from},{to}]", "123", ",", ["[", "]\n"]),
    ("[{from}, {to}]", "012", ",\n ", ["[", "]\n"]),
    ("('{from}', '{to}')", "ABC", ", ", ["[", "]\n"]),
    ("({disk}, '{from}', '{to}')", "ABC", ", ", ["[", "]\n"]),
    ("{from}->{to}", "ABC", " ", ["", " "]),
    ("{step}.{from}->{to}", "123", "\n", ["", "\nTotal moves for N discs: COUNT\n"]),
    ("{from} {to}", "ABC", " ", ["COUNT ", "\n"]),
    ("{from} {to}", "123", " ", ["COUNT\n", "\n"]),
    ("{from},{to}", "123", ",", ["", "\n"]),
    ("Move disk {disk} from {from} to {to}", "ABC", ", ", ["", "\n"]),
];

/// `moves` in one kind of notation, with the disc that is on top of each source.
fn spelled(kind: &(&str, &str, &str, [&str; 2]), n: u8, moves: &[(u8, u8)]) -> String {
    let (line, names, joint, [before, after]) = *kind;
    let mut state = vec![0; n.into()];
    let mut spell = |(index, &(from, to)): (usize, &(u8, u8))| {
        let disc = state.iter().position(|&peg| peg == from).unwrap_or(0);
        state[disc] = to;
        line.replace("{from}", &names[from.into()..=from.into()])
            .replace("{to}", &names[to.into()..=to.into()])
            .replace("{disk}", &(disc + 1).to_string())
            .replace("{step}", &(index + 1).to_string())
    };
    let lines: Vec<String> = moves.iter().enumerate().map(&mut spell).collect();
    format!("{before}{}{after}", lines.join(joint))
        .replace("COUNT", &moves.len().to_string())
        .replace(" N ", &format!(" {n} "))
}

fn open(n: u8) -> Problem {
    Problem::builder().any_notation(true).build(n).unwrap()
}

#[test]
fn a_right_list_is_accepted_in_every_kind_and_by_the_options_that_are_printed() {
    for kind in KINDS {
        for n in [1, 2, 3, 4, 10, 15] {
            let text = spelled(kind, n, &pairs(&open(n)));
            let found = report(&open(n), &text);
            assert_eq!(found.reason(), None, "{kind:?} at {n}: {}", found.message());

            let mut builder = Problem::builder();
            let mut words = shlex::split(found.0.options.as_ref().unwrap()).unwrap().into_iter();
            while let Some(option) = words.next() {
                builder = match option.as_str() {
                    "--any-notation" => builder.any_notation(true),
                    "--line" => builder.line(&words.next().unwrap()),
                    "--names" => builder.names(&words.next().unwrap()),
                    "--header" => builder.header(&words.next().unwrap()),
                    _ => builder.footer(&words.next().unwrap()),
                };
            }
            assert_eq!(
                report(&builder.build(n).unwrap(), &text).reason(),
                None,
                "{:?}",
                found.0.options
            );
        }
    }
}

#[test]
fn without_the_flag_every_other_kind_is_rejected_and_the_flag_is_named() {
    for kind in
        KINDS.iter().filter(|kind| (kind.0, kind.1, kind.3[0]) != ("{from} {to}", "123", "COUNT\n"))
    {
        for n in [2, 3, 15] {
            let problem = Problem::new(n).unwrap();
            let found = report(&problem, spelled(kind, n, &pairs(&problem)));
            assert_eq!(found.verdict(), Verdict::PresentationError, "{kind:?} at {n}");
            assert!(
                found.message().contains("--any-notation accepts it"),
                "{kind:?}: {}",
                found.message()
            );
        }
    }
}

#[test]
fn a_wrong_list_stays_wrong_in_every_kind_with_the_same_move_number() {
    for n in 1..=4 {
        let (plain, open) = (Problem::new(n).unwrap(), open(n));
        let right = pairs(&plain);
        let mut lists = vec![pairs(&Game::towers(n, 3, Rules::Classic, 0, 1).problem())];
        for at in 0..right.len() {
            let (before, after) = right.split_at(at);
            let (from, to) = right[at];
            lists
                .extend((0..9).map(|pegs| [before, &[(pegs / 3, pegs % 3)], &after[1..]].concat()));
            lists.extend([
                [before, &after[1..]].concat(),
                [before, &[(from, to), (to, from)], after].concat(),
            ]);
        }
        for moves in lists.iter().filter(|moves| **moves != right && !moves.is_empty()) {
            let expected = fault(&report(&plain, list(moves)));
            for kind in KINDS {
                let text = spelled(kind, n, moves);
                let found = report(&open, &text);
                assert!(found.reason().is_some(), "accepted: {text}");
                // A very short list can be read in several ways, all of them wrong.
                if n > 2 {
                    assert_eq!(fault(&found), expected, "{text}\n{}", found.message());
                }
            }
        }
    }
}

#[test]
fn a_line_that_fits_no_move_is_never_skipped_among_the_moves() {
    for kind in KINDS.iter().filter(|kind| kind.2 == "\n") {
        let text = spelled(&(kind.0, kind.1, kind.2, ["", ""]), 4, &pairs(&open(4)));
        let lines: Vec<&str> = text.lines().collect();
        for at in 1..lines.len() {
            for junk in ["oops", "5", "--"] {
                let text = [&lines[..at], &[junk], &lines[at..]].concat().join("\n");
                let found = report(&open(4), &text);
                assert_eq!(
                    (found.reason(), found.line()),
                    (Some(Reason::Malformed), Some(at as u64 + 1)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_total_is_told_from_other_numbers() {
    let moves = spelled(&KINDS[0], 3, &pairs(&open(3)));
    let reason =
        |before: &str, after: &str| report(&open(3), format!("{before}\n{moves}{after}")).reason();
    let titles = "Enter n (max 20):|Enter n (1-10): 3|Hanoi with 3 disks and 3 rods|Lab 4|\
        Case #2|1. Solve|Moves for 3 rings:|Disk count: 3|\
        Move 3 disks from rod A to rod C|2026-12-25 10:30";
    let endings = "Solved 3 rings|Exit code 0|Took 12 ms|Elapsed: 1234|0.002|Total: 7 (2^3 - 1)|7.0|\
        Total moves: 2^3 - 1 = 7|C: [3, 2]|Total moves: 7\nRecursive calls: 15|3枚の円盤を7回で移動";
    let false_totals = "8|3|-7|7.5|8.000000|1.04858e+06|8 moves|Total: 1,007|\
        Total disk moves: 3|Number of moves is 8:|Total: 8 (least 7)|\
        Tong so buoc: 12|总共8步|Total moves for 3 disks: 3";
    titles.split('|').for_each(|title| assert_eq!(reason(title, ""), None, "{title}"));
    endings.split('|').for_each(|ending| assert_eq!(reason("", ending), None, "{ending}"));
    for total in false_totals.split('|') {
        assert_eq!(
            [reason(total, ""), reason("", total)],
            [Some(Reason::WrongCount); 2],
            "{total}"
        );
    }
}

#[test]
fn other_rules_and_more_pegs_are_read_too() {
    let builders = [
        Problem::builder().rules(Rules::Adjacent),
        Problem::builder().rules(Rules::Cyclic),
        Problem::builder().pegs(12),
    ];
    for builder in builders {
        for n in [1, 2, 3, 8] {
            let mut text = Vec::new();
            builder
                .clone()
                .line("Disc {disk}: {from} to {to}")
                .build(n)
                .unwrap()
                .write(&mut text)
                .unwrap();
            let found = report(&builder.clone().any_notation(true).build(n).unwrap(), text);
            assert_eq!(found.reason(), None, "{builder:?} at {n}: {}", found.message());
        }
    }
}
