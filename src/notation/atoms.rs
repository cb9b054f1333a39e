//! Text in no known notation, as words, numbers and signs. It need not be UTF-8.

use std::ops::Range;

use super::names::Names;
use super::separators::Separators;
use super::vocabulary::Word;
use crate::puzzle::Peg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    /// Letters of an alphabet that puts blanks between words.
    Word,
    /// Letters of a script that does not, or of an unknown encoding. A name may stand among them.
    Script,
    Sign,
}

/// How finely letters are cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Words,
    /// For names that are joined to their neighbours, as in `fromAtoC`.
    Letters,
}

/// A peg's name, or a run of characters of one kind.
#[derive(Clone, Debug)]
pub struct Atom<'t> {
    pub text: &'t [u8],
    /// Where it starts in the text.
    pub at: usize,
    pub kind: Kind,
    /// The peg that has this name.
    pub peg: Option<Peg>,
}

impl Atom<'_> {
    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Script)
    }

    pub fn is_letter(&self) -> bool {
        self.kind == Kind::Word && self.text.len() == 1
    }

    /// Whether this may be the word "a", of English or Spanish, rather than a peg.
    pub fn may_be_article(&self) -> bool {
        self.text.eq_ignore_ascii_case(b"a")
    }

    pub fn word(&self) -> Option<Word> {
        Word::of(self.text)
    }
}

/// The atoms of `text`. Blanks, brackets, quotes and commas are none.
pub fn atoms<'t>(text: &'t [u8], names: &Names, grain: Grain) -> impl Iterator<Item = Atom<'t>> {
    let (separators, mut end): (Separators, usize) = (Separators::loose(names.iter()), 0);
    std::iter::from_fn(move || {
        let at: usize = separators.skip(text, end);
        let (kind, first): (Kind, usize) = character(&text[at..])?;
        let is_inside_a_run = |at: usize, kind: Kind| {
            let holds_together =
                kind == Kind::Number || kind == Kind::Word && grain == Grain::Words;
            holds_together && character(&text[at..]).is_some_and(|(next, _)| next == kind)
        };
        let name_at = |at: usize| {
            let peg: Peg = names.starting(&text[at..])?;
            let (name, mut last) = (names.of(peg), 0);
            while let Some((kind, length)) = character(&name[last..]) {
                last += length;
                if last == name.len() && !is_inside_a_run(at + last, kind) {
                    return Some(peg);
                }
            }
            None
        };

        let peg: Option<Peg> = name_at(at);
        end = at + peg.map_or(first, |peg| names.of(peg).len());
        while peg.is_none()
            && !separators.end_token(text, end)
            && let Some((next, length)) = character(&text[end..])
            && (is_inside_a_run(end, kind)
                || next == kind && grain == Grain::Words && name_at(end).is_none())
        {
            end += length;
        }
        Some(Atom { text: &text[at..end], at, kind, peg })
    })
}

/// The length of the signs and blanks that `text` starts with, up to a name or the line's end.
#[cold]
pub fn margin(text: &[u8], names: &Names) -> usize {
    let mut at: usize = 0;
    while let Some((Kind::Sign, length)) = character(&text[at..])
        && text[at] != b'\n'
        && names.starting(&text[at..]).is_none()
    {
        at += length;
    }
    at
}

/// The kind and the length of the character that `text` starts with.
fn character(text: &[u8]) -> Option<(Kind, usize)> {
    Some(match text.first()? {
        b'0'..=b'9' => (Kind::Number, 1),
        b'A'..=b'Z' | b'a'..=b'z' | b'_' => (Kind::Word, 1),
        ..=0x7f => (Kind::Sign, 1),
        _ => match text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next() {
            Some(c @ ('\u{300}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}')) => {
                (Kind::Word, c.len_utf8())
            }
            Some(c @ ..='\u{52f}') if c.is_alphabetic() => (Kind::Word, c.len_utf8()),
            // Pictures serve as names too.
            Some(c) if c.is_alphanumeric() || c >= '\u{1f300}' => (Kind::Script, c.len_utf8()),
            Some(c) => (Kind::Sign, c.len_utf8()),
            None => (Kind::Script, 1),
        },
    })
}
