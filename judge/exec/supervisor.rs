//! The process that stands between the judge and one run of a program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::outcome::{Ending, Limits, Outcome, Usage};
use super::platform::{self, Family};
use super::sandbox::{self, Grant};
use super::{excerpt, interrupt};

/// The first argument of `judge` as a supervisor.
pub const SUPERVISOR: &str = "--as-supervisor";

/// How often limits and signals are looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// How to run a program.
#[derive(Serialize, Deserialize)]
pub struct Order {
    /// The file or terminal on its stdin.
    pub input: OsString,
    pub limits: Limits,
    /// All that it may touch, if it is confined.
    pub grant: Option<Grant>,
}

/// `args` are the [`Order`], as JSON, and the command.
pub fn supervise(args: &[OsString]) -> Result<()> {
    let [order, program, args @ ..] = args else { bail!("this option is internal") };
    let order: Order = serde_json::from_slice(order.as_encoded_bytes())?;
    let input = File::options().read(true).open(&order.input)?;
    let is_at_terminal = input.is_terminal();
    let mut command = Command::new(program);
    command.args(args).stdin(input).stderr(Stdio::piped());
    let confine = order.grant.as_ref().map(|grant| sandbox::prepare(grant, order.limits));
    platform::prepare(&mut command, order.limits.stack, confine.transpose()?)?;
    interrupt::defer()?;

    let start = Instant::now();
    let outcome = match command.spawn() {
        Ok(child) => watch(child, &order, start, is_at_terminal)?,
        Err(error) => Outcome::new(Ending::NotStarted(error.to_string())),
    };
    Ok(io::stderr().write_all(&serde_json::to_vec(&outcome)?)?)
}

fn watch(
    mut child: Child,
    order: &Order,
    start: Instant,
    is_at_terminal: bool,
) -> io::Result<Outcome> {
    let Order { limits, grant, .. } = order;
    let mut family = Family::of(&child);
    let stderr = child.stderr.take().map(excerpt::collect);
    let lifeline = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));

    let (mut seen, mut clock, mut last_look) = (Usage::default(), Duration::ZERO, start);
    let mut ending = loop {
        family.wait_for_exit(TICK);
        match child.try_wait()? {
            Some(status) if status.success() => break Ending::Success,
            Some(status) => break Ending::Failure(status.to_string()),
            None => {}
        }
        // While the judge is behind with its reading, the program may be waiting for it.
        if !platform::is_stdout_backed_up() {
            clock += last_look.elapsed();
        }
        last_look = Instant::now();

        let now = family.look(limits.memory);
        seen = seen.max(now.usage);
        let is_over = seen.cpu > Some(limits.cpu)
            || seen.peak > Some(limits.memory)
            || platform::bytes_in_stdout_file() > Some(limits.output);
        if grant.is_some() && sandbox::is_crowded(now) {
            break Ending::Crowded;
        } else if grant.as_ref().is_some_and(|grant| grant.is_full(family.bytes_in_removed_files()))
        {
            break Ending::Full;
        } else if is_over || lifeline.is_finished() || interrupt::is_requested() {
            break Ending::Killed;
        } else if clock > limits.wall() {
            break Ending::Overdue;
        } else if is_at_terminal && family.is_reading_stdin() {
            break Ending::Waiting;
        }
    };
    let wall = start.elapsed();
    if grant.is_some() && sandbox::is_crowded(family.look(limits.memory)) {
        ending = Ending::Crowded;
    }
    let _ = child.kill();
    let usage = seen.max(family.kill());
    if grant.as_ref().is_some_and(|grant| grant.is_full(0)) {
        ending = Ending::Full;
    }
    let stderr = stderr.map(|finish| finish()).unwrap_or_default();
    Ok(Outcome { usage, wall, stderr, ..Outcome::new(ending) })
}
