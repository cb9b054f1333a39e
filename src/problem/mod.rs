//! Options -> a statement; a test's input -> its cases, each a [`Problem`].

mod builder;
mod case;
mod catalog;
mod generator;
mod givens;
mod input;
mod layout;
mod posed;
mod scanner;
mod statement;

#[cfg(test)]
pub mod tests;

pub use builder::ProblemBuilder;
pub use case::{Openness, Problem, Target};
pub use catalog::Preset;
pub use layout::{Cases, Item, Layout};
pub use posed::Test;
pub use statement::Statement;
