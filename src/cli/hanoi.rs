//! What `hanoi` adds to the problem options.

use std::io;

use clap::Parser;

use super::options::ProblemArgs;
use crate::error::{Error, refuse};
use crate::notation::Field;
use crate::problem::{Statement, Test};
use crate::puzzle::Count;
use crate::submission::Language;
use crate::text::{digits, quoted};
use crate::write::Output;

const EXAMPLES: &str = "\
Examples:
  echo 3 | hanoi                          The count, then one `from to` line a move
  hanoi --submission --lang cpp > a.cpp   One file to paste into an online judge
  hanoi 3 --line '{from} -> {to}' --names ABC
  hanoi --start 331 --goal 113
  hanoi 64 --moves 1000000..1000002

Status: 0 done, 1 the output could not be written, 2 bad input or usage.";

/// Writes a shortest solution of the Tower of Hanoi.
#[derive(Debug, Parser)]
#[command(name = "hanoi", version, after_help = EXAMPLES)]
pub struct HanoiArgs {
    /// The number of discs, 0 to 64, or a whole input [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    n: Vec<String>,
    /// Print the solver as one source file for an online judge
    #[arg(long, conflicts_with_all = ["n", "moves"])]
    pub submission: bool,
    /// The submission's language
    #[arg(long, value_enum, default_value_t, requires = "submission", conflicts_with_all = ["n", "moves"])]
    pub lang: Language,
    /// Write only these moves, counted from 1: K, A..B or A..
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    moves: Option<String>,
    /// The puzzle and its notation.
    #[command(flatten)]
    pub problem: ProblemArgs,
}

impl HanoiArgs {
    /// The test, from the arguments or else from standard input.
    pub fn test(&self, statement: &Statement) -> Result<Test, Error> {
        match &self.n[..] {
            [] => statement.ask_test(),
            [n] if digits(n.as_bytes()).is_some() && statement.layout.has(Field::N) => {
                statement.test_of(statement.parse_n(n)?)
            }
            words => statement.test(&words.join(" ")),
        }
    }

    /// Writes the answer, or the part of it that `--moves` asks for. The inner error is in writing.
    pub fn print(&self, test: &Test) -> Result<io::Result<()>, Error> {
        let Some(range) = &self.moves else { return Ok(test.print()) };
        let Some(problem) = test.cases().next().filter(|_| test.count() == 1) else {
            refuse!("--moves needs one case, but the input has {}", test.count());
        };
        let count: Count = problem.solver()?.count();
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let last: Option<Count> =
            if last.is_empty() { Some(count) } else { digits(last.as_bytes()) };
        match (digits(first.as_bytes()), last) {
            (Some(first), Some(last)) if 1 <= first && first <= last && last <= count => {
                Ok(Output::part(&problem, first - 1..last).print())
            }
            _ if count == 0 => {
                refuse!("--moves {} is out of range: there are 0 moves", quoted(range))
            }
            _ => refuse!("--moves takes K, A..B or A.. from 1 to {count}, not {}", quoted(range)),
        }
    }
}
