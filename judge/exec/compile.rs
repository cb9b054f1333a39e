//! From sources to a program.

use std::fs;
use std::io::Read;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::job::SOURCES;
use super::language::Language;
use super::outcome::{Ending, Limits, Outcome};
use super::recipe::{Places, Recipe};
use super::site::Site;
use super::tool::Tool;
use super::{platform, sandbox, scratch};
use crate::term::{defused, shown};

const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(60), memory: 4 << 30, stack: 64 << 20, output: 64 << 20 };

/// With less free space, a build that fails may not be at fault.
const LEAST_ROOM: u64 = 32 << 20;

/// The folder, in a solution's home, that has what was built.
const PRODUCTS: &str = "built";

/// What a compiler said of a source file that it refused.
pub struct CompileError(pub String);

/// The tools that a language will use. It may lack some of its compilers, but not all.
pub fn tools(language: &Language) -> Result<Vec<Tool>> {
    let (found, missing): (Vec<_>, Vec<_>) =
        language.build.iter().map(Recipe::tool).partition(Result::is_ok);
    let compilers = if found.is_empty() { missing } else { found };
    compilers.into_iter().chain([language.run.tool()]).filter_map(Result::transpose).collect()
}

/// Tries each build command, and returns the first that succeeds. If none does, the first speaks.
pub fn build<'a>(
    language: &'a Language,
    places: &mut Places,
    site: &Site,
) -> Result<Result<&'a Recipe, CompileError>> {
    let [sources, products] = [SOURCES, PRODUCTS].map(|name| site.home.path().join(name));
    places.program = products.join("solution").with_extension(std::env::consts::EXE_EXTENSION);
    let folder = places.main.parent().filter(|folder| folder.starts_with(&sources));

    let mut first_error = None;
    for recipe in language.build.iter().filter(|recipe| recipe.tool().is_ok()) {
        fs::create_dir_all(&products)?;
        let mut job = site.job(recipe.launch(places, LIMITS)?, "", LIMITS, folder)?;
        job.grant = job.grant.map(|grant| grant.writing(&sources).writing(&products));
        let (outcome, stdout) = job.piped(|stdout| {
            let mut start = Vec::new();
            stdout.take(1 << 10).read_to_end(&mut start).map(|_| start)
        })?;
        let Outcome { ending, stderr, .. } = &outcome;
        let complaint = match ending {
            Ending::Success => {
                // Confined, a linker cannot make its output executable.
                platform::unlock(&products);
                return Ok(Ok(recipe));
            }
            Ending::NotStarted(cause) => bail!("cannot start {}: {cause}", shown(&job.command[0])),
            Ending::Failure(status) => {
                let trouble = scratch::trouble("is nearly full");
                ensure!(
                    platform::room(&products) >= LEAST_ROOM,
                    "{trouble}. The build said:\n{stderr}"
                );
                // This is how a shell says that a compiler's script lacks a program.
                ensure!(
                    !status.ends_with(": 127"),
                    "{} does not work.\n{stderr}",
                    shown(&job.command[0])
                );
                let stdout = job.without_home(&defused(&String::from_utf8_lossy(&stdout)));
                format!(
                    "The build failed ({status}).\n{}",
                    [stderr.as_str(), &stdout].join("\n").trim()
                )
            }
            // Another command would only take as long again.
            _ => return Ok(Err(CompileError(excess(ending)))),
        };
        first_error.get_or_insert(CompileError(complaint));
    }
    Ok(first_error.map_or(Ok(&language.run), Err))
}

fn excess(ending: &Ending) -> String {
    match ending {
        Ending::Full => format!("The build wrote {} MiB of files.", sandbox::MAX_BYTES >> 20),
        Ending::Crowded => "The build started too many processes.".into(),
        _ => format!(
            "The build took over {} s or {} GiB.",
            LIMITS.cpu.as_secs(),
            LIMITS.memory >> 30
        ),
    }
}
