//! Bytes -> moves -> replay -> a report. Prints nothing.

mod explain;
mod infer;
mod input;
mod list;
mod loose;
mod opinion;
mod replay;
mod report;
mod shortcut;
mod tokens;
mod words;

#[cfg(test)]
mod tests;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use report::{Explanation, Reason, Report, Scene, Verdict};
use report::{Fault, Findings};

use crate::notation::Notation;
use crate::problem::Problem;
use crate::solve::Step;
use input::{Input, MAX_LOOKAHEAD, READ_BYTES};
use list::{Layout, Tuning};

/// Where a list's bytes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// A file, which PowerShell or an editor may have saved as UTF-16.
    Saved,
    /// Straight from a program, which no judge would forgive UTF-16.
    Raw,
}

/// The start of a list, which can be read more than once.
struct Head {
    text: Vec<u8>,
    /// Where in the stream it starts: after any byte order mark.
    offset: usize,
    is_whole: bool,
}

impl Problem {
    /// Replays a move list, in constant memory. `list` needs no buffer of its own.
    ///
    /// Reading stops soon after the first fault, or once the list is far too long.
    ///
    /// # Errors
    ///
    /// Those of `list`. Whatever it holds gets a [`Report`].
    ///
    /// ```
    /// let report = hanoi_kit::Problem::new(2)?.check(&b"4\n1 2\n1 3\n2 3\n"[..])?;
    /// assert_eq!(report.reason(), Some(hanoi_kit::Reason::WrongCount));
    /// assert!(report.message().contains("2^n instead of 2^n - 1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, mut list: impl Read) -> io::Result<Report> {
        self.check_watched(&mut list, Encoding::Saved, &mut |_| {})
    }

    /// [`Problem::check`], showing each step that is replayed to `watch`.
    #[doc(hidden)]
    pub fn check_watched(
        &self,
        list: &mut dyn Read,
        encoding: Encoding,
        watch: &mut impl FnMut(Step),
    ) -> io::Result<Report> {
        Ok(Report::new(check(self, list, encoding, watch)?, &self.solver))
    }
}

fn check(
    problem: &Problem,
    list: &mut dyn Read,
    encoding: Encoding,
    watch: &mut impl FnMut(Step),
) -> io::Result<Findings> {
    let mut mark = Vec::new();
    list.take(2).read_to_end(&mut mark)?;
    let mut list = mark.chain(list);
    if encoding_rs::Encoding::for_bom(&mark).is_none() {
        return check_utf8(problem, &mut list, watch);
    }
    if encoding == Encoding::Raw {
        let what = "The output is UTF-16, which judges do not read.".into();
        let fault = Some(Fault::new(Reason::Malformed, Some(1), what));
        return Ok(Findings { fault, ..dry_run(problem, &problem.notation, b"")? });
    }
    let mut findings =
        check_utf8(problem, &mut DecodeReaderBytesBuilder::new().build(list), watch)?;
    findings
        .notes
        .insert(0, "The file is UTF-16, and was decoded; a judge would not do that.".into());
    Ok(findings)
}

fn check_utf8(
    problem: &Problem,
    list: &mut dyn Read,
    watch: &mut impl FnMut(Step),
) -> io::Result<Findings> {
    let mut input = Input::new(list, READ_BYTES);
    let start = input.peek(MAX_LOOKAHEAD)?;
    let is_legacy = || std::str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    if problem.openness.is_some_and(|open| open.line && open.names) && is_legacy() {
        // Which code page it is does not matter: the words only have to repeat.
        let start = input.window().to_vec();
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.encoding(Some(encoding_rs::X_USER_DEFINED)).bom_sniffing(false);
        let mut findings = check_utf8(problem, &mut decoder.build(start.chain(list)), watch)?;
        findings
            .notes
            .insert(0, "The text is not UTF-8, so its words are shown as escapes.".into());
        return Ok(findings);
    }
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).to_vec();
    let head =
        Head { offset: start.len() - text.len(), is_whole: start.len() < MAX_LOOKAHEAD, text };

    if let Some(openness) = problem.openness
        && let Some(guess) = loose::choose(problem, openness, &head)?
    {
        return loose::check(problem, &guess, &head, &mut input, watch);
    }
    input.seek(head.offset);
    let (mut findings, _) =
        list::replay(problem, &problem.notation, Layout::Strict, &mut input, Tuning::FAST, watch)?;
    opinion::refine(&mut findings, problem, &head, &mut input)?;
    Ok(findings)
}

/// A strict pass over text in memory.
fn dry_run(problem: &Problem, notation: &Notation, mut text: &[u8]) -> io::Result<Findings> {
    let mut input = Input::new(&mut text, READ_BYTES);
    Ok(list::replay(problem, notation, Layout::Strict, &mut input, Tuning::FAST, &mut |_| {})?.0)
}
