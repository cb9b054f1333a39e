//! The lines around the moves: prompts, titles and totals.

use super::atoms::{Atom, atoms};
use super::shape::Shape;
use super::total::{Line, Total};
use crate::check::list::Claim;
use crate::notation::{Field, Names, Part, Series, Template};
use crate::problem::Problem;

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
    pub total: Option<Total>,
    pub names_two_pegs: bool,
}

impl Remark {
    pub fn claim(&self) -> Option<Claim> {
        let Total { moves, is_sure, .. } = *self.total.as_ref()?;
        Some(Claim { moves, line: self.line, remark: Some(self.text.clone()), is_sure })
    }

    /// The text, with `{count}` for its total.
    pub fn template(&self) -> Template {
        let literal = |text: &[u8]| Part::Text(String::from_utf8_lossy(text).into());
        match &self.total {
            Some(Total { span, .. }) => {
                let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
                [literal(before), Part::Field(Field::Count), literal(after)].into_iter().collect()
            }
            None => [literal(&self.text)].into_iter().collect(),
        }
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
        (!atoms.is_empty()).then(|| Remark {
            line,
            text: text.to_vec(),
            total: Line { text, atoms: &atoms }.total(side, problem, names),
            names_two_pegs: letters
                .iter()
                .chain([names])
                .any(|names| names_two_pegs(&atoms, names)),
        })
    };
    (first_line..).zip(text.split(|&byte| byte == b'\n')).filter_map(remark).collect()
}

fn names_two_pegs(atoms: &[Atom<'_>], names: &Names) -> bool {
    let is_followed_by =
        |at: usize, test: fn(&Atom<'_>) -> bool| atoms.get(at + 1).is_some_and(test);
    let is_quantity =
        |at: usize| atoms[at].is_number() && is_followed_by(at, |next| next.is_disc());
    let is_article =
        |&at: &usize| atoms[at].may_be_article() && is_followed_by(at, |next| next.is_word());
    let is_peg = |&at: &usize| names.find(atoms[at].text).is_some() && !is_quantity(at);
    let pegs: Vec<usize> = (0..atoms.len()).filter(is_peg).collect();
    pegs.len() >= 2 && !pegs.iter().all(is_article)
}

/// A remark before the moves that is too much like one to be skipped. One line that names two
/// pegs may be a title, but not if it is nearly `a_move`, or has a twin.
pub fn stray<'r>(opening: &'r [Remark], a_move: &[Atom<'_>], names: &Names) -> Option<&'r Remark> {
    let suspects: Vec<(&Remark, Shape<'_>)> = (opening.iter())
        .filter(|remark| remark.names_two_pegs && !remark.text.ends_with(b":"))
        .map(|remark| (remark, atoms(&remark.text, names).map(|atom| atom.key()).collect()))
        .collect();
    let is_stray = |shape: &Shape<'_>| {
        let lacking = a_move.iter().filter(|atom| !shape.contains(&atom.key())).count();
        lacking <= 1 && shape.len().abs_diff(a_move.len()) <= 1
            || suspects.iter().filter(|(_, other)| other == shape).count() > 1
    };
    suspects.iter().find(|(_, shape)| is_stray(shape)).map(|(remark, _)| *remark)
}
