//! The buffered, itoa-formatted writer: the heart of `hanoi`.

use std::io::{self, Write};

use crate::notation::{Field, Names, Part, Template, Values};

/// How much text gathers before it is written.
const CAPACITY: usize = 64 << 10;

/// Formats lines into a buffer.
pub struct Buffered<'a> {
    names: &'a Names,
    digits: itoa::Buffer,
    text: Vec<u8>,
}

impl<'a> Buffered<'a> {
    pub fn new(names: &'a Names) -> Buffered<'a> {
        Buffered { names, digits: itoa::Buffer::new(), text: Vec::new() }
    }

    /// The text of one line.
    pub fn once(names: &Names, template: &Template, values: Values) -> Vec<u8> {
        let mut writer: Buffered<'_> = Buffered::new(names);
        writer.line(template, values);
        writer.text
    }

    /// Appends `template`, with `values` in its fields.
    pub fn line(&mut self, template: &Template, values: Values) {
        for part in template.parts() {
            let text: &str = match part {
                Part::Text(text) => text,
                Part::Field(Field::From) => self.names.of(values.from),
                Part::Field(Field::To) => self.names.of(values.to),
                Part::Field(Field::Disk | Field::N) => self.digits.format(values.size),
                Part::Field(Field::Step | Field::Count) => self.digits.format(values.moves),
            };
            self.text.extend_from_slice(text.as_bytes());
        }
    }

    /// Empties the buffer into `out`, if it is full.
    pub fn spill(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.text.len() < CAPACITY { Ok(()) } else { self.flush(out) }
    }

    /// Empties the buffer into `out`.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }
}
