//! The option that says which n to try.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use hanoi_kit::internal::{Statement, quoted};

/// The n to test, each of which is known to make a problem.
pub fn sizes(
    range: Option<&str>,
    statement: &Statement,
    default: RangeInclusive<u8>,
) -> Result<RangeInclusive<u8>> {
    let most = statement.max_discs();
    let sizes = match (range, statement.fixed_discs()) {
        (Some(range), _) => {
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            let ends = statement
                .parse_n(first)
                .ok()
                .zip(statement.parse_n(last.trim_start_matches('=')).ok());
            let (first, last) = ends.with_context(|| {
                format!("-n takes N or A..B, from 0 to {most}, not {}", quoted(range))
            })?;
            let sizes = first..=last;
            ensure!(!sizes.is_empty(), "-n {} is empty: the smaller n comes first", quoted(range));
            sizes
        }
        (None, Some(n)) => statement.parse_n(&n.to_string()).map(|n| n..=n)?,
        (None, None) => default,
    };
    sizes.clone().try_for_each(|n| statement.test_of(n).map(drop))?;
    Ok(sizes)
}
