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
pub struct Report(pub(crate) Findings, pub(crate) Explanation);

/// A verdict in words and pictures.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The sentence that goes with the verdict.
    pub headline: String,
    /// Sentences on the likely cause.
    pub causes: Vec<String>,
    /// The sentence on the detour, where it helps to explain the verdict.
    pub digression: Option<String>,
    /// Sentences on what other options would make of the list.
    pub remedies: Vec<String>,
    /// The moment that a rejection is about.
    pub scene: Option<Scene>,
    /// A wasted move before that moment, and a sentence on it.
    pub detour: Option<(Scene, String)>,
    /// The notation that the list was read in.
    pub notation: Notation,
    /// The options that describe the list's notation, if that was worked out.
    pub options: Option<String>,
}

impl Explanation {
    /// All that follows the headline.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.causes.iter().chain(&self.digression).chain(&self.remedies).map(String::as_str)
    }

    /// The headline and the hints, on one line.
    pub fn message(&self) -> String {
        // Options end in no full stop, so that they can be pasted.
        let close =
            |text: &str| if text.ends_with('.') { text.into() } else { format!("{text} ;") };
        let sentences = std::iter::once(self.headline.as_str()).chain(self.hints());
        sentences.map(close).collect::<Vec<String>>().join(" ")
    }
}

impl Report {
    pub(super) fn new(findings: Findings, solver: &crate::solve::Solver) -> Report {
        let (fault, names) = (findings.fault.as_ref(), &findings.notation.names);
        let scene = |moves: u64, position: &Position, attempt: Option<(Peg, Peg)>| {
            let advice = super::explain::advice(solver, position, names);
            Scene { moves, position: position.clone(), attempt, advice }
        };
        let waste = findings.waste.as_ref().map(|waste| {
            let attempt = Some((waste.played.from, waste.played.to));
            (scene(waste.number - 1, &waste.before, attempt), super::explain::wasted(waste, names))
        });
        let decisive = fault.map(|fault| match &waste {
            Some((scene, _)) if fault.reason == Reason::NotOptimal => scene.clone(),
            _ => scene(findings.moves, &findings.end, fault.attempt),
        });
        let mut causes = fault.map(|fault| fault.hints.clone()).unwrap_or_default();
        let digression = causes.extract_if(.., |hint| hint.contains("no nearer")).next();
        let explanation = Explanation {
            headline: fault.map_or(&findings.praise, |fault| &fault.what).clone(),
            causes,
            digression,
            remedies: fault.map(|fault| fault.opinion.clone()).unwrap_or_default(),
            detour: waste
                .filter(|(waste, _)| decisive.as_ref().is_some_and(|at| waste.moves < at.moves)),
            scene: decisive,
            notation: findings.notation.clone(),
            options: findings.options.clone(),
        };
        Report(findings, explanation)
    }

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
        self.1.message()
    }

    /// Sentences on what was decoded, skipped or forgiven, each safe to print.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    #[doc(hidden)]
    pub fn explanation(&self) -> &Explanation {
        &self.1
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
    /// A sentence on the best move from there, where one is known.
    pub advice: Option<String>,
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
}
