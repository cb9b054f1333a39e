//! Confining a program, with no privilege and nothing installed.
//!
//! | Guard | By |
//! |---|---|
//! | it reads and writes only what its [`Grant`] names, and signals only its own | Landlock |
//! | no sockets, no changes to modes or times, nothing done to other processes | seccomp |
//! | a bounded folder, and a bounded number of processes | the supervisor, at every look |

#[cfg(target_os = "linux")]
mod calls;
mod grant;
#[cfg_attr(not(target_os = "linux"), path = "no_kernel.rs")]
mod kernel;

pub use grant::{Grant, MAX_BYTES, MAX_PROCESSES, MAX_THREADS, is_crowded};
pub use kernel::{gaps, prepare};
