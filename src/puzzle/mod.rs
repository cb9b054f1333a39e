//! Pegs, discs, moves, positions and rules. No text and no I/O.

mod discs;
mod moves;
mod position;
mod rules;
mod setup;

pub use discs::{Discs, MAX_DISCS};
pub use moves::{Count, MAX_PEGS, Move, Peg};
pub use position::{Illegal, Position};
pub use rules::Rules;
pub use setup::Puzzle;
