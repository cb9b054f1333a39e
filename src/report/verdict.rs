//! What a check comes to.

use std::fmt;

use super::lesson::Lesson;
use crate::check::{Accepted, Reason};
use crate::explain::Explanation;
use crate::problem::{Problem, Statement};
use crate::puzzle::Count;

/// What an online judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The list is legal, solves the puzzle and is short enough.
    Accepted,
    /// The list can be read, and is wrong.
    WrongAnswer,
    /// The list cannot be read.
    PresentationError,
}

/// Writes `accepted`, `wrong-answer` or `presentation-error`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::PresentationError => "presentation-error",
        })
    }
}

/// The result of checking a list.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) ruling: Result<Accepted, Reason>,
    pub(super) move_number: Option<u64>,
    pub(super) line: Option<u64>,
    pub(super) moves: u64,
    pub(super) optimal: Count,
    pub(super) notes: Vec<String>,
    pub(super) explanation: Explanation,
    pub(super) lesson: Option<Lesson>,
    pub(super) problem: Problem,
}

impl Report {
    /// What an online judge would say.
    pub fn verdict(&self) -> Verdict {
        match self.ruling {
            Ok(Accepted { .. }) => Verdict::Accepted,
            Err(Reason::Malformed) => Verdict::PresentationError,
            Err(_) => Verdict::WrongAnswer,
        }
    }

    /// Why the list is rejected, if it is.
    pub fn reason(&self) -> Option<Reason> {
        self.ruling.err()
    }

    /// The move at fault, counted from 1, if one can be named.
    pub fn move_number(&self) -> Option<u64> {
        self.move_number
    }

    /// The line at fault, counted from 1, if one can be named.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// How many moves were replayed.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// What was found and its likely cause, on one line that is safe to print. The wording may
    /// change between releases.
    pub fn message(&self) -> String {
        self.explanation.message()
    }

    /// Sentences on what was decoded, skipped or forgiven, each safe to print.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// For the binaries.
#[doc(hidden)]
impl Report {
    /// The case at fault, or else the last.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The fewest moves that [`moves`](Self::moves) could have been.
    pub fn optimal_count(&self) -> Count {
        self.optimal
    }

    /// The verdict in words and pictures.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }
}

impl Statement {
    /// The statement that holds a program to what its earlier list, in `report`, has shown.
    pub fn having_learnt(&self, report: &Report) -> Statement {
        report.lesson.as_ref().map_or_else(|| self.clone(), |lesson| lesson.applied_to(self))
    }
}
