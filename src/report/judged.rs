//! One reading of a list, chosen and replayed.

use std::io::{self, Read};

use crate::check::{self, Fault, Findings, Flaw, Input, READ_BYTES, Tuning, Unescaped};
use crate::infer::{Head, Proposal, propose};
use crate::notation::{Notation, Values};
use crate::problem::{Openness, Problem, Target};
use crate::puzzle::Peg;
use crate::solve::Step;

/// How much of a list a reading is chosen by.
const TRIAL_BYTES: u64 = 64 << 10;

/// How many readings the parser tries.
const MAX_TRIALS: usize = 8;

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
    let mut start: Vec<u8> = Vec::new();
    Unescaped::new(head.text).take(TRIAL_BYTES).read_to_end(&mut start)?;
    let start: Head<'_> =
        Head { text: &start, is_whole: head.is_whole && (start.len() as u64) < TRIAL_BYTES };
    match choose(problem, open, start)? {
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
    let read_bytes: usize =
        if head.is_whole { READ_BYTES.min(head.text.len() + 1) } else { READ_BYTES };
    let mut list = head.text.chain(rest);
    let Some(found) = &proposal else {
        let findings: Findings = check::strict(
            problem,
            &mut Input::new(&mut list, read_bytes),
            Tuning::default(),
            watch,
        )?;
        return Ok(Judged { problem: problem.clone(), findings, proposal });
    };
    let problem: Problem = as_read(problem, found);
    let mut list = Unescaped::new(list);
    let findings: Findings = check::loose(
        &problem,
        &found.reading,
        &mut Input::new(&mut list, read_bytes),
        Tuning::default(),
        watch,
    )?;
    Ok(Judged { problem, findings, proposal })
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
