//! The solver as one file for an online judge: `program.rs`, with its first section rewritten.

use crate::error::{Error, refuse};
use crate::notation::{Field, Notation, Template};
use crate::problem::Statement;
use crate::puzzle::{Peg, Rules};

const PROGRAM: &str = include_str!("program.rs");

/// The source of a program that solves `statement` for the n that it reads.
pub fn submission(statement: &Statement) -> Result<String, Error> {
    if statement.givens.pegs != Some(3) {
        refuse!("--submission covers 3 pegs, not --pegs {}", statement.notation.names.iter().len());
    }
    if statement.fixed_discs().is_some() {
        refuse!("--submission goes from tower to tower, so it cannot take --start or --goal");
    }
    statement.problem(2)?;

    let Notation { header, line, footer, names, .. } = &statement.notation;
    let pegs = [0, 1, 2].map(Peg);
    let allowed = pegs.map(|from| pegs.map(|to| statement.rules.allow(from, to)));
    // About a thousand moves.
    let height = if statement.rules == Rules::Classic { 10 } else { 6 };
    let constants = [
        ("NAMES", format!("{:?}", pegs.map(|peg| String::from_utf8_lossy(names.of(peg))))),
        ("FROM", statement.givens.from.map_or(0, Peg::index).to_string()),
        ("TO", statement.target_of(&statement.givens).index().to_string()),
        ("ALLOWED", format!("{allowed:?}")),
        ("MAX_N", statement.max_discs().to_string()),
        ("MAX_LISTED", statement.lists_up_to().unwrap_or(statement.max_discs()).to_string()),
        ("MAX_CACHED", if line.has(Field::Step) { 0 } else { height }.to_string()),
    ];
    let bodies = [
        ("line", expression(line)),
        ("header_and_footer", format!("({}, {})", expression(header), expression(footer))),
    ];

    // Lines are found in the original, so that a user's text is never taken for code.
    let find = |start: String| {
        PROGRAM.lines().position(|line| line.starts_with(&start)).expect("it is in `program.rs`")
    };
    let mut lines: Vec<String> = PROGRAM.lines().map(String::from).collect();
    for (name, value) in constants {
        let line = &mut lines[find(format!("const {name}:"))];
        let declaration = line.split_inclusive('=').next().unwrap_or_default();
        *line = format!("{declaration} {value};");
    }
    for (name, body) in bodies {
        lines[find(format!("fn {name}(")) + 1] = format!("    {body}");
    }
    Ok(lines.join("\n") + "\n")
}

/// Templates have the syntax of `format!`, and `Debug` writes a string as Rust reads it.
fn expression(template: &Template) -> String {
    if template.is_empty() {
        return "String::new()".into();
    }
    format!("format!({:?})", template.terminated().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_submission_is_the_file_that_cargo_builds() {
        let statement = Statement::new(&crate::Problem::builder()).unwrap();
        assert_eq!(submission(&statement).unwrap(), PROGRAM);
    }
}
