//! `judge` with no command: one list, one verdict.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use hanoi_kit::Verdict;

use crate::exec::Languages;
use crate::files::{self, problem_in};
use crate::options::Criteria;
use crate::render::{Record, diagnosis};
use crate::status::Status;
use crate::term::{self, shown};

#[derive(Debug, Args)]
pub struct VerifyArgs {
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

pub fn main(args: &VerifyArgs) -> Result<Status> {
    let result = verify(args);
    if matches!(result, Ok(Status::SUCCESS | Status::WRONG)) {
        return result;
    }
    let languages = Languages::load(None)?;
    let mut files = [&args.input, &args.output].into_iter().flatten();
    let Some(program) = files.find(|path| path.is_dir() || languages.of(path).is_some()) else {
        return result;
    };
    let pointer = format!("To build and test a program, use `judge run {}`", shown(program));
    result
        .inspect(|_| term::warn(&format!("hint: {pointer}.")))
        .map_err(|error| anyhow!("{error:#}.\n{pointer}"))
}

fn verify(args: &VerifyArgs) -> Result<Status> {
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
            let problem = match (files::named(input), files::named(output)) {
                (Some(input), _) => problem_in(input, &statement).map_err(|error| {
                    anyhow!("{error:#}. Without -n N, the first file must hold n")
                })?,
                (None, Some(_)) => statement.problem(statement.ask_n()?)?,
                (None, None) => bail!("INPUT and OUTPUT cannot both be stdin"),
            };
            (problem, output)
        }
    };
    let report = files::check(&problem, output, &mut |_| {})?;
    term::print(&if args.json {
        Record::of(&problem, &report).json()?
    } else {
        diagnosis::full(&problem, &report)
    })?;
    Ok(match report.verdict() {
        Verdict::Accepted => Status::SUCCESS,
        Verdict::PresentationError => Status::UNREADABLE,
        _ => Status::WRONG,
    })
}
