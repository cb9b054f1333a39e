//! The options that say what to run.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use hanoi_kit::internal::{Statement, quoted, with_n};

use crate::exec::{CAVEAT, Solution};
use crate::{interrupt, term};

#[derive(Debug, Args)]
pub struct Entrants {
    /// An executable, or a .rs, .c, .cpp, .py, .java or .js file
    #[arg(value_name = "SOLUTION")]
    files: Vec<PathBuf>,
    #[arg(last = true, conflicts_with_all = ["files", "args"])]
    #[arg(help = with_n("One command instead, run here without a shell; {n} is replaced"))]
    command: Vec<OsString>,
    #[arg(long, allow_hyphen_values = true)]
    #[arg(help = with_n("Arguments for each SOLUTION, such as '{n}'; n is on stdin too"))]
    args: Option<String>,
}

impl Entrants {
    /// The solutions. From here on Ctrl-C waits for their processes and folders to be removed.
    pub fn solutions(&self, statement: &Statement) -> Result<Vec<Solution>> {
        let args = self.args.as_deref().unwrap_or(statement.preset.args);
        let args = shlex::split(args)
            .with_context(|| format!("--args {} has an open quote", quoted(args)))?;
        interrupt::defer()?;
        if let Some(caveat) = CAVEAT {
            term::warn(&format!("note: {caveat}"));
        }
        let files = self.files.iter().map(|path| Solution::File(path.clone(), args.clone()));
        let command = (!self.command.is_empty()).then(|| Solution::Command(self.command.clone()));
        Ok(files.chain(command).collect())
    }
}
