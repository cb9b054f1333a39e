//! Options -> a statement -> a problem for each n.

mod builder;
mod case;
mod catalog;
mod input;
mod statement;

pub use builder::ProblemBuilder;
pub use case::{Openness, Problem, Target};
pub use catalog::Preset;
pub use statement::Statement;
