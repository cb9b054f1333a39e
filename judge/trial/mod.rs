//! A solution's tests, as plain results.

mod contestant;
pub mod race;
mod ruling;
mod suite;

pub use contestant::Contestant;
pub use ruling::{Ruling, Verdict, status};
pub use suite::Test;
