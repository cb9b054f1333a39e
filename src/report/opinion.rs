//! A second look at a rejected list: would it be right in another notation, or for another puzzle?
//! That may turn a wrong answer into a presentation error, and never into an acceptance.

use std::io::{self, Read};

use super::flags::options;
use super::form::{has_other_shape, may_be_misread, missing_count, prompt};
use super::judged::{Judged, dry_run, judge};
use crate::check::{Fault, Findings, Flaw, Reason, Side};
use crate::explain::Explanation;
use crate::infer::{Head, Proposal};
use crate::notation::{Separators, Values, option};
use crate::problem::{Openness, Problem, Target};
use crate::puzzle::{Discs, MAX_DISCS, Peg};
use crate::solve::Step;

/// A list that has this many right moves in the given notation is in no other.
const ENOUGH_MOVES: u64 = 16;

#[derive(Default)]
pub struct Opinion {
    pub cause: Option<String>,
    /// Sentences on what other options would make of the list.
    pub remedies: Vec<String>,
    /// The list's own notation.
    pub options: Option<String>,
}

/// `unread` is all that follows `head`, unless the first look has used some of it.
pub fn second_opinion(
    problem: &Problem,
    judged: &mut Judged,
    head: Head<'_>,
    unread: Option<&mut dyn Read>,
) -> io::Result<Opinion> {
    let mut opinion: Opinion = Opinion::default();
    if judged.fault().is_none() {
        return Ok(opinion);
    }
    if problem.openness.is_none() && judged.findings.moves < ENOUGH_MOVES {
        if let Some(fault) = missing_count(&problem.notation, head) {
            judged.findings.ruling = Err(fault);
        }
        if let Some(rest) = unread {
            opinion = other_notation(problem, judged, head, rest)?;
        }
    }
    let other_puzzle: Option<String> = other_puzzle(problem, judged, head)?;
    opinion.remedies.extend(other_puzzle);
    if problem.openness.is_some() && is_right_if_lenient(problem, head)? {
        opinion.remedies.push("Its moves are right, and --lenient accepts it.".into());
    }
    Ok(opinion)
}

/// `problem`, with the notation left to be found.
fn opened(problem: &Problem, is_lenient: bool) -> Problem {
    let all: Openness = Openness { lines: Vec::new(), names: !problem.has_own_names, is_lenient };
    Problem {
        openness: Some(Openness { is_lenient, ..problem.openness.clone().unwrap_or(all) }),
        ..problem.clone()
    }
}

fn is_right_if_lenient(problem: &Problem, head: Head<'_>) -> io::Result<bool> {
    Ok(head.is_whole
        && !problem.is_lenient()
        && dry_run(&opened(problem, true), head)?.fault().is_none())
}

/// Reads a list that was held to the given notation as `--any-notation` would.
fn other_notation(
    problem: &Problem,
    judged: &mut Judged,
    head: Head<'_>,
    rest: &mut dyn Read,
) -> io::Result<Opinion> {
    let (given, mut opinion) = (&problem.notation, Opinion::default());
    let Err(fault) = &mut judged.findings.ruling else { return Ok(opinion) };
    let is_malformed: bool = fault.flaw.reason() == Reason::Malformed;
    let has_no_start: bool = is_malformed && judged.findings.moves == 0 && fault.line.is_some();

    let mut other: Judged = judge(&opened(problem, false), head, rest, &mut |_: Step| {})?;
    let needs_leniency: bool = other.fault().is_some() && is_right_if_lenient(problem, head)?;
    let found: Option<&Proposal> = other
        .proposal
        .as_ref()
        .filter(|found| found.evidence.rows > 1 || found.evidence.fitting == 1);
    let has_header: bool =
        other.findings.remarks.first().is_some_and(|remark| remark.side == Side::Before);
    opinion.cause = prompt(given, head).filter(|_| has_no_start && (found.is_none() || has_header));
    let Some(Proposal { first_move, evidence, reading, line, .. }) = found.cloned() else {
        return Ok(opinion);
    };

    let is_reshaped: bool = (has_other_shape(&first_move, &reading.names, given)
        || has_header && given.header.is_empty())
        && (is_malformed || may_be_misread(&fault.flaw, given));
    let is_spelled_otherwise: bool = is_reshaped || reading.names != given.names;
    let lacks_header: bool = evidence.solves && !has_header && !given.header.is_empty();
    // Bare numbers can be regrouped in many ways, so a few wrong lines of them prove nothing.
    let is_bare: bool = Separators::BLANKS
        .tokens(&first_move)
        .all(|(_, token)| token.iter().all(u8::is_ascii_digit));
    let is_plain: bool = !is_bare || evidence.rows >= 3 && head.lines().count() >= evidence.rows;
    let is_readable: bool =
        other.fault().is_none_or(|fault| fault.flaw.reason() != Reason::Malformed);
    let is_evident: bool = other.fault().is_none()
        || needs_leniency && is_plain && is_spelled_otherwise
        || is_readable
            && is_plain
            && (is_spelled_otherwise
                || opinion.cause.is_some()
                || matches!(fault.flaw, Flaw::NoCount { .. }));
    if !(is_spelled_otherwise
        || has_no_start
        || lacks_header
        || matches!(fault.flaw, Flaw::NoCount { .. }))
        || !is_evident
    {
        return Ok(opinion);
    }

    let is_explained: bool =
        is_malformed && (opinion.cause.is_some() || matches!(fault.flaw, Flaw::NoCount { .. }));
    if is_reshaped && !is_explained {
        let at: Option<u64> = fault.line.filter(|_| is_malformed).or(Some(line));
        *fault =
            Fault { line: at, flaw: Flaw::OtherNotation { text: first_move, line, has_header } };
    }
    if needs_leniency && !is_readable {
        other = dry_run(&opened(problem, true), head)?;
    }
    opinion.options = options(problem, &other, head)?;
    opinion
        .remedies
        .extend(opinion.options.iter().map(|options| format!("Its notation is {options}")));
    opinion.remedies.push(match other.fault() {
        _ if needs_leniency => {
            "Read that way its moves are right, and only --lenient accepts it.".into()
        }
        None => "Read that way its moves are right, and --any-notation accepts it.".into(),
        Some(_) => {
            let wrong: String = Explanation::new(&other.problem, &other.findings).headline;
            format!("Read that way, as --any-notation does, it is wrong too: {wrong}")
        }
    });
    Ok(opinion)
}

/// The hint for a list that is a shortest one for another n, source or target.
///
/// Such a list is legal on the tallest tower too, where the pegs then show what it has moved.
fn other_puzzle(problem: &Problem, judged: &Judged, head: Head<'_>) -> io::Result<Option<String>> {
    let Values { from, to, size, .. } = problem.summary;
    let is_learnt: bool = matches!(problem.target, Target::Learnt { .. });
    for source in [from, to, from.spare(to)] {
        let Some(tallest) = problem.with_tower(MAX_DISCS, source, source.spare(to)) else { break };
        let probe: Findings = match judged.findings.flaw() {
            Some(Flaw::Unsolved) if source == from => judged.findings.clone(),
            Some(Flaw::Unsolved) => break,
            _ if head.is_whole => judged.again(&tallest, head)?,
            _ => break,
        };
        let Some(target) = probe.end.holder(Discs::only(1)).filter(|&peg| peg != source) else {
            continue;
        };
        let n: u8 = probe.end.on(target).len();
        for (source, target) in [(from, to), (source, target)] {
            let Some(other) = problem
                .with_tower(n, source, target)
                .filter(|other| other.summary != problem.summary)
            else {
                continue;
            };
            // One move solves some puzzle whatever it is.
            let could_be: bool =
                n > 1 && other.optimal_count() == probe.moves.into() && (!is_learnt || n != size);
            let is_there: bool = probe.end.on(target) == Discs::up_to(n);
            if could_be
                && if head.is_whole { dry_run(&other, head)?.fault().is_none() } else { is_there }
            {
                let name = |flag: &str, peg: Peg| option(flag, &problem.notation.names.shown(peg));
                let changes = [
                    (n != size, format!("n = {n}")),
                    (source != from, name("--from", source)),
                    (target != to, name("--to", target)),
                ];
                let changes: Vec<String> = changes
                    .into_iter()
                    .filter_map(|(differs, change)| differs.then_some(change))
                    .collect();
                return Ok(Some(format!(
                    "It is a shortest solution for {}.",
                    changes.join(" and ")
                )));
            }
        }
    }
    Ok(None)
}
