//! Text as words, numbers and signs, whatever the language.

use std::ops::Range;

use crate::notation::{Names, Separators};

/// A word, a number or one other character.
#[derive(Clone, Debug)]
pub struct Atom<'t> {
    pub text: &'t [u8],
    /// Where it starts in the text.
    pub at: usize,
    /// The line breaks before it.
    pub line: u64,
    /// Whether it could be a field's value: a number, a single letter or a peg's name.
    pub is_slot: bool,
}

/// An atom as part of a line's shape: its text, or `None` for a slot.
pub type Key<'t> = Option<&'t [u8]>;

impl<'t> Atom<'t> {
    pub fn key(&self) -> Key<'t> {
        (!self.is_slot).then_some(self.text)
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn is_number(&self) -> bool {
        self.text.iter().all(u8::is_ascii_digit)
    }

    pub fn is_word(&self) -> bool {
        first_char(self.text).is_some_and(|c| class(c) == Class::Letter)
    }

    /// Whether this is "disk" or "disc", or their like in another language.
    pub fn is_disc(&self) -> bool {
        self.starts_with("dis")
    }

    /// Whether this is an English word for a part of the puzzle.
    pub fn is_thing(&self) -> bool {
        self.is_disc() || ["ring", "peg", "rod"].iter().any(|word| self.starts_with(word))
    }

    fn starts_with(&self, word: &str) -> bool {
        self.text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Whether this may be the word "a", of English or Spanish, rather than a peg.
    pub fn may_be_article(&self) -> bool {
        self.text.eq_ignore_ascii_case(b"a")
    }
}

/// Whether the atom at `at` is the number in "3 disks".
pub fn counts_discs(atoms: &[Atom<'_>], at: usize) -> bool {
    atoms[at].is_number() && atoms.get(at + 1).is_some_and(Atom::is_disc)
}

/// The numbers that count discs.
pub fn disc_counts<'t>(atoms: &[Atom<'t>]) -> impl Iterator<Item = &'t [u8]> {
    (0..atoms.len()).filter(|&at| counts_discs(atoms, at)).map(|at| atoms[at].text)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Digit,
    Letter,
    Other,
}

fn class(c: char) -> Class {
    match c {
        '0'..='9' => Class::Digit,
        // Only alphabets that put spaces between words: in Japanese a peg's name touches its
        // neighbours, and must stand apart from them.
        '\0'..='\u{52f}' | '\u{1e00}'..='\u{1eff}' if c.is_alphabetic() => Class::Letter,
        '\u{300}'..='\u{36f}' => Class::Letter,
        _ => Class::Other,
    }
}

fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The length of the word, number, fraction or character that `text` starts with.
fn run_length(text: &[u8]) -> usize {
    let Some(first) = first_char(text) else { return 1 };
    let mut length = first.len_utf8();
    while let Some(c) = first_char(&text[length..])
        && class(c) == class(first)
        && class(c) != Class::Other
    {
        length += c.len_utf8();
    }
    let [b'.', rest @ ..] = &text[length..] else { return length };
    let decimals = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // `1.2->3` is a numbered move.
    let is_fraction =
        class(first) == Class::Digit && decimals > 0 && !rest[decimals..].starts_with(b"-");
    if is_fraction { length + 1 + decimals } else { length }
}

/// The atoms of `text`, without blanks, brackets, quotes and commas.
pub fn atoms<'t>(text: &'t [u8], names: &Names) -> impl Iterator<Item = Atom<'t>> {
    let separators = Separators::for_lists(names);
    let (mut at, mut line) = (0, 0);
    std::iter::from_fn(move || {
        while separators.contains(*text.get(at)?) {
            line += u64::from(text[at] == b'\n');
            at += 1;
        }
        let rest = &text[at..];
        let ends_a_run = |length: &usize| {
            let next = |end: &usize| (end < length).then(|| end + run_length(&rest[*end..]));
            std::iter::successors(Some(0), next).last() == Some(*length)
        };
        let known = names.iter().filter(|name| rest.starts_with(name.as_bytes())).map(str::len);
        let name = known.filter(ends_a_run).max();
        let text = &rest[..name.unwrap_or_else(|| run_length(rest))];
        let is_slot = name.is_some()
            || text.iter().all(u8::is_ascii_digit)
            || matches!(text, [b'A'..=b'Z' | b'a'..=b'z']);
        at += text.len();
        Some(Atom { text, at: at - text.len(), line, is_slot })
    })
}

/// The atoms of each line that has any.
pub fn lines(atoms: &[Atom<'_>]) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |line: &[Atom<'_>]| {
        end += line.len();
        end - line.len()..end
    };
    atoms.chunk_by(|a, b| a.line == b.line).map(range).collect()
}
