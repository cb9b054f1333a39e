//! Building someone else's program, and running it within limits.
//!
//! Each run has a supervisor: a fresh copy of `judge` that starts the program, measures it, and
//! kills all its descendants at the end. Being fresh, it adds nothing to the program's peak
//! memory, and no other run's processes are its children.
//!
//! | The supervisor's | is |
//! |---|---|
//! | stdin | a lifeline: when it closes, even because the judge was killed, the run ends |
//! | stdout | the program's stdout |
//! | stderr | the [`Outcome`], as JSON |

mod java;
mod job;
mod outcome;
mod platform;
mod solution;
mod supervisor;

pub use job::Job;
pub use outcome::{Ending, Limits, Outcome};
pub use platform::CAVEAT;
pub use solution::{CompileError, Program, Solution};
pub use supervisor::{SUPERVISOR, supervise};
