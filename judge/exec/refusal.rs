//! The error for a solution that is not one.

use std::fmt;

/// Why there is nothing to run, in sentences. Unlike other errors, this one lies with the solution.
#[derive(Debug)]
pub struct NoProgram(pub String);

impl fmt::Display for NoProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoProgram {}

/// Returns a [`NoProgram`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::exec::refusal::NoProgram(format!($($message)*)).into())
    };
}
pub(super) use refuse;
