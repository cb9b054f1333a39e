//! One run of a program, as the judge sees it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::outcome::{Limits, Outcome};
use super::platform;
use super::supervisor::{SUPERVISOR, TICK};
use crate::interrupt;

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
