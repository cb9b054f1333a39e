//! The tests that a program is given.

use std::ops::RangeInclusive;

use anyhow::Result;
use hanoi_kit::internal::{Statement, Test};

use crate::options::sizes;

const USUAL_SIZES: RangeInclusive<u8> = 1..=16;

/// Which tests to make.
pub struct Suite(RangeInclusive<u8>);

impl Suite {
    /// The sizes in `range`, or else those of `default` that the statement allows.
    pub fn new(
        range: Option<&str>,
        default: RangeInclusive<u8>,
        statement: &Statement,
    ) -> Result<Suite> {
        let own = statement.preset.sizes.as_ref().map_or(u8::MAX, |sizes| *sizes.end());
        let most = statement.max_discs().min(own).min(*default.end());
        Ok(Suite(sizes(range, statement, *default.start()..=most)?))
    }

    /// The sizes in `range`, or else those that the problem's own judge tests.
    pub fn usual(range: Option<&str>, statement: &Statement) -> Result<Suite> {
        Suite::new(range, statement.preset.sizes.clone().unwrap_or(USUAL_SIZES), statement)
    }

    /// Smallest first.
    pub fn tests(&self, statement: &Statement) -> Result<Vec<Test>> {
        Ok(statement.tests(self.0.clone())?)
    }
}
