//! The arguments that say which test a list is for, and where that list is.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use hanoi_kit::internal::{Statement, Test};

use crate::files::{named, test_in};

#[derive(Debug, Args)]
pub struct Subject {
    /// The test's input; left out with -n
    pub input: Option<PathBuf>,
    /// The list [default: -, stdin]
    pub output: Option<PathBuf>,
    /// The number of discs, instead of INPUT
    #[arg(short, allow_negative_numbers = true)]
    n: Option<String>,
}

impl Subject {
    /// The test, and the list's file if one is named.
    pub fn resolve(&self, statement: &Statement) -> Result<(Test, Option<&Path>)> {
        let (first, second): (Option<&Path>, Option<&Path>) =
            (self.input.as_deref(), self.output.as_deref());
        let test: Test = match (&self.n, first, named(first)) {
            (Some(_), ..) if second.is_some() => {
                bail!("n is given twice: use -n N or an INPUT file, not both")
            }
            (Some(n), ..) => return Ok((statement.test_of(statement.parse_n(n)?)?, first)),
            (None, None, _) => statement
                .implied_test()
                .ok_or(anyhow!("n is missing: give -n N, or the test's INPUT file"))??,
            (None, _, Some(input)) => test_in(input, statement).map_err(|error| {
                anyhow!("{error:#}. Without -n N, the first file is the test's input")
            })?,
            (None, _, None) if named(second).is_some() => statement.ask_test()?,
            (None, _, None) => bail!("INPUT and OUTPUT cannot both be stdin"),
        };
        Ok((test, second))
    }
}
