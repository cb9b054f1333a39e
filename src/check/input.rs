//! A window onto a stream, which counts lines.

use std::io::{self, ErrorKind, Read};

use crate::write::PAGE;

/// The most bytes that anyone may look ahead.
pub const MAX_LOOKAHEAD: usize = (64 << 10) + 1;

/// How much is read at a time: enough to make calls rare, little enough to stay in the cache.
pub const READ_BYTES: usize = 256 << 10;

pub struct Input<'a> {
    source: &'a mut dyn Read,
    /// Room for a carried-over window, then the part that reads land in.
    buffer: Vec<u8>,
    /// Where reads land after a slide. It is at the start of a page; see [`PAGE`].
    landing: usize,
    start: usize,
    end: usize,
    ended: bool,
    slid: bool,
    /// The line that the window starts on.
    pub line: u64,
}

impl<'a> Input<'a> {
    pub fn new(source: &'a mut dyn Read, read_bytes: usize) -> Input<'a> {
        let mut buffer = vec![0; MAX_LOOKAHEAD + PAGE + read_bytes];
        let landing =
            MAX_LOOKAHEAD + (buffer[MAX_LOOKAHEAD..].as_ptr().addr().wrapping_neg() % PAGE);
        buffer.truncate(landing + read_bytes);
        let (start, end) = (landing, landing);
        Input { source, buffer, landing, start, end, ended: false, slid: false, line: 1 }
    }

    /// The bytes that have been read and not yet passed.
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes `bytes` bytes, which hold `lines` line breaks.
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// Lengthens the window, which is at most [`MAX_LOOKAHEAD`] long, unless the stream has ended.
    pub fn grow(&mut self) -> io::Result<bool> {
        if self.end == self.buffer.len() && !self.ended {
            let start = self.landing - self.window().len();
            self.buffer.copy_within(self.start..self.end, start);
            (self.start, self.end, self.slid) = (start, self.landing, true);
        }
        while !self.ended {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(bytes) => {
                    self.end += bytes;
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }

    /// Passes `text`, which holds `lines` line breaks, if it comes next. Waits for more bytes only
    /// while all that it has seen agree. `text` is at most [`MAX_LOOKAHEAD`] long.
    pub fn pass(&mut self, text: &[u8], lines: u64) -> io::Result<bool> {
        let mut agreed = 0;
        loop {
            let seen = self.window().len().min(text.len() - agreed);
            if self.window()[..seen] != text[agreed..agreed + seen] {
                break;
            }
            (agreed, self.start) = (agreed + seen, self.start + seen);
            if agreed == text.len() {
                self.line += lines;
                return Ok(true);
            }
            if !self.grow()? {
                break;
            }
        }
        // What agreed was not carried over from the last buffer, as `text` has the same bytes.
        self.start -= agreed;
        self.buffer[self.start..][..agreed].copy_from_slice(&text[..agreed]);
        Ok(false)
    }

    /// The next `bytes` bytes, or all that are left.
    pub fn peek(&mut self, bytes: usize) -> io::Result<&[u8]> {
        while self.window().len() < bytes && self.grow()? {}
        Ok(&self.window()[..self.window().len().min(bytes)])
    }

    /// Goes to byte `offset` of the stream, unless its first buffer is gone.
    pub fn seek(&mut self, offset: usize) -> bool {
        if !self.slid {
            self.start = self.landing + offset;
            self.line = 1 + line_breaks(&self.buffer[self.landing..self.start]);
        }
        !self.slid
    }
}

pub fn line_breaks(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
