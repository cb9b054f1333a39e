//! Seeded damage to an input or an output. Some of it is harmless, and some makes another right answer.

use fastrand::Rng;

const BLANKS: &[&[u8]] = &[b" ", b"\n", b"\r\n", b"\t", b" \n\n"];

#[rustfmt::skip]
const STRANGERS: &[&[u8]] = &[
    b"0", b"1", b"2", b"3", b"4", b"65", b"-1", b"+", b".0", b",", b"a", b"NaN", b"%s", b"<&", b"\0", b"\x0b", b"\x0c",
    b"\xff", b"\xef\xbb\xbf", b"4294967297", b"9223372036854775808", b"18446744073709551615",
    b"18446744073709551617", b"340282366920938463463374607431768211457",
];

/// `text` after one change, or a few.
pub fn mutated(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let changes = if rng.u8(..4) == 0 { rng.u8(2..4) } else { 1 };
    (0..changes).fold(text.to_vec(), |text, _| match rng.u8(..10) {
        0..2 => by_bytes(text, rng),
        2..6 => by_tokens(&text, rng),
        6..8 => by_lines(&text, rng),
        _ => with_a_detour(&text, rng),
    })
}

fn by_bytes(mut text: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let at = [0, text.len(), rng.usize(..=text.len())][rng.usize(..5).min(2)];
    match rng.u8(..6) {
        0 => text.truncate(at),
        1 if at < text.len() => drop(text.remove(at)),
        2 => drop(text.splice(at..at, rng.choice(BLANKS).unwrap().to_vec())),
        _ => drop(text.splice(at..at, rng.choice(STRANGERS).unwrap().to_vec())),
    }
    text
}

fn pieces(text: &[u8], is_cut: fn(&u8) -> bool) -> Vec<Vec<u8>> {
    text.split(is_cut).filter(|piece| !piece.is_empty()).map(Vec::from).collect()
}

fn plus(token: &[u8], more: i128) -> Option<Vec<u8>> {
    let number: i128 = std::str::from_utf8(token).ok()?.parse().ok()?;
    Some((number + more).to_string().into())
}

fn by_tokens(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut tokens = pieces(text, u8::is_ascii_whitespace);
    if tokens.is_empty() {
        return rng.choice(STRANGERS).unwrap().to_vec();
    }
    let (at, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    match rng.u8(..8) {
        0 => drop(tokens.remove(at)),
        1 => tokens.swap(at, other),
        2 => tokens[at] = tokens[other].clone(),
        3 => tokens[at] = rng.choice(STRANGERS).unwrap().to_vec(),
        4 => tokens[at].insert(0, b'0'),
        // A reader that wraps around would see no change.
        5 => {
            tokens[at] =
                plus(&tokens[at], 1 << rng.choice([8, 32, 64]).unwrap()).unwrap_or_default()
        }
        6 => tokens[at] = plus(&tokens[at], rng.choice([-1, 1]).unwrap()).unwrap_or_default(),
        _ => {}
    }
    tokens.iter().flat_map(|token| [token, *rng.choice(BLANKS).unwrap()].concat()).collect()
}

fn by_lines(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut lines = pieces(text, |&byte| byte == b'\n');
    if !lines.is_empty() {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        match rng.u8(..4) {
            0 => drop(lines.remove(at)),
            1 => lines.swap(at, at.saturating_sub(1)),
            2 => lines.insert(at, lines[other].clone()),
            _ => lines.truncate(at),
        }
    }
    lines.join(&b'\n')
}

/// Takes a move back and makes it again, if its last two tokens are its pegs. Mostly the count follows suit.
fn with_a_detour(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut lines = pieces(text, |&byte| byte == b'\n');
    let Some(at) = rng.choice(0..lines.len()) else { return Vec::new() };
    let mut back = pieces(&lines[at], u8::is_ascii_whitespace);
    let last_two = back.len().saturating_sub(2);
    back[last_two..].reverse();
    let times = if rng.bool() { 1 } else { rng.usize(..24) };
    let detour = vec![[back.join(&b' '), lines[at].clone()]; times].concat();
    lines.splice(at + 1..at + 1, detour);
    let count =
        lines[..at].iter_mut().rev().find_map(|line| Some((plus(line, 2 * times as i128)?, line)));
    if let Some((longer, line)) = count.filter(|_| rng.u8(..4) > 0) {
        *line = longer;
    }
    lines.join(&b'\n')
}
