//! Programs that ignore their input, as much coursework does.

use std::cmp::Reverse;

use anyhow::Result;
use hanoi_kit::Report;
use hanoi_kit::internal::{Encoding, Statement};

use super::contestant::{Contestant, Delivery};
use super::ruling::Ruling;
use super::series::Series;
use super::suite::Suite;
use super::verdicts::Verdict;
use crate::exec::{Ending, Limits, Wiring};
use crate::options::Bounds;
use hanoi_kit::internal::Test;

/// Enough for 20 discs in long sentences.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

/// With fewer discs, a list says too little of the program.
pub const LEAST_FIXED_N: u8 = 3;

/// The largest n in a demonstration of several.
const MAX_SHOWN_N: u8 = 10;

pub enum Deafness {
    /// Whatever it is given, it solves the same, or leniently tries to: this is the ruling on one such
    /// run, as if on that input.
    Fixed(Box<Ruling>),
    /// It gives the same wrong list for two inputs.
    Repeats,
}

/// Whether the first failure of `series` comes of ignoring the input.
pub fn find(series: &Series, suite: &Suite, bounds: &Bounds) -> Result<Option<Deafness>> {
    // One that takes a guessed answer for n only seems to ignore its input.
    if series.contestant.delivery.guesses_answers() {
        return Ok(None);
    }
    // One that has solved two sizes listens.
    let Some((failed, failure)) = series.failure().filter(|_| series.passed() < 2) else {
        return Ok(None);
    };
    let (mut contestant, statement) = (series.contestant.clone(), &series.contestant.statement);
    let Some(outcome) = failure.outcome.as_ref().filter(|_| statement.reads_only_n()) else {
        return Ok(None);
    };
    let output = |contestant: &Contestant, test: &Test| {
        contestant.output(
            test,
            Limits { output: MAX_OUTPUT_BYTES, ..bounds.limits(test) },
            MAX_OUTPUT_BYTES,
        )
    };
    if statement.is_lenient() && outcome.ending != Ending::Success {
        // What a crash keeps from a file has reached a terminal.
        contestant.wiring = Wiring::Terminal;
    } else if outcome.bytes == 0 {
        return Ok(None);
    }

    // An argument is input too: the constant may be only a default. But it may also be refused.
    if contestant.can_take(Delivery::Argument) {
        contestant.delivery = Delivery::Argument;
    }
    let (run, mut list) = output(&contestant, failed)?;
    if contestant.delivery == Delivery::Argument && list.is_empty() && run.ending != outcome.ending
    {
        contestant.delivery = Delivery::Stdin;
        list = output(&contestant, failed)?.1;
    }

    let inputs = inputs(suite, statement)?;
    let Some(solved) = solved_by(&list, statement).or_else(|| each_solved_by(&list, statement))
    else {
        let other = inputs.iter().find(|other| other.n() != failed.n());
        let Some(other) = other.filter(|_| failure.verdict == Verdict::WrongAnswer) else {
            return Ok(None);
        };
        // An argument may only have made it stop early.
        let is_same = output(&series.contestant, other)?.1 == output(&series.contestant, failed)?.1;
        if !is_same || output(&contestant, other)?.1 != list {
            return Ok(None);
        }
        let ruling: Option<Ruling> = meant_by(&list, statement, failed.n())
            .map(|meant| contestant.attempt_as(failed, &meant, bounds.limits(&meant)))
            .transpose()?
            .filter(|ruling| !ruling.is_accepted());
        return Ok(Some(ruling.map_or(Deafness::Repeats, |ruling| Deafness::Fixed(ruling.into()))));
    };
    let mut last = None;
    for input in inputs.into_iter().filter(|_| solved.input() != failed.input()) {
        let ruling = contestant.attempt_as(&input, &solved, bounds.limits(&solved))?;
        if !ruling.is_accepted() && (statement.is_lenient() || !ruling.has_right_list()) {
            return Ok(None);
        }
        last = Some(ruling);
    }
    Ok(last.map(|ruling| Deafness::Fixed(ruling.into())))
}

/// The suite, and the smallest tests too, since `min(n, 3)` is no constant.
fn inputs(suite: &Suite, statement: &Statement) -> Result<Vec<Test>> {
    let mut tests = suite.tests(statement)?;
    for n in 1..=2 {
        if tests.iter().all(|test| test.n() != n) {
            tests.extend(statement.test_of(n).ok());
        }
    }
    Ok(tests)
}

/// The largest test that `list` is right for.
fn solved_by(list: &[u8], statement: &Statement) -> Option<Test> {
    // In an open notation a mere prompt can pass for one move.
    let least = if statement.takes_any_notation() { 2 } else { 1 };
    let mut tests = (least..=statement.max_discs()).rev().filter_map(|n| statement.test_of(n).ok());
    tests.find(|test| is_right(test, list))
}

/// The smallest test in which a wrong `list` gets furthest, if that is above the n that it was
/// `given`. There it would be blamed for a move that is right.
fn meant_by(list: &[u8], statement: &Statement, given: u8) -> Option<Test> {
    let sizes = (given..=statement.max_discs()).filter(|_| statement.is_lenient());
    let reach = |test: Test| Some((report_on(&test, list)?.moves(), test));
    let reaches = sizes.filter_map(|n| statement.test_of(n).ok()).filter_map(reach);
    let (_, meant): (u64, Test) = reaches.min_by_key(|(moves, _)| Reverse(*moves))?;
    (meant.n() > given && meant.n() >= LEAST_FIXED_N).then_some(meant)
}

/// The test whose cases `list` solves, if they rise as those of a demonstration do.
fn each_solved_by(list: &[u8], statement: &Statement) -> Option<Test> {
    let (statement, mut sizes): (Statement, Vec<u8>) = (statement.until_the_end(), Vec::new());
    let test = |sizes: &[u8]| {
        statement.test(&sizes.iter().map(|n| format!("{n}\n")).collect::<String>()).ok()
    };
    loop {
        // One more case keeps the last from having to end the list.
        let comes_next = |n: &u8| {
            test(&[&sizes[..], &[*n, *n]].concat())
                .is_some_and(|test| is_right(&test.up_to(sizes.len() + 1), list))
        };
        sizes.push((sizes.last().unwrap_or(&0) + 1..=MAX_SHOWN_N).rev().find(comes_next)?);
        // One move before a list is more likely a slip.
        if let Some(test) =
            test(&sizes).filter(|test| !matches!(sizes[..], [_] | [1, _]) && is_right(test, list))
        {
            return Some(test);
        }
    }
}

fn is_right(test: &Test, list: &[u8]) -> bool {
    report_on(test, list).is_some_and(|report| report.reason().is_none())
}

/// The verdict on `list`, unless it is far too short for `test`.
fn report_on(test: &Test, mut list: &[u8]) -> Option<Report> {
    let could_fit: bool = test.cases().all(|case| case.optimal_count() <= list.len() as u128);
    could_fit.then(|| test.check(&mut list, Encoding::Raw, &mut |_, _| {}).ok())?
}
