//! How a list is spelled. One [`Template`] both writes a line and, as a [`Pattern`], reads it.

mod names;
mod pattern;
mod template;

pub use names::{Names, Series};
pub use pattern::{Fields, Named, Pattern, Separators};
pub use template::{Field, Part, Template, Values};

use crate::error::{Error, refuse};
use crate::text::{printable, quoted};

/// The longest line that a notation may produce, which bounds the memory for cached text.
const MAX_LINE_BYTES: usize = 8 << 10;

/// The spelling of a whole list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The line before the moves, if not empty.
    pub header: Template,
    /// One move.
    pub line: Template,
    /// The line after the moves, if not empty.
    pub footer: Template,
    /// What the pegs are called.
    pub names: Names,
}

impl Notation {
    /// A notation that can be read back, from the text of its templates.
    pub fn new(header: &str, line: &str, footer: &str, names: Names) -> Result<Notation, Error> {
        let parse = |option: &str, text: &str, fields: [Field; 4]| {
            readable(text, fields, &names)
                .map_err(|why| Error(format!("{option} {} {why}", quoted(text))))
        };
        let notation = Notation {
            header: parse("--header", header, Field::AROUND_MOVES)?,
            line: parse("--line", line, Field::IN_A_MOVE)?,
            footer: parse("--footer", footer, Field::AROUND_MOVES)?,
            names,
        };
        match [Field::From, Field::To].into_iter().find(|&field| !notation.line.has(field)) {
            Some(field) => refuse!("--line {} lacks {field}, which every move needs", quoted(line)),
            None => Ok(notation),
        }
    }

    /// The options that ask for this line and these names, ready for a shell.
    pub fn move_options(&self) -> String {
        format!("{} {}", option("--line", &self.line), option("--names", &self.names))
    }

    /// The options that ask for this notation, ready for a shell.
    pub fn options(&self) -> String {
        let (header, footer) = (option("--header", &self.header), option("--footer", &self.footer));
        format!("{} {header} {footer}", self.move_options())
    }
}

fn readable(text: &str, fields: [Field; 4], names: &Names) -> Result<Template, Error> {
    let template = Template::parse(text, fields)?;
    if template.longest(names) > MAX_LINE_BYTES {
        refuse!("can make a line of over {MAX_LINE_BYTES} bytes");
    }
    if text.starts_with('\u{feff}') {
        refuse!("starts with a byte order mark, which readers skip");
    }
    Pattern::new(&template, &Separators::BLANKS).require_one_reading(names)?;
    Ok(template)
}

fn option(name: &str, value: &impl ToString) -> String {
    // A tab cannot be pasted, and to a reader any blank is as good.
    let value = printable(value.to_string().replace('\t', " "));
    // Only `=` keeps a value that starts with a hyphen from looking like another option.
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("{name}{joint}{}", shlex::try_quote(&value).expect("`printable` leaves no NUL"))
}
