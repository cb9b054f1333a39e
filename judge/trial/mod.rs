//! A solution's tests, as plain results.

mod contestant;
mod deafness;
mod examiner;
pub mod race;
mod results;
mod ruling;
mod series;
mod suite;
mod symptoms;
mod verdicts;

pub use contestant::Contestant;
pub use examiner::Examiner;
pub use results::{Trial, status};
pub use ruling::Ruling;
pub use suite::Suite;
pub use verdicts::Verdict;
