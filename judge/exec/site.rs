//! What surrounds a solution's builds and runs: folders, variables and confinement.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::environment::{self, Environment};
use super::job::Job;
use super::outcome::Limits;
use super::recipe::Launch;
use super::sandbox::Grant;
use super::scratch::{self, Scratch};
use super::tool::Tool;

/// Where a solution is built and run.
pub struct Site {
    pub home: Scratch,
    /// Whether it runs in the judge's folder, instead of an empty one.
    pub stays_here: bool,
    pub tools: Vec<Tool>,
    /// What it may read besides its home, if it is confined.
    pub grant: Option<Grant>,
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

        let mut environment = self.environment(&folder, scratch.path());
        environment.extend(launch.settings);

        let grant = self.grant.clone().map(|grant| grant.reading(home).writing(scratch.path()));
        let (command, home) = (launch.words, home.into());
        Ok(Job { command, limits, environment, folder, scratch, home, input: input_file, grant })
    }

    /// For a run that starts in `folder`, and may put files in `scratch`.
    fn environment(&self, folder: &Path, scratch: &Path) -> Environment {
        let is_confined = self.grant.is_some();
        let mut environment =
            if is_confined { environment::fresh() } else { environment::inherited() };
        // A tool that starts another, as cargo does, must not find the shim.
        let moved = self.tools.iter().filter(|tool| is_confined || tool.path != tool.on_path);
        let path = environment.remove(&OsString::from("PATH")).unwrap_or_default();
        let folders = moved.filter_map(|tool| tool.path.parent().map(PathBuf::from));
        let path = env::join_paths(folders.chain(env::split_paths(&path))).unwrap_or(path);
        let own_folder = |name: &str| (name.into(), scratch.into());
        environment.extend([("PATH".into(), path), ("PWD".into(), folder.into())]);
        environment.extend((is_confined || !self.stays_here).then(|| own_folder("TMPDIR")));
        environment.extend(is_confined.then(|| own_folder("HOME")));
        let conda = self.tools.iter().find_map(Tool::conda_prefix);
        environment.extend(conda.map(|prefix| ("CONDA_PREFIX".into(), prefix.into())));
        environment
    }
}
