//! A race of whole processes: entrants are checked and then timed, in a heat for each n.

mod entrant;
mod machine;
mod results;
mod runner;
mod sample;
mod schedule;

pub use entrant::{Entrant, Role};
pub use machine::Machine;
pub use results::{Figures, Heat, NOISY, Results, Sink, Standing};
pub use sample::Sample;
pub use schedule::Race;
