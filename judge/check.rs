//! `judge` with no command: one list, one verdict.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use hanoi_kit::internal::Statement;
use hanoi_kit::{Problem, Verdict};

use crate::args::Criteria;
use crate::record::Record;
use crate::term::{self, shown};
use crate::{Status, explain, list};

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The test's input, which holds n; left out with -n
    input: Option<PathBuf>,
    /// The list [default: -, stdin]
    output: Option<PathBuf>,
    // Taken so that a checker's three files can be pointed to `judge checker`.
    #[arg(hide = true)]
    more: Vec<PathBuf>,
    /// The number of discs, instead of INPUT
    #[arg(short, allow_negative_numbers = true)]
    n: Option<String>,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(args: &CheckArgs) -> Result<Status> {
    ensure!(
        args.more.is_empty(),
        "too many files. Judge systems order them differently, so name the protocol: \
         judge checker testlib|kattis|cms ARGS..."
    );
    let (problem, output) = match (&args.n, args.input.as_deref(), args.output.as_deref()) {
        (Some(_), _, Some(_)) => bail!("n is given twice: use -n N or an INPUT file, not both"),
        (Some(n), output, None) => (args.criteria.problem(n)?, output),
        (None, None, _) => {
            bail!("n is missing: use `judge -n N [OUTPUT]` or `judge INPUT [OUTPUT]`")
        }
        (None, input, output) => {
            let statement = args.criteria.statement()?;
            let problem = match (list::named(input), list::named(output)) {
                (Some(input), _) => problem_in(input, &statement).map_err(|error| {
                    anyhow!("{error:#}. Without -n N, the first file must hold n")
                })?,
                (None, Some(_)) => statement.problem(statement.ask_n()?)?,
                (None, None) => bail!("INPUT and OUTPUT cannot both be stdin"),
            };
            (problem, output)
        }
    };
    let report = list::check(&problem, output, &mut |_| {})?;
    term::print(&if args.json {
        Record::of(&problem, &report).json()?
    } else {
        explain::full(&problem, &report)
    })?;
    Ok(match report.verdict() {
        Verdict::Accepted => Status::SUCCESS,
        Verdict::PresentationError => Status::UNREADABLE,
        _ => Status::WRONG,
    })
}

/// The problem for the n in a test's input file.
pub fn problem_in(input: &Path, statement: &Statement) -> Result<Problem> {
    let n = statement.read_n(list::open(input)?);
    Ok(statement.problem(n.with_context(|| format!("bad INPUT {}", shown(input)))?)?)
}
