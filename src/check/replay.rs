use crate::puzzle::{Count, Move, Position};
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
    /// The distance to the goal, for as long as a first wasted move can still be named.
    distance: Option<Count>,
}

impl<'a> Replay<'a> {
    pub fn new(solver: &'a Solver) -> Replay<'a> {
        let distance = solver.knows_distances().then(|| solver.count());
        Replay { solver, position: solver.puzzle.start.clone(), moves: 0, waste: None, distance }
    }

    /// Whether each move must still be shown to bring the goal nearer.
    pub fn watches_for_waste(&self) -> bool {
        self.distance.is_some()
    }

    /// Makes a legal move, found on `line`.
    pub fn play(&mut self, played: Move, line: u64) {
        if self.wastes_moves(Step::Move(played)) {
            let before = self.position.clone();
            self.waste = Some(Waste { number: self.moves + 1, line, played, before });
            self.distance = None;
        }
        self.take(Step::Move(played));
    }

    /// Whether the first wasted move would be in `step`. No move gains more than one, so there is
    /// none exactly if the distance falls by the step's length.
    pub fn wastes_moves(&self, step: Step) -> bool {
        self.distance.is_some_and(|distance| {
            let mut after = self.position.clone();
            step.apply(&mut after);
            self.solver.distance(&after) + self.solver.length(step) != distance
        })
    }

    /// Makes legal moves that hold no first wasted move.
    pub fn take(&mut self, step: Step) {
        let length = self.solver.length(step);
        step.apply(&mut self.position);
        self.moves += length as u64;
        self.distance = self.distance.map(|distance| distance - length);
    }
}
