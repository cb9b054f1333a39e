//! A list in motion: in the terminal, or as an SVG.

mod film;
mod player;
pub mod screen;
pub mod svg;
mod tape;

#[cfg(test)]
mod tests;

pub use film::Film;
pub use player::Player;
pub use tape::Tape;
