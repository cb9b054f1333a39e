//! A program that has been built, and how it is run and what it is held to.

use std::io::{self, Read};
use std::sync::Arc;

use anyhow::Result;
use hanoi_kit::internal::{Encoding, Statement};

use super::ruling::Ruling;
use super::verdicts::Verdict;
use crate::exec::{CompileError, Job, Limits, Outcome, Program, Unbuilt, Wiring};
use crate::options::Bounds;
use hanoi_kit::internal::Test;

/// Enough moves for every field to vary.
const LESSON: u8 = 3;

#[derive(Clone)]
pub struct Contestant {
    pub program: Arc<Program>,
    /// With the program's own notation, once that is learnt.
    pub statement: Statement,
    pub wiring: Wiring,
    /// Whether n is added as an argument.
    pub takes_argument: bool,
}

impl Contestant {
    pub fn new(program: Program, statement: &Statement) -> Contestant {
        let (program, statement) = (Arc::new(program), statement.clone());
        Contestant { program, statement, wiring: Wiring::Usual, takes_argument: false }
    }

    /// Builds a solution. The inner error is its verdict.
    pub fn build(
        solution: Unbuilt<'_>,
        statement: &Statement,
    ) -> Result<Result<Contestant, Box<Ruling>>> {
        Ok(match solution.build()? {
            Ok(program) => Ok(Contestant::new(program, statement)),
            Err(CompileError(words)) => Err(Ruling::new(Verdict::CompileError, &words).into()),
        })
    }

    /// The same, held to the notation of its list for three discs, if the notation is open.
    pub fn schooled(&self, bounds: &Bounds) -> Result<Contestant> {
        let mut schooled = self.clone();
        if self.statement.takes_any_notation()
            && let Ok(test) = self.statement.test_of(LESSON)
            && let Some(lesson) = self.attempt(&test, bounds.limits(&test))?.report
        {
            schooled.statement = self.statement.having_learnt(&lesson);
        }
        Ok(schooled)
    }

    /// Runs one test, and checks the output.
    pub fn attempt(&self, test: &Test, limits: Limits) -> Result<Ruling> {
        self.attempt_as(test, test, limits)
    }

    /// Runs on the input of `given`, and checks the output as an answer to `test`.
    pub fn attempt_as(&self, given: &Test, test: &Test, limits: Limits) -> Result<Ruling> {
        let job = self.job(given, limits)?;
        let (outcome, report) =
            job.run(self.wiring, |list| test.check(list, Encoding::Raw, &mut |_, _| {}))?;
        let ruling = Ruling::of(&job, &outcome, test, report)?;
        Ok(if self.statement.is_lenient() { ruling.forgiving_its_end() } else { ruling })
    }

    /// Runs one test, and returns the first `most` bytes of the output.
    pub fn output(&self, test: &Test, limits: Limits, most: u64) -> Result<(Outcome, Vec<u8>)> {
        self.job(test, limits)?.run(self.wiring, |list| -> io::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            list.take(most).read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    pub fn job(&self, test: &Test, limits: Limits) -> Result<Job> {
        let mut job = self.program.job(test.n(), test.input(), limits)?;
        job.command.extend(self.takes_argument.then(|| test.n().to_string().into()));
        Ok(job)
    }
}
