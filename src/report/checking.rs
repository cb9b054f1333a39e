//! From a stream to a [`Report`].

use std::io::{self, Read, Take};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::flags::options;
use super::judged::{Judged, judge};
use super::lesson::Lesson;
use super::opinion::{Opinion, second_opinion};
use super::several::{Earlier, judge_each};
use super::verdict::Report;
use crate::check::{Findings, Flaw};
use crate::explain::Explanation;
use crate::infer::Head;
use crate::problem::{Problem, Test};
use crate::solve::Step;
use crate::text::counted;

/// How much of a list is kept, so that it can be read again in other ways.
const HEAD_BYTES: u64 = 512 << 10;

/// Where a list's bytes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// A file, which PowerShell or an editor may have saved as UTF-16.
    Saved,
    /// Straight from a program, which no judge would forgive UTF-16.
    Raw,
}

impl Problem {
    /// Replays a move list, in bounded memory. `list` needs no buffer of its own.
    ///
    /// Reading stops soon after the first fault, once the list is far too long, or after 16 MiB
    /// without a move.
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
        decoded(self, &mut list, Encoding::Saved, |head, rest| {
            self.check_alone(head, rest, &mut |_| {})
        })
    }

    fn check_alone(
        &self,
        head: Head<'_>,
        rest: &mut dyn Read,
        watch: &mut impl FnMut(Step),
    ) -> io::Result<Report> {
        let mut rest: Take<&mut dyn Read> = rest.take(u64::MAX);
        let mut judged: Judged = judge(self, head, &mut rest, watch)?;
        let options: Option<String> = options(self, &judged, head)?;
        let unread: Option<&mut dyn Read> =
            if rest.limit() == u64::MAX { Some(&mut rest) } else { None };
        let opinion: Opinion = second_opinion(self, &mut judged, head, unread)?;
        Ok(report(self, judged, Opinion { options: options.or(opinion.options), ..opinion }))
    }
}

impl Test {
    /// [`Problem::check`] for each case in turn, showing each step that is replayed to `watch`.
    pub fn check(
        &self,
        list: &mut dyn Read,
        encoding: Encoding,
        watch: &mut impl FnMut(&Problem, Step),
    ) -> io::Result<Report> {
        let nothing = || Problem::builder().header("").build(0).map_err(io::Error::other);
        let first: Problem = self.cases().next().map_or_else(nothing, Ok)?;
        decoded(&first, list, encoding, |head, rest| {
            if !first.is_followed() {
                return first.check_alone(head, rest, &mut |step| watch(&first, step));
            }
            let (earlier, last): (Earlier, Judged) = judge_each(self, head, rest, watch)?;
            let case: Problem = last.problem.clone();
            Ok(summed(earlier, report(&case, last, Opinion::default())))
        })
    }
}

/// Gives `check` the start of a list for `problem` as text, and the rest of it.
fn decoded(
    problem: &Problem,
    list: &mut dyn Read,
    encoding: Encoding,
    check: impl FnOnce(Head<'_>, &mut dyn Read) -> io::Result<Report>,
) -> io::Result<Report> {
    let mut mark: Vec<u8> = Vec::new();
    list.take(2).read_to_end(&mut mark)?;
    let mut list = mark.chain(list.take(if mark.len() < 2 { 0 } else { u64::MAX }));
    if encoding_rs::Encoding::for_bom(&mark).is_none() {
        return with_head(&mut list, check);
    }
    if encoding == Encoding::Raw {
        let findings: Findings = Findings::refusal(problem, Flaw::Utf16.on(1));
        let judged: Judged = Judged { problem: problem.clone(), findings, proposal: None };
        return Ok(report(problem, judged, Opinion::default()));
    }
    let mut report: Report = with_head(&mut DecodeReaderBytesBuilder::new().build(list), check)?;
    report
        .notes
        .insert(0, "The file is UTF-16, and was decoded; a judge would not do that.".into());
    Ok(report)
}

fn with_head(
    list: &mut dyn Read,
    check: impl FnOnce(Head<'_>, &mut dyn Read) -> io::Result<Report>,
) -> io::Result<Report> {
    let mut start: Vec<u8> = Vec::with_capacity(HEAD_BYTES as usize);
    let is_whole: bool = (list.take(HEAD_BYTES).read_to_end(&mut start)? as u64) < HEAD_BYTES;
    let text: &[u8] = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    // A terminal that has ended once would wait for more.
    check(Head { text, is_whole }, &mut list.take(if is_whole { 0 } else { u64::MAX }))
}

fn report(given: &Problem, judged: Judged, opinion: Opinion) -> Report {
    let Judged { problem, findings, proposal } = &judged;
    let mut explanation: Explanation = Explanation::new(problem, findings);
    explanation.causes.extend(opinion.cause.filter(|_| explanation.causes.is_empty()));
    (explanation.remedies, explanation.options) = (opinion.remedies, opinion.options);
    if let Some(case) = given.case().filter(|_| findings.ruling.is_err()) {
        explanation.headline.insert_str(0, &format!("Case {case}: "));
    }

    Report {
        ruling: findings.ruling.as_ref().copied().map_err(|fault| fault.flaw.reason()),
        move_number: findings.move_number(),
        line: judged.fault().and_then(|fault| fault.line),
        moves: findings.moves,
        optimal: given.optimal_count(),
        notes: judged.notes(given),
        explanation,
        lesson: proposal.as_ref().and_then(|found| Lesson::of(found, given.summary.size)),
        problem: judged.problem,
    }
}

/// The report on several cases, from that on the last one judged.
fn summed(Earlier { moves, optimal, mut notes }: Earlier, mut last: Report) -> Report {
    last.notes.retain(|note| !notes.contains(note));
    notes.append(&mut last.notes);
    if let Some(cases) = last.problem.case().filter(|_| last.ruling.is_ok()) {
        (last.moves, last.optimal) = (last.moves + moves, last.optimal.saturating_add(optimal));
        last.explanation.headline =
            format!("{}, with {} in all.", counted(cases, "case"), counted(last.moves, "move"));
    }
    Report { notes, lesson: None, ..last }
}
