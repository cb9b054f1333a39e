//! The files of a solution that is a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::language::Languages;
use super::refusal::refuse;
use crate::term::shown;

const MAX_FILES: usize = 2000;
pub const MAX_BYTES: u64 = 64 << 20;

/// A larger file in no language is a document, not a header or a table.
const MAX_OTHER_BYTES: u64 = 1 << 20;

/// What tools make, by its name or by a file in it.
const GENERATED: [&str; 9] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "CMakeFiles",
    "$RECYCLE.BIN",
    "Thumbs.db",
    "desktop.ini",
    "module-info.java",
    "package-info.java",
];
const MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

const ARCHIVES: [&str; 8] = ["zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

#[derive(Default)]
pub struct Listing {
    /// What a build may need, from the folder down.
    pub files: Vec<PathBuf>,
    /// Those that are too large for that.
    pub documents: Vec<PathBuf>,
}

impl Listing {
    /// No link is followed: it could lead to anyone's files.
    pub fn of(folder: &Path, languages: &Languages) -> Result<Listing> {
        let (mut listing, mut bytes) = (Listing::default(), 0);
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for (seen, entry) in walk.filter_entry(|entry| !is_ignored(entry)).enumerate() {
            let entry = entry.context("cannot list its files")?;
            let (name, size) = (entry.path().strip_prefix(folder)?, entry.metadata()?.len());
            if entry.file_type().is_file()
                && (size <= MAX_OTHER_BYTES || languages.of(name).is_some())
            {
                listing.files.push(name.into());
                bytes += size;
            } else if entry.file_type().is_file() {
                listing.documents.push(name.into());
            }
            if seen >= MAX_FILES || bytes > MAX_BYTES {
                refuse!(
                    "It has more than {MAX_FILES} files or {} MiB, too much for one solution.",
                    MAX_BYTES >> 20
                );
            }
        }
        Ok(listing)
    }

    /// A sentence on a folder that has no source file.
    pub fn without_program(&self) -> String {
        let all: Vec<&PathBuf> = self.files.iter().chain(&self.documents).collect();
        match all.iter().find(|file| is_archive(file)) {
            Some(archive) => {
                format!("It has no program, only an archive: unpack {}.", shown(archive))
            }
            None if all.is_empty() => "It has no program: the folder is empty.".into(),
            None => format!("It has no program in a known language, only {}.", named(&all)),
        }
    }
}

pub fn is_archive(file: &Path) -> bool {
    file.extension().is_some_and(|end| ARCHIVES.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// Whether a file or a folder is hidden, or was made by a tool.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || GENERATED.contains(&&*name)
}

fn is_ignored(entry: &DirEntry) -> bool {
    let is_marked = || MARKS.iter().any(|mark| entry.path().join(mark).exists());
    is_clutter(entry.path()) || entry.file_type().is_dir() && is_marked()
}

/// `a.py, b.py and c.py`, or the first few.
pub fn named(files: &[impl AsRef<Path>]) -> String {
    const MOST: usize = 5;

    let mut names: Vec<String> = files.iter().take(MOST).map(|file| shown(file.as_ref())).collect();
    names.extend((files.len() > MOST).then(|| format!("{} more", files.len() - MOST)));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
