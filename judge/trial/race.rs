//! Admitting entrants, and timing them.

use std::fs::{self, File};

use anyhow::Result;
use clap::ValueEnum;
use hanoi_kit::internal::{Encoding, Output, Statement};
use serde::Serialize;

use super::contestant::Contestant;
use super::ruling::{Ruling, Verdict};
use super::suite::Test;
use crate::exec::{Limits, Outcome, Program, Solution};
use crate::options::Bounds;

/// How much a remark such as a timing may change the size of an output in any notation.
const REMARK_BYTES: u64 = 16;

#[derive(Clone, Copy, Debug, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sink {
    Pipe,
    File,
}

pub struct Race<'a> {
    pub statement: Statement,
    pub test: Test,
    pub bounds: &'a Bounds,
    pub sink: Sink,
    pub runs: u16,
}

pub struct Entrant {
    pub name: String,
    /// Or the verdict that keeps it out of the race.
    pub runner: Result<Runner, Box<Ruling>>,
}

pub struct Runner {
    program: Program,
    limits: Limits,
    /// What its output is held to. The floor's is held to nothing.
    test: Option<Test>,
    /// The size of the output that was checked.
    bytes: u64,
    pub moves: Option<u64>,
    /// The timed runs.
    pub laps: Vec<Outcome>,
}

impl Race<'_> {
    pub fn floor(&self, program: Program) -> Entrant {
        let bytes = Output::whole(&self.test.problem).size().try_into().unwrap_or(u64::MAX);
        let runner = Runner {
            program,
            limits: self.own_limits(),
            test: None,
            bytes,
            moves: None,
            laps: Vec::new(),
        };
        Entrant { name: "floor".into(), runner: Ok(runner) }
    }

    pub fn kit(&self, program: Program) -> Entrant {
        let kit = Contestant { program, statement: self.statement.clone() };
        entrant("hanoi-kit".into(), self.qualify(kit, self.own_limits()))
    }

    /// Builds a solution and checks its output.
    pub fn admit(&self, solution: &Solution) -> Entrant {
        let prepared = Contestant::prepare(solution, &self.statement, self.bounds);
        let runner = prepared.and_then(|prepared| match prepared {
            Ok(contestant) => self.qualify(contestant, self.bounds.limits(&self.test.problem)),
            Err(verdict) => Ok(Err(verdict)),
        });
        entrant(solution.name(), runner)
    }

    /// Only time bounds the yardsticks: the other limits are meant for solutions.
    fn own_limits(&self) -> Limits {
        Limits { memory: u64::MAX, output: u64::MAX, ..self.bounds.limits(&self.test.problem) }
    }

    fn qualify(
        &self,
        contestant: Contestant,
        limits: Limits,
    ) -> Result<Result<Runner, Box<Ruling>>> {
        let test = Test::new(&contestant.statement, self.test.n)?;
        let ruling = contestant.attempt(&test, limits)?;
        if !ruling.is_accepted() {
            return Ok(Err(ruling.into()));
        }
        Ok(Ok(Runner {
            program: contestant.program,
            limits,
            test: Some(test),
            bytes: ruling.outcome.map_or(0, |outcome| outcome.bytes),
            moves: ruling.checked.map(|checked| checked.report.moves()),
            laps: Vec::new(),
        }))
    }

    /// Runs an entrant once, and records its time or its verdict.
    pub fn lap(&self, entrant: &mut Entrant, is_warm_up: bool) -> Result<()> {
        let Ok(runner) = &mut entrant.runner else { return Ok(()) };
        let job = runner.program.job(self.test.n, &self.test.input, runner.limits)?;
        let path = runner.program.home().join("output");
        let outcome = match self.sink {
            Sink::Pipe => job.piped(|_| Ok(()))?.0,
            Sink::File => job.redirected(File::create(&path)?)?,
        };
        // It was checked through a pipe, and may treat a file differently.
        let mut verdict = match (&runner.test, self.sink) {
            (Some(test), Sink::File) if is_warm_up => {
                let report = test.problem.check_watched(
                    &mut File::open(&path)?,
                    Encoding::Raw,
                    &mut |_| {},
                )?;
                Some(Ruling::of(&job, &outcome, test, report)?)
                    .filter(|ruling| !ruling.is_accepted())
            }
            _ => Ruling::breach(&job, &outcome, self.test.n)?,
        };
        if let Sink::File = self.sink {
            fs::remove_file(path)?;
        }

        let bytes = outcome.bytes;
        let leeway = if self.statement.takes_any_notation() { REMARK_BYTES } else { 0 };
        if verdict.is_none() && bytes.abs_diff(runner.bytes) > leeway {
            let message =
                format!("It wrote {} bytes when checked, but {bytes} when timed.", runner.bytes);
            verdict = Some(Ruling::new(Verdict::WrongAnswer, &message));
        }
        match verdict {
            Some(verdict) => entrant.runner = Err(verdict.into()),
            None if is_warm_up => {}
            None => runner.laps.push(outcome),
        }
        Ok(())
    }
}

fn entrant(name: String, runner: Result<Result<Runner, Box<Ruling>>>) -> Entrant {
    Entrant { name, runner: runner.unwrap_or_else(|error| Err(Ruling::failure(&error).into())) }
}
