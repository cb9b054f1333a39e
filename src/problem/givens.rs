//! What sets one case apart from another.

use crate::notation::Names;
use crate::puzzle::Peg;

/// The values that the options or an input give. A position is the peg of each disc, smallest first.
#[derive(Clone, Debug, Default)]
pub struct Givens {
    pub n: Option<u8>,
    pub pegs: Option<u8>,
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    pub start: Option<Vec<Peg>>,
    pub goal: Option<Vec<Peg>>,
    /// Names of the case's own.
    pub names: Option<Names>,
}

impl Givens {
    /// The n that a position leaves no choice about.
    pub fn placed(&self) -> Option<usize> {
        self.start.as_ref().or(self.goal.as_ref()).map(Vec::len)
    }
}
