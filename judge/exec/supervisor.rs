//! The process that stands between the judge and one run of a program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::outcome::{Ending, Limits, Outcome, Usage};
use super::platform::{self, Family};
use crate::interrupt;
use crate::term::defused;

/// The first argument of `judge` as a supervisor.
pub const SUPERVISOR: &str = "--as-supervisor";

/// How often limits and signals are looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// `args` are the limits, the input file and the command.
pub fn supervise(args: &[OsString]) -> Result<()> {
    let [limits, input, program, args @ ..] = args else { bail!("this option is internal") };
    let limits: Limits = serde_json::from_slice(limits.as_encoded_bytes())?;
    let mut command = Command::new(program);
    command.args(args).stdin(File::open(input)?).stderr(Stdio::piped());
    interrupt::defer()?;
    let outcome = watch(command, limits)?;
    io::stderr().write_all(&serde_json::to_vec(&outcome)?)?;
    Ok(())
}

fn watch(mut command: Command, limits: Limits) -> io::Result<Outcome> {
    platform::prepare(&mut command);
    let start = Instant::now();
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) => {
            let ending = Ending::NotStarted(error.to_string());
            return Ok(Outcome {
                ending,
                usage: Usage::default(),
                wall: Duration::ZERO,
                bytes: 0,
                stderr: String::new(),
            });
        }
    };
    let family = Family::of(&child);
    let stderr = child.stderr.take().map(Excerpt::collect);
    let lifeline = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));

    let mut seen = Usage::default();
    let ending = loop {
        family.wait_for_exit(TICK);
        if let Some(status) = child.try_wait()? {
            break if status.success() {
                Ending::Success
            } else {
                Ending::Failure(status.to_string())
            };
        }
        seen = seen.max(family.usage_now(limits.memory));
        let is_over = seen.cpu > Some(limits.cpu)
            || seen.peak > Some(limits.memory)
            || start.elapsed() > limits.wall()
            || platform::bytes_in_stdout_file() > limits.output;
        if is_over || lifeline.is_finished() || interrupt::is_requested() {
            let _ = child.kill();
            break Ending::Killed;
        }
    };
    let wall = start.elapsed();
    let usage = seen.max(family.kill());
    Ok(Outcome {
        ending,
        usage,
        wall,
        bytes: 0,
        stderr: stderr.map(|finish| finish()).unwrap_or_default(),
    })
}

/// The start and the end of a stream: compilers put the cause first, and interpreters last.
#[derive(Default)]
struct Excerpt {
    start: Vec<u8>,
    end: Vec<u8>,
    is_cut: bool,
}

impl Excerpt {
    const BYTES: usize = 1 << 10;

    /// Reads `stream` in the background. The result gives what was kept.
    fn collect(mut stream: impl Read + Send + 'static) -> impl FnOnce() -> String {
        let excerpt = Arc::new(Mutex::new(Excerpt::default()));
        let (shared, (running, done)) = (excerpt.clone(), mpsc::channel::<()>());
        thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            while let (Ok(bytes @ 1..), Ok(mut excerpt)) = (stream.read(&mut buffer), shared.lock())
            {
                excerpt.push(&buffer[..bytes]);
            }
            drop(running);
        });
        move || {
            // A process that could not be killed may hold the stream open.
            let _ = done.recv_timeout(Duration::from_secs(1));
            excerpt.lock().map(|excerpt| excerpt.text()).unwrap_or_default()
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(Excerpt::BYTES - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(Excerpt::BYTES);
        self.end.drain(..excess);
        self.is_cut |= excess > 0;
    }

    fn text(&self) -> String {
        let joint: &[u8] = if self.is_cut { b"\n[...]\n" } else { b"" };
        defused(String::from_utf8_lossy(&[&self.start, joint, &self.end].concat()).trim_end())
    }
}
