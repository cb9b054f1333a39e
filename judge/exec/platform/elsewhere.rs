//! What can be done with the standard library alone.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use crate::exec::outcome::Usage;

/// What this platform cannot do.
pub const CAVEAT: Option<&str> = Some(
    "on this platform CPU time and memory are neither measured nor limited. The time limit is on \
     the wall clock, and a program's descendants are not killed.",
);

pub fn is_ignored(_signal: i32) -> bool {
    false
}

pub fn await_children() {}

pub fn set_apart(_command: &mut Command) {}

pub fn prepare<F>(_command: &mut Command, _stack: u64, _confine: Option<F>) -> io::Result<()> {
    Ok(())
}

pub fn bytes_in_stdout_file() -> Option<u64> {
    None
}

pub fn is_stdout_backed_up() -> bool {
    false
}

pub fn terminal() -> Option<(File, File, PathBuf)> {
    None
}

/// With so little, output goes through a pipe, where its size can be limited.
pub fn room(_folder: &Path) -> u64 {
    1
}

pub fn forbids_programs(_folder: &Path) -> bool {
    false
}

pub fn unlock(_path: &Path) {}

pub struct Family;

impl Family {
    pub fn of(_child: &Child) -> Family {
        Family
    }

    pub fn wait_for_exit(&self, _at_most: Duration) {
        std::thread::sleep(Duration::from_millis(1));
    }

    pub fn look(&mut self, _memory_limit: u64) -> Usage {
        Usage::default()
    }

    pub fn exceeds(&self, _processes: usize, _threads: usize) -> bool {
        false
    }

    pub fn is_reading_stdin(&self) -> bool {
        false
    }

    pub fn bytes_in_removed_files(&self) -> u64 {
        0
    }

    pub fn kill(self) -> Usage {
        Usage::default()
    }
}
