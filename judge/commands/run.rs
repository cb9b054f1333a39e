//! `judge run`: from source file to verdict.

use anyhow::{Result, ensure};
use clap::Args;

use crate::options::{Bounds, Criteria, Entrants, Testing};
use crate::render::{progress, trials};
use crate::status::Status;
use crate::term;
use crate::trial::{Examiner, Suite, Trial, status};

const NOTES: &str = "\
Examples:
  judge run sol.cpp
  judge run --problem toh class/*.c
  judge run --sandbox --lenient -n 3..10 homework/

By default this is not a sandbox: without --sandbox a solution can do whatever you can.

Status: 0 all accepted, 1 not all, 3 the judge could not do its job.";

#[derive(Debug, Args)]
#[command(after_help = NOTES)]
pub struct RunArgs {
    #[command(flatten)]
    testing: Testing,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(RunArgs { testing, entrants, bounds, criteria }: &RunArgs) -> Result<Status> {
    let statement = criteria.statement()?;
    let suite = Suite::usual(testing.n.as_deref(), &statement)?;
    let solutions = entrants.solutions(&statement)?;
    ensure!(!solutions.is_empty(), "nothing to run: name a SOLUTION, or a command after `--`");

    let style = trials::Style {
        lists_tests: testing.verbose,
        has_notes: testing.verbose || statement.is_lenient(),
        has_table: solutions.len() > 1,
    };
    let text = |trial: &Trial| {
        if testing.json { trials::json(trial) } else { Ok(trials::text(trial, style)) }
    };
    let (goes_on, jobs) = (testing.all, testing.jobs());
    let examiner = Examiner { statement, suite, bounds, goes_on, jobs, is_grading: false };
    let progress = progress::of_solutions(solutions.len());
    let results =
        examiner.examine_all(&solutions, |trial| progress::advance(&progress, &text(trial)?))?;
    drop(progress);
    if style.has_table && !testing.json {
        term::print(&trials::table(&results))?;
    }
    Ok(status(results.iter().flat_map(|trial| &trial.rulings)))
}
