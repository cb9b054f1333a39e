//! The options that would read a list as it was found to be written.

use std::io;

use super::judged::{Judged, dry_run};
use crate::check::{Findings, Remark, Side};
use crate::infer::Head;
use crate::notation::{Field, Names, Notation, Template, option};
use crate::problem::Problem;
use crate::text::printable;

/// A longer header or footer is not worth pasting.
const MAX_TYPED_BYTES: usize = 100;

/// The list's exact notation if templates can express it, and else a flag with what they can.
pub fn options(given: &Problem, judged: &Judged, head: Head<'_>) -> io::Result<Option<String>> {
    let Judged { problem, findings, proposal: Some(proposal) } = judged else { return Ok(None) };
    if proposal.evidence.rows == 0 {
        return Ok(None);
    }
    let Notation { line, names, .. } = &problem.notation;
    let flag: &str = if problem.is_lenient() { "--lenient" } else { "--any-notation" };
    let pegs: u8 = problem.solver.puzzle.pegs;
    if typed(names.to_string().into())
        .is_none_or(|text| Names::parse(&text, pegs).as_ref() != Ok(names))
    {
        return Ok(Some(flag.into()));
    }

    let line: Option<String> =
        typed(line.with(Field::Count, problem.optimal_count().to_string()).source());
    let notation = |header: &str, footer: &str| {
        Notation::new(header, line.as_ref()?, footer, names.clone()).ok()
    };
    let Some(moves) = notation("", "").filter(|_| proposal.reading.spellings.len() == 1) else {
        return Ok(Some(format!("{flag} {}", option("--names", names))));
    };
    let lines = |side: Side| {
        let remarks = findings.remarks.iter().filter(|remark| remark.side == side);
        let lines: Vec<Vec<u8>> =
            remarks.map(Remark::template).map(|line: Template| line.source()).collect();
        typed(lines.join(&b' ')).filter(|text| text.len() <= MAX_TYPED_BYTES)
    };
    if let Some(exact) = lines(Side::Before)
        .zip(lines(Side::After))
        .and_then(|(header, footer)| notation(&header, &footer))
    {
        let strict: Findings =
            dry_run(&Problem { notation: exact.clone(), openness: None, ..problem.clone() }, head)?
                .findings;
        let ruling =
            |findings: &Findings| (findings.flaw().map(|flaw| flaw.reason()), findings.moves);
        let is_cut: bool = !head.is_whole && strict.moves >= proposal.evidence.rows as u64;
        if is_cut || ruling(&strict) == ruling(findings) {
            let target: String = format!(" {}", option("--to", &names.shown(problem.summary.to)));
            return Ok(Some(
                exact.options() + if problem.summary.to == given.summary.to { "" } else { &target },
            ));
        }
    }
    Ok(Some(format!("{flag} {}", moves.move_options())))
}

/// `text`, if it can be pasted into a shell.
fn typed(text: Vec<u8>) -> Option<String> {
    String::from_utf8(text)
        .ok()
        .filter(|text| printable(text.replace('\t', " ")).len() == text.len())
}
