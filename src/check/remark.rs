//! The text of a list that is no move: prompts, titles, traces and totals.

use std::ops::Range;

use super::fault::{Claim, Flaw};
use super::stray::could_be_move;
use super::total::{Number, numbers};
use crate::notation::{Atom, Field, Grain, Names, Template, atoms};
use crate::problem::Problem;
use crate::puzzle::Count;

/// How many remarks of one sort are kept after the first move. Later ones are only counted.
const MAX_ALIKE: usize = 4;

/// Where a remark stands, as seen from the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    Among,
    After,
}

/// What a remark does, which may be an objection to the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Idle,
    /// It states totals, each at its place in the text.
    Totals(Vec<(Range<usize>, Claim)>),
    /// It could be a move.
    Stray,
}

/// A line, or the part of one, that is not played.
#[derive(Clone, Debug)]
pub struct Remark {
    pub line: u64,
    pub text: Vec<u8>,
    pub side: Side,
    pub role: Role,
    /// How many later remarks were folded into this one.
    pub repeats: u64,
    /// Its first word, by which repeats are known.
    gist: Vec<u8>,
}

impl Remark {
    /// Looks at `text`, which stands beside moves that are spelled as `spelling`.
    pub fn new(
        text: &[u8],
        line: u64,
        side: Side,
        problem: &Problem,
        names: &Names,
        spelling: &Template,
    ) -> Remark {
        let opening: usize =
            text.iter().rev().take_while(|byte| b" \t\r[({'\"".contains(byte)).count();
        let text: &[u8] = &text[..text.len() - opening];
        let atoms: Vec<Atom<'_>> = atoms(text, names, Grain::Words).collect();
        let is_after: bool = side != Side::Before;
        let numbers: Vec<Number> = numbers(text, &atoms);

        let claim = |number: &Number| {
            let is_firm: bool = number.as_total(is_after, problem, names)?;
            Some((
                number.span.clone(),
                Claim { moves: number.value, line, remark: Some(text.into()), is_firm },
            ))
        };
        let totals: Vec<(Range<usize>, Claim)> =
            numbers.iter().filter_map(claim).take(MAX_ALIKE).collect();
        let role: Role = match could_be_move(&atoms, &numbers, is_after, problem, names, spelling) {
            true => Role::Stray,
            false if totals.is_empty() => Role::Idle,
            false => Role::Totals(totals),
        };
        let gist: Option<&Atom<'_>> =
            atoms.iter().find(|atom| atom.is_word() && atom.peg.is_none());
        Remark {
            line,
            text: text.into(),
            side,
            role,
            repeats: 0,
            gist: gist.map_or(Vec::new(), |word| word.text.into()),
        }
    }

    /// Before the moves of case number `case`, a number may be that, or the total that the case
    /// before has `owed`. Returns the flaw if that total is false.
    pub fn excuse(&mut self, case: u32, owed: &mut Option<Count>) -> Option<Flaw> {
        let (has_words, mut flaw): (bool, Option<Flaw>) = (!self.gist.is_empty(), None);
        let Role::Totals(totals) = &mut self.role else { return None };
        totals.retain(|(_, claim)| {
            let debt: Option<Count> = owed.take_if(|owed| claim.is_firm || *owed == claim.moves);
            if let Some(truth) = debt.filter(|&truth| truth != claim.moves) {
                flaw = Some(Flaw::WrongLastTotal { remark: self.text.clone(), truth });
                return true;
            }
            debt.is_none() && !(has_words && !claim.is_firm && claim.moves == case.into())
        });
        if totals.is_empty() {
            self.role = Role::Idle;
        }
        flaw
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.totals().iter().map(|(_, claim)| claim)
    }

    fn totals(&self) -> &[(Range<usize>, Claim)] {
        if let Role::Totals(totals) = &self.role { totals } else { &[] }
    }

    /// The text, with `{count}` for its first total.
    pub fn template(&self) -> Template {
        Template::marking(
            &self.text,
            self.totals().first().map(|(span, _)| (span.clone(), Field::Count)),
        )
    }

    /// All that a verdict on a list of `moves` moves depends on.
    fn sort(&self, moves: u64) -> [bool; 4] {
        let has = |is_true: bool, is_firm: bool| {
            self.claims()
                .any(|claim| (claim.moves == moves.into()) == is_true && claim.is_firm >= is_firm)
        };
        [self.role == Role::Stray, has(true, false), has(false, false), has(false, true)]
    }
}

/// A list's remarks, in bounded memory.
#[derive(Default)]
pub struct Remarks {
    /// Those that a move has followed.
    settled: Vec<Remark>,
    /// Those since the last move.
    trailing: Vec<Remark>,
}

impl Remarks {
    /// Adds a remark that follows `moves` moves.
    pub fn add(&mut self, remark: Remark, moves: u64) {
        let sort: [bool; 4] = remark.sort(moves);
        let is_alike = |other: &&mut Remark| other.sort(moves) == sort;
        // The moves start within the part of a list that is held in memory, so all before them is kept.
        let kept: usize = if remark.side == Side::Before { usize::MAX } else { MAX_ALIKE };
        match self
            .trailing
            .iter_mut()
            .take_while(|_| kept < usize::MAX)
            .filter(is_alike)
            .nth(kept - 1)
        {
            Some(last) => last.repeats += 1,
            None => self.trailing.push(remark),
        }
    }

    /// Another move has come.
    pub fn resume(&mut self) {
        for remark in self.trailing.drain(..) {
            if remark.side == Side::Before {
                self.settled.push(remark);
                continue;
            }
            let among = self.settled.iter_mut().filter(|other| other.side == Side::Among);
            match (1..)
                .zip(among)
                .find(|(place, other)| other.gist == remark.gist || *place == MAX_ALIKE)
            {
                Some((_, first)) => first.repeats += 1 + remark.repeats,
                None => self.settled.push(Remark { side: Side::Among, role: Role::Idle, ..remark }),
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Remark> {
        self.settled.iter().chain(&self.trailing)
    }

    pub fn into_vec(self) -> Vec<Remark> {
        [self.settled, self.trailing].concat()
    }
}
