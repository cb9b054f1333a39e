//! [`Problem::check`](crate::Problem::check): puts `infer`, `check` and `explain` together.

mod checking;
mod flags;
mod form;
mod judged;
mod lesson;
mod opinion;
mod several;
mod verdict;

#[cfg(test)]
mod tests;

pub use checking::Encoding;
pub use verdict::{Report, Verdict};
