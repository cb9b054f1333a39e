//! The lines around the moves: prompts, titles and totals.

use std::ops::Range;

use super::atoms::{Atom, atoms};
use crate::check::list::Claim;
use crate::notation::{Field, Names, Part, Series, Template};
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::text::digits;

const TIME_UNITS: [&str; 10] =
    ["s", "ms", "us", "µs", "ns", "sec", "secs", "seconds", "milliseconds", "microseconds"];

/// On which side of the moves a remark stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

/// A line, or the part of one, that is not a move.
#[derive(Clone, Debug)]
pub struct Remark {
    pub line: u64,
    pub text: Vec<u8>,
    /// The text, with `{count}` for its total.
    pub template: Template,
    /// The number of moves that it states.
    pub total: Option<Count>,
    pub names_two_pegs: bool,
}

impl Remark {
    pub fn claim(&self) -> Option<Claim> {
        self.total.map(|moves| Claim { moves, line: self.line, remark: Some(self.text.clone()) })
    }
}

/// The remarks in `text`, which starts on `first_line`.
pub fn remarks(
    text: &[u8],
    first_line: u64,
    side: Side,
    problem: &Problem,
    names: &Names,
) -> Vec<Remark> {
    let letters = [Series::Upper, Series::Lower].map(|series| series.names(3));
    let remark = |(line, text): (u64, &[u8])| {
        let text = text.trim_ascii();
        let atoms: Vec<Atom<'_>> = atoms(text, names).collect();
        atoms.first()?;
        let total = total(text, &atoms, side, problem.summary.size, names);
        let literal = |text: &[u8]| Part::Text(String::from_utf8_lossy(text).into());
        let parts = match &total {
            Some((_, at)) => vec![
                literal(&text[..at.start]),
                Part::Field(Field::Count),
                literal(&text[at.end..]),
            ],
            None => vec![literal(text)],
        };
        Some(Remark {
            line,
            text: text.to_vec(),
            template: parts.into_iter().collect(),
            total: total.map(|(moves, _)| moves),
            names_two_pegs: letters
                .iter()
                .chain([names])
                .any(|names| names_two_pegs(&atoms, names)),
        })
    };
    (first_line..).zip(text.split(|&byte| byte == b'\n')).filter_map(remark).collect()
}

fn names_two_pegs(atoms: &[Atom<'_>], names: &Names) -> bool {
    let pegs: Vec<usize> =
        (0..atoms.len()).filter(|&at| names.find(atoms[at].text).is_some()).collect();
    let is_article =
        |&at: &usize| atoms[at].may_be_article() && atoms.get(at + 1).is_some_and(Atom::is_word);
    pegs.len() >= 2 && !pegs.iter().all(is_article)
}

/// The number in a remark that says how many moves there are, and where it stands.
///
/// No language is assumed, so a number is a total unless something else explains it. That errs
/// towards rejection, and the verdict quotes the line.
fn total(text: &[u8], atoms: &[Atom<'_>], side: Side, n: u8, names: &Names) -> Option<Quantity> {
    let mut numbers = quantities(text, atoms);
    let end = atoms.iter().rfind(|atom| atom.text != b".").map_or(0, Atom::end);
    let is_last = |(_, span): &Quantity| span.end >= end;

    let lower = String::from_utf8_lossy(text).to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    let is_bare = !lower.contains(char::is_alphabetic);
    let is_about_moves = !mentions(&["dis", "n=", "n ="])
        && (side == Side::After || mentions(&["total", "moves", "steps"]));
    if let Some(echo) = numbers.iter().position(|(value, _)| *value == n.into())
        && !(numbers.len() == 1 && (is_bare || is_about_moves))
    {
        numbers.remove(echo);
    }
    let is_peg = |(_, span): &Quantity| names.find(&text[span.clone()]).is_some();
    if numbers.iter().filter(|number| is_peg(number)).count() >= 2 {
        numbers.retain(|number| !is_peg(number));
    }
    numbers.pop().filter(|last| numbers.is_empty() || is_last(last))
}

/// A whole number's value, and where it stands.
type Quantity = (Count, Range<usize>);

/// The whole numbers of a line, without times, dates, ranges and labels such as `#2` or `Case 2:`.
fn quantities(text: &[u8], atoms: &[Atom<'_>]) -> Vec<Quantity> {
    let quantity = |atom: &Atom<'_>| {
        let mut whole = atom
            .text
            .strip_suffix(b".0")
            .filter(|whole| *whole != b"0")
            .unwrap_or(atom.text)
            .to_vec();
        let mut end = atom.end();
        while let [b',', group @ ..] = &text[end..]
            && let Some(group) = group.get(..3).filter(|group| digits(group).is_some())
        {
            whole.extend(group);
            end += ",000".len();
        }
        let next = atoms.get(atoms.partition_point(|next| next.at < end));
        let is_time =
            next.is_some_and(|next| TIME_UNITS.iter().any(|unit| unit.as_bytes() == next.text));
        let is_attached = match &text[..atom.at] {
            [.., b'0'..=b'9', b'.' | b',' | b':' | b'-' | b'/'] | [.., b'0'..=b'9', b'.', b'.'] => {
                true
            }
            [.., b'e' | b'E', b'+' | b'-'] => true,
            before => before.last().is_some_and(|byte| *byte == b'#' || byte.is_ascii_alphabetic()),
        };
        let goes_on = matches!(
            text[end..],
            [b':' | b'-' | b'/', b'0'..=b'9', ..] | [b'.', b'.', b'0'..=b'9', ..] | [b':']
        );
        digits(&whole)
            .filter(|_| !is_time && !is_attached && !goes_on)
            .map(|value| (value, atom.at..end))
    };
    atoms.iter().filter(|atom| atom.text[0].is_ascii_digit()).filter_map(quantity).collect()
}
