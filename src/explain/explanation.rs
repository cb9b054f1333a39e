//! All that is said of a list.

use super::causes::likely_cause;
use super::sentences::Subject;
use crate::check::{Findings, Flaw, Reason, Waste};
use crate::notation::Notation;
use crate::problem::Problem;
use crate::puzzle::{Peg, Position};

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

/// A moment at which a list goes wrong.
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

impl Explanation {
    pub(crate) fn new(problem: &Problem, findings: &Findings) -> Explanation {
        let subject: Subject<'_> = Subject { problem, notation: &problem.notation, findings };
        let scene = |moves: u64, position: &Position, attempt: Option<(Peg, Peg)>| Scene {
            moves,
            position: position.clone(),
            attempt,
            advice: subject.advice(position),
        };
        let wasted = |waste: &Waste| {
            let attempt: (Peg, Peg) = (waste.played.from, waste.played.to);
            (scene(waste.number - 1, &waste.before, Some(attempt)), subject.wasted(waste))
        };
        let flaw: Option<&Flaw> = findings.flaw();
        let mut detour: Option<(Scene, String)> = flaw.and(findings.waste.as_ref()).map(wasted);
        let scene: Option<Scene> =
            flaw.map(|flaw| match detour.take_if(|_| flaw.reason() == Reason::NotOptimal) {
                Some((scene, _)) => scene,
                None => scene(findings.moves, &findings.end, flaw.attempt()),
            });

        let cause: Option<String> = flaw.and_then(|flaw| likely_cause(&subject, flaw));
        // A tower on the wrong peg has left the shortest way at once, which says nothing more.
        let is_telling = |flaw: &Flaw| match flaw.reason() {
            Reason::Malformed => false,
            reason => problem.must_be_shortest() && (reason != Reason::Unsolved || cause.is_none()),
        };
        Explanation {
            headline: subject.headline(),
            digression: flaw
                .filter(|flaw| is_telling(flaw))
                .and(detour.clone())
                .map(|(_, sentence)| sentence),
            causes: Vec::from_iter(cause),
            remedies: Vec::new(),
            scene,
            detour,
            notation: problem.notation.clone(),
            options: None,
        }
    }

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
