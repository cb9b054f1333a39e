//! Move counts, shortest plans and seeking. No text and no I/O.
//!
//! A plan is a short list of [`Step`]s, each a single move or the transfer of a whole tower. A
//! transfer splits into smaller steps on demand and knows its length, so a [`Walk`] reaches any
//! move of the plan in time proportional to the number of discs.
//!
//! Steps are always produced last first, the order in which a walk stacks them.

mod plan;
mod tower;
mod walk;

#[cfg(test)]
mod tests;

pub use tower::{Step, Tower};
pub use walk::Walk;

use crate::puzzle::{Count, Move, Position, Puzzle};

/// Solves one puzzle.
///
/// The puzzle must be one with a known solution: tower to tower, unless it has classic rules and
/// three pegs; and classic rules if it has more pegs.
#[derive(Clone, Debug)]
pub struct Solver {
    /// The puzzle being solved.
    pub puzzle: Puzzle,
    /// On three pegs: moves to transfer a tower, by height, source and target.
    lengths: Vec<[[Count; 3]; 3]>,
    /// On more pegs: the best division of a tower, by number of spare pegs and height.
    divisions: Vec<Vec<tower::Division>>,
}

impl Solver {
    /// Tabulates the lengths of the puzzle's transfers.
    pub fn new(puzzle: Puzzle) -> Solver {
        let mut solver = Solver { puzzle, lengths: Vec::new(), divisions: Vec::new() };
        solver.tabulate();
        solver
    }

    /// The kit's solution.
    pub fn walk(&self) -> Walk<'_> {
        Walk::new(self, self.plan())
    }

    /// A shortest way from `position` to the goal, on three pegs.
    pub fn walk_from(&self, position: &Position) -> Walk<'_> {
        Walk::new(self, self.plan_from(position))
    }

    /// The length of the kit's solution.
    pub fn count(&self) -> Count {
        self.plan().into_iter().map(|step| self.length(step)).sum()
    }

    /// Whether no solution is shorter. Bousch proved it for four pegs; for more it is open.
    pub fn is_proven(&self) -> bool {
        self.puzzle.pegs <= 4
    }

    /// The first move of a shortest way from `position` to the goal, where one is known.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        if *position == self.puzzle.start {
            return self.walk().next();
        }
        self.knows_distances().then(|| self.walk_from(position).next())?
    }

    /// The position after `moves` moves of the kit's solution.
    pub fn position_after(&self, moves: Count) -> Position {
        let mut position = self.puzzle.start.clone();
        self.walk().steps(moves).for_each(|step| step.apply(&mut position));
        position
    }

    /// After how many moves the kit's solution reaches `wanted`.
    pub fn moves_until(&self, wanted: &Position) -> Option<Count> {
        let (mut position, mut moves, mut walk) = (self.puzzle.start.clone(), 0, self.walk());
        while position != *wanted {
            // A transfer can pass through `wanted` only if it moves every disc that differs.
            let differing = position.difference(wanted);
            let step = walk.next_whole(|tower| !(differing - tower.discs).is_empty())?;
            step.apply(&mut position);
            moves += self.length(step);
        }
        Some(moves)
    }
}
