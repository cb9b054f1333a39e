//! Reading a test's input, as both binaries do.

use std::io::{self, BufRead, IsTerminal, Read};

use super::statement::Statement;
use crate::error::{Error, refuse};
use crate::text::{digits, quoted};

const MAX_INPUT_BYTES: u64 = 64 << 10;

impl Statement {
    /// Reads n out of `text`, which holds nothing else but blanks.
    pub fn parse_n(&self, text: &str) -> Result<u8, Error> {
        let (allowed, mut tokens) = (self.allowed(), text.split_whitespace());
        match (tokens.next(), tokens.next()) {
            (None, _) => refuse!("{allowed}, but the input is empty"),
            (Some(n), Some(next)) => {
                refuse!("{allowed}, but {} follows {}", quoted(next), quoted(n))
            }
            (Some(n), None) => match digits(n.as_bytes()) {
                Some(n) if n <= self.max_discs().into() => Ok(n as u8),
                _ => refuse!("{allowed}, not {}", quoted(n)),
            },
        }
    }

    /// Reads n from all of `source`, which is UTF-8 unless a byte order mark says UTF-16.
    pub fn read_n(&self, source: impl Read) -> Result<u8, Error> {
        let mut bytes: Vec<u8> = Vec::new();
        source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > MAX_INPUT_BYTES {
            refuse!("{}, but the input is over 64 KiB", self.allowed());
        }
        self.parse_n(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    /// Reads n from standard input. A terminal gets a prompt, and its first line is enough.
    pub fn ask_n(&self) -> Result<u8, Error> {
        let stdin = io::stdin().lock();
        if !stdin.is_terminal() {
            return self.read_n(stdin);
        }
        eprint!("Number of discs (0 to {}): ", self.max_discs());
        let mut line: Vec<u8> = Vec::new();
        stdin.take(MAX_INPUT_BYTES + 1).read_until(b'\n', &mut line).map_err(unreadable)?;
        self.read_n(&line[..])
    }

    fn allowed(&self) -> String {
        format!("n must be one whole number from 0 to {}", self.max_discs())
    }
}

fn unreadable(error: io::Error) -> Error {
    Error(format!("cannot read n: {error}"))
}
