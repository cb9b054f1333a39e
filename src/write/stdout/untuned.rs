//! What stands for Linux's calls for speed on any other Unix.

use std::io::IoSlice;

use rustix::io::Errno;

/// No pipe takes pages by reference.
pub enum Pipe {}

impl Pipe {
    pub fn open() -> Option<Pipe> {
        None
    }

    pub fn splice(&self, _slices: &[IoSlice<'_>]) -> Result<usize, Errno> {
        match *self {}
    }
}

pub fn reserve(_offset: u64, _bytes: u64) {}
