//! A puzzle and a notation together.

mod builder;
mod catalog;
mod input;
mod statement;

pub use builder::ProblemBuilder;
pub use catalog::Preset;
pub use statement::Statement;

use crate::error::{Error, refuse};
use crate::notation::{Notation, Values};
use crate::puzzle::{Count, Move, Peg, Position};
use crate::solve::Solver;

/// A puzzle of a given size, and the notation in which its solution is written.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) solver: Solver,
    pub(crate) notation: Notation,
    /// What a right header or footer says.
    pub(crate) summary: Values,
    /// The longest list that is accepted; never below the optimum.
    pub(crate) max_moves: Count,
    /// Set if n is above this limit, past which the answer has no moves.
    pub(crate) count_only_above: Option<u8>,
    /// Set if the notation is worked out from each list.
    pub(crate) openness: Option<Openness>,
}

/// Which parts of a notation are worked out from a list rather than given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Openness {
    pub line: bool,
    pub names: bool,
    pub is_lenient: bool,
}

impl Problem {
    /// The classic problem: `n` discs from peg 1 to peg 3, as the count and `from to` lines.
    ///
    /// # Errors
    ///
    /// If `n` is over 64.
    pub fn new(n: u8) -> Result<Problem, Error> {
        Problem::builder().build(n)
    }

    /// Starts the description of any other problem.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    /// The least number of moves; from five pegs on, the least known.
    ///
    /// ```
    /// assert_eq!(hanoi_kit::Problem::new(64)?.optimal_count(), u64::MAX.into());
    /// # Ok::<(), hanoi_kit::Error>(())
    /// ```
    pub fn optimal_count(&self) -> u128 {
        self.summary.moves
    }

    /// The moves that [`write`](Self::write) writes. Each takes constant time on average, and
    /// [`nth`](Iterator::nth) takes time proportional to n.
    ///
    /// ```
    /// let problem = hanoi_kit::Problem::new(20)?;
    /// let middle = problem.moves().nth((1 << 19) - 1).unwrap();
    /// assert_eq!((middle.disc, middle.from.index(), middle.to.index()), (20, 0, 2));
    /// # Ok::<(), hanoi_kit::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.solver.walk().after(self.optimal_count() - self.listed_count())
    }

    /// How many moves the answer lists.
    pub(crate) fn listed_count(&self) -> Count {
        if self.count_only_above.is_some() { 0 } else { self.optimal_count() }
    }
}

/// For the binaries.
#[doc(hidden)]
impl Problem {
    /// The solver, if the answer has moves.
    pub fn solver(&self) -> Result<&Solver, Error> {
        match self.count_only_above {
            Some(most) => refuse!("above n = {most} this problem has a count and no moves"),
            None => Ok(&self.solver),
        }
    }

    /// The most moves that a list may have.
    pub fn max_moves(&self) -> Count {
        self.max_moves - self.optimal_count() + self.listed_count()
    }

    /// Whether the notation is worked out from each list.
    pub fn takes_any_notation(&self) -> bool {
        self.openness.is_some()
    }

    /// The notation that was given.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// Reads a position of the problem's discs.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let pegs: Vec<Peg> = self.notation.names.pegs(text)?;
        statement::position_of("the position", &pegs, self.summary.size)
    }
}
