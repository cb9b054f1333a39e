//! Reading n, as both binaries do.

use std::io::{self, BufRead, IsTerminal, Read};

use crate::error::{Error, refuse};
use crate::text::{digits, quoted};

const MAX_INPUT_BYTES: u64 = 64 << 10;

/// Reads n, from 0 to `most`, out of `text`, which holds nothing else but blanks.
pub fn parse_n(text: &str, most: u8) -> Result<u8, Error> {
    let allowed = format!("n must be one whole number from 0 to {most}");
    let mut tokens = text.split_whitespace();
    match (tokens.next(), tokens.next()) {
        (None, _) => refuse!("{allowed}, but the input is empty"),
        (Some(n), Some(next)) => refuse!("{allowed}, but {} follows {}", quoted(next), quoted(n)),
        (Some(n), None) => match digits(n.as_bytes()) {
            Some(n) if n <= most.into() => Ok(n as u8),
            _ => refuse!("{allowed}, not {}", quoted(n)),
        },
    }
}

/// Reads n from all of `source`, which is UTF-8 unless a byte order mark says UTF-16.
pub fn read_n(source: impl Read, most: u8) -> Result<u8, Error> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_INPUT_BYTES {
        refuse!("n must be one whole number from 0 to {most}, but the input is over 64 KiB");
    }
    parse_n(&encoding_rs::UTF_8.decode(&bytes).0, most)
}

/// Reads n from standard input. A terminal gets a prompt, and its first line is enough.
pub fn ask_n(most: u8) -> Result<u8, Error> {
    let stdin = io::stdin().lock();
    if !stdin.is_terminal() {
        return read_n(stdin, most);
    }
    eprint!("Number of discs (0 to {most}): ");
    let mut line = Vec::new();
    stdin.take(MAX_INPUT_BYTES + 1).read_until(b'\n', &mut line).map_err(unreadable)?;
    read_n(&line[..], most)
}

fn unreadable(error: io::Error) -> Error {
    Error(format!("cannot read n: {error}"))
}
