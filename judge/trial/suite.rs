//! The tests that a program is given.

use anyhow::Result;
use hanoi_kit::Problem;
use hanoi_kit::internal::Statement;

/// An input, and the problem that it poses.
#[derive(Clone, Debug)]
pub struct Test {
    pub n: u8,
    pub input: String,
    pub problem: Problem,
}

impl Test {
    pub fn new(statement: &Statement, n: u8) -> Result<Test> {
        Ok(Test { n, input: format!("{n}\n"), problem: statement.problem(n)? })
    }
}
