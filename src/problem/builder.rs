//! The options that describe a problem.

use super::layout::Cases;
use crate::puzzle::Rules;

/// Describes a [`Problem`](crate::Problem). Each method is the command-line option of the same name.
///
/// ```
/// use hanoi_kit::{Problem, Rules};
///
/// let problem = Problem::builder().rules(Rules::Cyclic).names("ABC").to("B").build(3)?;
/// assert_eq!(problem.optimal_count(), 15);
/// # Ok::<(), hanoi_kit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ProblemBuilder {
    pub(crate) problem: Option<String>,
    pub(crate) line: Option<String>,
    pub(crate) header: Option<String>,
    pub(crate) footer: Option<String>,
    pub(crate) names: Option<String>,
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
    pub(crate) rules: Option<Rules>,
    pub(crate) start: Option<String>,
    pub(crate) goal: Option<String>,
    pub(crate) pegs: Option<u8>,
    pub(crate) input: Option<String>,
    pub(crate) cases: Option<Cases>,
    pub(crate) max_moves: Option<u128>,
    pub(crate) any_notation: bool,
    pub(crate) lenient: bool,
}

impl ProblemBuilder {
    /// Starts from a real judge's problem, such as `cses-2165`. The other methods override it.
    pub fn problem(self, name: &str) -> Self {
        Self { problem: Some(name.into()), ..self }
    }

    /// The template of a move, with `{from}`, `{to}`, `{spare}`, `{disk}`, `{step}` and `{under}`.
    pub fn line(self, template: &str) -> Self {
        Self { line: Some(template.into()), ..self }
    }

    /// The template of the first line, with `{count}`, `{n}`, `{from}`, `{to}` and `{spare}`;
    /// empty for none.
    pub fn header(self, template: &str) -> Self {
        Self { header: Some(template.into()), ..self }
    }

    /// The template of the last line, with the fields of a [`header`](Self::header).
    pub fn footer(self, template: &str) -> Self {
        Self { footer: Some(template.into()), ..self }
    }

    /// The names of the pegs: `ABC` or `left,middle,right`.
    pub fn names(self, names: &str) -> Self {
        Self { names: Some(names.into()), ..self }
    }

    /// The peg where the tower starts, by name or else by place, counted from 1.
    pub fn from(self, peg: &str) -> Self {
        Self { from: Some(peg.into()), ..self }
    }

    /// The peg where the tower must end, by name or else by place, counted from 1.
    pub fn to(self, peg: &str) -> Self {
        Self { to: Some(peg.into()), ..self }
    }

    /// Between which pegs a disc may move.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The peg of each disc at the start, smallest first: `331` or `right,right,left`.
    pub fn start(self, position: &str) -> Self {
        Self { start: Some(position.into()), ..self }
    }

    /// The peg of each disc at the end, as for [`start`](Self::start).
    pub fn goal(self, position: &str) -> Self {
        Self { goal: Some(position.into()), ..self }
    }

    /// The number of pegs, from 3 to 65.
    pub fn pegs(self, pegs: u8) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// Makes [`Problem::check`](crate::Problem::check) accept any legal solution of at most this many moves.
    pub fn max_moves(self, moves: u128) -> Self {
        Self { max_moves: Some(moves), ..self }
    }

    /// Makes [`Problem::check`](crate::Problem::check) work out the notation from the list itself.
    pub fn any_notation(self, any_notation: bool) -> Self {
        Self { any_notation, ..self }
    }

    /// Makes [`Problem::check`](crate::Problem::check) grade the moves alone, in any notation. What it forgives, such as
    /// other lines among them or a false total, is in [`Report::notes`](crate::Report::notes).
    pub fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }
}
