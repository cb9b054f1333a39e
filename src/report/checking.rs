//! From a stream to a [`Report`].

use std::io::{self, Read, Take};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::judged::{Judged, judge};
use super::lesson::Lesson;
use super::opinion::{Opinion, second_opinion};
use super::options::options;
use super::verdict::Report;
use crate::check::{Findings, Flaw};
use crate::explain::{Explanation, notes};
use crate::infer::Head;
use crate::problem::Problem;
use crate::solve::Step;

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
        let mut mark: Vec<u8> = Vec::new();
        list.take(2).read_to_end(&mut mark)?;
        let mut list = mark.chain(list.take(if mark.len() < 2 { 0 } else { u64::MAX }));
        if encoding_rs::Encoding::for_bom(&mark).is_none() {
            return self.check_bytes(&mut list, watch);
        }
        if encoding == Encoding::Raw {
            let findings: Findings = Findings::refusal(self, Flaw::Utf16.on(1));
            return Ok(self.report(
                Judged { problem: self.clone(), findings, proposal: None },
                None,
                Opinion::default(),
            ));
        }
        let mut report: Report =
            self.check_bytes(&mut DecodeReaderBytesBuilder::new().build(list), watch)?;
        report
            .notes
            .insert(0, "The file is UTF-16, and was decoded; a judge would not do that.".into());
        Ok(report)
    }

    fn check_bytes(&self, list: &mut dyn Read, watch: &mut impl FnMut(Step)) -> io::Result<Report> {
        let mut start: Vec<u8> = Vec::with_capacity(HEAD_BYTES as usize);
        let is_whole: bool = (list.take(HEAD_BYTES).read_to_end(&mut start)? as u64) < HEAD_BYTES;
        let head: Head<'_> =
            Head { text: start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start), is_whole };
        // A terminal that has ended once would wait for more.
        let all: u64 = if is_whole { 0 } else { u64::MAX };
        let mut rest: Take<&mut dyn Read> = list.take(all);

        let mut judged: Judged = judge(self, head, &mut rest, watch)?;
        let options: Option<String> = options(self, &judged, head)?;
        let unread: Option<&mut dyn Read> =
            if rest.limit() == all { Some(&mut rest) } else { None };
        let opinion: Opinion = second_opinion(self, &mut judged, head, unread)?;
        Ok(self.report(judged, options, opinion))
    }

    fn report(&self, judged: Judged, options: Option<String>, opinion: Opinion) -> Report {
        let Judged { problem, findings, proposal } = &judged;
        let mut explanation: Explanation = Explanation::new(problem, findings);
        explanation.causes.extend(opinion.cause.filter(|_| explanation.causes.is_empty()));
        (explanation.remedies, explanation.options) =
            (opinion.remedies, options.or(opinion.options));

        Report {
            ruling: findings.ruling.as_ref().copied().map_err(|fault| fault.flaw.reason()),
            move_number: findings.move_number(),
            line: judged.fault().and_then(|fault| fault.line),
            moves: findings.moves,
            notes: proposal
                .iter()
                .flat_map(|found| {
                    notes(&found.reading, found.is_ordered, [self, problem], findings)
                })
                .collect(),
            explanation,
            lesson: proposal.as_ref().and_then(|found| Lesson::of(found, self.summary.size)),
        }
    }
}
