//! Running someone else's program within limits.
//!
//! Each run has a supervisor: a fresh copy of `judge` that starts the program, measures it, and
//! kills all its descendants at the end. Being fresh, it adds nothing to the program's peak
//! memory, and no other run's processes are its children.
//!
//! | The supervisor's | is |
//! |---|---|
//! | stdin | a lifeline: when it closes, even because the judge was killed, the run ends |
//! | stdout | the program's stdout |
//! | stderr | the [`Outcome`], as JSON |

mod platform;
mod supervisor;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

pub use platform::CAVEAT;
pub use supervisor::supervise;

use crate::interrupt;

/// The first argument of `judge` as a supervisor.
pub const SUPERVISOR: &str = "--as-supervisor";

/// How often limits and signals are looked at.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
}

impl Limits {
    /// Stops a program that sleeps.
    pub fn wall(&self) -> Duration {
        self.cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

/// What a run used, where the platform can tell.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub peak: Option<u64>,
}

impl Usage {
    fn max(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.max(other.cpu), peak: self.peak.max(other.peak) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// With the status or the signal, in words.
    Failure(String),
    /// By the supervisor.
    Killed,
    /// With the cause.
    NotStarted(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub wall: Duration,
    /// The size of stdout, which the judge counts for itself.
    #[serde(skip)]
    pub bytes: u64,
    /// The start and the end of stderr, safe to print.
    pub stderr: String,
}

/// A program to run.
pub struct Job {
    pub command: Vec<OsString>,
    /// Its working and temporary folder, if not the judge's.
    pub folder: Option<PathBuf>,
    /// The file on its stdin.
    pub input: PathBuf,
    pub limits: Limits,
}

impl Job {
    /// Runs with stdout in a pipe, which `consume` may read. The rest is read too, since a closed
    /// pipe would turn a wrong answer into a crash.
    pub fn piped<T>(
        &self,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Outcome, T)> {
        let most = self.limits.output.saturating_add(1);
        let (outcome, (value, bytes)) = self.supervised(Stdio::piped(), |pipe| {
            let mut stdout = pipe.context("there is no pipe")?.take(most);
            let value = consume(&mut stdout)?;
            drain(&mut stdout)?;
            Ok(((value, most - stdout.limit()), stdout.limit() == 0))
        })?;
        Ok((Outcome { bytes, ..outcome }, value))
    }

    /// Runs with stdout in `file`.
    pub fn redirected(&self, file: File) -> Result<Outcome> {
        let (outcome, ()) = self.supervised(file.try_clone()?.into(), |_| Ok(((), false)))?;
        Ok(Outcome { bytes: file.metadata()?.len(), ..outcome })
    }

    /// `read` returns a value, and whether to end the run at once.
    fn supervised<T>(
        &self,
        stdout: Stdio,
        read: impl FnOnce(Option<&mut ChildStdout>) -> Result<(T, bool)>,
    ) -> Result<(Outcome, T)> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(SUPERVISOR)
            .arg(serde_json::to_string(&self.limits)?)
            .arg(&self.input)
            .args(&self.command);
        command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("TMPDIR", folder);
        }
        platform::set_apart(&mut command);
        let mut supervisor = command.spawn().context("cannot start a supervisor")?;

        let (lifeline, (hold, held)) = (supervisor.stdin.take(), mpsc::channel::<()>());
        let keeper = thread::spawn(move || {
            while held.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
                && !interrupt::is_requested()
            {}
            drop(lifeline);
        });
        // The pipe stays open to the end, so that the program never sees it break.
        let mut pipe = supervisor.stdout.take();
        let result = read(pipe.as_mut());
        let hold = matches!(result, Ok((_, false))).then_some(hold);
        let report = supervisor.wait_with_output();
        drop(hold);
        let _ = keeper.join();

        ensure!(!interrupt::is_requested(), "interrupted");
        let report = report?.stderr;
        let outcome = serde_json::from_slice(&report).with_context(|| {
            format!("the supervisor failed: {}", hanoi_kit::internal::quoted(&report))
        })?;
        Ok((outcome, result?.0))
    }
}

/// Reads `source` to its end, really copying each byte as a consumer would.
fn drain(source: &mut impl Read) -> io::Result<()> {
    /// Where a copy lands within a page can triple its cost, so every run gets the same place.
    #[repr(align(4096))]
    struct Buffer([u8; 128 << 10]);

    let mut buffer = Buffer([0; _]);
    loop {
        match source.read(&mut buffer.0) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}
