//! Admitting entrants, and timing them.

use std::fs::{self, File};

use anyhow::Result;
use hanoi_kit::internal::{Encoding, Output, Statement};
use hanoi_kit::{Problem, Verdict};

use super::{BenchArgs, Sink};
use crate::process::{Limits, Outcome};
use crate::run::{self, Program, Solution, Test};

const DEFAULT_N: usize = 25;

/// How much a remark such as a timing may change the size of an output in any notation.
const REMARK_BYTES: u64 = 16;

pub struct Race<'a> {
    pub args: &'a BenchArgs,
    pub statement: Statement,
    pub problem: Problem,
    pub n: u8,
}

pub struct Entrant {
    pub name: String,
    /// Or the verdict that keeps it out of the race.
    pub runner: Result<Runner, Box<Test>>,
}

pub struct Runner {
    program: Program,
    limits: Limits,
    /// What its output is held to. The floor's is held to nothing.
    problem: Option<Problem>,
    /// The size of the output that was checked.
    bytes: u64,
    pub moves: Option<u64>,
    /// The timed runs.
    pub laps: Vec<Outcome>,
}

impl Race<'_> {
    pub fn new(args: &BenchArgs) -> Result<Race<'_>> {
        let statement = args.criteria.statement()?;
        let default = statement.fixed_discs().unwrap_or(DEFAULT_N).to_string();
        let n = statement.parse_n(args.n.as_ref().unwrap_or(&default))?;
        Ok(Race { args, problem: statement.problem(n)?, statement, n })
    }

    pub fn floor(&self, program: Program) -> Entrant {
        let bytes = Output::whole(&self.problem).size().try_into().unwrap_or(u64::MAX);
        let runner = Runner {
            program,
            limits: self.own_limits(),
            problem: None,
            bytes,
            moves: None,
            laps: Vec::new(),
        };
        Entrant { name: "floor".into(), runner: Ok(runner) }
    }

    pub fn kit(&self, program: Program) -> Entrant {
        entrant("hanoi-kit".into(), self.qualify(program, &self.statement, self.own_limits()))
    }

    /// Builds a solution and checks its output.
    pub fn admit(&self, solution: &Solution) -> Entrant {
        let bounds = &self.args.bounds;
        let runner =
            run::prepare(solution, &self.statement, bounds).and_then(|prepared| match prepared {
                Ok((program, statement)) => {
                    self.qualify(program, &statement, bounds.limits(&self.problem))
                }
                Err(verdict) => Ok(Err(verdict)),
            });
        entrant(solution.name(), runner)
    }

    /// Only time bounds the yardsticks: the other limits are meant for solutions.
    fn own_limits(&self) -> Limits {
        Limits { memory: u64::MAX, output: u64::MAX, ..self.args.bounds.limits(&self.problem) }
    }

    fn qualify(
        &self,
        program: Program,
        statement: &Statement,
        limits: Limits,
    ) -> Result<Result<Runner, Box<Test>>> {
        let problem = statement.problem(self.n)?;
        let test = Test::run(&program.job(self.n, limits)?, &problem, self.n)?;
        if !test.is_accepted() {
            return Ok(Err(test.into()));
        }
        let (bytes, moves) = (test.outcome.map_or(0, |outcome| outcome.bytes), test.record.moves);
        Ok(Ok(Runner { program, limits, problem: Some(problem), bytes, moves, laps: Vec::new() }))
    }

    /// Runs an entrant once, and records its time or its verdict.
    pub fn lap(&self, entrant: &mut Entrant, is_warm_up: bool) -> Result<()> {
        let Ok(runner) = &mut entrant.runner else { return Ok(()) };
        let job = runner.program.job(self.n, runner.limits)?;
        let path = runner.program.home().join("output");
        let outcome = match self.args.sink {
            Sink::Pipe => job.piped(|_| Ok(()))?.0,
            Sink::File => job.redirected(File::create(&path)?)?,
        };
        // It was checked through a pipe, and may treat a file differently.
        let mut verdict = match (&runner.problem, self.args.sink) {
            (Some(problem), Sink::File) if is_warm_up => {
                let report =
                    problem.check_watched(&mut File::open(&path)?, Encoding::Raw, &mut |_| {})?;
                Some(Test::of(&job, &outcome, problem, &report, self.n)?)
                    .filter(|test| !test.is_accepted())
            }
            _ => Test::breach(&job, &outcome, self.n)?,
        };
        if let Sink::File = self.args.sink {
            fs::remove_file(path)?;
        }

        let bytes = outcome.bytes;
        let leeway = if self.statement.takes_any_notation() { REMARK_BYTES } else { 0 };
        if verdict.is_none() && bytes.abs_diff(runner.bytes) > leeway {
            let message =
                format!("It wrote {} bytes when checked, but {bytes} when timed.", runner.bytes);
            verdict = Some(Test::new(&Verdict::WrongAnswer.to_string(), &message));
        }
        match verdict {
            Some(verdict) => entrant.runner = Err(verdict.into()),
            None if is_warm_up => {}
            None => runner.laps.push(outcome),
        }
        Ok(())
    }
}

fn entrant(name: String, runner: Result<Result<Runner, Box<Test>>>) -> Entrant {
    Entrant { name, runner: runner.unwrap_or_else(|error| Err(Test::failure(&error).into())) }
}
