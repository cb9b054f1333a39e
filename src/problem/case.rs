//! A puzzle and a notation together.

use crate::error::{Error, refuse};
use crate::notation::{Notation, Template, Values};
use crate::puzzle::{Count, Discs, Move, Peg, Position, Puzzle};
use crate::solve::Solver;
use crate::text::counted;

/// A puzzle of a given size, and the notation in which its solution is written.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) solver: Solver,
    pub(crate) notation: Notation,
    /// What a right header or footer says.
    pub(crate) summary: Values,
    /// The longest list that is accepted; never below the optimum.
    pub(crate) max_moves: Count,
    /// Where a lenient check lets the tower end.
    pub(crate) target: Target,
    /// Set if the notation is worked out from each list.
    pub(crate) openness: Option<Openness>,
    /// Whether the input has named the pegs, so that no other names would do.
    pub(crate) has_own_names: bool,
    /// Set if the input may have several cases.
    pub(crate) case: Option<Case>,
}

/// Where a problem stands among the cases of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// Counted from 1.
    pub number: u32,
    pub is_last: bool,
    /// The moves of the case before, if its total may still come.
    pub owed: Option<Count>,
}

/// Where the tower may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Given,
    /// On either peg that it does not start on.
    Either,
    /// Where the same program took it for `n` discs.
    Learnt {
        peg: Peg,
        n: u8,
    },
}

/// How a list may differ from the notation that was given.
#[derive(Clone, Debug)]
pub struct Openness {
    /// The spellings of a move, or none if they are to be found.
    pub lines: Vec<Template>,
    /// Whether the names are to be found.
    pub names: bool,
    /// Whether the moves alone are graded.
    pub is_lenient: bool,
}

impl Problem {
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
        if self.notation.line.is_empty() { 0 } else { self.optimal_count() }
    }

    /// The same problem for another tower, if it is one of moving a tower on three pegs.
    pub(crate) fn with_tower(&self, discs: u8, from: Peg, to: Peg) -> Option<Problem> {
        let Values { size, .. } = self.summary;
        let puzzle: &Puzzle = &self.solver().ok()?.puzzle;
        let is_tower = |position: &Position| position.holder(Discs::up_to(size)).is_some();
        if puzzle.pegs != 3 || !is_tower(&puzzle.start) || !is_tower(&puzzle.goal) {
            return None;
        }
        let (start, goal) = (Position::tower(discs, from), Position::tower(discs, to));
        let solver: Solver = Solver::new(Puzzle { discs, start, goal, ..puzzle.clone() });
        let moves: Count = solver.count();
        let limit: Count = if self.must_be_shortest() { moves } else { self.max_moves.max(moves) };
        let summary: Values = Values { from, to, size: discs, moves };
        Some(Problem {
            solver,
            summary,
            max_moves: limit,
            notation: self.notation.clone(),
            openness: self.openness.clone(),
            target: self.target,
            has_own_names: self.has_own_names,
            case: self.case,
        })
    }

    pub(crate) fn is_lenient(&self) -> bool {
        self.openness.as_ref().is_some_and(|open| open.is_lenient)
    }

    pub(crate) fn has_open_names(&self) -> bool {
        self.openness.as_ref().is_some_and(|open| open.names)
    }

    /// Whether another case's list comes after this one's.
    pub(crate) fn is_followed(&self) -> bool {
        self.case.is_some_and(|case| !case.is_last)
    }

    pub(crate) fn must_be_shortest(&self) -> bool {
        self.max_moves == self.optimal_count()
    }
}

/// For the binaries.
#[doc(hidden)]
impl Problem {
    /// The solver, if the answer has moves.
    pub fn solver(&self) -> Result<&Solver, Error> {
        if self.notation.line.is_empty() {
            refuse!("at n = {} this problem has a count and no moves", self.summary.size);
        }
        Ok(&self.solver)
    }

    /// The most moves that a list may have.
    pub fn max_moves(&self) -> Count {
        self.max_moves - self.optimal_count() + self.listed_count()
    }

    /// Which case of its test this is, if that may have several.
    pub fn case(&self) -> Option<u32> {
        self.case.map(|case| case.number)
    }

    /// The notation that was given.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// Reads a position of the problem's discs.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let pegs: Vec<Peg> = self.notation.names.pegs(text)?;
        position_of("the position", &pegs, self.summary.size)
    }
}

/// The position with each disc on its peg in `pegs`, if there are `n` of them.
pub(super) fn position_of(what: &str, pegs: &[Peg], n: u8) -> Result<Position, Error> {
    if pegs.len() != usize::from(n) {
        refuse!("{what} places {}, but n is {n}", counted(pegs.len() as Count, "disc"));
    }
    Ok(pegs.iter().copied().collect())
}
