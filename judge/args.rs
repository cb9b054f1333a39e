//! The commands, and the options that they share.

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use hanoi_kit::Problem;
use hanoi_kit::internal::{Count, ProblemArgs, Statement, digits};

use crate::{ask, bench, check, checker, run, show};

const USAGE: &str = "\
judge [OPTIONS] -n N [OUTPUT]
       judge [OPTIONS] INPUT [OUTPUT]
       judge COMMAND ...";

const EXAMPLES: &str = "\
Examples:
  judge -n 3 out.txt                      Check a list
  ./sol < in.txt | judge in.txt           Take n from the test's input
  judge -n 3 --any-notation out.txt       Check sentences, arrows or a printed list
  judge run sol.cpp                       Build a program and test it for n = 1..16
  judge show -n 3 out.txt                 Watch a list play

Status: 0 accepted, 1 wrong answer, 2 presentation error, 3 the judge could not do its job.";

/// Replays a Tower of Hanoi move list, and says where it goes wrong.
#[derive(Debug, Parser)]
#[command(name = "judge", version, override_usage = USAGE, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub check: check::CheckArgs,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Build programs and test them for a range of n
    Run(run::RunArgs),
    /// Race programs against the kit and the bare I/O
    Bench(bench::BenchArgs),
    /// Watch a list play, or save it as an animated SVG
    Show(show::ShowArgs),
    /// Ask about the solution, without walking through it
    #[command(subcommand, after_help = ask::EXAMPLES)]
    Ask(ask::Question),
    /// Act as a judge system's checker
    Checker(checker::CheckerArgs),
    /// List the problems that --problem knows
    Problems,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

// What to hold a list to. A doc comment here would replace each command's description.
#[derive(Debug, Args)]
pub struct Criteria {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Work out the notation from the list itself
    #[arg(long, help_heading = "Notation")]
    any_notation: bool,
    /// Grade the moves alone, in any notation, and note what is forgiven
    #[arg(long, help_heading = "Notation")]
    lenient: bool,
    /// Accept any legal solution of at most M moves
    #[arg(long, value_name = "M", value_parser = count, allow_negative_numbers = true)]
    #[arg(help_heading = "Puzzle")]
    max_moves: Option<Count>,
}

impl Criteria {
    pub fn statement(&self) -> Result<Statement> {
        let mut builder =
            self.problem.builder().any_notation(self.any_notation).lenient(self.lenient);
        if let Some(moves) = self.max_moves {
            builder = builder.max_moves(moves);
        }
        Ok(Statement::new(&builder)?)
    }

    /// The problem for the n that was given as an option.
    pub fn problem(&self, n: &str) -> Result<Problem> {
        let statement = self.statement()?;
        Ok(statement.problem(statement.parse_n(n)?)?)
    }
}

fn count(text: &str) -> Result<Count, &'static str> {
    digits(text.as_bytes()).ok_or("it must be a whole number, 0 or more")
}
