//! Which runs of atoms might be moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::atoms::{Atom, Key};

/// Two pegs, a disc, a step, and room for a few letters or numbers that are only text.
const SLOTS: RangeInclusive<usize> = 2..=7;

/// How many different lines are tried as the shape of a move.
const MAX_LINE_SHAPES: usize = 8;

/// Within a line of many moves: the most atoms in a prompt, and in a move.
const MAX_ATOMS: usize = 40;

/// The atoms of one move, with its values left open.
pub type Shape<'t> = Vec<Key<'t>>;

/// The start of a list, cut into atoms.
pub struct Sample<'t> {
    pub text: &'t [u8],
    pub atoms: Vec<Atom<'t>>,
    pub lines: Vec<Range<usize>>,
    /// Whether the list ends where the sample does.
    pub is_whole: bool,
}

fn has_room_for_a_move(shape: &[Key<'_>]) -> bool {
    SLOTS.contains(&shape.iter().filter(|key| key.is_none()).count())
}

impl<'t> Sample<'t> {
    pub fn shape(&self, atoms: Range<usize>) -> Shape<'t> {
        self.atoms[atoms].iter().map(Atom::key).collect()
    }

    /// Where the text of a move is: its whole line with any brackets, if it has one to itself.
    pub fn extent(&self, row: &[Atom<'_>]) -> Range<usize> {
        let (start, end) = (row[0].at, row[row.len() - 1].end());
        if self.atoms.iter().filter(|atom| atom.line == row[0].line).count() > row.len() {
            return self.with_brackets(start..end);
        }
        let line_start = memchr::memrchr(b'\n', &self.text[..start]).map_or(0, |at| at + 1);
        let rest = self.text[end..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        line_start..end + rest.trim_ascii_end().len()
    }

    /// `span` with the quotes and the one pair of brackets that enclose it.
    fn with_brackets(&self, span: Range<usize>) -> Range<usize> {
        let wider = span.start.saturating_sub(1)..span.end + 1;
        match self.text.get(wider.clone()) {
            Some([b'\'', .., b'\''] | [b'"', .., b'"']) if span.start > 0 => {
                self.with_brackets(wider)
            }
            Some([b'(', .., b')'] | [b'[', .., b']'] | [b'{', .., b'}']) => wider,
            _ => span,
        }
    }

    /// The commonest shapes of whole lines, and those that repeat within the longest line.
    pub fn shapes(&self) -> Vec<Shape<'t>> {
        let mut tally: BTreeMap<Shape<'t>, (usize, usize)> = BTreeMap::new();
        for line in &self.lines {
            let (uses, last) = tally.entry(self.shape(line.clone())).or_default();
            (*uses, *last) = (*uses + 1, line.start);
        }
        let mut ranked: Vec<_> =
            tally.into_iter().filter(|(shape, _)| has_room_for_a_move(shape)).collect();
        ranked.sort_by_key(|(_, rank)| Reverse(*rank));
        let mut shapes: Vec<Shape<'t>> =
            ranked.into_iter().take(MAX_LINE_SHAPES).map(|(shape, _)| shape).collect();

        let slots = |line: &&Range<usize>| {
            self.atoms[(*line).clone()].iter().filter(|atom| atom.is_slot).count()
        };
        let line = self.shape(self.lines.iter().max_by_key(slots).cloned().unwrap_or_default());
        for start in 0..MAX_ATOMS.min(line.len()) {
            for period in 2..=MAX_ATOMS.min((line.len() - start) / 2) {
                let (shape, rest) = line[start..].split_at(period);
                if rest.starts_with(shape)
                    && has_room_for_a_move(shape)
                    && !shapes.iter().any(|known| known == shape)
                {
                    shapes.push(shape.to_vec());
                }
            }
        }
        shapes
    }

    /// The ways to lay `shape` over the sample, each as the first atom of every move. A line of
    /// bare numbers has two, as its first number may be the count.
    pub fn tilings(&self, shape: &[Key<'_>]) -> Vec<Vec<usize>> {
        let first = self.lines.iter().enumerate().find_map(|(index, line)| {
            let starts_moves = |&at: &usize| {
                !self.run(shape, at..line.end).is_empty() && self.is_prompt(line.start..at)
            };
            Some((index, line.clone().take(MAX_ATOMS).find(starts_moves)?))
        });
        let Some((index, start)) = first else { return Vec::new() };
        let later = self.lines[index + 1..].iter().flat_map(|line| self.run(shape, line.clone()));
        let runs = [start, start + 1].map(|at| self.run(shape, at..self.lines[index].end));
        runs.into_iter()
            .filter(|run| !run.is_empty())
            .map(|run| run.into_iter().chain(later.clone()).collect())
            .collect()
    }

    /// The moves at the start of `atoms`, if they fill it or there are several.
    fn run(&self, shape: &[Key<'_>], atoms: Range<usize>) -> Vec<usize> {
        // In a printed list, `3],[1` is no move.
        let is_packed = shape.iter().all(Option::is_none) && atoms.len() >= 2 * shape.len();
        let fits = |chunk: &&[Atom<'_>]| {
            let text = &self.text[chunk[0].at..chunk[chunk.len() - 1].at];
            chunk.iter().map(Atom::key).eq(shape.iter().copied())
                && !(is_packed && text.iter().any(|byte| b")]}".contains(byte)))
        };
        let moves = self.atoms[atoms.clone()].chunks_exact(shape.len()).take_while(fits).count();
        let counts = moves > 1 || moves * shape.len() == atoms.len();
        atoms.step_by(shape.len()).take(if counts { moves } else { 0 }).collect()
    }

    /// Whether `atoms` can stand before a move on its line. A sign or a point belongs to the
    /// number after it, and "Moving 3 discs from" leads to no move but to the end of a title.
    fn is_prompt(&self, atoms: Range<usize>) -> bool {
        let next = &self.atoms[atoms.end];
        let prompt = &self.atoms[atoms];
        prompt.last().is_none_or(|last| {
            let is_sign = matches!(last.text, b"-" | b"+" | b".")
                && last.end() == next.at
                && next.is_number();
            let is_title = last.is_word() && prompt.iter().any(Atom::is_number);
            !is_sign && !is_title
        })
    }
}
