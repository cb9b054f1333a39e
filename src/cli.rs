//! The command line: the problem options that both binaries take, and what `hanoi` adds to them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};

use crate::error::Error;
use crate::problem::{ProblemBuilder, Statement};
use crate::puzzle::{Count, MAX_PEGS, Rules};
use crate::text::digits;

const EXAMPLES: &str = "\
Examples:
  echo 3 | hanoi                          The count, then one `from to` line a move
  hanoi --submission > main.rs            One file to paste into an online judge
  hanoi 3 --line '{from} -> {to}' --names ABC
  hanoi 3 --start 331 --goal 113
  hanoi 64 --moves 1000000..1000002

Status: 0 done, 1 the output could not be written, 2 bad input or usage.";

/// Writes a shortest solution of the Tower of Hanoi.
#[derive(Debug, Parser)]
#[command(name = "hanoi", version, after_help = EXAMPLES)]
pub struct HanoiArgs {
    /// The number of discs, 0 to 64 [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    n: Option<String>,
    // Taken so that a second number gets the message that it would on stdin.
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<String>,
    /// Print the solver as one Rust file for an online judge
    #[arg(long, conflicts_with_all = ["n", "moves"])]
    pub submission: bool,
    /// Write only these moves, counted from 1: K, A..B or A..
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// The puzzle and its notation.
    #[command(flatten)]
    pub problem: ProblemArgs,
}

impl HanoiArgs {
    /// n, from the arguments or else from standard input.
    pub fn n(&self, statement: &Statement) -> Result<u8, Error> {
        match &self.n {
            Some(n) => statement.parse_n(&format!("{n} {}", self.more.join(" "))),
            None => statement.ask_n(),
        }
    }
}

// The options that describe a problem. A doc comment here would replace the help's first line.
#[allow(missing_docs)]
#[derive(Clone, Debug, Args)]
pub struct ProblemArgs {
    /// Start from a real judge's problem; `judge problems` lists them
    #[arg(long, value_name = "NAME", help_heading = "Notation")]
    problem: Option<String>,
    /// A move, with {from} {to} {disk} {step} [default: "{from} {to}"]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    line: Option<String>,
    #[arg(help = with_n("The first line, with {count} {n} {from} {to} [default: \"{count}\"]"))]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    header: Option<String>,
    /// The last line, with the same fields; '' is no line [default: '']
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    footer: Option<String>,
    /// The pegs' names, as ABC or left,middle,right [default: 123]
    #[arg(long, help_heading = "Notation")]
    names: Option<String>,

    /// The source peg, by name or place [default: the first]
    #[arg(long, value_name = "PEG", help_heading = "Puzzle")]
    from: Option<String>,
    /// The target peg, by name or place [default: the last]
    #[arg(long, value_name = "PEG", help_heading = "Puzzle")]
    to: Option<String>,
    /// classic (default), adjacent (neighbours only) or cyclic (1->2->3->1)
    #[arg(long, value_parser = rules(), hide_possible_values = true, help_heading = "Puzzle")]
    rules: Option<Rules>,
    /// Each disc's peg at the start, smallest first, as in 331
    #[arg(long, value_name = "POSITION", help_heading = "Puzzle")]
    start: Option<String>,
    /// Each disc's peg at the end
    #[arg(long, value_name = "POSITION", help_heading = "Puzzle")]
    goal: Option<String>,
    /// The number of pegs, 3 to 26 [default: 3]
    #[arg(long, value_name = "P", value_parser = pegs, allow_negative_numbers = true)]
    #[arg(help_heading = "Puzzle")]
    pegs: Option<u8>,
}

/// Help text that mentions `{n}`, which clap would turn into a line break. An empty style inside
/// the braces prevents that, and shows as nothing.
pub fn with_n(help: &str) -> String {
    help.replace("{n}", "{\x1b[0mn}")
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    const ALL: [Rules; 3] = [Rules::Classic, Rules::Adjacent, Rules::Cyclic];
    PossibleValuesParser::new(ALL.map(Rules::name))
        .map(|name| ALL.into_iter().find(|rules| rules.name() == name).unwrap_or_default())
}

fn pegs(text: &str) -> Result<u8, String> {
    let pegs = digits(text.as_bytes()).filter(|pegs| (3..=Count::from(MAX_PEGS)).contains(pegs));
    pegs.map(|pegs| pegs as u8).ok_or(format!("it must be from 3 to {MAX_PEGS}"))
}

impl ProblemArgs {
    /// The options, for `judge` to add its own to.
    pub fn builder(&self) -> ProblemBuilder {
        let Self { problem, line, header, footer, names, from, to, rules, start, goal, pegs } =
            self.clone();
        let defaults = ProblemBuilder::default();
        ProblemBuilder {
            problem,
            line,
            header,
            footer,
            names,
            from,
            to,
            rules,
            start,
            goal,
            pegs,
            ..defaults
        }
    }

    /// The options, checked.
    pub fn statement(&self) -> Result<Statement, Error> {
        Statement::new(&self.builder())
    }
}
