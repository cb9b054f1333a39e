//! What a move does to the pegs.

use super::fault::{Flaw, Place, Said};
use crate::notation::{Field, Fields, Pattern, Values};
use crate::problem::Problem;
use crate::puzzle::{Count, Discs, Illegal, Move, Peg, Position};
use crate::solve::{Solver, Step};

/// The first move that brought the goal no nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waste {
    pub number: u64,
    pub line: u64,
    pub played: Move,
    pub before: Position,
}

/// The pegs, as a list's legal moves have left them.
pub struct Replay<'a> {
    pub solver: &'a Solver,
    pub position: Position,
    pub moves: u64,
    pub waste: Option<Waste>,
}

impl<'a> Replay<'a> {
    pub fn new(solver: &'a Solver) -> Replay<'a> {
        Replay { solver, position: solver.puzzle.start.clone(), moves: 0, waste: None }
    }

    /// Makes a legal step. Until a move has been wasted, it must be on a shortest way.
    pub fn take(&mut self, step: Step) {
        step.apply(&mut self.position);
        self.moves += self.solver.length(step) as u64;
    }

    /// Counts moves that were just made on the position, and looks for the first wasted one.
    ///
    /// No move brings the goal nearer by more than one, so one look at the distance clears them all.
    pub fn audit(&mut self, made: &[(Move, usize)], line_at: impl Fn(usize) -> u64) {
        self.moves += made.len() as u64;
        if self.waste.is_some() || !self.solver.knows_distances() {
            return;
        }
        let (solver, mut position, mut number) = (self.solver, self.position.clone(), self.moves);
        let least: Count = solver.count();
        for &(played, at) in made.iter().rev() {
            if solver.distance(&position) + Count::from(number) == least {
                break;
            }
            position.play(played.reversed());
            self.waste =
                Some(Waste { number, line: line_at(at), played, before: position.clone() });
            number -= 1;
        }
    }
}

/// The move that `pattern` has read from `text`, if it can be made as number `step` and its labels
/// are true.
#[inline(always)]
pub fn attempt(
    problem: &Problem,
    position: &Position,
    step: u64,
    (pattern, text, fields): (&Pattern, &[u8], &Fields),
) -> Result<Move, Flaw> {
    let no_such_peg = || Flaw::NoSuchPeg { name: unknown_name(text, fields) };
    let to: Peg = fields.peg(Field::To).ok_or_else(no_such_peg)?;
    let from: Peg = if pattern.has(Field::From) {
        fields.peg(Field::From).ok_or_else(no_such_peg)?
    } else {
        source_of(fields.get(Field::Disk), to, problem, position)?
    };
    let played: Move = (position.legal_move(problem.solver.puzzle.rules, from, to))
        .map_err(|why| Flaw::Illegal { why, from, to })?;

    let truth: Values = Values::of(played, step.into());
    let check =
        |field: Field, truth: Values| label(Place::Move, field, truth, (pattern, text, fields));
    check(Field::Disk, truth)?;
    check(Field::Step, truth)?;
    check(Field::Spare, truth)?;
    check(Field::Count, Values { moves: problem.optimal_count(), ..truth })?;
    require_agreement(Place::Move, truth, fields)?;
    Ok(played)
}

/// The peg that `disc` would leave for `to`, when a move does not say.
fn source_of(disc: Count, to: Peg, problem: &Problem, position: &Position) -> Result<Peg, Flaw> {
    let exists: bool = (1..=problem.solver.puzzle.discs.into()).contains(&disc);
    let from: Option<Peg> = exists.then(|| position.holder(Discs::only(disc as u8))).flatten();
    let from: Peg = from.ok_or(Flaw::NoSuchDisc { disc })?;
    match position.on(from).smallest().filter(|&top| Count::from(top) != disc) {
        Some(top) => {
            Err(Flaw::Illegal { why: Illegal::Covered { disc: disc as u8, top }, from, to })
        }
        None => Ok(from),
    }
}

/// Fails if `pattern` has `field`, and what it read there is not true.
#[inline(always)]
pub fn label(
    place: Place,
    field: Field,
    truth: Values,
    (pattern, text, fields): (&Pattern, &[u8], &Fields),
) -> Result<(), Flaw> {
    if !pattern.has(field) || fields.get(field) == truth.get(field) {
        return Ok(());
    }
    let said: Said = match field.is_peg().then(|| fields.peg(field)) {
        _ if fields.conflict == Some(field) => Said::TwoThings,
        Some(Some(peg)) => Said::Name(pattern.names.of(peg).into()),
        Some(None) => Said::Name(unknown_name(text, fields)),
        None => Said::Number(fields.get(field)),
    };
    Err(Flaw::WrongLabel { place, field, said, truth })
}

/// Fails if a field that stands twice has two values.
#[inline(always)]
pub fn require_agreement(place: Place, truth: Values, fields: &Fields) -> Result<(), Flaw> {
    fields.conflict.map_or(Ok(()), |field| {
        Err(Flaw::WrongLabel { place, field, said: Said::TwoThings, truth })
    })
}

#[cold]
fn unknown_name(text: &[u8], fields: &Fields) -> Vec<u8> {
    text[fields.unknown.clone().unwrap_or_default()].into()
}
