//! Tower of Hanoi, from hanoi-kit. Small transfers are rendered once and then copied.

use std::io::{self, BufRead, Write};

// The problem.
const NAMES: [&str; 3] = ["1", "2", "3"];
const FROM: usize = 0;
const TO: usize = 2;
/// Whether a disc may go from one peg straight to another.
const ALLOWED: [[bool; 3]; 3] = [[false, true, true], [true, false, true], [true, true, false]];
const MAX_N: usize = 64;
/// Above this n only the header and the footer are wanted.
const MAX_LISTED: usize = 64;
/// Towers of up to this height are cached. Numbered lines never repeat, so they have 0.
const MAX_CACHED: usize = 10;

#[allow(unused_variables)]
fn line(step: u64, disk: usize, [from, to, spare]: [&str; 3]) -> String {
    format!("{from} {to}\n")
}

#[allow(unused_variables)]
fn header_and_footer(count: u128, n: usize, [from, to, spare]: [&str; 3]) -> (String, String) {
    (format!("{count}\n"), String::new())
}

// The solver.
fn names(from: usize, to: usize) -> [&'static str; 3] {
    [from, to, (0..2).find(|&peg| peg != from && peg != to).unwrap_or(2)].map(|peg| NAMES[peg])
}

fn count(n: usize) -> u128 {
    let mut moves = [[0; 3]; 3];
    for _ in 0..n {
        let smaller = moves;
        for (a, b) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            moves[a][b] = match ALLOWED[a][b] {
                true => smaller[a][3 - a - b] + 1 + smaller[3 - a - b][b],
                false => 2 * smaller[a][b] + 2 + smaller[b][a],
            };
        }
    }
    moves[FROM][TO]
}

#[derive(Default)]
struct Solver {
    text: Vec<u8>,
    cache: [[[Vec<u8>; 3]; 3]; MAX_CACHED + 1],
    step: u64,
}

impl Solver {
    fn tower(&mut self, n: usize, from: usize, to: usize) -> io::Result<()> {
        if n == 0 || from == to {
            return Ok(());
        }
        if let Some(text) = self.cache.get(n).map(|c| &c[from][to]).filter(|t| !t.is_empty()) {
            self.text.extend_from_slice(text);
            return Ok(());
        }
        let (start, spare) = (self.text.len(), 3 - from - to);
        let (mut largest, mut smaller) = (from, from);
        while largest != to {
            let next = if ALLOWED[largest][to] { to } else { spare };
            self.tower(n - 1, smaller, 3 - largest - next)?;
            self.step += 1;
            self.text.extend(line(self.step, n, names(largest, next)).as_bytes());
            (largest, smaller) = (next, 3 - largest - next);
            if self.text.len() >= 1 << 16 && self.cache.get(n).is_none() {
                io::stdout().write_all(&self.text)?;
                self.text.clear();
            }
        }
        self.tower(n - 1, smaller, to)?;
        if let Some(cache) = self.cache.get_mut(n) {
            cache[from][to] = self.text[start..].to_vec();
        }
        Ok(())
    }
}

/// n is the argument, or else the first line that is not blank.
fn read_n() -> Option<usize> {
    let parse = |text: &str| text.trim_start_matches('\u{feff}').trim().parse().ok();
    let argument = std::env::args_os().nth(1).and_then(|text| parse(text.to_str()?));
    let mut lines = io::stdin().lock().lines().map_while(Result::ok);
    argument.or_else(|| parse(&lines.find(|text| !text.trim().is_empty())?))
}

fn main() -> io::Result<()> {
    let Some(n) = read_n().filter(|&n| n <= MAX_N) else {
        eprintln!("n must be a whole number from 0 to {MAX_N}");
        std::process::exit(2);
    };
    let (header, footer) = header_and_footer(count(n), n, names(FROM, TO));
    let mut solver = Solver { text: header.into_bytes(), ..Solver::default() };
    let result = solver.tower(if n <= MAX_LISTED { n } else { 0 }, FROM, TO).and_then(|()| {
        solver.text.extend_from_slice(footer.as_bytes());
        io::stdout().write_all(&solver.text)
    });
    result.or_else(|e| if e.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(e) })
}
