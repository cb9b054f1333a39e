//! A list as a program printed it for people: moves, each within a line, and remarks.
//!
//! Being lenient changes one thing: what would have been a fault in the remarks is only noted.

use std::io;

use super::fault::{Flaw, SHOWN_BYTES, Stop};
use super::reader::{Findings, Reader, Record, Tuning};
use super::remark::{Remark, Remarks, Role, Side};
use super::stream::Input;
use crate::notation::{Field, MAX_TOKEN_BYTES, Misfit, Names, Pattern, Template};
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::solve::Step;

/// One way to read a list. It may be wrong: nothing here is taken on trust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The list's own spelling of a move, and perhaps a second.
    pub spellings: Vec<Template>,
    pub names: Names,
    /// The byte at which the moves are said to start. Before it, only a whole line can be one.
    pub start: usize,
    /// Whether words stand before the first move on its line, as they then may in each case.
    pub is_prompted: bool,
}

/// Replays the list in `input` as `reading` has it, and shows each step to `watch`.
pub fn loose(
    problem: &Problem,
    reading: &Reading,
    input: &mut Input<'_>,
    tuning: Tuning,
    watch: &mut impl FnMut(Step),
) -> io::Result<Findings> {
    let patterns: Vec<Pattern> =
        reading.spellings.iter().map(|spelling| Pattern::loose(spelling, &reading.names)).collect();
    let mut pass: Pass<'_, '_> = Pass {
        start: reading.start as u64,
        reader: Reader::new(problem, input, tuning),
        reading,
        patterns: &patterns,
        is_lenient: problem.is_lenient(),
        remarks: Remarks::default(),
        owed: problem.case.and_then(|case| case.owed),
    };
    let read: Result<(), Stop> = pass.read(watch);
    pass.reader.finish(read, pass.remarks.into_vec())
}

struct Pass<'a, 'i> {
    reader: Reader<'a, 'i>,
    reading: &'a Reading,
    patterns: &'a [Pattern],
    is_lenient: bool,
    /// Where in the stream the moves are said to start.
    start: u64,
    remarks: Remarks,
    /// The total of the case before, until it has come.
    owed: Option<Count>,
}

impl<'a> Pass<'a, '_> {
    fn read(&mut self, watch: &mut impl FnMut(Step)) -> Result<(), Stop> {
        let atop: &Template = &self.reader.problem.notation.atop;
        let atop: Option<Pattern> =
            (!atop.is_empty()).then(|| Pattern::loose(atop, &self.reading.names));
        while self.reader.moves_due() > 0 && self.reader.next_token(&self.patterns[0].separators)? {
            let Some(pattern) = self.spelling_here()? else {
                self.remark()?;
                continue;
            };
            self.admit(pattern)?;
            let stop: Option<Record> = match &atop {
                Some(atop) => self.reader.landing_move((pattern, atop), false, watch)?,
                None => self.reader.moves(pattern, u64::MAX, watch)?,
            };
            if matches!(stop, Some(Ok(_))) && pattern.is_attempt(&self.reader.fields) {
                let line: u64 = self.reader.input.line;
                self.reader.attempt(pattern).map_err(|flaw| flaw.on(line))?;
            }
        }
        self.hold_to_totals();
        let stray: Option<&Remark> = self.remarks.iter().find(|remark| remark.role == Role::Stray);
        self.object(stray.map(|stray| (stray.line, Flaw::Stray { remark: stray.text.clone() })))
    }

    /// The first spelling that the next text fits.
    fn spelling_here(&mut self) -> Result<Option<&'a Pattern>, Stop> {
        let is_early: bool = self.reader.input.offset() < self.start;
        for pattern in self.patterns {
            let fits: bool =
                self.reader.record(pattern)?.is_ok() && pattern.is_attempt(&self.reader.fields);
            if fits && (!is_early || pattern.read_exactly(self.line(MAX_TOKEN_BYTES)?).is_some()) {
                return Ok(Some(pattern));
            }
        }
        Ok(None)
    }

    /// Weighs what stands before a move in the spelling of `pattern`.
    fn admit(&mut self, pattern: &Pattern) -> Result<(), Stop> {
        self.remarks.resume();
        if self.is_lenient {
            return Ok(());
        }
        if self.reader.replay.moves == 0 {
            self.hold_to_totals();
        }
        let (line, text): (u64, Vec<u8>) =
            (self.reader.input.line, self.line(SHOWN_BYTES)?.trim_ascii().into());
        let remark = self.remarks.iter().find_map(|Remark { line, text, side, role, .. }| {
            match (side, role) {
                (Side::Among, _) => Some((*line, Flaw::Interruption { remark: text.clone() })),
                (_, Role::Stray) => Some((*line, Flaw::Stray { remark: text.clone() })),
                _ => None,
            }
        });
        self.object(remark.or(match pattern {
            _ if !std::ptr::eq(pattern, &self.patterns[0]) => {
                Some((line, Flaw::Stray { remark: text }))
            }
            _ => pattern.has(Field::Extra).then_some((line, Flaw::ExtraNumber { text })),
        }))
    }

    fn object(&self, objection: Option<(u64, Flaw)>) -> Result<(), Stop> {
        objection
            .filter(|_| !self.is_lenient)
            .map_or(Ok(()), |(line, flaw)| Err(flaw.on(line).into()))
    }

    fn hold_to_totals(&mut self) {
        if !self.is_lenient {
            self.reader.claims = self.remarks.iter().flat_map(Remark::claims).cloned().collect();
        }
    }

    /// Passes the rest of the line, or what stands on it before the first move.
    fn remark(&mut self) -> Result<(), Stop> {
        let before: Option<u64> = match self.start.checked_sub(self.reader.input.offset()) {
            None if self.reading.is_prompted && self.reader.replay.moves == 0 => {
                self.prompt_length()?
            }
            left => left.filter(|&left| left > 0),
        };
        let length: usize = self.line(before.map_or(usize::MAX, |left| left as usize))?.len();
        let is_broken: bool = before.is_none() && self.is_half_a_move(length)?;

        let Reader { problem, input, replay, .. } = &mut self.reader;
        let side: Side = if replay.moves == 0 { Side::Before } else { Side::After };
        let text: &[u8] = &input.window()[..length.min(MAX_TOKEN_BYTES)];
        let (names, spelling): (&Names, &Template) =
            (&self.reading.names, &self.reading.spellings[0]);
        let mut remark: Remark = Remark::new(text, input.line, side, problem, names, spelling);
        // What was not looked at could be anything.
        if is_broken || length > text.len() {
            remark.role = Role::Stray;
        }
        let case: Option<u32> = problem.case().filter(|_| side == Side::Before);
        let false_total: Option<Flaw> = case.and_then(|case| remark.excuse(case, &mut self.owed));
        let line: u64 = remark.line;
        self.remarks.add(remark, replay.moves);
        input.advance(length);
        self.object(false_total.map(|flaw| (line, flaw)))
    }

    /// What stands on this line before a move that ends it.
    fn prompt_length(&mut self) -> Result<Option<u64>, Stop> {
        let pattern: &Pattern = &self.patterns[0];
        let line: &[u8] = self.line(2 * SHOWN_BYTES)?;
        let starts_a_move = |&at: &usize| {
            !line[at - 1].is_ascii_digit()
                && pattern.read_exactly(&line[at..]).is_some_and(|fields| fields.unknown.is_none())
        };
        Ok((1..line.len()).find(starts_a_move).map(|at| at as u64))
    }

    /// Whether a line of `length` bytes starts as a move does, and breaks off after a peg.
    fn is_half_a_move(&mut self, length: usize) -> Result<bool, Stop> {
        let pattern: &Pattern = &self.patterns[0];
        let record: Record = self.reader.record(pattern)?;
        let Err(misfit @ Misfit { at, .. }) = record else { return Ok(false) };
        let Reader { input, replay, problem, fields, claims, .. } = &self.reader;
        // A lone number is a total, unless one has come already and moves are missing.
        let is_total: bool = input.window()[..length].trim_ascii().iter().all(u8::is_ascii_digit)
            && (claims.is_empty() || replay.position == problem.solver.puzzle.goal);
        let (has_peg, has_text): (bool, bool) = pattern.progress(misfit);
        Ok(has_peg && fields.unknown.is_none() && (has_text || at >= length && !is_total))
    }

    /// The rest of the line, or `most` bytes of it.
    fn line(&mut self, most: usize) -> Result<&[u8], Stop> {
        loop {
            let input: &Input<'_> = self.reader.input;
            let seen: &[u8] = &input.window()[..input.window().len().min(most)];
            let is_all: bool = input.has_ended() || seen.len() == most;
            match memchr::memchr(b'\n', seen).or(is_all.then_some(seen.len())) {
                Some(end) => return Ok(&self.reader.input.window()[..end]),
                None => self.reader.look_further()?,
            }
        }
    }
}
