//! The lines around the moves: prompts, titles and totals.

use super::atoms::{Atom, atoms, counts_discs, disc_counts};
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
    let is_article =
        |&at: &usize| atoms[at].may_be_article() && atoms.get(at + 1).is_some_and(Atom::is_word);
    let is_peg = |&at: &usize| names.find(atoms[at].text).is_some() && !counts_discs(atoms, at);
    let pegs: Vec<usize> = (0..atoms.len()).filter(is_peg).collect();
    pegs.len() >= 2 && !pegs.iter().all(is_article)
}

/// A remark before the moves that is too much like one to be skipped.
///
/// A line that names two pegs is a title if it ends in a colon or speaks of "n discs". Any other
/// is stray if it is within a word of `a_move`, has a twin, or leaves out the source or the target.
pub fn stray<'r>(
    opening: &'r [Remark],
    a_move: &[Atom<'_>],
    problem: &Problem,
    names: &Names,
) -> Option<&'r Remark> {
    let n = problem.summary.size.to_string();
    let suspects: Vec<(&Remark, Vec<Atom<'_>>)> = (opening.iter())
        .filter(|remark| remark.names_two_pegs && !remark.text.ends_with(b":"))
        .map(|remark| (remark, atoms(&remark.text, names).collect::<Vec<_>>()))
        .filter(|(_, atoms)| n == "1" || !disc_counts(atoms).any(|count| count == n.as_bytes()))
        .collect();
    let is_stray = |atoms: &[Atom<'_>]| {
        let has = |wanted: &Atom<'_>| atoms.iter().any(|atom| atom.key() == wanted.key());
        let is_near = a_move.iter().filter(|atom| !has(atom)).count() <= 1
            && atoms.len().abs_diff(a_move.len()) <= 1;
        let is_alike =
            |other: &[Atom<'_>]| other.iter().map(Atom::key).eq(atoms.iter().map(Atom::key));
        let has_twin = suspects.iter().filter(|(_, other)| is_alike(other)).count() > 1;
        let mentions = |peg| atoms.iter().any(|atom| names.find(atom.text) == Some(peg));
        // Titles are full of numbers that are no pegs.
        let is_elsewhere = !names.are_numbers()
            && names_two_pegs(atoms, names)
            && !(mentions(problem.summary.from) && mentions(problem.summary.to));
        is_near || has_twin || is_elsewhere
    };
    suspects.iter().find(|(_, atoms)| is_stray(atoms)).map(|(remark, _)| *remark)
}
