//! A verdict as text for people.

use hanoi_kit::internal::{Explanation, counted, printable};
use hanoi_kit::{Reason, Report};

use super::pegs::{Picture, Room};
use crate::term::{BAD, FAINT, GOOD, NOTICE, paint};
use crate::trial::{Ruling, Verdict};

/// A verdict as words, in its colour.
pub fn verdict(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    paint(style, verdict.to_string().replace('-', " "))
}

/// The verdict on a program, in full.
pub fn of_ruling(ruling: &Ruling) -> String {
    let output = ruling.report.as_ref().map(full).unwrap_or_default();
    let mut lines: Vec<String> = match &ruling.grounds {
        Some(grounds) => {
            vec![format!("{}: {}", verdict(ruling.verdict), grounds.replace('\n', "\n    "))]
        }
        None => output.lines().map(Into::into).collect(),
    };
    // A cause in the program comes before all that is said of its list.
    lines.splice(1..1, ruling.causes.iter().map(|cause| hint(cause)));
    lines.extend(ruling.notes.iter().map(|text| note(text)));
    // Output that was cut off is bound to be short, but these faults stand.
    let reason =
        ruling.report.as_ref().filter(|_| ruling.grounds.is_some()).and_then(Report::reason);
    if let Some(Reason::IllegalMove | Reason::WrongCount | Reason::NotOptimal) = reason {
        lines.push(format!("Its output up to then: {output}"));
    }
    if let Some(input) =
        ruling.input.as_ref().filter(|_| !ruling.is_accepted() && !ruling.has_plain_input())
    {
        lines.push(paint(FAINT, "input:"));
        lines.extend(input.lines().map(printable));
    }
    lines.join("\n")
}

fn hint(text: &str) -> String {
    format!("{} {text}", paint(NOTICE, "hint:"))
}

pub fn note(text: &str) -> String {
    format!("{} {text}", paint(FAINT, "note:"))
}

/// All that someone needs to mend their program.
pub fn full(report: &Report) -> String {
    let (mut lines, explanation) = (vec![headline(report)], report.explanation());
    // The pegs say nothing about text that is at fault before any move, or as a whole.
    let is_at_a_move = report.moves() > 0 && report.line().is_some();
    let is_drawn = is_at_a_move || report.reason() != Some(Reason::Malformed);
    if let (true, Some(scene), Ok(solver)) =
        (is_drawn, &explanation.scene, report.problem().solver())
    {
        let picture = Picture {
            puzzle: &solver.puzzle,
            position: &scene.position,
            names: &explanation.notation.names,
            marked: scene.attempt,
        };
        lines.push(match scene.moves {
            0 => "\nAt the start:".into(),
            moves => format!("\nAfter {}:", counted(moves, "move")),
        });
        lines.extend(picture.lines(Room::PAGE));
        lines.push(String::new());
        lines.extend(scene.advice.clone());
    }
    lines.extend(remarks(explanation, report.notes()));
    lines.join("\n").trim_end().into()
}

pub fn headline(report: &Report) -> String {
    format!("{}: {}", verdict(report.verdict().into()), report.explanation().headline)
}

/// The hints and the notes.
pub fn remarks(explanation: &Explanation, notes: &[String]) -> Vec<String> {
    let hints = explanation.hints().map(hint);
    let options =
        explanation.options.iter().filter(|options| !explanation.message().contains(*options));
    let notation = options.map(|options| format!("{} {options}", paint(FAINT, "notation:")));
    let notes = notes.iter().map(|text| note(text));
    hints.chain(notation).chain(notes).collect()
}
