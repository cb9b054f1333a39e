//! `judge bench`: a race of whole processes.

mod ranking;

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::num::NonZeroU16;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, Parser, ValueEnum};
use hanoi_kit::Problem;
use hanoi_kit::internal::{Output, Statement, parse_n, print_constant};
use serde::Serialize;

use crate::args::{Cli, Command, Criteria};
use crate::run::{self, Bounds, Entrants, Program, Solution, Test};
use crate::term::{self, shown};
use crate::{Status, list};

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

#[derive(Debug, Args)]
#[command(after_help = NOTES, mut_arg("time_limit", |arg| arg.default_value("60s")))]
#[command(mut_arg("memory_limit", |arg| arg.default_value("4GiB")))]
pub struct BenchArgs {
    /// The number of discs
    #[arg(short, default_value = "25", allow_negative_numbers = true)]
    n: String,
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

#[derive(Clone, Copy, Debug, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Sink {
    Pipe,
    File,
}

/// One of those that race.
struct Entrant {
    name: String,
    /// Its program, or the verdict that keeps it out of the race.
    program: Result<Program, Box<Test>>,
    /// The moves that it was seen to write. The floor has none.
    moves: Option<u64>,
    laps: Vec<Lap>,
}

/// One timed run.
struct Lap {
    wall: Duration,
    bytes: u64,
    peak: Option<u64>,
}

pub fn main(args: &BenchArgs) -> Result<Status> {
    let statement = args.criteria.statement()?;
    let n = parse_n(&args.n, statement.max_discs())?;
    let race = Race { args, problem: statement.problem(n)?, statement, n };
    let solutions = args.entrants.solutions(&race.statement)?;

    let rounds = u64::from(args.runs.get()) + 2;
    let progress = list::bar(Some(rounds * (solutions.len() as u64 + 2)), "{wide_bar} {msg:30!}");
    let step = |doing: &str, name: &str| {
        progress.set_message(format!("{doing} {}", shown(name)));
        progress.inc(1);
    };

    let floor = Entrant {
        name: "floor".into(),
        program: Ok(own_program(FLOOR)?),
        moves: None,
        laps: Vec::new(),
    };
    let mut entrants = vec![
        floor,
        race.admit(
            "hanoi-kit".into(),
            own_program(SOLVER).map(|kit| Ok((kit, race.statement.clone()))),
        ),
    ];
    progress.inc(2);
    for solution in &solutions {
        step("checking", &Solution::name(solution));
        entrants.push(
            race.admit(solution.name(), run::prepare(solution, &race.statement, &args.bounds)),
        );
    }
    for round in 0..=args.runs.get() {
        for entrant in &mut entrants {
            step(if round == 0 { "warming up" } else { "timing" }, &entrant.name);
            let Ok(program) = &entrant.program else { continue };
            match race.lap(program)? {
                Ok(lap) => entrant.laps.extend((round > 0).then_some(lap)),
                Err(verdict) => entrant.program = Err(verdict),
            }
        }
    }
    drop(progress);

    term::print(&ranking::render(&entrants, &race)?)?;
    Ok(run::status(
        entrants.iter().filter_map(|entrant| entrant.program.as_ref().err().map(Box::as_ref)),
    ))
}

struct Race<'a> {
    args: &'a BenchArgs,
    statement: Statement,
    problem: Problem,
    n: u8,
}

impl Race<'_> {
    /// Checks a program's output before it may race.
    fn admit(
        &self,
        name: String,
        prepared: Result<Result<(Program, Statement), Box<Test>>>,
    ) -> Entrant {
        let mut moves = None;
        let checked = prepared.unwrap_or_else(|error| Err(Test::failure(&error).into()));
        let program = checked.and_then(|(program, statement)| {
            let test = Test::run(&program, &statement, self.n, &self.args.bounds);
            let test = test.unwrap_or_else(|error| Test::failure(&error));
            moves = test.record.moves;
            if test.is_accepted() { Ok(program) } else { Err(test.into()) }
        });
        Entrant { name, program, moves, laps: Vec::new() }
    }

    fn lap(&self, program: &Program) -> Result<Result<Lap, Box<Test>>> {
        let job = program.job(self.n, self.args.bounds.limits(&self.problem))?;
        let (outcome, bytes) = match self.args.sink {
            Sink::Pipe => job.piped(|_| Ok(())).map(|(outcome, (), bytes)| (outcome, bytes))?,
            Sink::File => {
                let path = program.home().join("output");
                let outcome = job.redirected(File::create(&path)?)?;
                let bytes = fs::metadata(&path)?.len();
                fs::remove_file(path)?;
                (outcome, bytes)
            }
        };
        Ok(match Test::breach(&job, &outcome, bytes, self.n)? {
            Some(verdict) => Err(verdict.into()),
            None => Ok(Lap { wall: outcome.wall, bytes, peak: outcome.usage.peak }),
        })
    }
}

/// `judge` in `role`, with this command line so that it sees the same problem.
fn own_program(role: &str) -> Result<Program> {
    let command =
        [env::current_exe()?.into(), role.into()].into_iter().chain(env::args_os().skip(1));
    Program::new(command.collect(), Vec::new(), false)
}

/// Plays the solver or the floor. `args` are the role and the arguments of `judge bench`.
pub fn play(role: &str, args: &[OsString]) -> Result<Status> {
    let Some(Command::Bench(args)) = Cli::try_parse_from(args)?.command else {
        bail!("this option is internal")
    };
    let problem = args.criteria.problem(&args.n)?;
    let output = Output::whole(&problem);
    match role {
        FLOOR => print_constant(output.size().try_into().context("the output is too large")?)?,
        _ => output.print()?,
    }
    Ok(Status::SUCCESS)
}
