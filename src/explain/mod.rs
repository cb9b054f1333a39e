//! A fault -> its sentence, its picture's data and its hints. Nothing here decides anything.

mod causes;
mod explanation;
mod notes;
mod sentences;

pub use explanation::{Explanation, Scene};
pub use notes::notes;
