//! A second look at a rejected list, for mistakes in its form. It may turn a wrong answer into a
//! presentation error, and never accepts.

use std::io;

use super::infer::{Guess, guess};
use super::input::Input;
use super::report::{Fault, Findings, Reason};
use super::{Head, loose};
use crate::notation::{Field, Notation, Part, Pattern, Separators};
use crate::problem::{Openness, Problem};
use crate::text::{number, quoted};

/// How many lines it takes to show a list's form.
const FIRST_LINES: usize = 3;

pub fn refine(
    findings: &mut Findings,
    problem: &Problem,
    head: &Head,
    input: &mut Input<'_>,
) -> io::Result<()> {
    let Some(fault) = &mut findings.fault else { return Ok(()) };
    let given = &problem.notation;
    if let Some(missing) = missing_count(given, head) {
        *fault = missing;
    }
    let has_no_start =
        fault.reason == Reason::Malformed && findings.moves == 0 && fault.line.is_some();
    if problem.openness.is_some() {
        if has_no_start && problem.listed_count() > 0 {
            fault.what = "No lines in the output look like moves.".into();
            fault.hints = vec![
                "A move names just two pegs, apart from each other and from any word. \
                 For names other than 1-3, 0-2, A-C or a-c, give --names."
                    .into(),
            ];
        }
        return Ok(());
    }

    let guess = guess(problem, Openness { line: true, names: true, is_lenient: false }, head)
        .filter(|guess| guess.moves > 1 || guess.moves == 1 && guess.fits);
    let opens_with_a_move = guess.as_ref().is_some_and(|guess| guess.opening.is_empty());
    if has_no_start && !opens_with_a_move && fault.hints.is_empty() {
        fault.hints.extend(prompt(given, head));
    }
    if let Some(guess) = guess {
        findings.options = other_notation(fault, &guess, problem, head, input)?;
    }
    Ok(())
}

/// Checks the list as `guess` reads it, if that is another notation, and adds the result to
/// `fault`. Returns the options for that notation.
fn other_notation(
    fault: &mut Fault,
    guess: &Guess,
    problem: &Problem,
    head: &Head,
    input: &mut Input<'_>,
) -> io::Result<Option<String>> {
    let given = &problem.notation;
    let is_malformed = fault.reason == Reason::Malformed;
    let has_other_shape =
        has_other_shape(guess, given) && (is_malformed || may_be_misread(fault, given));
    let is_spelled_otherwise = has_other_shape || guess.notation.names != given.names;
    let lacks_header = guess.solves && guess.opening.is_empty() && !given.header.is_empty();
    if !(is_malformed || is_spelled_otherwise || lacks_header) || !input.seek(head.offset) {
        return Ok(None);
    }
    let other = loose::check(problem, guess, head, input, &mut |_| {})?;
    // Bare numbers can be regrouped in many ways, so a few wrong lines of them prove nothing.
    let is_plain_to_see = !guess.is_bare || guess.moves >= FIRST_LINES && guess.has_own_lines;
    let is_evident = other.fault.is_none()
        || is_plain_to_see && (is_spelled_otherwise || !fault.hints.is_empty());
    let Some(options) =
        other.options.as_ref().filter(|_| is_evident && other.reason() != Some(Reason::Malformed))
    else {
        return Ok(None);
    };

    if has_other_shape && (!is_malformed || fault.hints.is_empty()) {
        let what = format!(
            "The list is in another notation: line {} has {}, but a move is {}{}.",
            guess.line,
            quoted(&guess.first_move),
            quoted(given.line.to_string()),
            if given.header.is_empty() && !guess.opening.is_empty() {
                " and there is no header"
            } else {
                ""
            },
        );
        *fault = Fault::new(
            Reason::Malformed,
            fault.line.filter(|_| is_malformed).or(Some(guess.line)),
            what,
        );
    }
    fault.opinion.push(format!("Its notation is {options}"));
    fault.opinion.push(match &other.fault {
        None => "Read that way its moves are right, and --any-notation accepts it.".into(),
        Some(wrong) => {
            format!("Read that way, as --any-notation does, it is wrong too: {}", wrong.what)
        }
    });
    Ok(other.options)
}

/// Whether the list's moves, or the lines before them, could not be the given notation's.
fn has_other_shape(guess: &Guess, given: &Notation) -> bool {
    let line = Pattern::new(&given.line, &Separators::BLANKS);
    let fits = |names| line.read_exactly(&guess.first_move, names).is_some();
    !fits(&given.names) && !fits(&guess.notation.names)
        || given.header.is_empty() && !guess.opening.is_empty()
}

/// Whether a wrong answer could come from text of another shape. Any word passes for an unknown
/// peg, and bare numbers fall into step with any others. A move that spans lines has no shape.
fn may_be_misread(fault: &Fault, given: &Notation) -> bool {
    let tokens = Pattern::new(&given.line, &Separators::BLANKS).tokens;
    let is_bare = given.names.are_numbers()
        && tokens.iter().all(|token| matches!(token.parts(), [Part::Field(_)]));
    let is_unknown_peg = fault.reason == Reason::IllegalMove && fault.attempt.is_none();
    (is_bare || is_unknown_peg) && !given.line.to_string().contains('\n')
}

/// The lines that are not blank, with their numbers.
fn lines(head: &Head) -> impl Iterator<Item = (u64, &[u8])> {
    let lines = head.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    (1..).zip(lines).filter(|(_, text)| !text.is_empty())
}

/// The hint for a list that starts with words that nobody asked for.
fn prompt(given: &Notation, head: &Head) -> Option<String> {
    let text = std::str::from_utf8(lines(head).next()?.1).ok()?;
    let has_words =
        text.starts_with(char::is_alphabetic) && text.contains([' ', ':', '?', '=', '：']);
    let opening = if given.header.is_empty() { &given.line } else { &given.header };
    let first = Separators::BLANKS.split(text.as_bytes()).next()?;
    let is_asked_for = Pattern::new(opening, &Separators::BLANKS).tokens.first().is_some_and(|token| {
        matches!(token.parts().first(), Some(Part::Text(start)) if first.starts_with(start.as_bytes()))
    });
    let is_repeated = lines(head).nth(1).is_some_and(|(_, next)| next.starts_with(first));
    (has_words && !is_asked_for && !is_repeated)
        .then(|| "It looks as if a prompt was printed: a judge wants the answer alone.".into())
}

/// The fault of a list whose first lines each hold one whole move, with no count before them.
fn missing_count(notation: &Notation, head: &Head) -> Option<Fault> {
    let [header, line] = [&notation.header, &notation.line]
        .map(|template| Pattern::new(template, &Separators::BLANKS));
    let is_move = |text: &[u8]| {
        // Numbering the pegs from 0 is a second mistake, and hides nothing.
        let fields = line.read_exactly(text, &notation.names);
        fields.is_some_and(|fields| fields.unknown_names().all(|name| name == b"0"))
    };
    let is_header = |text: &[u8]| header.read_exactly(text, &notation.names).is_some();
    let (at, first) =
        lines(head).next().filter(|(_, first)| is_move(first) && !is_header(first))?;
    let last = lines(head)
        .last()
        .filter(|(last, text)| head.is_whole && *last > at && number(text).is_some());
    // `1 1 / 2` is more likely the count and a move than a move that goes nowhere.
    let is_still =
        line.read_exactly(first, &notation.names)?.pegs().is_some_and(|(from, to)| from == to);
    let last = last.filter(|_| !is_still);
    let mut before_last = lines(head).take(FIRST_LINES).filter(|line| Some(*line) != last);
    if !notation.header.has(Field::Count) || !before_last.all(|(_, text)| is_move(text)) {
        return None;
    }
    let what = format!("Line {at} holds a move, {}, where the count belongs.", quoted(first));
    Some(Fault::new(Reason::Malformed, Some(at), what).hint(Some(match last {
        Some(_) => "The count comes last: print it before the moves.",
        None => "The count is missing: print it before the moves.",
    })))
}
