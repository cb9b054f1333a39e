//! One run of a program, and its verdict.

use std::time::Duration;

use anyhow::{Result, bail};
use bytesize::ByteSize;
use hanoi_kit::internal::{Encoding, Statement};
use hanoi_kit::{Problem, Reason, Report};

use super::Bounds;
use super::solution::{CompileError, Program, Solution};
use crate::explain;
use crate::process::{Ending, Job, Outcome};
use crate::record::Record;
use crate::term::shown;

/// The verdict of a solution that the judge could not build or start.
const JUDGE_ERROR: &str = "judge-error";

/// A verdict on a solution, for one n or for all.
#[derive(Clone)]
pub struct Test {
    pub n: Option<u8>,
    pub record: Record,
    /// The verdict for people, in full.
    pub explanation: String,
    pub outcome: Option<Outcome>,
}

impl Test {
    /// Runs `job` and checks its output as it comes.
    pub fn run(job: &Job, problem: &Problem, n: u8) -> Result<Test> {
        let (outcome, report) = checked(job, problem)?;
        Test::of(job, &outcome, problem, &report, n)
    }

    /// The verdict on a run, and on the list that it wrote.
    pub fn of(
        job: &Job,
        outcome: &Outcome,
        problem: &Problem,
        report: &Report,
        n: u8,
    ) -> Result<Test> {
        let Some(mut test) = Test::breach(job, outcome, n)? else {
            let (record, explanation) =
                (Record::of(problem, report), explain::full(problem, report));
            return Ok(Test { n: Some(n), record, explanation, outcome: Some(outcome.clone()) });
        };
        (test.record.moves, test.record.optimal) =
            (Some(report.moves()), Some(problem.optimal_count().to_string()));
        // Output that was cut off is bound to be short, but these faults stand.
        if let Some(Reason::IllegalMove | Reason::WrongCount | Reason::NotOptimal) = report.reason()
        {
            test.explanation +=
                &format!("\nIts output up to then: {}", explain::full(problem, report));
        }
        Ok(test)
    }

    /// The verdict of a run that broke a limit or crashed, which outranks any on its output.
    pub fn breach(job: &Job, outcome: &Outcome, n: u8) -> Result<Option<Test>> {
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
                    "time-limit",
                    format!("It used more than {} of {clock} time.", duration(limits.cpu)),
                )
            }
            _ if outcome.wall > limits.wall() => {
                let wall = duration(limits.wall());
                (
                    "time-limit",
                    format!("It was still running after {wall}: it may be asleep, or waiting."),
                )
            }
            _ if outcome.usage.peak > Some(limits.memory) => (
                "memory-limit",
                format!("It used more than {} of memory.", ByteSize(limits.memory)),
            ),
            _ if outcome.bytes > limits.output => {
                ("output-limit", format!("It wrote more than {}.", ByteSize(limits.output)))
            }
            Ending::Failure(status) => {
                ("runtime-error", format!("It ended with {status}.\n{}", outcome.stderr))
            }
            Ending::Killed => bail!("the run was stopped from outside"),
            Ending::Success => return Ok(None),
        };
        Ok(Some(Test {
            n: Some(n),
            outcome: Some(outcome.clone()),
            ..Test::new(verdict, &message)
        }))
    }

    /// The verdict when the judge could not do its job.
    pub fn failure(error: &anyhow::Error) -> Test {
        Test::new(JUDGE_ERROR, &format!("{error:#}"))
    }

    /// A verdict that is not about one run.
    pub fn new(verdict: &str, message: &str) -> Test {
        let message = message.trim_end();
        let explanation =
            format!("{}: {}", explain::verdict(verdict), message.replace('\n', "\n    "));
        Test { n: None, record: Record::new(verdict, message.into()), explanation, outcome: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.record.verdict == hanoi_kit::Verdict::Accepted.to_string()
    }

    pub fn is_failure(&self) -> bool {
        self.record.verdict == JUDGE_ERROR
    }

    pub fn cpu(&self) -> Option<Duration> {
        self.outcome.as_ref()?.usage.cpu
    }

    pub fn peak(&self) -> Option<u64> {
        self.outcome.as_ref()?.usage.peak
    }
}

/// Builds a solution, and learns its notation if that is open. The inner error is its verdict.
pub fn prepare(
    solution: &Solution,
    statement: &Statement,
    bounds: &Bounds,
) -> Result<Result<(Program, Statement), Box<Test>>> {
    /// Enough moves for every field to vary.
    const LESSON: u8 = 3;

    let program = match solution.build()? {
        Ok(program) => program,
        Err(CompileError(message)) => return Ok(Err(Test::new("compile-error", &message).into())),
    };
    let mut learnt = statement.clone();
    if let Some(problem) = statement.problem(LESSON).ok().filter(|_| statement.takes_any_notation())
    {
        let job = program.job(LESSON, bounds.limits(&problem))?;
        let (_, report) = checked(&job, &problem)?;
        learnt = statement.having_learnt(&report);
    }
    Ok(Ok((program, learnt)))
}

fn checked(job: &Job, problem: &Problem) -> Result<(Outcome, Report)> {
    job.piped(|list| problem.check_watched(list, Encoding::Raw, &mut |_| {}))
}

fn duration(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}
