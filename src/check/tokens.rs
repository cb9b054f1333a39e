//! Bytes -> tokens -> fields.

use std::io;
use std::ops::Range;

use super::input::{Input, MAX_LOOKAHEAD};
use crate::notation::{Fields, Names, Pattern, Separators, Template};

/// A longer token is malformed.
pub const MAX_TOKEN_BYTES: usize = MAX_LOOKAHEAD - 1;

/// How much of the space between two tokens is remembered.
const MAX_GAP_BYTES: usize = 64;

struct Token {
    span: Range<usize>,
    line: u64,
}

/// Why the next tokens are not what a pattern describes.
pub struct Misfit {
    /// How many of them fit.
    pub matched: usize,
    /// What those said.
    pub fields: Fields,
}

/// The tokens of one record: a header, a move or a footer. They are read on demand and kept until
/// the next record begins, so that what fails as a move can be tried as a footer.
pub struct Tokens<'i, 'a> {
    pub input: &'i mut Input<'a>,
    separators: Separators,
    /// Whether a record must lie within one line.
    one_line: bool,
    text: Vec<u8>,
    tokens: Vec<Token>,
}

impl<'i, 'a> Tokens<'i, 'a> {
    pub fn new(input: &'i mut Input<'a>, separators: Separators, one_line: bool) -> Self {
        Tokens { input, separators, one_line, text: Vec::new(), tokens: Vec::new() }
    }

    /// Goes to the first token of the next record.
    pub fn begin(&mut self) -> io::Result<()> {
        self.skip_gap()?;
        self.text.clear();
        self.tokens.clear();
        Ok(())
    }

    /// Reads the record as `pattern`.
    pub fn read(&mut self, pattern: &Pattern, names: &Names) -> io::Result<Result<Fields, Misfit>> {
        let mut fields = Fields::default();
        for index in 0..pattern.tokens.len() {
            let fits = self.has(index)?
                && (!self.one_line || self.tokens[index].line == self.tokens[0].line)
                && self.text(index).len() <= MAX_TOKEN_BYTES
                && pattern.read(index, self.text(index), names, &mut fields);
            if !fits {
                return Ok(Err(Misfit { matched: index, fields }));
            }
        }
        Ok(Ok(fields))
    }

    /// Whether the stream has token number `index` of the record.
    pub fn has(&mut self, index: usize) -> io::Result<bool> {
        while self.tokens.len() <= index {
            self.skip_gap()?;
            let length = self.token_length()?;
            if length == 0 {
                return Ok(false);
            }
            let span = self.text.len()..self.text.len() + length;
            self.tokens.push(Token { span, line: self.input.line });
            self.text.extend_from_slice(&self.input.window()[..length]);
            self.input.advance(length, 0);
        }
        Ok(true)
    }

    /// A token that [`has`](Self::has) found.
    pub fn text(&self, index: usize) -> &[u8] {
        &self.text[self.tokens[index].span.clone()]
    }

    /// The line of a token that [`has`](Self::has) found.
    pub fn line(&self, index: usize) -> u64 {
        self.tokens[index].line
    }

    /// As much of the record as has been read.
    pub fn record(&self) -> &[u8] {
        &self.text
    }

    /// The record, which fits `pattern`, as a template with its own spacing up to the next record.
    pub fn spelling(&mut self, pattern: &Pattern) -> io::Result<Template> {
        self.skip_gap()?;
        let mut spelling = Template::default();
        for (index, token) in pattern.tokens.iter().enumerate() {
            let next = self.tokens.get(index + 1).map_or(self.text.len(), |next| next.span.start);
            token.parts().iter().for_each(|part| spelling.push(part.clone()));
            spelling
                .push_text(&String::from_utf8_lossy(&self.text[self.tokens[index].span.end..next]));
        }
        Ok(spelling)
    }

    /// Whether a separator follows the record's last token.
    pub fn is_closed(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.span.end < self.text.len())
    }

    fn skip_gap(&mut self) -> io::Result<()> {
        let most = self.text.len() + MAX_GAP_BYTES;
        loop {
            while let Some(&byte) = self.input.window().first() {
                if !self.separators.contains(byte) {
                    return Ok(());
                }
                if self.text.len() < most || byte == b'\n' && self.text.len() == most {
                    self.text.push(byte);
                }
                self.input.advance(1, (byte == b'\n').into());
            }
            if !self.input.grow()? {
                return Ok(());
            }
        }
    }

    /// The length of the next token, or one more than the longest allowed.
    fn token_length(&mut self) -> io::Result<usize> {
        let mut length = 0;
        loop {
            let window = self.input.window();
            let unseen = &window[length..window.len().min(MAX_TOKEN_BYTES + 1)];
            if let Some(end) = unseen.iter().position(|&byte| self.separators.contains(byte)) {
                return Ok(length + end);
            }
            length += unseen.len();
            if length > MAX_TOKEN_BYTES || !self.input.grow()? {
                return Ok(length);
            }
        }
    }
}
