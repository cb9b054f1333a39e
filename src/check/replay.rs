use crate::puzzle::{Move, Position};
use crate::solve::{Solver, Step, Walk};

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
    /// A shortest way on from here, for as long as a first wasted move can still be named.
    plan: Option<Walk<'a>>,
}

impl<'a> Replay<'a> {
    pub fn new(solver: &'a Solver) -> Replay<'a> {
        let plan = solver.knows_distances().then(|| solver.walk());
        Replay { solver, position: solver.puzzle.start.clone(), moves: 0, waste: None, plan }
    }

    /// What a shortest list does next, in towers of at most `height` discs.
    pub fn expected(&mut self, height: u8) -> Option<Step> {
        self.plan.as_mut()?.peek(|tower| tower.discs.largest() <= Some(height))
    }

    /// Makes a legal move, found on `line`.
    pub fn play(&mut self, played: Move, line: u64) {
        let step = Step::Move(played);
        if self.plan.is_none() || self.expected(0) == Some(step) {
            return self.take(step);
        }
        // Another way may be as short.
        let before = self.position.clone();
        self.take(step);
        if self.solver.distance(&self.position) < self.solver.distance(&before) {
            self.plan = Some(self.solver.walk_from(&self.position));
        } else {
            self.plan = None;
            self.waste = Some(Waste { number: self.moves, line, played, before });
        }
    }

    /// Makes a legal step. While there is a plan, this uses up what was [`expected`](Self::expected).
    pub fn take(&mut self, step: Step) {
        if let Some(plan) = &mut self.plan {
            plan.next_whole(|_| true);
        }
        step.apply(&mut self.position);
        self.moves += self.solver.length(step) as u64;
    }
}
