//! From a file, a folder or a command line to a program that can be run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::compile::{self, CompileError};
use super::executable::Executable;
use super::job::SOURCES;
use super::language::Languages;
use super::listing::{self, Listing};
use super::platform;
use super::refusal::refuse;
use super::runnable::{Program, Start};
use super::sandbox::Grant;
use super::scratch::{self, Scratch};
use super::site::Site;
use super::staging::{self, Staged};
use super::tool::Tool;
use crate::term::shown;

/// Something to judge.
#[derive(Clone)]
pub struct Solution {
    pub origin: Origin,
    /// Arguments for a file or a folder, in which `{n}` stands for n.
    pub args: Vec<OsString>,
    pub languages: Arc<Languages>,
    pub is_confined: bool,
}

#[derive(Clone)]
pub enum Origin {
    /// A source file, a folder or an executable.
    Path(PathBuf),
    /// The same, among those of a class. It goes by its last name, and must not be a link.
    Entry(PathBuf),
    /// A command, which runs in the current folder.
    Command(Vec<OsString>),
}

/// A solution whose kind is known.
pub enum Unbuilt<'a> {
    Ready(Box<Program>),
    Sources(&'a Solution, Staged<'a>, Scratch),
}

impl Unbuilt<'_> {
    pub fn language(&self) -> Option<String> {
        match self {
            Unbuilt::Ready(_) => None,
            Unbuilt::Sources(_, staged, _) => Some(staged.language.name.clone()),
        }
    }

    /// The outer error is the judge's, such as a missing compiler.
    pub fn build(self) -> Result<Result<Program, CompileError>> {
        let (solution, Staged { language, mut places }, home) = match self {
            Unbuilt::Ready(program) => return Ok(Ok(*program)),
            Unbuilt::Sources(solution, staged, home) => (solution, staged, home),
        };
        let site = solution.site(home, compile::tools(language)?)?;
        if language.run.tool()?.is_none() {
            require_programs_allowed(&site.home)?;
        }
        let made_by = compile::build(language, &mut places, &site)?;
        Ok(made_by.map(|recipe| Program {
            start: Start::Recipe(language.run.clone(), places),
            args: solution.args.clone(),
            site,
            made_by: Some(recipe.clone()),
        }))
    }
}

impl Solution {
    /// The name as it was given.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Path(path) => path.to_string_lossy().into(),
            Origin::Entry(path) => {
                // Names in an old code page must not all become the same.
                let name = path.file_name().unwrap_or_default();
                name.to_str()
                    .map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string(), Into::into)
            }
            Origin::Command(words) => words.join(OsStr::new(" ")).to_string_lossy().into(),
        }
    }

    /// Finds out what it is. The error is the judge's, unless it is a `NoProgram`.
    pub fn inspect(&self) -> Result<Unbuilt<'_>> {
        let ready = |program: Program| Unbuilt::Ready(program.into());
        let path = match &self.origin {
            Origin::Entry(path) if path.is_symlink() => {
                refuse!("It is a link, which is not followed: it could lead to anyone's files.")
            }
            Origin::Path(path) | Origin::Entry(path) => path,
            Origin::Command(words) => return self.command(words).map(ready),
        };
        let file = fs::metadata(path).with_context(|| format!("cannot open {}", shown(path)))?;
        let home = Scratch::new()?;
        let stage = home.path().join(SOURCES);
        let staged = if file.is_dir() {
            let listing = Listing::of(path, &self.languages)?;
            if let Some(script) = self.only_script(path, &listing) {
                return self.executable(&script, home).map(ready);
            }
            staging::folder(path, &listing, &self.languages, &stage)?
        } else if !file.is_file() {
            refuse!("It is neither a file nor a folder.");
        } else if let Some(language) = self.languages.of(path) {
            if file.len() > listing::MAX_BYTES {
                refuse!(
                    "It has more than {} MiB, too much for one solution.",
                    listing::MAX_BYTES >> 20
                );
            }
            staging::file(path, language, &stage, self.is_confined)?
        } else {
            return self.executable(path, home).map(ready);
        };
        Ok(Unbuilt::Sources(self, staged, home))
    }

    /// The one `#!` script of a folder that has no source file.
    fn only_script(&self, folder: &Path, listing: &Listing) -> Option<PathBuf> {
        let is_script =
            |path: &PathBuf| matches!(Executable::of(path), Ok(Some(Executable::Script(_))));
        let has_sources = listing.files.iter().any(|file| self.languages.of(file).is_some());
        let paths = listing.files.iter().filter(|_| !has_sources).map(|file| folder.join(file));
        let [script] = paths.filter(is_script).collect::<Vec<_>>().try_into().ok()?;
        Some(script)
    }

    fn executable(&self, path: &Path, home: Scratch) -> Result<Program> {
        let Some(executable) = Executable::of(path)? else {
            if listing::is_archive(path) {
                refuse!("It has no program, only an archive: unpack it.");
            }
            let way_out = match self.origin {
                Origin::Path(_) => {
                    " Name what runs it after `--`, as in `-- tclsh FILE`, or add its language with --languages."
                }
                _ => "",
            };
            refuse!(
                "It is in no known language, and is neither an executable nor a #! script.{way_out}"
            );
        };
        let mut file = path::absolute(path)?;
        let interpreter = executable.interpreter(!self.is_confined)?;
        if self.is_confined {
            file = home.path().join("solution");
            fs::copy(path, &file).with_context(|| scratch::trouble("cannot be written"))?;
            platform::unlock(&file);
            interpreter.is_none().then(|| require_programs_allowed(&home)).transpose()?;
        }
        let (mut words, mut tools) = (Vec::<OsString>::new(), Vec::new());
        if let Some((tool, args)) = interpreter {
            words.push(tool.path.clone().into());
            words.extend(args.iter().map(Into::into));
            // A script must not open any folder that it likes by naming a program there.
            tools.extend(Some(tool).filter(|tool| !self.is_confined || tool.is_well_known()));
        }
        words.push(file.into());
        let site = self.site(home, tools)?;
        Ok(Program { start: Start::Words(words), args: self.args.clone(), site, made_by: None })
    }

    fn command(&self, words: &[OsString]) -> Result<Program> {
        let (name, args) = words.split_first().context("the command is empty")?;
        let tool = match name.to_str().filter(|name| !name.contains(path::is_separator)) {
            Some(name) => Tool::find(name)?,
            None => Tool::at(path::absolute(name)?),
        };
        let (start, mut site) =
            (vec![tool.path.clone().into()], self.site(Scratch::new()?, vec![tool])?);
        let files = args.iter().map(Path::new).filter(|path| path.is_file());
        site.grant = site.grant.map(|grant| files.fold(grant, Grant::reading));
        site.stays_here = true;
        Ok(Program { start: Start::Words(start), args: args.into(), site, made_by: None })
    }

    fn site(&self, home: Scratch, tools: Vec<Tool>) -> Result<Site> {
        let path = match &self.origin {
            Origin::Path(path) | Origin::Entry(path) => Some(path.as_path()),
            Origin::Command(_) => None,
        };
        let grant = self.is_confined.then(|| Grant::for_tools(&tools, path)).transpose()?;
        Ok(Site { home, stays_here: false, tools, grant })
    }
}

fn require_programs_allowed(home: &Scratch) -> Result<()> {
    ensure!(!platform::forbids_programs(home.path()), scratch::trouble("is mounted noexec"));
    Ok(())
}
