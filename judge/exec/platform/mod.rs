//! Starting, measuring and killing a program and its descendants. But for the sandbox's, every
//! platform call of `judge` is here.

#[cfg(not(unix))]
mod elsewhere;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;
