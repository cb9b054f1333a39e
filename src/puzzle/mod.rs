//! Pegs, discs, moves, positions and rules. No text and no I/O.

mod discs;
mod position;
mod rules;

pub use discs::Discs;
pub use position::{Illegal, Position};
pub use rules::Rules;

/// A number of moves. 64 discs under adjacent rules need 102 bits.
pub type Count = u128;

/// The most discs in a puzzle: one for each bit of a word.
pub const MAX_DISCS: u8 = 64;

/// The most pegs in a puzzle: one for each letter.
pub const MAX_PEGS: u8 = 26;

/// One of a puzzle's pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(crate) u8);

impl Peg {
    /// Where the peg stands, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// On three pegs, the one that is neither of these two.
    pub(crate) fn third(self, other: Peg) -> Peg {
        Peg(3 - self.0 - other.0)
    }
}

/// One disc going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The disc that moves; 1 is the smallest.
    pub disc: u8,
    /// The peg it leaves.
    pub from: Peg,
    /// The peg it lands on.
    pub to: Peg,
}

/// What is to be done, whatever the notation.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The number of discs.
    pub discs: u8,
    /// The number of pegs.
    pub pegs: u8,
    /// The moves allowed.
    pub rules: Rules,
    /// Where the discs begin.
    pub start: Position,
    /// Where they must end.
    pub goal: Position,
}

impl Puzzle {
    /// The pegs, in order.
    pub fn each_peg(&self) -> impl Iterator<Item = Peg> + use<> {
        (0..self.pegs).map(Peg)
    }

    /// Every ordered pair of different pegs.
    pub fn each_pair(&self) -> impl Iterator<Item = (Peg, Peg)> {
        let pairs = self.each_peg().flat_map(|from| self.each_peg().map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to)
    }
}
