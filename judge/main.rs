//! `judge`: checks lists and programs, races them, and shows them.

mod args;
mod ask;
mod bench;
mod check;
mod checker;
mod draw;
mod explain;
mod interrupt;
mod list;
mod problems;
mod process;
mod record;
mod run;
mod show;
mod table;
mod term;
mod xml;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use args::{Cli, Command};

/// The exit status of a command that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status(u8);

impl Status {
    const SUCCESS: Status = Status(0);
    const WRONG: Status = Status(1);
    const UNREADABLE: Status = Status(2);
    /// The judge could not do its job. This is never a contestant's fault.
    const FAILURE: Status = Status(3);
}

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().collect();
    let result = dispatch(&args);
    interrupt::die_if_requested();
    let Status(status) = result.unwrap_or_else(|error| {
        let prefix = checker::failure_prefix(&args);
        match error.downcast::<clap::Error>() {
            Ok(usage) => {
                term::warn(&format!("{prefix}{}", term::defused(&usage.render().to_string())))
            }
            Err(error) => term::warn(&format!("{prefix}judge: {error:#}")),
        }
        Status::FAILURE
    });
    ExitCode::from(status)
}

fn dispatch(args: &[OsString]) -> Result<Status> {
    // `judge` starts itself in these roles, so that it needs no other program.
    match args.get(1).and_then(|role| role.to_str()) {
        Some(process::SUPERVISOR) => return process::supervise(&args[1..]),
        Some(role @ (bench::SOLVER | bench::FLOOR)) => return bench::play(role, &args[1..]),
        _ => {}
    }
    let cli = match Cli::try_parse_from(args) {
        Err(help) if !help.use_stderr() => return show_text(&help.render().ansi().to_string()),
        cli => cli?,
    };
    match cli.command {
        None => check::main(&cli.check),
        Some(Command::Run(args)) => run::main(&args),
        Some(Command::Bench(args)) => bench::main(&args),
        Some(Command::Show(args)) => show::main(&args),
        Some(Command::Ask(question)) => ask::main(&question),
        Some(Command::Checker(args)) => checker::main(&args),
        Some(Command::Problems) => show_text(&problems::listing()?),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            show_text(&String::from_utf8(script)?)
        }
    }
}

fn show_text(text: &str) -> Result<Status> {
    term::print(text.trim_end())?;
    Ok(Status::SUCCESS)
}
