//! The options that say which tests to run, and how to report them.

use std::num::NonZeroUsize;
use std::thread;

use clap::Args;

#[derive(Debug, Args)]
pub struct Testing {
    /// One n, or A..B inclusive [default: the problem's range, else 1..16]
    #[arg(short, value_name = "RANGE", allow_hyphen_values = true)]
    pub n: Option<String>,
    /// Go on after a failing test
    #[arg(long)]
    pub all: bool,
    /// How many solutions run at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    /// Print a line for each test
    #[arg(short, long)]
    pub verbose: bool,
    /// Print one JSON object a line, for each solution and test
    #[arg(long)]
    pub json: bool,
}

impl Testing {
    pub fn jobs(&self) -> usize {
        self.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}
