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

/// How a program is given its test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Stdin,
    /// With n as an argument too.
    Argument,
    /// With these names after n, a line each: the source, and the others in the order most ask for.
    WithPegs([char; 3]),
}

impl Delivery {
    /// The ways in which coursework that fails on stdin alone may want its test.
    pub const OTHERS: [Delivery; 3] = [
        Delivery::Argument,
        Delivery::WithPegs(['A', 'C', 'B']),
        Delivery::WithPegs(['1', '3', '2']),
    ];

    /// Whether a failure may come of answers that the program did not ask for.
    pub fn guesses_answers(self) -> bool {
        matches!(self, Delivery::WithPegs(_))
    }

    pub fn note(self) -> Option<String> {
        match self {
            Delivery::Stdin => None,
            Delivery::Argument => Some("It takes n as an argument.".into()),
            Delivery::WithPegs([from, to, spare]) => {
                Some(format!("It asks for more than n, and was given {from}, {to} and {spare}."))
            }
        }
    }
}

#[derive(Clone)]
pub struct Contestant {
    pub program: Arc<Program>,
    /// With the program's own notation, once that is learnt.
    pub statement: Statement,
    pub wiring: Wiring,
    pub delivery: Delivery,
}

impl Contestant {
    pub fn new(program: Program, statement: &Statement) -> Contestant {
        let (program, statement) = (Arc::new(program), statement.clone());
        Contestant { program, statement, wiring: Wiring::Usual, delivery: Delivery::Stdin }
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

    /// The same, run as its author tried it.
    pub fn at_a_terminal(&self) -> Contestant {
        Contestant { wiring: Wiring::Terminal, ..self.clone() }
    }

    /// Whether its tests can be given in this way.
    pub fn can_take(&self, delivery: Delivery) -> bool {
        match delivery {
            Delivery::Stdin => true,
            Delivery::Argument => {
                self.statement.reads_only_n() && self.program.has_room_for_argument()
            }
            Delivery::WithPegs(_) => self.statement.reads_only_n(),
        }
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
        let job = |input: &str| self.program.job(test.n(), input, limits);
        match self.delivery {
            Delivery::Stdin => job(test.input()),
            Delivery::Argument => {
                let mut job: Job = job(test.input())?;
                job.command.push(test.n().to_string().into());
                Ok(job)
            }
            Delivery::WithPegs([from, to, spare]) => {
                job(&format!("{}{from}\n{to}\n{spare}\n", test.input()))
            }
        }
    }
}
