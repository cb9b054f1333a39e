//! The options that several commands take.

mod bounds;
mod criteria;
mod entrants;
mod sizes;

pub use bounds::Bounds;
pub use criteria::{Criteria, moves};
pub use entrants::Entrants;
pub use sizes::sizes;
