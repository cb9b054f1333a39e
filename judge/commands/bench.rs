//! `judge bench`: a race of whole processes.

use std::env;
use std::ffi::OsString;
use std::num::NonZeroU16;

use anyhow::{Context, Result};
use clap::Parser;
use hanoi_kit::internal::{Output, print_constant};

use crate::exec::Program;
use crate::options::{Bounds, Criteria, Entrants};
use crate::render::progress;
use crate::render::ranking::{self, Form};
use crate::status::Status;
use crate::term::{self, shown};
use crate::trial::race::{Race, Sink};
use crate::trial::{Test, status};

const DEFAULT_N: usize = 25;

/// The first argument of `judge` as the kit's solver, and as the floor.
pub const SOLVER: &str = "--as-solver";
pub const FLOOR: &str = "--as-floor";

const NOTES: &str = "\
Examples:
  judge bench                             The kit on this machine
  judge bench -n 20 --sink file a.cpp b.rs

The floor only moves as many constant bytes as the kit writes, by the fastest call for the sink.
This is not a sandbox: see `judge run --help`.

Status: 0 all accepted, 1 not all, 3 the judge could not do its job.";

#[derive(Debug, Parser)]
#[command(after_help = NOTES, mut_arg("time_limit", |arg| arg.default_value("60s")))]
#[command(mut_arg("memory_limit", |arg| arg.default_value("4GiB")))]
pub struct BenchArgs {
    /// The number of discs [default: 25]
    #[arg(short, allow_negative_numbers = true)]
    n: Option<String>,
    /// Where the output goes
    #[arg(long, default_value = "pipe")]
    sink: Sink,
    /// Timed runs of each, after one to warm up
    #[arg(long, value_name = "R", default_value = "7")]
    runs: NonZeroU16,
    /// Print one JSON object a line, for each entrant
    #[arg(long)]
    json: bool,
    /// Print a Markdown table
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    criteria: Criteria,
}

impl BenchArgs {
    fn race(&self) -> Result<Race<'_>> {
        let statement = self.criteria.statement()?;
        let default = statement.fixed_discs().unwrap_or(DEFAULT_N).to_string();
        let n = statement.parse_n(self.n.as_ref().unwrap_or(&default))?;
        let (test, runs) = (Test::new(&statement, n)?, self.runs.get());
        Ok(Race { statement, test, bounds: &self.bounds, sink: self.sink, runs })
    }
}

pub fn main(args: &BenchArgs) -> Result<Status> {
    let race = args.race()?;
    let solutions = args.entrants.solutions(&race.statement)?;

    let rounds = u64::from(args.runs.get()) + 2;
    let progress =
        progress::bar(Some(rounds * (solutions.len() as u64 + 2)), "{wide_bar} {msg:30!}");
    let step = |doing: &str, name: &str| {
        progress.set_message(format!("{doing} {}", shown(name)));
        progress.inc(1);
    };

    step("checking", "hanoi-kit");
    let mut entrants = vec![race.floor(own_program(FLOOR)?), race.kit(own_program(SOLVER)?)];
    progress.inc(1);
    for solution in &solutions {
        step("checking", &solution.name());
        entrants.push(race.admit(solution));
    }
    for round in 0..=args.runs.get() {
        for entrant in &mut entrants {
            step(if round == 0 { "warming up" } else { "timing" }, &entrant.name);
            race.lap(entrant, round == 0)?;
        }
    }
    drop(progress);

    let form = match (args.json, args.markdown) {
        (true, _) => Form::Json,
        (_, true) => Form::Markdown,
        _ => Form::Text,
    };
    term::print(&ranking::render(&entrants, &race, form)?)?;
    Ok(status(entrants.iter().filter_map(|entrant| entrant.runner.as_ref().err().map(Box::as_ref))))
}

/// `judge` in `role`, with this command line so that it sees the same problem.
fn own_program(role: &str) -> Result<Program> {
    let command =
        [env::current_exe()?.into(), role.into()].into_iter().chain(env::args_os().skip(1));
    Program::new(command.collect(), Vec::new(), false)
}

/// Plays the solver or the floor. `args` are `bench` and its arguments.
pub fn play(role: &str, args: &[OsString]) -> Result<Status> {
    let args = BenchArgs::try_parse_from(args)?;
    let race = args.race()?;
    let output = Output::whole(&race.test.problem);
    match role {
        FLOOR => print_constant(output.size().try_into().context("the output is too large")?)?,
        _ => output.print()?,
    }
    Ok(Status::SUCCESS)
}
