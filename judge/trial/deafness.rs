//! Programs that ignore their input, as much coursework does.

use anyhow::Result;
use hanoi_kit::internal::Encoding;

use super::contestant::Contestant;
use super::ruling::Ruling;
use super::series::Series;
use super::suite::{Suite, Test};
use super::verdicts::Verdict;
use crate::exec::{Ending, Wiring};
use crate::options::Bounds;

/// Enough for 20 discs in long sentences.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

pub enum Deafness {
    /// Whatever it is given, it solves this n. With the ruling on one such run.
    Solves(u8, Box<Ruling>),
    /// It gives the same wrong list for two inputs.
    Repeats,
}

pub fn find(series: &Series, suite: &Suite, bounds: &Bounds) -> Result<Option<Deafness>> {
    // One that has solved two sizes listens.
    let Some((failed, failure)) = series.failure().filter(|_| series.passed() < 2) else {
        return Ok(None);
    };
    // An argument is input too, and a program may fall back on a constant without one.
    let takes_argument = series.contestant.program.has_room_for_argument();
    let mut contestant = Contestant { takes_argument, ..series.contestant.clone() };
    let statement = &series.contestant.statement;
    let output = |contestant: &Contestant, test: &Test| {
        contestant.output(test, bounds.limits(statement, &test.problem), MAX_OUTPUT_BYTES)
    };
    // What a crash keeps from a file has reached a terminal.
    if statement.is_lenient()
        && failure.outcome.as_ref().is_some_and(|run| run.ending != Ending::Success)
    {
        contestant.wiring = Wiring::Terminal;
    } else if failure.outcome.as_ref().is_none_or(|run| run.bytes == 0) {
        return Ok(None);
    }
    let (_, list) = output(&contestant, failed)?;

    // Below the suite's sizes too: `min(n, 3)` is no constant.
    let mut others: Vec<Test> = (1..=2).filter_map(|n| Test::new(statement, n).ok()).collect();
    others.retain(|small| small.n < series.rulings[0].n.unwrap_or_default());
    others.extend(suite.tests(statement)?);
    others.extend(Test::new(statement, failed.n + 1).ok().filter(|_| others.len() == 1));

    let sizes = (1..=statement.max_discs()).filter_map(|n| Test::new(statement, n).ok());
    let mut possible = sizes.take_while(|test| test.problem.optimal_count() <= list.len() as u128);
    let is_solved = |test: &Test| {
        let report = test.problem.check_watched(&mut &list[..], Encoding::Raw, &mut |_| {});
        report.is_ok_and(|report| report.reason().is_none())
    };
    let Some(solved) = possible.find(is_solved) else {
        let other = others
            .iter()
            .find(|other| other.n != failed.n)
            .filter(|_| failure.verdict == Verdict::WrongAnswer);
        let repeats = other.map(|other| output(&contestant, other)).transpose()?;
        return Ok(repeats.filter(|(_, same)| *same == list).map(|_| Deafness::Repeats));
    };

    let mut last = None;
    for other in others.iter().filter(|_| solved.n != failed.n) {
        let test = Test { problem: solved.problem.clone(), ..other.clone() };
        let ruling = contestant.attempt(&test, bounds.limits(statement, &solved.problem))?;
        if !ruling.is_accepted() && (statement.is_lenient() || !ruling.has_right_list()) {
            return Ok(None);
        }
        last = Some(Ruling { n: Some(solved.n), ..ruling });
    }
    Ok(last.map(|ruling| Deafness::Solves(solved.n, ruling.into())))
}
