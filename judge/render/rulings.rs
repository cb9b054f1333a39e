//! What `judge run` prints.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use serde::Serialize;

use super::diagnosis;
use super::record::Record;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::exec::Solution;
use crate::interrupt;
use crate::term::{self, FAINT, STRONG, paint, shown};
use crate::trial::Ruling;

#[derive(Serialize)]
struct Line<'a> {
    solution: &'a str,
    n: Option<u8>,
    #[serde(flatten)]
    record: Record,
    cpu_seconds: Option<f64>,
    wall_seconds: Option<f64>,
    peak_bytes: Option<u64>,
}

/// Prints a line for each test as it arrives, and returns them all.
fn follow(
    tests: Receiver<Ruling>,
    line: impl Fn(&Ruling) -> Result<Option<String>>,
) -> Result<Vec<Ruling>> {
    let print = |test: Ruling| {
        line(&test)?.map(|line| term::print(&line)).transpose()?;
        Ok(test)
    };
    let tests = tests.into_iter().map(print).collect();
    ensure!(!interrupt::is_requested(), "interrupted");
    tests
}

pub fn json(solution: &str, tests: Receiver<Ruling>) -> Result<Vec<Ruling>> {
    follow(tests, |test| {
        Ok(Some(serde_json::to_string(&Line {
            solution,
            n: test.n,
            record: Record::of_ruling(test),
            cpu_seconds: test.cpu().map(|cpu| cpu.as_secs_f64()),
            wall_seconds: test.outcome.as_ref().map(|outcome| outcome.wall.as_secs_f64()),
            peak_bytes: test.peak(),
        })?))
    })
}

pub fn text(solution: &str, tests: Receiver<Ruling>) -> Result<Vec<Ruling>> {
    term::print(&paint(STRONG, shown(solution)))?;
    let tests = follow(tests, |test| {
        let (time, peak, verdict) =
            (seconds(test.cpu()), memory(test.peak()), diagnosis::verdict(test.verdict));
        Ok(test.n.map(|n| format!("  n = {n:<3} {time:>9} {peak:>10}  {verdict}")))
    })?;
    let notation = tests.last().and_then(|test| Record::of_ruling(test).notation);
    let ending = match tests.iter().find(|test| !test.is_accepted()) {
        Some(test @ Ruling { n: Some(n), .. }) => {
            format!("\nn = {n}, {}\n", diagnosis::of_ruling(test))
        }
        Some(test) => format!("{}\n", diagnosis::of_ruling(test)),
        None => notation
            .map(|options| format!("{} {options}\n", paint(FAINT, "notation:")))
            .unwrap_or_default(),
    };
    term::print(&ending)?;
    Ok(tests)
}

/// A row for each solution.
pub fn table(solutions: &[Solution], graded: &[Vec<Ruling>], sizes: usize) -> String {
    let row = |(solution, tests): (&Solution, &Vec<Ruling>)| {
        let failed = tests.iter().find(|test| !test.is_accepted());
        vec![
            shown(solution.name()),
            failed
                .or(tests.first())
                .map(|test| diagnosis::verdict(test.verdict))
                .unwrap_or_default(),
            failed.and_then(|test| test.n).map(|n| n.to_string()).unwrap_or_default(),
            format!("{}/{sizes}", tests.iter().filter(|test| test.is_accepted()).count()),
            seconds(tests.iter().filter_map(Ruling::cpu).max()),
            memory(tests.iter().filter_map(Ruling::peak).max()),
        ]
    };
    let columns = &[
        ("solution", Left),
        ("verdict", Left),
        ("at n", Right),
        ("passed", Right),
        ("most CPU", Right),
        ("peak memory", Right),
    ];
    Table { columns, rows: solutions.iter().zip(graded).map(row).collect() }.text()
}

fn seconds(time: Option<Duration>) -> String {
    time.map_or("-".into(), |time| format!("{:.3} s", time.as_secs_f64()))
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("-".into(), |bytes| ByteSize(bytes).to_string())
}
