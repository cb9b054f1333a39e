//! Building someone else's program, and running it within limits.
//!
//! ```text
//! Solution -> listing, entry, staging -> compile -> Program -> Job -> supervisor -> Outcome
//! ```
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

mod compile;
mod entry;
mod environment;
mod excerpt;
mod executable;
pub mod interrupt;
mod java;
mod job;
mod language;
mod listing;
mod outcome;
mod platform;
mod recipe;
mod refusal;
mod runnable;
pub mod sandbox;
mod scratch;
mod site;
mod solution;
mod staging;
mod supervisor;
mod tool;

pub use compile::{CompileError, tools};
pub use job::{Job, Wiring};
pub use language::{Language, Languages};
pub use listing::is_clutter;
pub use outcome::{Ending, Limits, Outcome};
pub use platform::{CAVEAT, await_children};
pub use refusal::NoProgram;
pub use runnable::Program;
pub use solution::{Origin, Solution, Unbuilt};
pub use supervisor::{SUPERVISOR, supervise};
