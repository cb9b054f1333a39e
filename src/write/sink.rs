use std::io::{self, ErrorKind, IoSlice, Write};

use crate::blocks::{Arena, Span};

/// A destination that may keep a reference to text instead of copying it.
pub trait Sink: Write {
    /// Like `write_vectored`, for text that will never change.
    fn lend(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        self.write_vectored(slices)
    }

    /// Where in its file the output starts. Only speed depends on it.
    fn offset(&self) -> usize {
        0
    }
}

/// Sends all of `spans`.
pub fn lend_all(sink: &mut dyn Sink, arena: &Arena, spans: &[Span]) -> io::Result<()> {
    let mut slices: Vec<IoSlice<'_>> = spans.iter().map(|s| IoSlice::new(arena.get(s))).collect();
    let mut left = &mut slices[..];
    while !left.is_empty() {
        match sink.lend(left) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(sent) => IoSlice::advance_slices(&mut left, sent),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Any writer, as a sink that copies.
pub struct Plain<W>(pub W);

impl<W: Write> Sink for Plain<W> {}

impl<W: Write> Write for Plain<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        self.0.write_vectored(slices)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
