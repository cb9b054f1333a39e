//! The start of an output -> readings worth trying. Nothing here can accept a list.
//!
//! A shortest list is long and all but unique, so a reading under which the moves solve the puzzle
//! is almost surely the author's.
//!
//! | Step | File |
//! |---|---|
//! | lines, or stretches of one line, are grouped by their shape | `shapes` |
//! | the pegs' names are the usual ones, or what varies in a group | `naming`, `phrases` |
//! | each sensible way to make fields of what varies is a spelling | `columns`, `roles` |
//! | the parser finds each spelling's moves, which are weighed | `evidence` |
//! | those that make a list are the readings | `search` |
//! | the readings are put in order | `ranking` |

mod columns;
mod evidence;
mod naming;
mod phrases;
mod ranking;
mod roles;
mod search;
mod shapes;

pub use ranking::Proposal;
pub use search::propose;
pub use shapes::Head;
