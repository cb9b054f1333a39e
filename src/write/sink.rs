//! Where an output goes.

use std::io::{self, ErrorKind, IoSlice, Write};

use super::arena::{Arena, Span};

/// A destination that may keep a reference to text instead of copying it.
pub trait Sink: Write {
    /// Room for `bytes` bytes of text that will be lent to this sink.
    fn arena(&self, bytes: usize) -> io::Result<Arena> {
        Arena::with_capacity(bytes)
    }

    /// Sends all of `spans`. The sink may read them at any later time, which only an arena allows.
    fn lend(&mut self, arena: &Arena, spans: &[Span]) -> io::Result<()> {
        send_all(arena, spans, |slices| self.write_vectored(slices))
    }

    /// Where in its file the next byte goes. Only speed depends on it.
    fn offset(&self) -> usize {
        0
    }
}

/// Any writer is a sink that copies.
impl Sink for &mut dyn Write {}

/// Calls `send`, which is like `write_vectored`, until it has taken all of `spans`.
pub fn send_all(
    arena: &Arena,
    spans: &[Span],
    mut send: impl FnMut(&[IoSlice<'_>]) -> io::Result<usize>,
) -> io::Result<()> {
    let mut slices: Vec<IoSlice<'_>> = spans.iter().map(|s| IoSlice::new(arena.get(s))).collect();
    let mut left: &mut [IoSlice<'_>] = &mut slices;
    while !left.is_empty() {
        match send(left) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(sent) => IoSlice::advance_slices(&mut left, sent),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
