//! The likely cause of a failed run, where the evidence is clear.

use anyhow::Result;

use super::contestant::{Contestant, Delivery};
use super::ruling::Ruling;
use super::series::Series;
use super::verdicts::Verdict;
use crate::exec::{Ending, Limits, Outcome};
use crate::options::Bounds;
use hanoi_kit::internal::{Test, quoted};

/// What runtimes say when they have no stack left.
const OVERFLOW: [&str; 7] = [
    "RecursionError",
    "StackOverflow",
    "stack overflow",
    "Stack overflow",
    "Maximum call stack size",
    "stack level too deep",
    "overflowed its stack",
];

/// The usual stack of a shell.
const SMALL_STACK: u64 = 8 << 20;

/// Room for a title, a menu and a few questions.
const MAX_DIALOGUE_BYTES: u64 = 64 << 10;

/// Sentences on the first failure of `series`.
pub fn causes(series: &Series, bounds: &Bounds) -> Result<Vec<String>> {
    let Some((test, failure @ Ruling { outcome: Some(outcome), .. })) = series.failure() else {
        return Ok(Vec::new());
    };
    let (contestant, mut causes) = (&series.contestant, Vec::new());
    let limits = bounds.limits(test);

    if outcome.ending != Ending::Success || failure.verdict == Verdict::MemoryLimit {
        if overflowed(contestant, test, limits, outcome)? {
            causes.push("It overflowed its stack: look for a recursion that never ends.".into());
        } else if series.passed() == 0
            || failure.verdict != Verdict::TimeLimit
            || failure.has_right_list()
        {
            causes.extend(after_right_moves(contestant, test, limits, failure)?);
        }
    }
    if series.passed() == 0 && (!failure.has_a_list() || contestant.delivery.guesses_answers()) {
        causes.extend(further_question(contestant, test, limits)?);
    }
    if let (0, Ending::Success | Ending::Failure(_), Some(file)) =
        (outcome.bytes, &outcome.ending, &outcome.left_behind)
    {
        causes.push(format!(
            "It wrote the file {file} and printed nothing: the list must go to stdout."
        ));
    }
    Ok(causes)
}

/// A native program dies without a word, and looks as if it wanted memory or time. The stack was
/// the cause if a small one makes it die with far less.
fn overflowed(
    contestant: &Contestant,
    test: &Test,
    limits: Limits,
    outcome: &Outcome,
) -> Result<bool> {
    let peak = outcome.usage.peak.unwrap_or(0);
    let is_large =
        peak > limits.memory / 2 || outcome.ending == Ending::Killed && peak > 8 * SMALL_STACK;
    if outcome.says(&OVERFLOW) || !is_large {
        return Ok(outcome.says(&OVERFLOW));
    }
    let stack = SMALL_STACK.min(limits.memory / 8);
    let (small, _) = contestant.output(test, Limits { stack, ..limits }, 0)?;
    let died_early =
        matches!(small.ending, Ending::Failure(_)) && small.usage.peak < Some(peak / 2);
    Ok(died_early || small.says(&OVERFLOW))
}

/// What went wrong after a whole right list. A terminal shows that best: no output is lost in a
/// buffer there, and a program that wants more input waits for it.
fn after_right_moves(
    contestant: &Contestant,
    test: &Test,
    limits: Limits,
    failure: &Ruling,
) -> Result<Option<String>> {
    if !matches!(failure.verdict, Verdict::RuntimeError | Verdict::TimeLimit | Verdict::OutputLimit)
    {
        return Ok(None);
    }
    let at_a_terminal = contestant.at_a_terminal().attempt(test, limits)?;
    let end = at_a_terminal.end_after_right_list().or_else(|| failure.end_after_right_list());
    Ok(end.map(|end| format!("Its moves were right, and it then {end}.")))
}

/// What a program asks when it has been given the whole test. One that waits without a word may
/// only be reading to the end of its input.
fn further_question(
    contestant: &Contestant,
    test: &Test,
    limits: Limits,
) -> Result<Option<String>> {
    let mut at_a_terminal: Contestant = contestant.at_a_terminal();
    if contestant.delivery.guesses_answers() {
        at_a_terminal.delivery = Delivery::Stdin;
    }
    let (outcome, screen): (Outcome, Vec<u8>) =
        at_a_terminal.output(test, limits, MAX_DIALOGUE_BYTES)?;
    // Answers are not echoed, so several questions may share a line.
    let questions = screen.split_inclusive(|byte| b"\n:?".contains(byte)).map(<[u8]>::trim_ascii);
    let question: Option<&[u8]> = questions.rev().find(|question| !question.is_empty());
    Ok(question.filter(|_| outcome.ending == Ending::Waiting).map(|question| {
        format!("It wants more input than the test has: it waited after {}.", quoted(question))
    }))
}
