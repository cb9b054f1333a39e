//! `judge run`: from source file to verdict.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Result, ensure};
use clap::Args;
use hanoi_kit::internal::Statement;

use crate::exec::Solution;
use crate::options::{Bounds, Criteria, Entrants, sizes};
use crate::render::rulings;
use crate::status::Status;
use crate::trial::{Contestant, Ruling, Test, status};
use crate::{interrupt, term};

const DEFAULT_SIZES: RangeInclusive<u8> = 1..=16;

const NOTES: &str = "\
Examples:
  judge run sol.cpp
  judge run --problem toh class/*.c
  judge run --any-notation -n 3..10 homework.py

This is not a sandbox: a solution can do whatever you can. Put one after `--`:
  judge run -- bwrap --ro-bind / / --unshare-all --die-with-parent ./sol

Status: 0 all accepted, 1 not all, 3 the judge could not do its job.";

#[derive(Debug, Args)]
#[command(after_help = NOTES)]
pub struct RunArgs {
    /// One n, or A..B inclusive [default: the problem's range, else 1..16]
    #[arg(short, value_name = "RANGE", allow_hyphen_values = true)]
    n: Option<String>,
    /// Go on after a failing n
    #[arg(long)]
    all: bool,
    /// How many solutions run at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object a line, for each solution and n
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(args: &RunArgs) -> Result<Status> {
    let statement = args.criteria.statement()?;
    let sizes = sizes(args.n.as_deref(), &statement, usual_sizes(&statement))?;
    let solutions = args.entrants.solutions(&statement)?;
    ensure!(!solutions.is_empty(), "nothing to run: name a SOLUTION, or a command after `--`");

    // Each solution has a channel, so that results appear in order and as soon as they can.
    let (senders, receivers): (Vec<_>, Vec<_>) = solutions.iter().map(|_| mpsc::channel()).unzip();
    let queue = Mutex::new(solutions.iter().zip(senders));
    let next = || queue.lock().ok()?.next();
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let graded = thread::scope(|scope| {
        for _ in 0..jobs.min(solutions.len()) {
            scope.spawn(|| {
                while let Some((solution, tests)) = next() {
                    if let Err(error) = grade(solution, &statement, sizes.clone(), args, &tests)
                        && !interrupt::is_requested()
                    {
                        let _ = tests.send(Ruling::failure(&error));
                    }
                }
            });
        }
        let show = if args.json { rulings::json } else { rulings::text };
        let each =
            solutions.iter().zip(receivers).map(|(solution, tests)| show(&solution.name(), tests));
        each.collect::<Result<Vec<Vec<Ruling>>>>()
    })?;
    if !args.json && solutions.len() > 1 {
        term::print(&rulings::table(&solutions, &graded, sizes.len()))?;
    }
    Ok(status(graded.iter().flatten()))
}

fn grade(
    solution: &Solution,
    statement: &Statement,
    sizes: RangeInclusive<u8>,
    args: &RunArgs,
    tests: &Sender<Ruling>,
) -> Result<()> {
    ensure!(!interrupt::is_requested(), "interrupted");
    let contestant = match Contestant::prepare(solution, statement, &args.bounds)? {
        Ok(ready) => ready,
        Err(verdict) => return Ok(tests.send(*verdict)?),
    };
    for n in sizes {
        let test = Test::new(&contestant.statement, n)?;
        let ruling = contestant.attempt(&test, args.bounds.limits(&test.problem))?;
        let goes_on = args.all || ruling.is_accepted();
        tests.send(ruling)?;
        if !goes_on {
            break;
        }
    }
    Ok(())
}

fn usual_sizes(statement: &Statement) -> RangeInclusive<u8> {
    let sizes = statement.preset.sizes.clone().unwrap_or(DEFAULT_SIZES);
    *sizes.start()..=statement.max_discs().min(*sizes.end())
}
