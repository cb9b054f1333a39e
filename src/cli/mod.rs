//! The command line.

mod hanoi;
mod options;

pub use hanoi::HanoiArgs;
pub use options::{ProblemArgs, with_n};
