//! A second look at a rejected list, for mistakes in its form. It may turn a wrong answer into a
//! presentation error, and never accepts.

use std::io;

use super::infer::{Guess, guess};
use super::input::Input;
use super::report::{Fault, Findings, Reason};
use super::{Head, loose};
use crate::notation::{Field, Notation, Pattern, Separators};
use crate::problem::{Openness, Problem};
use crate::text::{number, quoted};

/// How many lines show that a list begins with its moves.
const FIRST_LINES: usize = 3;

pub fn refine(
    findings: &mut Findings,
    problem: &Problem,
    head: &Head,
    input: &mut Input<'_>,
) -> io::Result<()> {
    let Some(fault) = &mut findings.fault else { return Ok(()) };
    if let Some(missing) = missing_count(&problem.notation, head) {
        *fault = missing;
    }
    if problem.openness.is_some() {
        let hint = "No lines in it look like moves. For pegs with other names, give --names.";
        fault.hints.extend(
            (fault.reason == Reason::Malformed && findings.moves == 0).then(|| hint.into()),
        );
        return Ok(());
    }
    let guess = guess(problem, Openness { line: true, names: true }, head)
        .filter(|guess| guess.moves > 1 || guess.moves == 1 && guess.fits);
    let has_other_shape =
        guess.as_ref().is_some_and(|guess| has_other_shape(guess, &problem.notation));
    let has_no_moves = guess.is_none();
    if fault.reason == Reason::Malformed && fault.line == first_line(head) && findings.moves == 0 {
        let opening = guess.as_ref().and_then(|guess| guess.opening.first());
        let starts_with_words = has_no_moves || opening.is_some();
        fault.hints.extend(prompt(head).filter(|_| {
            starts_with_words && fault.hints.is_empty() && expects_count(&problem.notation)
        }));
    }

    let Some(guess) = guess else { return Ok(()) };
    let differs = has_other_shape || guess.notation.names != problem.notation.names;
    if !(differs || fault.reason == Reason::Malformed) || !input.seek(head.offset) {
        return Ok(());
    }
    let other = loose::check(problem, &guess, head, input, &mut |_| {})?;
    let Some(options) =
        other.options.as_ref().filter(|_| other.reason() != Some(Reason::Malformed))
    else {
        return Ok(());
    };
    // Bare numbers can be regrouped in many ways, so a few lines of them prove no notation.
    let is_evident = other.fault.is_none()
        || !guess.is_bare
        || guess.moves >= FIRST_LINES && guess.has_own_lines;
    if !is_evident {
        return Ok(());
    }
    if has_other_shape && (fault.reason != Reason::Malformed || fault.hints.is_empty()) {
        let line = Some(guess.line).filter(|_| fault.reason != Reason::Malformed).or(fault.line);
        let what = format!(
            "The list is not in the notation asked for: it has {} on line {}, where a move is {}{}.",
            quoted(&guess.first_move),
            guess.line,
            quoted(problem.notation.line.to_string()),
            if guess.opening.is_empty() || !problem.notation.header.is_empty() {
                ""
            } else {
                " with no header"
            },
        );
        *fault = Fault::new(Reason::Malformed, line, what);
    }
    fault.hints.push(format!("Its notation is {options}."));
    fault.hints.push(match &other.fault {
        None => "Read that way its moves are right, and --any-notation accepts it.".into(),
        Some(wrong) => {
            format!("Read that way, as --any-notation does, it is wrong too: {}", wrong.what)
        }
    });
    findings.options = other.options;
    Ok(())
}

/// Whether the list's moves, or the lines before them, could not be the given notation's.
fn has_other_shape(guess: &Guess, given: &Notation) -> bool {
    let line = Pattern::new(&given.line, &Separators::BLANKS);
    line.read_exactly(&guess.first_move, &guess.notation.names).is_none()
        || given.header.is_empty() && !guess.opening.is_empty()
}

fn expects_count(notation: &Notation) -> bool {
    notation.header.to_string().trim() == Field::Count.to_string()
}

/// The lines that are not blank, with their numbers.
fn lines(head: &Head) -> impl Iterator<Item = (u64, &[u8])> {
    let lines = head.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    (1..).zip(lines).filter(|(_, text)| !text.is_empty())
}

fn first_line(head: &Head) -> Option<u64> {
    lines(head).next().map(|(line, _)| line)
}

/// The hint for a list that starts with words.
fn prompt(head: &Head) -> Option<String> {
    let text = std::str::from_utf8(lines(head).next()?.1).ok()?;
    let is_prompt =
        text.starts_with(char::is_alphabetic) && text.contains([' ', ':', '?', '=', '：']);
    is_prompt.then(|| {
        "It looks as if a prompt or a title was printed: a judge wants the answer alone.".into()
    })
}

/// The fault of a list whose first lines each hold one whole move, with no count before them.
fn missing_count(notation: &Notation, head: &Head) -> Option<Fault> {
    let pattern = Pattern::new(&notation.line, &Separators::BLANKS);
    let is_move = |text: &[u8]| {
        // Numbering the pegs from 0 is a second mistake, and hides nothing.
        let fields = pattern.read_exactly(text, &notation.names);
        fields.is_some_and(|fields| fields.unknown_names().all(|name| name == b"0"))
    };
    let (line, first) = lines(head).next().filter(|(_, first)| is_move(first))?;
    let last = lines(head)
        .last()
        .filter(|(at, last)| head.is_whole && *at > line && number(last).is_some());
    let mut before_last = lines(head).take(FIRST_LINES).filter(|line| Some(*line) != last);
    if !notation.header.has(Field::Count) || !before_last.all(|(_, text)| is_move(text)) {
        return None;
    }
    let what = format!("Line {line} holds a move, {}, where the count belongs.", quoted(first));
    Some(Fault::new(Reason::Malformed, Some(line), what).hint(Some(match last {
        Some(_) => "The count comes last: print it before the moves.",
        None => "The count is missing: print it before the moves.",
    })))
}
