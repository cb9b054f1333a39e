//! Which number in a remark, if any, says how many moves there are.
//!
//! A number alone, or in a line with an English word for moves, is surely a total. Any other
//! number that nothing explains is probably one. That errs towards rejection in every language,
//! and the verdict quotes the line.

use std::ops::Range;

use super::atoms::{Atom, disc_counts};
use super::remarks::Side;
use crate::notation::Names;
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::text::digits;

const MOVE_WORDS: [&str; 4] = ["moves", "steps", "total", "count"];
const TIME_UNITS: [&str; 6] = ["s", "ms", "us", "µs", "ns", "sec"];

#[derive(Clone, Debug)]
pub struct Total {
    /// [`Count::MAX`] if no list has that many, as with -7 or 7.5.
    pub moves: Count,
    /// Where it stands in its line.
    pub span: Range<usize>,
    pub is_sure: bool,
}

/// A line of text and its atoms.
pub struct Line<'a> {
    pub text: &'a [u8],
    pub atoms: &'a [Atom<'a>],
}

impl Line<'_> {
    pub fn total(&self, side: Side, problem: &Problem, names: &Names) -> Option<Total> {
        let lower = String::from_utf8_lossy(self.text).to_lowercase();
        let is_bare = !lower.contains(|c: char| c.is_alphabetic() && c != 'e');
        let is_sure = is_bare || self.atoms.iter().any(is_move_word);
        if (lower.contains("time") || lower.contains("elapsed")) && !lower.contains("moves") {
            return None;
        }
        let mut numbers: Vec<Total> =
            self.atoms.iter().filter_map(|atom| self.number(atom, is_sure)).collect();

        let n = Count::from(problem.summary.size);
        let has_said_n = disc_counts(self.atoms).any(|count| digits(count) == Some(n));
        let may_be_n = |number: &Total| {
            let is_result = has_said_n || side == Side::After && !lower.contains("dis");
            let is_total = is_bare || self.is_labelled(number) || is_result && self.is_last(number);
            number.moves == n && !is_total
        };
        numbers.retain(|number| !may_be_n(number));
        // "8 (the least is 7)" says 8, and "A: [2, 1]" shows a peg.
        numbers.retain(|number| is_sure || !self.is_within(number, *b"[]"));
        if !numbers.iter().all(|number| self.is_within(number, *b"()")) {
            numbers.retain(|number| !self.is_within(number, *b"()"));
        }
        let is_peg = |number: &Total| names.find(&self.text[number.span.clone()]).is_some();
        if numbers.iter().filter(|number| is_peg(number)).count() >= 2 {
            numbers.retain(|number| !is_peg(number));
        }

        let follows = |number: &Total, signs: &[u8]| {
            let sign = self.text[..number.span.start].trim_ascii_end().last();
            self.is_last(number) && sign.is_some_and(|sign| signs.contains(sign))
        };
        let result = numbers.last().filter(|last| follows(last, b"="));
        let total = result
            .or(numbers.iter().find(|number| self.is_labelled(number)))
            .or(numbers.last())?
            .clone();
        let is_value = follows(&total, b":=");
        let is_near = total.moves.abs_diff(problem.optimal_count()) <= 1;
        // Titles and menus are full of numbers, and an IDE adds "exit code 0".
        let is_probable = is_value || is_near || side == Side::After && total.moves > 0;
        (is_sure || is_probable).then_some(total)
    }

    /// The number that starts at `atom`, unless it is a time, a date, a range or a label.
    fn number(&self, atom: &Atom<'_>, is_sure: bool) -> Option<Total> {
        let (before, rest) = self.text.split_at(atom.at);
        let is_attached = matches!(
            before,
            [.., b'0'..=b'9', b'.' | b',' | b':' | b'-' | b'/']
                | [.., b'0'..=b'9', b'.', b'.']
                | [.., b'e' | b'E', b'+' | b'-']
                | [.., b'#' | b'A'..=b'Z' | b'a'..=b'z']
        );
        let mut length = atom.text.len();
        while let [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..]
        | [b'e' | b'E', b'+', b'0'..=b'9', b'0'..=b'9', ..] = rest[length..]
        {
            length += 4;
        }
        let goes_on = matches!(
            rest[length..],
            [b':' | b'-' | b'/', b'0'..=b'9', ..] | [b'.', b'.', b'0'..=b'9', ..]
        );
        let is_measure = self.after(atom.at + length).is_some_and(|next| {
            next.is_thing()
                || next.text.ends_with(b"seconds")
                || TIME_UNITS.iter().any(|unit| unit.as_bytes() == next.text)
        });
        if !rest[0].is_ascii_digit() || is_attached || goes_on || is_measure {
            return None;
        }

        let spelling = String::from_utf8_lossy(&rest[..length]).replace(',', "");
        let moves = digits(spelling.as_bytes()).or_else(|| {
            let real = spelling.parse::<f64>().ok().filter(|real| is_sure && *real >= 1.0)?;
            Some(if real.fract() == 0.0 { real as Count } else { Count::MAX })
        })?;
        let is_negative = matches!(before, [b'-'] | [.., b' ' | b':' | b'=', b'-']);
        let moves = if is_negative { Count::MAX } else { moves };
        Some(Total { moves, span: atom.at..atom.at + length, is_sure })
    }

    /// The first atom at or after byte `at`.
    fn after(&self, at: usize) -> Option<&Atom<'_>> {
        self.atoms.get(self.atoms.partition_point(|atom| atom.at < at))
    }

    fn is_last(&self, number: &Total) -> bool {
        self.after(number.span.end).is_none_or(|next| next.text == b".")
    }

    fn is_within(&self, number: &Total, brackets: [u8; 2]) -> bool {
        self.text[..number.span.start].iter().rfind(|byte| brackets.contains(byte))
            == Some(&brackets[0])
    }

    /// Whether a word for moves stands next to it, other than in "disk count".
    fn is_labelled(&self, number: &Total) -> bool {
        let earlier = &self.atoms[..self.atoms.partition_point(|atom| atom.at < number.span.start)];
        let mut words = earlier.iter().rev().take(3).filter(|atom| atom.is_word());
        let is_led = words.next().is_some_and(|word| {
            is_move_word(word)
                && !(word.text.eq_ignore_ascii_case(b"count") && words.any(Atom::is_thing))
        });
        is_led || self.after(number.span.end).is_some_and(is_move_word)
    }
}

fn is_move_word(atom: &Atom<'_>) -> bool {
    MOVE_WORDS.iter().any(|word| atom.text.eq_ignore_ascii_case(word.as_bytes()))
}
