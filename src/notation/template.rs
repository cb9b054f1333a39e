use std::fmt;

use super::Names;
use crate::error::{Error, refuse};
use crate::puzzle::{Count, Move, Peg};
use crate::text::quoted;

/// A placeholder in a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    From,
    To,
    Disk,
    Step,
    N,
    Count,
}

impl Field {
    pub const IN_A_MOVE: [Field; 4] = [Field::From, Field::To, Field::Disk, Field::Step];
    pub const AROUND_MOVES: [Field; 4] = [Field::Count, Field::N, Field::From, Field::To];

    pub fn is_peg(self) -> bool {
        matches!(self, Field::From | Field::To)
    }

    fn placeholder(self) -> &'static str {
        match self {
            Field::From => "{from}",
            Field::To => "{to}",
            Field::Disk => "{disk}",
            Field::Step => "{step}",
            Field::N => "{n}",
            Field::Count => "{count}",
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.placeholder())
    }
}

/// What the fields stand for. A header describes the whole transfer as a line describes one move,
/// so the two share this type.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    /// `{from}`
    pub from: Peg,
    /// `{to}`
    pub to: Peg,
    /// `{disk}` or `{n}`
    pub size: u8,
    /// `{step}` or `{count}`
    pub moves: Count,
}

impl Values {
    /// The values for the move that is number `step` in its list.
    pub fn of(Move { disc, from, to }: Move, step: Count) -> Values {
        Values { from, to, size: disc, moves: step }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Field(Field),
}

/// Text with fields in it. Displays as it is parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template(Vec<Part>);

impl Template {
    /// Parses `text`, which may use `fields`. An error reads on from the template's name.
    pub fn parse(text: &str, fields: [Field; 4]) -> Result<Template, Error> {
        let (mut template, mut rest) = (Template::default(), text);
        while let Some(brace) = rest.find(['{', '}']) {
            template.push_text(&rest[..brace]);
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                template.push_text(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let Some(end) = rest.find('}').filter(|&end| end > 0) else {
                refuse!("has a lone brace; write {{{{ or }}}} for a literal one");
            };
            let (name, after) = rest.split_at(end + 1);
            let Some(field) = fields.into_iter().find(|field| field.placeholder() == name) else {
                let known = fields.map(Field::placeholder).join(", ");
                refuse!("has the unknown field {}; it takes {known}", quoted(name));
            };
            template.push(Part::Field(field));
            rest = after;
        }
        template.push_text(rest);
        Ok(template)
    }

    /// Appends a part, merging text with text.
    pub fn push(&mut self, part: Part) {
        match (self.0.last_mut(), part) {
            (_, Part::Text(text)) if text.is_empty() => {}
            (Some(Part::Text(last)), Part::Text(text)) => last.push_str(&text),
            (_, part) => self.0.push(part),
        }
    }

    /// Appends literal text.
    pub fn push_text(&mut self, text: &str) {
        self.push(Part::Text(text.into()));
    }

    /// The parts in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// Whether this stands for no line at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How often `field` occurs.
    pub fn uses(&self, field: Field) -> usize {
        self.0.iter().filter(|part| **part == Part::Field(field)).count()
    }

    /// Whether `field` occurs.
    pub fn has(&self, field: Field) -> bool {
        self.uses(field) > 0
    }

    /// The template with a line break at its end, unless it stands for no line.
    pub fn terminated(&self) -> Template {
        let mut template = self.clone();
        template.push_text(if self.is_empty() { "" } else { "\n" });
        template
    }

    /// An upper bound on the bytes of a rendering.
    pub fn longest(&self, names: &Names) -> usize {
        let length = |part: &Part| match part {
            Part::Text(text) => text.len(),
            Part::Field(Field::From | Field::To) => names.iter().map(str::len).max().unwrap_or(0),
            Part::Field(Field::Disk) => "64".len(),
            Part::Field(Field::N) => "100".len(),
            Part::Field(Field::Step | Field::Count) => Count::MAX.ilog10() as usize + 1,
        };
        self.0.iter().map(length).sum()
    }

    /// The template with `text` in place of `field`.
    pub fn with(&self, field: Field, text: &str) -> Template {
        let filled = |part: &Part| {
            if *part == Part::Field(field) { Part::Text(text.into()) } else { part.clone() }
        };
        self.0.iter().map(filled).collect()
    }
}

impl FromIterator<Part> for Template {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Template {
        let mut template = Template::default();
        parts.into_iter().for_each(|part| template.push(part));
        template
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Text(text) => f.write_str(&text.replace('{', "{{").replace('}', "}}")),
            Part::Field(field) => field.fmt(f),
        })
    }
}
