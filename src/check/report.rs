use std::fmt;

use super::replay::Waste;
use crate::notation::Notation;
use crate::puzzle::{Count, Peg, Position};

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

/// Why a list is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The text is not in the notation. This alone is a presentation error.
    Malformed,
    /// A move breaks the rules or names no peg.
    IllegalMove,
    /// A legal move has the wrong disc or step number, or the header the wrong n or peg.
    WrongLabel,
    /// The list ends before the goal is reached.
    Unsolved,
    /// The count is not the number of moves.
    WrongCount,
    /// The list is too long.
    NotOptimal,
}

/// Writes the reason as `judge --json` does: `illegal-move`, and so on.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Malformed => "malformed",
            Reason::IllegalMove => "illegal-move",
            Reason::WrongLabel => "wrong-label",
            Reason::Unsolved => "unsolved",
            Reason::WrongCount => "wrong-count",
            Reason::NotOptimal => "not-optimal",
        })
    }
}

/// The result of checking a list.
#[derive(Clone, Debug)]
pub struct Report(pub(super) Findings);

impl Report {
    /// What an online judge would say.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// Why the list is rejected, if it is.
    pub fn reason(&self) -> Option<Reason> {
        self.0.reason()
    }

    /// The move at fault, counted from 1, if one can be named.
    pub fn move_number(&self) -> Option<u64> {
        self.0.fault.as_ref()?.move_number
    }

    /// The line at fault, counted from 1, if one can be named.
    pub fn line(&self) -> Option<u64> {
        self.0.fault.as_ref()?.line
    }

    /// How many moves were replayed.
    pub fn moves(&self) -> u64 {
        self.0.moves
    }

    /// What was found and its likely cause, on one line that is safe to print. The wording may
    /// change between releases.
    pub fn message(&self) -> String {
        self.0.message()
    }
}

/// What is wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub reason: Reason,
    /// The move at fault.
    pub move_number: Option<u64>,
    /// The line at fault.
    pub line: Option<u64>,
    /// The pegs of a move that was read and not played.
    pub attempt: Option<(Peg, Peg)>,
    /// A sentence on what is wrong.
    pub what: String,
    /// Sentences on the likely cause.
    pub hints: Vec<String>,
    /// Sentences on the list's own notation, and the verdict in that.
    pub opinion: Vec<String>,
}

/// The moment at which a list goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The moves before it.
    pub moves: u64,
    /// The pegs then.
    pub position: Position,
    /// The pegs of the bad move that comes next, if there is one.
    pub attempt: Option<(Peg, Peg)>,
    /// A sentence on what is wrong.
    pub what: String,
}

/// All that a check found: a [`Report`], with what the binaries need to draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// Why the list is rejected, if it is.
    pub fault: Option<Fault>,
    /// How many moves were replayed.
    pub moves: u64,
    /// The least number of moves.
    pub optimal: Count,
    /// The pegs after those moves.
    pub end: Position,
    /// The notation that the list was read in.
    pub notation: Notation,
    /// The options that describe the list's notation, if that was worked out.
    pub options: Option<String>,
    /// Sentences on what was decoded or skipped.
    pub notes: Vec<String>,
    /// A sentence on why the list is accepted, should it be.
    pub(super) praise: String,
    pub(super) waste: Option<Waste>,
}

impl Findings {
    /// See [`Report::verdict`].
    pub fn verdict(&self) -> Verdict {
        match self.reason() {
            None => Verdict::Accepted,
            Some(Reason::Malformed) => Verdict::PresentationError,
            Some(_) => Verdict::WrongAnswer,
        }
    }

    /// See [`Report::reason`].
    pub fn reason(&self) -> Option<Reason> {
        self.fault.as_ref().map(|fault| fault.reason)
    }

    /// The sentence that goes with the verdict.
    pub fn headline(&self) -> &str {
        self.fault.as_ref().map_or(&self.praise, |fault| &fault.what)
    }

    /// Sentences on the likely cause, and on the list's own notation.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.fault
            .iter()
            .flat_map(|fault| fault.hints.iter().chain(&fault.opinion))
            .map(String::as_str)
    }

    /// See [`Report::message`].
    pub fn message(&self) -> String {
        // Options end in no full stop, so that they can be pasted.
        let close =
            |text: &str| if text.ends_with('.') { text.into() } else { format!("{text} ;") };
        std::iter::once(self.headline())
            .chain(self.hints())
            .map(close)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The moment that the verdict is about.
    pub fn scene(&self) -> Option<Scene> {
        let fault = self.fault.as_ref()?;
        let what = fault.what.clone();
        Some(match self.first_waste().filter(|_| fault.reason == Reason::NotOptimal) {
            Some(waste) => Scene { what, ..waste },
            None => Scene {
                moves: self.moves,
                position: self.end.clone(),
                attempt: fault.attempt,
                what,
            },
        })
    }

    /// The first moment at which a rejected list goes wrong: a wasted move may come before the
    /// fault that decides the verdict.
    pub fn first_scene(&self) -> Option<Scene> {
        let decisive = self.scene()?;
        Some(self.first_waste().filter(|waste| waste.moves < decisive.moves).unwrap_or(decisive))
    }

    fn first_waste(&self) -> Option<Scene> {
        self.waste.as_ref().map(|waste| Scene {
            moves: waste.number - 1,
            position: waste.before.clone(),
            attempt: Some((waste.played.from, waste.played.to)),
            what: super::explain::wasted(waste, &self.notation.names),
        })
    }
}
