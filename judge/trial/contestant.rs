//! A program that has been built, and what it is held to.

use anyhow::Result;
use hanoi_kit::internal::{Encoding, Statement};

use super::ruling::{Ruling, Verdict};
use super::suite::Test;
use crate::exec::{CompileError, Limits, Program, Solution};
use crate::options::Bounds;

/// Enough moves for every field to vary.
const LESSON: u8 = 3;

pub struct Contestant {
    pub program: Program,
    /// With the program's own notation, if that was open.
    pub statement: Statement,
}

impl Contestant {
    /// Builds a solution, and learns its notation if that is open. The inner error is its verdict.
    pub fn prepare(
        solution: &Solution,
        statement: &Statement,
        bounds: &Bounds,
    ) -> Result<Result<Contestant, Box<Ruling>>> {
        let program = match solution.build()? {
            Ok(program) => program,
            Err(CompileError(words)) => {
                return Ok(Err(Ruling::new(Verdict::CompileError, &words).into()));
            }
        };
        let mut contestant = Contestant { program, statement: statement.clone() };
        if statement.takes_any_notation()
            && let Ok(test) = Test::new(statement, LESSON)
            && let Some(lesson) = contestant.attempt(&test, bounds.limits(&test.problem))?.checked
        {
            contestant.statement = statement.having_learnt(&lesson.report);
        }
        Ok(Ok(contestant))
    }

    /// Runs one test, and checks the output as it comes.
    pub fn attempt(&self, test: &Test, limits: Limits) -> Result<Ruling> {
        let job = self.program.job(test.n, &test.input, limits)?;
        let (outcome, report) =
            job.piped(|list| test.problem.check_watched(list, Encoding::Raw, &mut |_| {}))?;
        Ruling::of(&job, &outcome, test, report)
    }
}
