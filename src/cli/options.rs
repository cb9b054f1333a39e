//! The problem options that both binaries take.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::Error;
use crate::problem::{Cases, ProblemBuilder, Statement};
use crate::puzzle::{Count, MAX_PEGS, Rules};
use crate::text::digits;

// The options that describe a problem. A doc comment here would replace the help's first line.
#[allow(missing_docs)]
#[derive(Clone, Debug, Args)]
pub struct ProblemArgs {
    /// Start from a real judge's problem; `judge problems` lists them
    #[arg(long, value_name = "NAME", help_heading = "Notation")]
    problem: Option<String>,
    /// A move, with {from} {to} {spare} {disk} {step} {under} [default: "{from} {to}"]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    line: Option<String>,
    #[arg(help = with_n("The first line, with {count} {n} {from} {to} {spare} [default: \"{count}\"]"))]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    header: Option<String>,
    /// The last line, with the same fields; '' is no line [default: '']
    #[arg(long, value_name = "TEMPLATE", help_heading = "Notation", allow_hyphen_values = true)]
    footer: Option<String>,
    /// The pegs' names, as ABC or left,middle,right [default: 123]
    #[arg(long, help_heading = "Notation")]
    names: Option<String>,

    #[arg(help = with_n("A case, with {n} {pegs} {from} {to} {spare} {start} {goal}; {start:lists} and {goal:lists} go peg by peg [default: \"{n}\"]"))]
    #[arg(value_name = "TEMPLATE", help_heading = "Input", allow_hyphen_values = true)]
    #[arg(id = "case_template", long = "input")]
    input: Option<String>,
    /// one (default), count (their number comes first) or eof (until the end)
    #[arg(long, value_parser = cases(), hide_possible_values = true, help_heading = "Input")]
    cases: Option<Cases>,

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
    /// The number of pegs, 3 to 65 [default: 3]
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
    one_of([Rules::Classic, Rules::Adjacent, Rules::Cyclic].map(|rules| (rules.name(), rules)))
}

fn cases() -> impl TypedValueParser<Value = Cases> {
    one_of([("one", Cases::One), ("count", Cases::Count), ("eof", Cases::Eof)])
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: [(&'static str, T); 3],
) -> impl TypedValueParser<Value = T> {
    let find =
        move |given: String| all.into_iter().find(|(name, _)| *name == given).unwrap_or(all[0]).1;
    PossibleValuesParser::new(all.map(|(name, _)| name)).map(find)
}

fn pegs(text: &str) -> Result<u8, String> {
    let pegs = digits(text.as_bytes()).filter(|pegs| (3..=Count::from(MAX_PEGS)).contains(pegs));
    pegs.map(|pegs| pegs as u8).ok_or(format!("it must be from 3 to {MAX_PEGS}"))
}

impl ProblemArgs {
    /// The options, for `judge` to add its own to.
    pub fn builder(&self) -> ProblemBuilder {
        let args: ProblemArgs = self.clone();
        ProblemBuilder {
            problem: args.problem,
            line: args.line,
            header: args.header,
            footer: args.footer,
            names: args.names,
            input: args.input,
            cases: args.cases,
            from: args.from,
            to: args.to,
            rules: args.rules,
            start: args.start,
            goal: args.goal,
            pegs: args.pegs,
            ..ProblemBuilder::default()
        }
    }

    /// The options, checked.
    pub fn statement(&self) -> Result<Statement, Error> {
        Statement::new(&self.builder())
    }
}
