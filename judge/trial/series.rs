//! A program's tests, all run in one way.

use anyhow::Result;

use super::contestant::Contestant;
use super::ruling::Ruling;
use super::suite::Suite;
use crate::options::Bounds;
use hanoi_kit::internal::Test;

pub struct Series {
    /// Before it was schooled.
    pub contestant: Contestant,
    pub rulings: Vec<Ruling>,
    /// The first test that it failed.
    pub stumble: Option<Test>,
}

impl Series {
    /// Stops at the first failure, unless it `goes_on`.
    pub fn run(
        contestant: Contestant,
        suite: &Suite,
        bounds: &Bounds,
        goes_on: bool,
    ) -> Result<Series> {
        let schooled = contestant.schooled(bounds)?;
        let mut series = Series { contestant, rulings: Vec::new(), stumble: None };
        for test in suite.tests(&schooled.statement)? {
            let ruling = schooled.attempt(&test, bounds.limits(&test))?;
            if !ruling.is_accepted() {
                series.stumble.get_or_insert(test);
            }
            series.rulings.push(ruling);
            if series.stumble.is_some() && !goes_on {
                break;
            }
        }
        Ok(series)
    }

    /// How many tests it passed before the first failure.
    pub fn passed(&self) -> usize {
        self.rulings.iter().take_while(|ruling| ruling.is_accepted()).count()
    }

    /// The first failure.
    pub fn failure(&self) -> Option<(&Test, &Ruling)> {
        self.stumble.as_ref().zip(self.rulings.get(self.passed()))
    }

    /// How far it got: the tests that it passed, and then whether it made any move.
    pub fn progress(&self) -> (usize, bool) {
        (self.passed(), self.failure().is_none_or(|(_, ruling)| ruling.has_moves()))
    }

    /// Adds likely causes to the first failure.
    pub fn explain(&mut self, causes: impl IntoIterator<Item = String>) {
        let passed = self.passed();
        if let Some(failure) = self.rulings.get_mut(passed) {
            failure.causes.extend(causes);
        }
    }
}
