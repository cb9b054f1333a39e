//! Results as text, tables, JSON and pictures. Nothing here decides a verdict.

pub mod animation;
pub mod diagnosis;
pub mod pegs;
pub mod progress;
pub mod ranking;
mod record;
pub mod rulings;
mod table;
pub mod xml;

pub use record::Record;
