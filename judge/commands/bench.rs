//! `judge bench`: a race of whole processes.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hanoi_kit::internal::{Statement, Test, print_constant};

use crate::exec::{Program, Solution};
use crate::options::{Bounds, Criteria, Entrants, sizes};
use crate::render::{progress, ranking};
use crate::status::Status;
use crate::term::{self, shown};
use crate::trial::race::{Entrant, Machine, Race, Results, Role, Sink};
use crate::trial::status;

const DEFAULT_N: u8 = 25;

/// The first argument of `judge` as the kit's solver, and as the floor.
pub const SOLVER: &str = "--as-solver";
pub const FLOOR: &str = "--as-floor";

const NOTES: &str = "\
Examples:
  judge bench                             The kit on this machine
  judge bench -n 20 --sink file a.cpp b.rs
  judge bench -n 10..22 --svg growth.svg a.cpp b.py

The floor is the time that the kernel takes to move as many bytes as the kit writes, by the fastest
call for the sink. Unlike every other row, it leaves out starting a process.
Without --sandbox a solution can do whatever you can.

Status: 0 all accepted, 1 not all, 3 the judge could not do its job.";

#[derive(Debug, Parser)]
#[command(after_help = NOTES, mut_arg("time_limit", |arg| arg.default_value("60s")))]
#[command(mut_arg("memory_limit", |arg| arg.default_value("4GiB")))]
pub struct BenchArgs {
    /// One n, or A..B inclusive [default: 25]
    #[arg(short, value_name = "RANGE", allow_hyphen_values = true)]
    n: Option<String>,
    /// Where the output goes
    #[arg(long, default_value = "pipe")]
    sink: Sink,
    /// Timed runs of each, after one to warm up
    #[arg(long, value_name = "R", default_value = "7")]
    runs: NonZeroU16,
    /// Print one JSON object a line, for each entrant and n
    #[arg(long)]
    json: bool,
    /// Print a Markdown table
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also save a plot; `-` prints it instead of the table
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(args: &BenchArgs) -> Result<Status> {
    let statement = args.criteria.statement()?;
    let sizes = sizes(args.n.as_deref(), &statement, DEFAULT_N..=DEFAULT_N)?;
    let tests: Vec<Test> = sizes.map(|n| statement.test_of(n)).collect::<Result<_, _>>()?;
    let race = Race { bounds: &args.bounds, sink: args.sink, runs: args.runs };
    tests.iter().try_for_each(|test| race.require_an_end(test))?;
    let plot = args.svg.as_deref().filter(|path| *path != Path::new("-"));
    plot.map(require_a_place).transpose()?;

    let results = run(&race, &statement, &tests, &args.entrants.solutions(&statement)?)?;
    if args.svg.is_some() && plot.is_none() {
        term::print(&ranking::svg(&results))?;
    } else if args.json {
        term::print(&ranking::json(&results)?)?;
        ranking::warning(&results).inspect(|warning| term::warn(&format!("warning: {warning}")));
    } else {
        term::print(&if args.markdown { ranking::markdown } else { ranking::text }(&results))?;
    }
    if let Some(path) = plot {
        fs::write(path, ranking::svg(&results) + "\n")
            .with_context(|| format!("cannot write {}", shown(path)))?;
    }
    Ok(status(results.rows().filter_map(|(_, standing)| standing.ruling())))
}

/// Finds fault with the plot's path before the race rather than after it.
fn require_a_place(path: &Path) -> Result<()> {
    let has_folder = path::absolute(path)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "cannot write {}: there is no such folder", shown(path));
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", shown(path));
    // `--svg a.cpp b.cpp` is a slip that must not cost a solution.
    let is_picture = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    let is_free = is_picture || !path.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(is_free, "--svg would overwrite {}, which is not a .svg file", shown(path));
    Ok(())
}

fn run(
    race: &Race<'_>,
    statement: &Statement,
    tests: &[Test],
    solutions: &[Solution],
) -> Result<Results> {
    let mut entrants = vec![
        Entrant::yardstick(Role::Floor, own_program(FLOOR)?, statement),
        Entrant::yardstick(Role::Kit, own_program(SOLVER)?, statement),
    ];
    let steps = race.steps() * (tests.len() * (entrants.len() + solutions.len())) as u64;
    let progress = progress::bar(Some(steps), "{wide_bar} {msg:40!}");
    for solution in solutions {
        progress.set_message(format!("building {}", shown(solution.name())));
        entrants.push(Entrant::new(solution, statement, race.bounds));
    }
    let heats = tests.iter().map(|test| {
        race.heat(&mut entrants, test, |doing, name| {
            progress.set_message(format!("n = {}: {doing} {}", test.n(), shown(name)));
            progress.inc(1);
        })
    });
    let heats = heats.collect::<Result<_>>()?;
    Ok(Results { machine: Machine::this(), sink: race.sink, runs: race.runs.get(), heats })
}

/// `judge` in `role`, with this command line so that it sees the same problem, and then n.
fn own_program(role: &str) -> Result<Program> {
    let command =
        [env::current_exe()?.into(), role.into()].into_iter().chain(env::args_os().skip(1));
    Program::own(command.collect(), vec!["{n}".into()])
}

/// Plays the solver or the floor. `args` are `bench`, its arguments and n.
pub fn play(role: &str, args: &[OsString]) -> Result<Status> {
    let (n, args) = args.split_last().context("this option is internal")?;
    let test = BenchArgs::try_parse_from(args)?.criteria.test(n.to_str())?;
    match role {
        FLOOR => term::warn(&print_constant(test.size().try_into()?)?.as_nanos().to_string()),
        _ => test.print()?,
    }
    Ok(Status::SUCCESS)
}
