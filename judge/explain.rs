//! A verdict as text for people.

use std::fmt::Display;

use hanoi_kit::internal::{Findings, Names, Position, Solver, counted, solver_of};
use hanoi_kit::{Move, Problem, Reason, Verdict};

use crate::draw::{Picture, Room};
use crate::term::{BAD, FAINT, GOOD, NOTICE, paint};

/// `wrong-answer` as words, in its colour.
pub fn verdict(name: impl Display) -> String {
    let name = name.to_string();
    let style = if name == Verdict::Accepted.to_string() { GOOD } else { BAD };
    paint(style, name.replace('-', " "))
}

/// All that someone needs to mend their program.
pub fn findings(problem: &Problem, findings: &Findings) -> String {
    let mut lines = vec![headline(findings)];
    // The pegs say nothing about text that is at fault before any move, or as a whole.
    let is_at_a_move =
        findings.moves > 0 && findings.fault.as_ref().is_some_and(|fault| fault.line.is_some());
    let scene =
        findings.scene().filter(|_| is_at_a_move || findings.reason() != Some(Reason::Malformed));
    if let (Some(scene), Ok(solver)) = (scene, solver_of(problem)) {
        let names = &findings.notation.names;
        let picture = Picture {
            puzzle: &solver.puzzle,
            position: &scene.position,
            names,
            marked: scene.attempt,
        };
        lines.push(match scene.moves {
            0 => "\nAt the start:".into(),
            moves => format!("\nAfter {}:", counted(moves, "move")),
        });
        lines.extend(picture.lines(Room::PAGE));
        lines.push(String::new());
        lines.extend(advice(solver, &scene.position, names));
    }
    lines.extend(remarks(findings));
    lines.join("\n").trim_end().into()
}

pub fn headline(findings: &Findings) -> String {
    format!("{}: {}", verdict(findings.verdict()), findings.headline())
}

/// The hints and the notes.
pub fn remarks(findings: &Findings) -> Vec<String> {
    let hints = findings.hints().map(|hint| format!("{} {hint}", paint(NOTICE, "hint:")));
    let options = findings.options.iter().filter(|options| !findings.message().contains(*options));
    let notation = options.map(|options| format!("{} {options}", paint(FAINT, "notation:")));
    let notes = findings.notes.iter().map(|note| format!("{} {note}", paint(FAINT, "note:")));
    hints.chain(notation).chain(notes).collect()
}

/// A sentence on the best move from `position`, where one is known.
pub fn advice(solver: &Solver, position: &Position, names: &Names) -> Option<String> {
    if *position == solver.puzzle.goal {
        return Some("The puzzle is solved here.".into());
    }
    let Move { disc, from, to, .. } = solver.best_move(position)?;
    let (from, to) = (names.shown(from), names.shown(to));
    Some(format!("The best move from here is disc {disc} from peg {from} to peg {to}."))
}
