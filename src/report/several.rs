//! The lists of several cases, one after another and all in one notation.

use std::io::{self, Read};

use super::judged::{Judged, MAX_TRIALS, open, replay_case, trial};
use crate::infer::{Head, Proposal, propose};
use crate::problem::{Openness, Problem, Target, Test};
use crate::puzzle::Count;
use crate::solve::Step;

/// How many notes are gathered from the cases that were right.
const MAX_NOTES: usize = 8;

/// What the cases before the decisive one come to.
#[derive(Default)]
pub struct Earlier {
    pub moves: u64,
    pub optimal: Count,
    pub notes: Vec<String>,
}

/// Judges each case up to the first that is wrong, and returns the last that was judged.
pub fn judge_each(
    test: &Test,
    head: Head<'_>,
    rest: &mut dyn Read,
    watch: &mut impl FnMut(&Problem, Step),
) -> io::Result<(Earlier, Judged)> {
    let proposal: Option<Proposal> = match &test.statement().openness {
        Some(open) => choose(test, open, trial(head, &mut Vec::new())?)?,
        None => None,
    };
    replay(test, proposal.as_ref(), head, rest, watch)
}

/// The reading that gets furthest in `head`; `None` for just as given.
///
/// The first case shows where the moves start, and the tallest what values a field can take. The
/// first is also looked at alone, since the others may name other pegs.
fn choose(test: &Test, open: &Openness, head: Head<'_>) -> io::Result<Option<Proposal>> {
    let tallest: Option<Problem> = test.cases().find(|case| case.summary.size == test.n());
    let alone = |case: Problem| {
        let lines: usize = usize::try_from(case.optimal_count()).ok()?.checked_add(1)?;
        let end: usize = head.lines().take(lines).last()?.end;
        Some((case, Head { text: &head.text[..end], is_whole: true }))
    };
    let samples = test.cases().take(1).chain(tallest).map(|case| (case, head));
    let mut readings: Vec<Option<Proposal>> = Vec::new();
    for (case, sample) in samples.chain(test.cases().next().and_then(alone)) {
        let found: Vec<Proposal> = propose(&case, open, sample);
        let is_unrivalled =
            |one: &&Proposal| !found.iter().any(|other| one.is_rivalled_by(other, open.is_lenient));
        readings.extend(found.iter().filter(is_unrivalled).take(MAX_TRIALS).cloned().map(Some));
    }
    readings.push(None);

    let (mut best, mut furthest): (Option<Proposal>, Option<(bool, u64)>) = (None, None);
    for reading in readings {
        let (earlier, last) =
            replay(test, reading.as_ref(), head, &mut io::empty(), &mut |_, _| {})?;
        let reach: Option<(bool, u64)> =
            Some((last.fault().is_none(), earlier.moves + last.findings.moves));
        if reach > furthest {
            (best, furthest) = (reading, reach);
        }
    }
    Ok(best)
}

fn replay(
    test: &Test,
    proposal: Option<&Proposal>,
    head: Head<'_>,
    rest: &mut dyn Read,
    watch: &mut impl FnMut(&Problem, Step),
) -> io::Result<(Earlier, Judged)> {
    open(proposal, head, rest, |input| {
        let (mut earlier, mut owed): (Earlier, Option<Count>) = Default::default();
        for (left, mut case) in (0..test.count()).rev().zip(test.cases()) {
            case.case.iter_mut().for_each(|place| place.owed = owed);
            let reading: Option<Proposal> = proposal.map(|found| fitted(found, &case));
            let judged: Judged =
                replay_case(&case, reading.as_ref(), input, &mut |step| watch(&case, step))?;
            if left == 0 || judged.fault().is_some() {
                return Ok((earlier, judged));
            }
            owed = (!judged.findings.is_counted).then_some(judged.findings.moves.into());
            earlier.moves += judged.findings.moves;
            earlier.optimal = earlier.optimal.saturating_add(case.optimal_count());
            for note in judged.notes(&case) {
                if earlier.notes.len() < MAX_NOTES && !earlier.notes.contains(&note) {
                    earlier.notes.push(note);
                }
            }
        }
        unreachable!("a test is read here only if it has cases")
    })
}

/// `proposal`, which was made for another case, with what `case` says of its own pegs.
fn fitted(proposal: &Proposal, case: &Problem) -> Proposal {
    let mut fitted: Proposal = proposal.clone();
    if !case.has_open_names()
        || fitted.reading.names.iter().len() != case.notation.names.iter().len()
    {
        fitted.reading.names = case.notation.names.clone();
    }
    fitted.target = match case.target {
        Target::Given => case.summary.to,
        Target::Either => proposal.target,
        Target::Learnt { peg, .. } => peg,
    };
    fitted
}
