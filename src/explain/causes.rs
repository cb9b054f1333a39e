//! The bug that most often lies behind a fault.

use super::sentences::Subject;
use crate::check::{Flaw, Place, Said};
use crate::notation::{Field, Part, Template};
use crate::problem::Target;
use crate::puzzle::{Count, Discs, Peg, Puzzle, Rules};
use crate::text::{digits, number};

pub fn likely_cause(subject: &Subject<'_>, flaw: &Flaw) -> Option<String> {
    let Subject { problem, notation, findings } = subject;
    let cause: &str = match flaw {
        Flaw::Unexpected { expected, token, .. } => bad_number(expected, token)?,
        Flaw::Surplus { .. } if notation.line.is_empty() => {
            "At this n the problem wants the count and no moves."
        }
        Flaw::Silence | Flaw::TooLong { is_cut: true } => "The program may be stuck in a loop.",
        Flaw::NoList if !problem.has_open_names() => {
            return Some(format!("The pegs must be called {}.", notation.names.listed()));
        }
        Flaw::NoList => {
            "A move names two pegs, or a disc and its target, within one line. Drawings are not read."
        }
        Flaw::Ambiguous { .. } => "Add the options that you mean to settle it.",
        Flaw::NoCount { comes_last: true, .. } => {
            "The count comes last: print it before the moves."
        }
        Flaw::NoCount { .. } => "The count is missing: print it before the moves.",
        Flaw::NoSuchPeg { name }
            if name == b"0" && !problem.has_open_names() && notation.names.of(Peg(0)) == b"1" =>
        {
            "Pegs are numbered from 1, not from 0: add 1 to each."
        }
        Flaw::Illegal { from, to, .. } => {
            let best = problem.solver.best_move(&findings.end)?;
            ((best.from, best.to) == (*to, *from))
                .then_some("It is the best move backwards: its pegs may be swapped.")?
        }
        Flaw::NoSuchDisc { .. } | Flaw::WrongLabel { field: Field::Disk, .. } => {
            "Discs are numbered from 1, the smallest."
        }
        Flaw::WrongLabel {
            place: Place::Move, field: Field::Step, said: Said::Number(0), ..
        } => "Moves are numbered from 1.",
        Flaw::Unsolved => return unsolved(subject),
        Flaw::WrongCount { claim, .. } => {
            wrong_count(claim.moves, problem.summary.size, problem.optimal_count())?
        }
        _ => return None,
    };
    Some(cause.into())
}

fn bad_number(expected: &Template, token: &[u8]) -> Option<&'static str> {
    let text: &str = std::str::from_utf8(token).ok()?;
    let real: Option<f64> = text.parse().ok();
    let is_count: bool = expected.parts() == [Part::Field(Field::Count)];
    if is_count && real.is_some() && text.contains(['.', 'e', 'E']) {
        Some("The count was computed in floating point: use an integer shift, not pow.")
    } else if is_count && token.strip_prefix(b"-").and_then(digits).is_some() {
        Some("The count is negative: its integer type may have overflowed.")
    } else {
        let is_odd: bool = real.is_some_and(f64::is_finite) && number(token).is_none();
        is_odd.then_some("A number is plain digits, with no sign, point or leading zero.")
    }
}

/// For a tiny n, any count that is off by one is 2^n or n.
fn wrong_count(stated: Count, n: u8, optimal: Count) -> Option<&'static str> {
    let is_one_over: bool = stated == 1 << n && stated - 1 == optimal;
    match n {
        54.. if is_one_over => {
            Some("The count is 2^n instead of 2^n - 1, as floating point would round it.")
        }
        2.. if is_one_over => Some("The count is 2^n instead of 2^n - 1."),
        3.. if stated == n.into() => Some("That is n, not the number of moves."),
        _ => None,
    }
}

fn unsolved(subject: &Subject<'_>) -> Option<String> {
    let Subject { problem, findings, .. } = subject;
    let (puzzle, optimal): (&Puzzle, Count) = (&problem.solver.puzzle, problem.optimal_count());
    let [start, goal, end] = [&puzzle.start, &puzzle.goal, &findings.end]
        .map(|at| at.holder(Discs::up_to(puzzle.discs)));
    let is_early: bool = findings.waste.is_none() && Count::from(findings.moves) < optimal;
    let elsewhere: Option<Peg> = end.filter(|_| start.is_some() && goal.is_some() && end != start);
    match (elsewhere, problem.target) {
        (Some(peg), Target::Learnt { n, .. }) => Some(format!(
            "The tower is on peg {}, but at n = {n} it went to peg {}: the target must not depend on n.",
            subject.name(peg),
            subject.name(problem.summary.to),
        )),
        (Some(peg), _) if puzzle.discs > 1 && (!is_early || puzzle.rules == Rules::Classic) => {
            Some(format!(
                "The tower is on peg {}, so the spare and the target are swapped.",
                subject.name(peg)
            ))
        }
        _ => is_early
            .then(|| format!("The output stops after {} of {optimal} moves.", findings.moves)),
    }
}
