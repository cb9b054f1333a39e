//! The options that say what a list is held to.

use anyhow::{Context, Result};
use clap::Args;
use hanoi_kit::internal::{Count, ProblemArgs, Statement, Test, digits, quoted};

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
        self.statement_with(self.lenient)
    }

    /// The statement as if `--lenient` were given.
    pub fn lenient_statement(&self) -> Result<Statement> {
        self.statement_with(true)
    }

    fn statement_with(&self, is_lenient: bool) -> Result<Statement> {
        let mut builder =
            self.problem.builder().any_notation(self.any_notation).lenient(is_lenient);
        if let Some(moves) = self.max_moves {
            builder = builder.max_moves(moves);
        }
        Ok(Statement::new(&builder)?)
    }

    /// The test for the n that was given as an option, or else that a position implies.
    pub fn test(&self, n: Option<&str>) -> Result<Test> {
        let statement = self.statement()?;
        let given = n.map(|n| statement.test_of(statement.parse_n(n)?));
        Ok(given.or_else(|| statement.implied_test()).context("n is missing: give -n N")??)
    }
}

fn count(text: &str) -> Result<Count, &'static str> {
    digits(text.as_bytes()).ok_or("it must be a whole number, 0 or more")
}

/// Reads the argument `name` as a number of moves from 0 to `most`.
pub fn moves(name: &str, text: &str, most: Count) -> Result<Count> {
    let moves = digits(text.as_bytes()).filter(|&moves| moves <= most);
    moves.with_context(|| format!("{name} must be from 0 to {most}, not {}", quoted(text)))
}
