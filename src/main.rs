//! `hanoi`: reads n and writes the solution.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use hanoi_kit::Error;
use hanoi_kit::internal::{HanoiArgs, submission};

fn main() -> ExitCode {
    let (message, status) = match run(&HanoiArgs::parse()) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as `head` does.
        Ok(Err(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("cannot write the output: {error}"), 1),
        Err(error) => (error.to_string(), 2),
    };
    let _ = writeln!(io::stderr(), "hanoi: {message}");
    ExitCode::from(status)
}

/// The outer error is in the request, and the inner one in writing the answer.
fn run(args: &HanoiArgs) -> Result<io::Result<()>, Error> {
    let statement = args.problem.statement()?;
    if args.submission {
        return Ok(io::stdout().write_all(submission(&statement, args.lang)?.as_bytes()));
    }
    args.print(&args.test(&statement)?)
}
