//! The verdict on one run of a program.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, bail};
use bytesize::ByteSize;
use hanoi_kit::{Problem, Report};
use serde::Serialize;

use super::suite::Test;
use crate::exec::{Ending, Job, Outcome};
use crate::status::Status;
use crate::term::shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    CompileError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The judge could not build or start the solution.
    JudgeError,
}

impl From<hanoi_kit::Verdict> for Verdict {
    fn from(verdict: hanoi_kit::Verdict) -> Verdict {
        match verdict {
            hanoi_kit::Verdict::Accepted => Verdict::Accepted,
            hanoi_kit::Verdict::PresentationError => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        }
    }
}

/// Writes the verdict as JSON has it.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::PresentationError => "presentation-error",
            Verdict::CompileError => "compile-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::RuntimeError => "runtime-error",
            Verdict::JudgeError => "judge-error",
        })
    }
}

/// A verdict on a solution, for one n or for all.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// Why, unless the verdict is the one on its output.
    pub grounds: Option<String>,
    pub n: Option<u8>,
    pub outcome: Option<Outcome>,
    pub checked: Option<Checked>,
}

/// A program's output, as the library found it.
#[derive(Clone, Debug)]
pub struct Checked {
    pub problem: Problem,
    pub report: Report,
}

impl Ruling {
    /// A verdict that is not about one run.
    pub fn new(verdict: Verdict, grounds: &str) -> Ruling {
        let grounds = Some(grounds.trim_end().into());
        Ruling { verdict, grounds, n: None, outcome: None, checked: None }
    }

    /// The verdict when the judge could not do its job.
    pub fn failure(error: &anyhow::Error) -> Ruling {
        Ruling::new(Verdict::JudgeError, &format!("{error:#}"))
    }

    /// The verdict on a run, and on the list that it wrote.
    pub fn of(job: &Job, outcome: &Outcome, test: &Test, report: Report) -> Result<Ruling> {
        let ruling = Ruling::breach(job, outcome, test.n)?.unwrap_or_else(|| Ruling {
            verdict: report.verdict().into(),
            grounds: None,
            n: Some(test.n),
            outcome: Some(outcome.clone()),
            checked: None,
        });
        Ok(Ruling { checked: Some(Checked { problem: test.problem.clone(), report }), ..ruling })
    }

    /// The verdict of a run that broke a limit or crashed, which outranks any on its output.
    pub fn breach(job: &Job, outcome: &Outcome, n: u8) -> Result<Option<Ruling>> {
        let (limits, cpu) = (job.limits, outcome.usage.cpu);
        let (verdict, message) = match &outcome.ending {
            Ending::NotStarted(cause) => bail!(
                "cannot start {}: {cause}. It must be an executable whose #! line, if any, is right, \
                 or as a SOLUTION a .rs, .c, .cpp, .py, .java or .js file",
                shown(&job.command[0])
            ),
            _ if cpu.unwrap_or(outcome.wall) > limits.cpu => {
                let clock = if cpu.is_some() { "CPU" } else { "wall-clock" };
                (
                    Verdict::TimeLimit,
                    format!("It used more than {} of {clock} time.", duration(limits.cpu)),
                )
            }
            _ if outcome.wall > limits.wall() => {
                let wall = duration(limits.wall());
                (
                    Verdict::TimeLimit,
                    format!("It was still running after {wall}: it may be asleep, or waiting."),
                )
            }
            _ if outcome.usage.peak > Some(limits.memory) => (
                Verdict::MemoryLimit,
                format!("It used more than {} of memory.", ByteSize(limits.memory)),
            ),
            _ if outcome.bytes > limits.output => {
                (Verdict::OutputLimit, format!("It wrote more than {}.", ByteSize(limits.output)))
            }
            Ending::Failure(status) => {
                (Verdict::RuntimeError, format!("It ended with {status}.\n{}", outcome.stderr))
            }
            Ending::Killed => bail!("the run was stopped from outside"),
            Ending::Success => return Ok(None),
        };
        Ok(Some(Ruling {
            n: Some(n),
            outcome: Some(outcome.clone()),
            ..Ruling::new(verdict, &message)
        }))
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// What was found, without pictures.
    pub fn message(&self) -> String {
        let on_output = || Some(self.checked.as_ref()?.report.message());
        self.grounds.clone().or_else(on_output).unwrap_or_default()
    }

    pub fn cpu(&self) -> Option<Duration> {
        self.outcome.as_ref()?.usage.cpu
    }

    pub fn peak(&self) -> Option<u64> {
        self.outcome.as_ref()?.usage.peak
    }
}

/// How a command exits that has made `rulings`.
pub fn status<'a>(rulings: impl Iterator<Item = &'a Ruling>) -> Status {
    let each = rulings.map(|ruling| match ruling.verdict {
        Verdict::Accepted => Status::SUCCESS,
        Verdict::JudgeError => Status::FAILURE,
        _ => Status::WRONG,
    });
    each.max().unwrap_or(Status::SUCCESS)
}

fn duration(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}
