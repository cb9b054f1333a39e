//! The options that several commands take.

mod bounds;
mod criteria;
mod entrants;
mod sizes;
mod subject;
mod testing;

pub use bounds::Bounds;
pub use criteria::{Criteria, moves};
pub use entrants::{Entrants, Handling};
pub use sizes::sizes;
pub use subject::Subject;
pub use testing::Testing;
