//! Reading a template back. This is the one parser: every header, move and footer goes through
//! [`Pattern::read`], or is compared with text that did.

use std::ops::Range;

use super::field::{Field, Fields};
use super::names::Names;
use super::separators::Separators;
use super::template::{Part, Template};
use crate::puzzle::{Count, Peg};
use crate::text::{continues_a_character, digits, number};

/// A longer token is malformed.
pub const MAX_TOKEN_BYTES: usize = 64 << 10;

/// A template as a flat list of things to match, with the names and separators to match them by.
///
/// With [`Separators::loose`] it also forgives what programs do to align their columns: leading
/// zeros, and blanks that come and go.
#[derive(Clone, Debug)]
pub struct Pattern {
    items: Vec<Item>,
    /// A bit for each field that it has.
    fields: u8,
    pub names: Names,
    /// The peg whose name is this byte, if no other name starts with it.
    initials: [Option<Peg>; 256],
    pub separators: Separators,
}

#[derive(Clone, Debug)]
struct Item {
    what: What,
    /// Whether an earlier item has the same field.
    repeats: bool,
    then: Joint,
    /// Which of the template's tokens it is in.
    token: usize,
}

#[derive(Clone, Debug)]
enum What {
    Text(Box<[u8]>),
    Peg(Field),
    Number(Field),
}

/// What stands between an item and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Joint {
    Nothing,
    MaybeGap,
    Gap,
}

/// How far a text fits a pattern that it does not fit to the end.
#[derive(Clone, Copy, Debug)]
pub struct Misfit {
    /// The items that fit.
    items: usize,
    /// Where they end.
    pub at: usize,
}

impl Pattern {
    pub fn strict(template: &Template, names: &Names) -> Pattern {
        Pattern::new(template, names, Separators::BLANKS.clone())
    }

    pub fn loose(template: &Template, names: &Names) -> Pattern {
        Pattern::new(template, names, Separators::loose(names.iter()))
    }

    fn new(template: &Template, names: &Names, separators: Separators) -> Pattern {
        let tokens: Vec<Template> = template.tokens(&separators);
        let parts: Vec<(usize, &Part)> = (tokens.iter().enumerate())
            .flat_map(|(index, token)| token.parts().iter().map(move |part| (index, part)))
            .collect();
        let (mut items, mut fields): (Vec<Item>, u8) = (Vec::new(), 0);
        for (index, &(token, part)) in parts.iter().enumerate() {
            let is_field = |part: &Part| matches!(part, Part::Field(_));
            let then: Joint = match parts.get(index + 1) {
                Some((_, next)) if separators.are_loose() && is_field(part) != is_field(next) => {
                    Joint::MaybeGap
                }
                Some((next, _)) if *next == token => Joint::Nothing,
                _ => Joint::Gap,
            };
            let (what, bit): (What, u8) = match *part {
                Part::Text(ref text) => (What::Text(text[..].into()), 0),
                Part::Field(field) if field.is_peg() => (What::Peg(field), 1 << field as u8),
                Part::Field(field) => (What::Number(field), 1 << field as u8),
            };
            let repeats: bool = fields & bit != 0 && *part != Part::Field(Field::Extra);
            items.push(Item { what, repeats, then, token });
            fields |= bit;
        }

        let mut initials: [Option<Peg>; 256] = [None; 256];
        for name in names.iter().filter(|name| name.len() == 1) {
            let is_alone: bool = names.iter().filter(|other| other.starts_with(name)).count() == 1;
            initials[usize::from(name[0])] = names.find(name).filter(|_| is_alone);
        }
        Pattern { items, fields, names: names.clone(), initials, separators }
    }

    #[inline]
    pub fn has(&self, field: Field) -> bool {
        self.fields >> field as u8 & 1 == 1
    }

    /// Whether it has more than fields and separators.
    pub fn has_text(&self) -> bool {
        self.items.iter().any(|item| matches!(item.what, What::Text(_)))
    }

    /// Reads the pattern from the token at `at` of `text` into `fields`. Returns where the
    /// separators after it begin.
    #[inline(always)]
    pub fn read(&self, text: &[u8], at: usize, fields: &mut Fields) -> Result<usize, Misfit> {
        self.read_spans(text, at, fields, |_, _| {})
    }

    /// Reads `text` as this pattern and nothing more.
    pub fn read_exactly(&self, text: &[u8]) -> Option<Fields> {
        let mut fields: Fields = Fields::default();
        let end: usize = self.read(text, self.separators.skip(text, 0), &mut fields).ok()?;
        (self.separators.skip(text, end) == text.len()).then_some(fields)
    }

    /// `text`, which starts with this pattern, as a template with the fields that `keep` accepts.
    pub fn spelling(&self, text: &[u8], keep: impl Fn(Field) -> bool) -> Option<Template> {
        let mut spans: Vec<(Range<usize>, Field)> = Vec::new();
        self.read_spans(text, 0, &mut Fields::default(), |span, field| spans.push((span, field)))
            .ok()?;
        Some(Template::marking(text, spans.into_iter().filter(|(_, field)| keep(*field))))
    }

    #[inline(always)]
    fn read_spans(
        &self,
        text: &[u8],
        mut at: usize,
        fields: &mut Fields,
        mut found: impl FnMut(Range<usize>, Field),
    ) -> Result<usize, Misfit> {
        (fields.unknown, fields.conflict) = (None, None);
        let mut end: usize = at;
        for (index, item) in self.items.iter().enumerate() {
            let (misfit, rest): (Misfit, &[u8]) = (Misfit { items: index, at }, &text[at..]);
            let mut set = |fields: &mut Fields, field: Field, (value, length): (Count, usize)| {
                found(at..at + length, field);
                let slot: &mut Count = &mut fields.values[field as usize];
                if !item.repeats {
                    *slot = value;
                } else if *slot != value {
                    fields.conflict = Some(field);
                }
                at + length
            };
            end = match item.what {
                What::Text(ref literal) if starts_with(rest, literal) => at + literal.len(),
                What::Text(_) => return Err(misfit),
                What::Number(field) => set(fields, field, self.number(rest).ok_or(misfit)?),
                What::Peg(field) => match self.peg(index, rest) {
                    Some((peg, length)) => set(fields, field, (peg.0.into(), length)),
                    None => {
                        let length: usize = self.unknown_name(index, rest).ok_or(misfit)?;
                        fields.unknown.get_or_insert(at..at + length);
                        set(fields, field, (Fields::NO_PEG, length))
                    }
                },
            };
            at = match item.then {
                Joint::Gap if !self.separators.end_token(text, end) => return Err(misfit),
                _ if index + 1 == self.items.len() => break,
                Joint::Nothing => end,
                Joint::Gap | Joint::MaybeGap => self.separators.skip_within(text, end),
            };
        }
        Ok(end)
    }

    /// The number that `text` starts with, and its length.
    #[inline(always)]
    fn number(&self, text: &[u8]) -> Option<(Count, usize)> {
        let (mut value, mut length): (u64, usize) = (0, 0);
        while let Some(digit @ 0..=9) = text.get(length).map(|byte| byte.wrapping_sub(b'0')) {
            (value, length) = (value.wrapping_mul(10).wrapping_add(digit.into()), length + 1);
        }
        match length {
            2.. if text[0] == b'0' && !self.separators.are_loose() => None,
            1..20 => Some((value.into(), length)),
            20..=MAX_TOKEN_BYTES => Some((digits(&text[..length])?, length)),
            _ => None,
        }
    }

    /// The peg that `text` starts with as item number `index`, and the length of its name.
    #[inline(always)]
    fn peg(&self, index: usize, text: &[u8]) -> Option<(Peg, usize)> {
        let (peg, length): (Peg, usize) = match self.initials[usize::from(*text.first()?)] {
            Some(peg) => (peg, 1),
            None => self.names.starting(text).map(|peg| (peg, self.names.of(peg).len()))?,
        };
        let is_whole: bool = self.separators.end_token(text, length)
            || match self.next_in_token(index) {
                Some(What::Text(literal)) => starts_with(&text[length..], literal),
                next => next.is_some(),
            };
        is_whole.then_some((peg, length))
    }

    /// The length of what stands for a peg at the start of `text`, though no peg has that name.
    #[cold]
    fn unknown_name(&self, index: usize, text: &[u8]) -> Option<usize> {
        let token: &[u8] = text.split(|&byte| self.separators.contains(byte)).next()?;
        let tail: &[u8] = token.get(1..).filter(|_| token.len() <= MAX_TOKEN_BYTES)?;
        let length: usize = 1 + match self.next_in_token(index) {
            None => tail.len(),
            Some(What::Text(literal)) => memchr::memmem::find(tail, literal).unwrap_or(tail.len()),
            Some(_) => tail.iter().take_while(|byte| continues_a_character(**byte)).count(),
        };
        let name: &[u8] = &token[..length];
        // Among prose, a word is no attempt at a name of one letter.
        let is_prose =
            || self.separators.are_loose() && self.names.iter().all(|name| name.len() == 1);
        let could_be: bool = number(name).is_some()
            || !self.names.are_numbers()
                && (!is_prose() || matches!(name, [b'A'..=b'Z' | b'a'..=b'z']));
        could_be.then_some(length)
    }

    fn next_in_token(&self, index: usize) -> Option<&What> {
        (self.items[index].then != Joint::Gap).then(|| &self.items[index + 1].what)
    }

    /// Which of the template's tokens did not fit.
    pub fn token_at_fault(&self, misfit: Misfit) -> usize {
        self.items[misfit.items].token
    }

    /// Whether what did fit has a peg, and whether it has literal text.
    pub fn progress(&self, misfit: Misfit) -> (bool, bool) {
        let any = |test: fn(&What) -> bool| {
            self.items[..misfit.items].iter().any(|item| test(&item.what))
        };
        (any(|what| matches!(what, What::Peg(_))), any(|what| matches!(what, What::Text(_))))
    }

    /// Whether what was read among prose is a move, be it only an attempt at one. Any two words
    /// would pass for pegs with unknown names.
    pub fn is_attempt(&self, fields: &Fields) -> bool {
        let is_known = |field: Field| self.has(field) && fields.peg(field).is_some();
        is_known(Field::From)
            || is_known(Field::To)
            || self.names.iter().all(|name| name.len() == 1)
    }
}

/// Literals are short: a loop beats a call to `memcmp`.
#[inline(always)]
fn starts_with(text: &[u8], literal: &[u8]) -> bool {
    text.len() >= literal.len() && literal.iter().zip(text).all(|(a, b)| a == b)
}
