//! Move counts, shortest plans and seeking. No text and no I/O.
//!
//! A plan is a short list of [`Step`]s, each a single move or the transfer of a whole tower. A
//! transfer splits into smaller steps on demand and knows its length, so a [`Walk`] reaches any
//! move of the plan in time proportional to the number of discs.
//!
//! Steps are always produced last first, the order in which a walk stacks them.

mod plan;
mod step;
mod tower;
mod walk;

#[cfg(test)]
mod tests;

pub use step::{Step, Tower};
pub use tower::Solver;
pub use walk::Walk;
