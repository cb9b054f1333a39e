//! Pegs, and moves between them.

/// A number of moves. 64 discs under adjacent rules need 102 bits.
pub type Count = u128;

/// The most pegs in a puzzle: with more, no disc of 64 would need them.
pub const MAX_PEGS: u8 = 65;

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

    /// The first peg that is neither of these two, which may be the same.
    pub(crate) fn spare(self, other: Peg) -> Peg {
        Peg((0..2).find(|&peg| peg != self.0 && peg != other.0).unwrap_or(2))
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

impl Move {
    /// The move that undoes this one.
    pub(crate) fn reversed(self) -> Move {
        Move { from: self.to, to: self.from, ..self }
    }
}
