//! Standard output. Every platform call of the library is in this folder.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "untuned.rs")]
mod tuning;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use portable::Stdout;
#[cfg(unix)]
pub use unix::Stdout;
