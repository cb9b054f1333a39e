//! From a file or a command line to a program that can be run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::java;
use super::job::Job;
use super::outcome::{Ending, Limits};
use crate::term::shown;

const BUILD_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(60), memory: 4 << 30, output: 64 << 20 };

/// Something to judge.
pub enum Solution {
    /// A source file or an executable, and its arguments.
    File(PathBuf, Vec<String>),
    /// A command, which runs in the current folder.
    Command(Vec<OsString>),
}

/// A solution that is ready to run.
pub struct Program {
    command: Vec<OsString>,
    /// Arguments in which `{n}` stands for n.
    args: Vec<OsString>,
    has_own_folder: bool,
    home: TempDir,
    /// The compiler or interpreter, and its flags.
    made_with: Vec<OsString>,
}

/// What a compiler said of a source file that it refused.
pub struct CompileError(pub String);

impl Solution {
    /// The name as it was given.
    pub fn name(&self) -> String {
        match self {
            Solution::File(path, _) => path.to_string_lossy().into(),
            Solution::Command(words) => words.join(OsStr::new(" ")).to_string_lossy().into(),
        }
    }

    /// The outer error is the judge's, such as a missing file or compiler.
    pub fn build(&self) -> Result<Result<Program, CompileError>> {
        let (path, args) = match self {
            Solution::File(path, args) => (path, args),
            Solution::Command(words) => {
                return Program::new(Vec::new(), words.clone(), false).map(Ok);
            }
        };
        let is_file =
            fs::metadata(path).with_context(|| format!("cannot open {}", shown(path)))?.is_file();
        ensure!(is_file, "{} is not a file", shown(path));

        let mut program = Program::new(Vec::new(), args.iter().map(Into::into).collect(), true)?;
        let Recipe { compile, run } = Recipe::new(&path::absolute(path)?, program.home.path())?;
        if run != [path::absolute(path)?] {
            program.made_with = if compile.is_empty() { run.clone() } else { compile.clone() };
        }
        if !compile.is_empty() {
            let job = Job {
                command: compile,
                folder: Some(program.home.path().into()),
                input: program.input("")?,
                limits: BUILD_LIMITS,
            };
            let (outcome, ()) = job.piped(|_| Ok(()))?;
            match outcome.ending {
                Ending::Success => {}
                Ending::NotStarted(cause) => {
                    bail!("cannot start {}: {cause}", shown(&job.command[0]))
                }
                Ending::Failure(status) => {
                    return Ok(Err(CompileError(format!(
                        "The build failed ({status}).\n{}",
                        outcome.stderr
                    ))));
                }
                Ending::Killed => {
                    let (seconds, gib) = (BUILD_LIMITS.cpu.as_secs(), BUILD_LIMITS.memory >> 30);
                    return Ok(Err(CompileError(format!(
                        "The build took over {seconds} s or {gib} GiB."
                    ))));
                }
            }
        }
        program.command = run;
        Ok(Ok(program))
    }
}

impl Program {
    /// A program whose `args` may hold `{n}`.
    pub fn new(
        command: Vec<OsString>,
        args: Vec<OsString>,
        has_own_folder: bool,
    ) -> Result<Program> {
        let base = path::absolute(std::env::temp_dir())?;
        let home =
            TempDir::with_prefix_in("judge-", base).context("cannot make a temporary folder")?;
        Ok(Program { command, args, has_own_folder, home, made_with: Vec::new() })
    }

    /// The version and flags of the compiler or interpreter, if the judge chose one. It runs that
    /// tool, so ask once.
    pub fn toolchain(&self) -> Option<String> {
        let (tool, args) = self.made_with.split_first()?;
        let said = std::process::Command::new(tool).arg("--version").output().ok()?.stdout;
        let version = String::from_utf8_lossy(&said).lines().next()?.to_owned();
        let flags = args.iter().map(shown).filter(|arg| arg.starts_with('-') && arg != "-o");
        Some([version].into_iter().chain(flags).collect::<Vec<_>>().join(" "))
    }

    /// A folder for this program's files, which goes when the program does.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// One run, with `input` on stdin.
    pub fn job(&self, n: u8, input: &str, limits: Limits) -> Result<Job> {
        let with_n = |arg: &OsString| {
            arg.to_str().map_or(arg.clone(), |arg| arg.replace("{n}", &n.to_string()).into())
        };
        let command = self.command.iter().cloned().chain(self.args.iter().map(with_n)).collect();
        let folder = self.has_own_folder.then(|| self.home().join("work"));
        if let Some(folder) = &folder {
            // Each test starts clean. The first finds nothing to remove.
            let _ = fs::remove_dir_all(folder);
            fs::create_dir_all(folder)?;
        }
        Ok(Job { command, folder, input: self.input(input)?, limits })
    }

    fn input(&self, text: &str) -> Result<PathBuf> {
        let path = self.home().join("input");
        fs::write(&path, text).context("cannot write the test's input")?;
        Ok(path)
    }
}

/// How to build and run one file.
struct Recipe {
    /// Empty if there is nothing to build.
    compile: Vec<OsString>,
    run: Vec<OsString>,
}

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

impl Recipe {
    fn new(source: &Path, home: &Path) -> Result<Recipe> {
        let binary = &home.join("solution").with_extension(std::env::consts::EXE_EXTENSION);
        // Where it stands, a script would import its neighbours.
        let copy = |name: &str| fs::copy(source, home.join(name)).map(|_| home.join(name));
        let (compile, run) = match source.extension().and_then(OsStr::to_str) {
            Some("rs") => {
                let flags = words![
                    tool(&["rustc"])?,
                    "-Copt-level=3",
                    "--edition=2021",
                    "--crate-name=solution"
                ];
                ([flags, words![source, "-o", binary]].concat(), words![binary])
            }
            Some("c") => (
                words![tool(&["cc", "gcc", "clang"])?, "-O2", source, "-o", binary, "-lm"],
                words![binary],
            ),
            Some("cpp" | "cc" | "cxx") => (
                words![tool(&["c++", "g++", "clang++"])?, "-O2", source, "-o", binary],
                words![binary],
            ),
            Some("java") => {
                let (javac, runtime) = (tool(&["javac"])?, tool(&["java"])?);
                let text = fs::read(source)?;
                // A comment in another encoding, or a byte order mark, would stop the compiler.
                let text = encoding_rs::UTF_8.decode(&text).0;
                let names = java::names(&text);
                let copy = home.join(names.file);
                fs::write(&copy, &*text)?;
                (
                    words![javac, "-encoding", "UTF-8", "-d", home, copy],
                    words![runtime, "-cp", home, names.main],
                )
            }
            Some("py") => (Vec::new(), words![tool(&["python3", "python"])?, copy("solution.py")?]),
            Some("js") => (Vec::new(), words![tool(&["node", "nodejs"])?, copy("solution.js")?]),
            _ => (Vec::new(), words![source]),
        };
        Ok(Recipe { compile, run })
    }
}

/// The first of `names` that is on PATH.
fn tool(names: &[&str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    Ok(path::absolute(
        found.with_context(|| format!("there is no {} on PATH", names.join(" or ")))?,
    )?)
}
