//! One reading of a list, chosen and replayed.

use std::io::{self, Read};

use crate::check::{self, Fault, Findings, Flaw, Input, READ_BYTES, Tuning, Unescaped};
use crate::explain::notes;
use crate::infer::{Head, Proposal, propose};
use crate::notation::{Notation, Values};
use crate::problem::{Openness, Problem, Target};
use crate::puzzle::Peg;
use crate::solve::Step;

/// How much of a list a reading is chosen by.
const TRIAL_BYTES: u64 = 64 << 10;

/// How many readings the parser tries.
pub const MAX_TRIALS: usize = 8;

pub struct Judged {
    /// What the list was held to. Its target and its notation may be the list's own.
    pub problem: Problem,
    pub findings: Findings,
    /// How it was read, unless that is just as given.
    pub proposal: Option<Proposal>,
}

/// Judges the list that is `head` and then `rest`, and shows each step to `watch`.
pub fn judge(
    problem: &Problem,
    head: Head<'_>,
    rest: &mut dyn Read,
    watch: &mut impl FnMut(Step),
) -> io::Result<Judged> {
    let Some(open) = &problem.openness else { return replay(problem, None, head, rest, watch) };
    let problem: &Problem = &match problem.target {
        Target::Learnt { peg, .. } => towards(problem, peg),
        Target::Given | Target::Either => problem.clone(),
    };
    match choose(problem, open, trial(head, &mut Vec::new())?)? {
        Ok(proposal) => replay(problem, proposal, head, rest, watch),
        Err(judged) => Ok(*judged),
    }
}

/// The first reading that makes the list right, or else the likeliest; `None` for just as given.
/// The error is the verdict on a list that cannot be read.
fn choose(
    problem: &Problem,
    open: &Openness,
    head: Head<'_>,
) -> io::Result<Result<Option<Proposal>, Box<Judged>>> {
    let refusal = |problem: Problem, flaw: Flaw| {
        Err(Box::new(Judged {
            findings: Findings::refusal(&problem, flaw.overall()),
            problem,
            proposal: None,
        }))
    };
    if problem.notation.line.is_empty() {
        return Ok(Ok(None));
    }
    let proposals: Vec<Proposal> = propose(problem, open, head);
    let mut hopeful = proposals.iter().take(MAX_TRIALS).filter(|proposal| proposal.evidence.solves);
    let is_right = |proposal: Option<&Proposal>| {
        let sample: Head<'_> = head.sample(&problem.notation.names);
        let judged = replay(problem, proposal.cloned(), sample, &mut io::empty(), &mut |_| {});
        judged.is_ok_and(|Judged { findings, .. }| match findings.flaw() {
            Some(Flaw::Unsolved | Flaw::CutShort { .. }) => !sample.is_whole && findings.moves > 1,
            flaw => flaw.is_none(),
        })
    };
    let right: Option<&Proposal> = hopeful.find(|proposal| is_right(Some(proposal)));
    // Tokens may be spread over lines in ways that hide the moves, and a header may look like one.
    if right.is_none_or(|right| right.rival.is_some())
        && (head.is_whole || proposals.is_empty())
        && is_right(None)
    {
        return Ok(Ok(None));
    }
    Ok(match right.or(proposals.first()) {
        Some(found @ Proposal { rival: Some(wrong), reading, .. }) => refusal(
            as_read(problem, found),
            Flaw::Ambiguous { right: reading.spellings[0].clone(), wrong: wrong.clone() },
        ),
        Some(found) => Ok(Some(found.clone())),
        // There is no list to hold to anything, but the parser says best why.
        None if head.text.trim_ascii().is_empty() => Ok(None),
        None => refusal(problem.clone(), Flaw::NoList),
    })
}

fn replay(
    problem: &Problem,
    proposal: Option<Proposal>,
    head: Head<'_>,
    rest: &mut dyn Read,
    watch: &mut impl FnMut(Step),
) -> io::Result<Judged> {
    open(proposal.as_ref(), head, rest, |input| {
        replay_case(problem, proposal.as_ref(), input, watch)
    })
}

/// Gives `read` the list that is `head` and then `rest`, as `proposal` wants it.
pub fn open<T>(
    proposal: Option<&Proposal>,
    head: Head<'_>,
    rest: &mut dyn Read,
    read: impl FnOnce(&mut Input<'_>) -> T,
) -> T {
    let read_bytes: usize =
        if head.is_whole { READ_BYTES.min(head.text.len() + 1) } else { READ_BYTES };
    let mut list = head.text.chain(rest);
    match proposal {
        Some(_) => read(&mut Input::new(&mut Unescaped::new(list), read_bytes)),
        None => read(&mut Input::new(&mut list, read_bytes)),
    }
}

/// Replays the list that comes next in `input`.
pub fn replay_case(
    problem: &Problem,
    proposal: Option<&Proposal>,
    input: &mut Input<'_>,
    watch: &mut impl FnMut(Step),
) -> io::Result<Judged> {
    let problem: Problem =
        proposal.map_or_else(|| problem.clone(), |found| as_read(problem, found));
    let findings: Findings = match proposal {
        Some(found) => check::loose(&problem, &found.reading, input, Tuning::default(), watch)?,
        None => check::strict(&problem, input, Tuning::default(), watch)?,
    };
    Ok(Judged { problem, findings, proposal: proposal.cloned() })
}

/// The start of a list, without escapes, by which a reading is chosen. It is kept in `room`.
pub fn trial<'a>(head: Head<'_>, room: &'a mut Vec<u8>) -> io::Result<Head<'a>> {
    Unescaped::new(head.text).take(TRIAL_BYTES).read_to_end(room)?;
    Ok(Head { text: room, is_whole: head.is_whole && (room.len() as u64) < TRIAL_BYTES })
}

/// `problem` with the target, the line and the names that `proposal` has found.
fn as_read(problem: &Problem, Proposal { reading, target, .. }: &Proposal) -> Problem {
    let (line, names) = (reading.spellings[0].clone(), reading.names.clone());
    Problem {
        notation: Notation { line, names, ..problem.notation.clone() },
        ..towards(problem, *target)
    }
}

fn towards(problem: &Problem, target: Peg) -> Problem {
    let Values { from, to, size, .. } = problem.summary;
    (target != to)
        .then(|| problem.with_tower(size, from, target))
        .flatten()
        .unwrap_or_else(|| problem.clone())
}

impl Judged {
    pub fn fault(&self) -> Option<&Fault> {
        self.findings.ruling.as_ref().err()
    }

    /// What was skipped or forgiven of a list for the `given` problem.
    pub fn notes(&self, given: &Problem) -> Vec<String> {
        let on = |found: &Proposal| {
            notes(&found.reading, found.is_ordered, [given, &self.problem], &self.findings)
        };
        self.proposal.as_ref().map(on).unwrap_or_default()
    }

    /// What the same reading of `head` finds for another puzzle.
    pub fn again(&self, problem: &Problem, head: Head<'_>) -> io::Result<Findings> {
        let proposal: Option<Proposal> =
            self.proposal.clone().map(|found| Proposal { target: problem.summary.to, ..found });
        Ok(replay(problem, proposal, head, &mut io::empty(), &mut |_| {})?.findings)
    }
}

/// Judges text that is in memory.
pub fn dry_run(problem: &Problem, head: Head<'_>) -> io::Result<Judged> {
    judge(problem, head, &mut io::empty(), &mut |_| {})
}
