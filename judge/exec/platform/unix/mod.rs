//! Unix. All of `judge`'s `unsafe` is in `start` and `family`.

#[cfg_attr(not(target_os = "linux"), path = "no_census.rs")]
mod census;
mod family;
mod start;
mod streams;

pub use family::*;
pub use start::*;
pub use streams::*;
