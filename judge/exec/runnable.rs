//! A solution that is ready to run.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::job::Job;
use super::outcome::Limits;
use super::recipe::{Launch, Places, Recipe};
use super::scratch::Scratch;
use super::site::Site;

pub struct Program {
    pub(super) start: Start,
    /// Arguments in which `{n}` stands for n.
    pub(super) args: Vec<OsString>,
    pub(super) site: Site,
    /// The command that built it, or else the one that runs it.
    pub(super) made_by: Option<Recipe>,
}

pub(super) enum Start {
    Words(Vec<OsString>),
    Recipe(Recipe, Places),
}

impl Program {
    /// A command of the judge's own, which runs here and unconfined.
    pub fn own(command: Vec<OsString>, args: Vec<OsString>) -> Result<Program> {
        let site = Site { home: Scratch::new()?, stays_here: true, tools: Vec::new(), grant: None };
        Ok(Program { start: Start::Words(command), args, site, made_by: None })
    }

    /// The version and flags of the compiler or interpreter, if the judge chose one. It runs that
    /// tool, so ask once.
    pub fn toolchain(&self) -> Option<String> {
        let recipe = self.made_by.as_ref()?;
        let version = recipe.tool().ok()??.version()?;
        Some([vec![version.as_str()], recipe.flags()].concat().join(" "))
    }

    /// A folder for this program's files, which goes when the program does.
    pub fn home(&self) -> &Path {
        self.site.home.path()
    }

    /// Whether an argument can be added: it has none, and is not the user's own command.
    pub fn has_room_for_argument(&self) -> bool {
        self.args.is_empty() && !self.site.stays_here
    }

    /// One run, with `input` on stdin.
    pub fn job(&self, n: u8, input: &str, limits: Limits) -> Result<Job> {
        let mut launch = match &self.start {
            Start::Words(words) => Launch { words: words.clone(), ..Launch::default() },
            Start::Recipe(recipe, places) => recipe.launch(places, limits)?,
        };
        launch.words.extend(self.args.iter().map(|arg| with_n(arg, n)));
        self.site.job(launch, input, limits, None)
    }
}

fn with_n(word: &OsString, n: u8) -> OsString {
    word.to_str().map_or(word.clone(), |word| word.replace("{n}", &n.to_string()).into())
}
