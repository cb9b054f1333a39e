//! A verdict as text for people.

use std::fmt::Display;

use hanoi_kit::internal::{Explanation, counted};
use hanoi_kit::{Problem, Reason, Report, Verdict};

use crate::draw::{Picture, Room};
use crate::term::{BAD, FAINT, GOOD, NOTICE, paint};

/// `wrong-answer` as words, in its colour.
pub fn verdict(name: impl Display) -> String {
    let name = name.to_string();
    let style = if name == Verdict::Accepted.to_string() { GOOD } else { BAD };
    paint(style, name.replace('-', " "))
}

/// All that someone needs to mend their program.
pub fn full(problem: &Problem, report: &Report) -> String {
    let (mut lines, explanation) = (vec![headline(report)], report.explanation());
    // The pegs say nothing about text that is at fault before any move, or as a whole.
    let is_at_a_move = report.moves() > 0 && report.line().is_some();
    let is_drawn = is_at_a_move || report.reason() != Some(Reason::Malformed);
    if let (true, Some(scene), Ok(solver)) = (is_drawn, &explanation.scene, problem.solver()) {
        let picture = Picture {
            puzzle: &solver.puzzle,
            position: &scene.position,
            names: &explanation.notation.names,
            marked: scene.attempt,
        };
        lines.push(match scene.moves {
            0 => "
At the start:"
                .into(),
            moves => format!(
                "
After {}:",
                counted(moves, "move")
            ),
        });
        lines.extend(picture.lines(Room::PAGE));
        lines.push(String::new());
        lines.extend(scene.advice.clone());
    }
    lines.extend(remarks(explanation, report.notes()));
    lines
        .join(
            "
",
        )
        .trim_end()
        .into()
}

pub fn headline(report: &Report) -> String {
    format!("{}: {}", verdict(report.verdict()), report.explanation().headline)
}

/// The hints and the notes.
pub fn remarks(explanation: &Explanation, notes: &[String]) -> Vec<String> {
    let hints = explanation.hints().map(|hint| format!("{} {hint}", paint(NOTICE, "hint:")));
    let options =
        explanation.options.iter().filter(|options| !explanation.message().contains(*options));
    let notation = options.map(|options| format!("{} {options}", paint(FAINT, "notation:")));
    let notes = notes.iter().map(|note| format!("{} {note}", paint(FAINT, "note:")));
    hints.chain(notation).chain(notes).collect()
}
