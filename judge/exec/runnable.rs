//! A solution that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::environment;
use super::job::Job;
use super::outcome::Limits;
use super::recipe::{Launch, Places, Recipe};
use super::sandbox::Grant;
use super::scratch::{self, Scratch};
use super::tool::Tool;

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

/// Where a solution is built and run.
pub(super) struct Site {
    pub home: Scratch,
    /// Whether it runs in the judge's folder, instead of an empty one.
    pub stays_here: bool,
    pub tools: Vec<Tool>,
    /// What it may read besides its home, if it is confined.
    pub grant: Option<Grant>,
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

impl Site {
    /// A run with an empty folder of its own, in which it starts unless `folder` is given.
    pub fn job(
        &self,
        launch: Launch,
        input: &str,
        limits: Limits,
        folder: Option<&Path>,
    ) -> Result<Job> {
        let home = self.home.path();
        let (scratch, input_file) = (Scratch::within(home)?, home.join("input"));
        fs::write(&input_file, input).with_context(|| scratch::trouble("cannot be written"))?;
        let folder: PathBuf = match folder {
            None if self.stays_here => env::current_dir().context("there is no current folder")?,
            _ => folder.unwrap_or(scratch.path()).into(),
        };

        let is_confined = self.grant.is_some();
        let mut environment =
            if is_confined { environment::fresh() } else { environment::inherited() };
        // A tool that starts another, as cargo does, must not find the shim.
        let moved = self.tools.iter().filter(|tool| is_confined || tool.path != tool.on_path);
        let path = environment.remove(&OsString::from("PATH")).unwrap_or_default();
        let folders = moved.filter_map(|tool| tool.path.parent().map(PathBuf::from));
        let path = env::join_paths(folders.chain(env::split_paths(&path))).unwrap_or(path);
        let own_folder = |name: &str| (name.into(), scratch.path().into());
        environment.extend([("PATH".into(), path), ("PWD".into(), folder.clone().into())]);
        environment.extend((is_confined || !self.stays_here).then(|| own_folder("TMPDIR")));
        environment.extend(is_confined.then(|| own_folder("HOME")));
        let conda = self.tools.iter().find_map(Tool::conda_prefix);
        environment.extend(conda.map(|prefix| ("CONDA_PREFIX".into(), prefix.into())));
        environment.extend(launch.settings);

        let grant = self.grant.clone().map(|grant| grant.reading(home).writing(scratch.path()));
        let (command, home) = (launch.words, home.into());
        Ok(Job { command, limits, environment, folder, scratch, home, input: input_file, grant })
    }
}
