//! Temporary folders.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::platform;
use crate::term::shown;

/// A folder that goes, with all that a program has put there, when this is dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let base = env::temp_dir();
        // Without links in it, the path is the one that programs will see and print.
        Scratch::within(
            &if cfg!(unix) { base.canonicalize() } else { path::absolute(&base) }.unwrap_or(base),
        )
    }

    pub fn within(base: &Path) -> Result<Scratch> {
        let folder = TempDir::with_prefix_in("judge-", base).map_err(|error| error.kind());
        let folder =
            folder.map_err(std::io::Error::from).with_context(|| trouble("cannot be written"))?;
        Ok(Scratch(folder.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            platform::unlock(&self.0);
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// A message on what is wrong with the temporary folder.
pub fn trouble(what: &str) -> String {
    format!(
        "the judge's temporary folder, {}, {what}; TMPDIR chooses another",
        shown(env::temp_dir())
    )
}
