//! Checking a list in the notation that was worked out for it, and saying what that is.

use std::io;

use super::infer::{Guess, Remark, guess};
use super::input::Input;
use super::list::{self, Layout, Tuning};
use super::report::{Fault, Findings, Reason, Verdict};
use super::{Head, dry_run};
use crate::notation::Notation;
use crate::problem::{Openness, Problem};
use crate::solve::Step;
use crate::text::{counted, printable, quoted};

/// How many skipped lines are quoted.
const MAX_NOTES: usize = 4;

/// How to read a list under `--any-notation`; `None` for just as the problem was given.
pub fn choose(problem: &Problem, openness: Openness, head: &Head) -> io::Result<Option<Guess>> {
    let guess = guess(problem, openness, head);
    // Tokens may be spread over lines in ways that hide the moves, and a header may look like one.
    let is_doubtful = guess.as_ref().is_some_and(|guess| !guess.solves || guess.moves == 0);
    let is_right_as_given =
        || dry_run(problem, &problem.notation, &head.text).map(|run| run.fault.is_none());
    Ok(if is_doubtful && head.is_whole && is_right_as_given()? { None } else { guess })
}

/// Checks the list as `guess` reads it. `input` must still hold the head.
pub fn check(
    problem: &Problem,
    guess: &Guess,
    head: &Head,
    input: &mut Input<'_>,
    watch: &mut impl FnMut(Step),
) -> io::Result<Findings> {
    input.seek(head.offset + guess.start);
    let layout = Layout::Loose(&guess.opening);
    let (mut findings, closing) =
        list::replay(problem, &guess.notation, layout, input, Tuning::FAST, watch)?;

    if let Some(Remark { line, text, .. }) = &guess.stray {
        let what = format!(
            "Line {line}, {}, looks like a move, but not like the later ones.",
            quoted(text)
        );
        findings.fault = Some(Fault::new(Reason::Malformed, Some(*line), what));
        return Ok(findings);
    }
    if let Some(rival) = guess.rival.as_ref().filter(|_| findings.fault.is_none() || !guess.solves)
    {
        let [right, wrong] =
            if guess.solves { [&guess.notation, rival] } else { [rival, &guess.notation] };
        let what = format!(
            "The notation is ambiguous: the moves are right with {}, and wrong with {}.",
            right.move_options(),
            wrong.move_options()
        );
        let hint = Some("Add the options that you mean to settle it.");
        findings.fault = Some(Fault::new(Reason::Malformed, None, what).hint(hint));
        return Ok(findings);
    }

    let closing = if findings.reason() == Some(Reason::Malformed) { &[][..] } else { &closing };
    findings.notes = notes(guess.opening.iter().chain(closing).collect());
    if guess.moves > 0 {
        findings.options = Some(options(problem, guess, closing, head, &findings)?);
    }
    Ok(findings)
}

fn notes(remarks: Vec<&Remark>) -> Vec<String> {
    let note = |Remark { line, text, total, .. }: &&Remark| {
        let role = if total.is_some() { "was read as the total" } else { "was skipped" };
        format!("{} on line {line} {role}.", quoted(text))
    };
    let mut notes: Vec<String> = remarks.iter().take(MAX_NOTES).map(note).collect();
    if let Some(more @ 1..) = remarks.len().checked_sub(MAX_NOTES) {
        notes.push(format!(
            "{} around the moves went the same way.",
            counted(more as u64, "more line")
        ));
    }
    notes
}

/// Options that read this list: its exact notation if templates can express it.
fn options(
    problem: &Problem,
    guess: &Guess,
    closing: &[Remark],
    head: &Head,
    loose: &Findings,
) -> io::Result<String> {
    let joined = |remarks: &[Remark]| {
        let lines: Vec<String> =
            remarks.iter().map(|remark| remark.template().to_string()).collect();
        lines.join(" ")
    };
    let Notation { line, names, .. } = &guess.notation;
    let (header, footer) = (joined(&guess.opening), joined(closing));
    let can_be_typed = |text: &str| text.len() <= 100 && printable(text) == text;
    if can_be_typed(&header)
        && can_be_typed(&footer)
        && let Ok(exact) = Notation::new(&header, &line.to_string(), &footer, names.clone())
    {
        let strict = dry_run(problem, &exact, &head.text)?;
        let agrees = if head.is_whole || loose.moves < guess.moves as u64 {
            (strict.verdict(), strict.moves) == (loose.verdict(), loose.moves)
        } else {
            strict.moves >= guess.moves as u64
        };
        if agrees && (strict.moves > 0 || strict.verdict() != Verdict::PresentationError) {
            return Ok(exact.options());
        }
    }
    Ok(format!("--any-notation {}", guess.notation.move_options()))
}
