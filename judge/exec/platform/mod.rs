//! Starting, measuring and killing a program and its descendants. But for the sandbox's, every
//! platform call of `judge` is here.

#[cfg(unix)]
#[cfg_attr(not(target_os = "linux"), path = "no_census.rs")]
mod census;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

pub use system::*;
