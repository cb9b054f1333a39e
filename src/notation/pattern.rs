//! Reading a template back, token by token.

use super::{Field, Names, Part, Template};
use crate::error::{Error, refuse};
use crate::puzzle::{Count, Peg};
use crate::text::{continues_a_character, number, quoted};

/// The ASCII bytes that stand between tokens, a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Separators([u64; 4]);

impl Separators {
    /// What online judges split on.
    pub const BLANKS: Separators = Separators([0; 4]).and(b" \t\r\n");

    /// Blanks, and the punctuation of a printed list unless a name needs it.
    pub fn for_lists(names: &Names) -> Separators {
        let is_free = |byte: &u8| names.iter().all(|name| !name.as_bytes().contains(byte));
        Separators::BLANKS.and(&b"[](){},;|'\"".iter().copied().filter(is_free).collect::<Vec<_>>())
    }

    const fn and(mut self, mut bytes: &[u8]) -> Separators {
        while let [byte, rest @ ..] = bytes {
            self.0[*byte as usize / 64] |= 1 << (*byte % 64);
            bytes = rest;
        }
        self
    }

    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte) / 64] >> (byte % 64) & 1 == 1
    }

    pub fn contains_char(&self, c: char) -> bool {
        u8::try_from(c).is_ok_and(|byte| self.contains(byte))
    }

    /// The tokens of `text`.
    pub fn split<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        text.split(|&byte| self.contains(byte)).filter(|token| !token.is_empty())
    }
}

/// What stood where a peg's name belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Peg(Peg),
    Unknown(Box<[u8]>),
}

/// What was read for each field: the counterpart of [`Values`](super::Values).
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub from: Option<Named>,
    pub to: Option<Named>,
    pub size: Option<Count>,
    pub moves: Option<Count>,
    /// A field that the template repeats, and the text gives two values.
    pub conflict: Option<Field>,
}

impl Fields {
    /// Both pegs, if both exist.
    pub fn pegs(&self) -> Option<(Peg, Peg)> {
        match (&self.from, &self.to) {
            (Some(Named::Peg(from)), Some(Named::Peg(to))) => Some((*from, *to)),
            _ => None,
        }
    }

    /// The names that are no peg's.
    pub fn unknown_names(&self) -> impl Iterator<Item = &[u8]> {
        [&self.from, &self.to].into_iter().filter_map(|named| match named {
            Some(Named::Unknown(name)) => Some(&**name),
            _ => None,
        })
    }

    fn set(&mut self, field: Field, text: &[u8], names: &Names) -> Option<()> {
        fn differs<T: PartialEq>(slot: &mut Option<T>, value: T) -> bool {
            match slot {
                Some(first) => *first != value,
                None => slot.replace(value).is_some(),
            }
        }
        let named = || match names.find(text) {
            Some(peg) => Some(Named::Peg(peg)),
            None if text.is_empty() || names.are_numbers() && number(text).is_none() => None,
            None => Some(Named::Unknown(text.into())),
        };
        let conflicts = match field {
            Field::From => differs(&mut self.from, named()?),
            Field::To => differs(&mut self.to, named()?),
            Field::Disk | Field::N => differs(&mut self.size, number(text)?),
            Field::Step | Field::Count => differs(&mut self.moves, number(text)?),
        };
        if conflicts {
            self.conflict = Some(field);
        }
        Some(())
    }
}

/// A template cut into tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub tokens: Vec<Template>,
}

impl Pattern {
    pub fn new(template: &Template, separators: &Separators) -> Pattern {
        let (mut tokens, mut token) = (Vec::new(), Template::default());
        for part in template.parts() {
            let Part::Text(text) = part else {
                token.push(part.clone());
                continue;
            };
            for (index, piece) in text.split(|c| separators.contains_char(c)).enumerate() {
                if index > 0 {
                    tokens.push(std::mem::take(&mut token));
                }
                token.push_text(piece);
            }
        }
        tokens.push(token);
        tokens.retain(|token| !token.is_empty());
        Pattern { tokens }
    }

    /// Reads `text` as token number `index` into `fields`, if it has that token's shape.
    pub fn read(&self, index: usize, text: &[u8], names: &Names, fields: &mut Fields) -> bool {
        read_token(self.tokens[index].parts(), text, names, fields).is_some()
    }

    /// Reads one whole pattern from the next of `tokens`.
    pub fn read_from<'a>(
        &self,
        tokens: &mut impl Iterator<Item = &'a [u8]>,
        names: &Names,
    ) -> Option<Fields> {
        let mut fields = Fields::default();
        let fits = (0..self.tokens.len()).all(|index| {
            tokens.next().is_some_and(|text| self.read(index, text, names, &mut fields))
        });
        fits.then_some(fields)
    }

    /// Reads `text` as this pattern and nothing more.
    pub fn read_exactly(&self, text: &[u8], names: &Names) -> Option<Fields> {
        let mut tokens = Separators::BLANKS.split(text);
        self.read_from(&mut tokens, names).filter(|_| tokens.next().is_none())
    }

    /// Fails unless every field's end is plain from what follows it. Then the longest value that
    /// fits a field is the only one, which is what `read` relies on.
    pub fn require_one_reading(&self, names: &Names) -> Result<(), Error> {
        for pair in self.tokens.iter().flat_map(|token| token.parts().windows(2)) {
            let [Part::Field(field), next] = pair else { continue };
            let can_start_with = |c: char| match next {
                Part::Text(text) => text.starts_with(c),
                Part::Field(next) if next.is_peg() => names.iter().any(|name| name.starts_with(c)),
                Part::Field(_) => c.is_ascii_digit(),
            };
            let runs_on = if field.is_peg() {
                let rests =
                    |long| names.iter().filter_map(move |name| str::strip_prefix(long, name));
                names.iter().flat_map(rests).any(|rest| rest.starts_with(can_start_with))
            } else {
                ('0'..='9').any(can_start_with)
            };
            if runs_on {
                let next = quoted(Template::from_iter([next.clone()]).to_string());
                refuse!("is ambiguous: nothing shows where {field} ends and {next} begins");
            }
        }
        Ok(())
    }
}

fn read_token(parts: &[Part], mut text: &[u8], names: &Names, fields: &mut Fields) -> Option<()> {
    for (index, part) in parts.iter().enumerate() {
        text = match part {
            Part::Text(literal) => text.strip_prefix(literal.as_bytes())?,
            Part::Field(field) => {
                let length = match parts.get(index + 1) {
                    None => text.len(),
                    Some(next) if field.is_peg() => name_length(text, next, names)?,
                    Some(_) => text.iter().take_while(|byte| byte.is_ascii_digit()).count(),
                };
                fields.set(*field, &text[..length], names)?;
                &text[length..]
            }
        };
    }
    text.is_empty().then_some(())
}

/// The length of the name, known or not, that `text` starts with.
fn name_length(text: &[u8], next: &Part, names: &Names) -> Option<usize> {
    let known = names.iter().filter(|name| text.starts_with(name.as_bytes())).map(str::len).max();
    let after_first = text.get(1..)?;
    match next {
        Part::Text(literal) => known
            .filter(|&length| text[length..].starts_with(literal.as_bytes()))
            .or_else(|| Some(1 + memchr::memmem::find(after_first, literal.as_bytes())?)),
        Part::Field(_) => known.or_else(|| {
            Some(1 + after_first.iter().take_while(|b| continues_a_character(**b)).count())
        }),
    }
}
