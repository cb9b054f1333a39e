//! A test: an input, and the cases that it poses.

use std::io::{self, BufRead, IsTerminal, Read};

use super::case::Problem;
use super::input::Reader;
use super::layout::Cases;
use super::scanner::{Words, whole_number};
use super::statement::Statement;
use crate::error::{Error, refuse};
use crate::notation::Field;
use crate::text::printable;

/// An input that is known to be right. Its cases are read again when they are needed, so that many
/// take no more memory than one.
#[derive(Clone, Debug)]
pub struct Test {
    statement: Statement,
    input: String,
    /// How many of its cases count.
    cases: usize,
    n: u8,
}

impl Test {
    /// What its cases have in common.
    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The text that a program is given.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The largest n.
    pub fn n(&self) -> u8 {
        self.n
    }

    /// The cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = Problem> + '_ {
        let mut reader: Reader<'_> = Reader::new(&self.statement, &self.input);
        std::iter::from_fn(move || reader.next_case().ok()?).take(self.cases)
    }

    /// How many cases there are.
    pub fn count(&self) -> usize {
        self.cases
    }

    /// The test as far as case number `last`.
    pub fn up_to(&self, last: usize) -> Test {
        Test { cases: last.min(self.cases), ..self.clone() }
    }
}

impl Statement {
    /// The test that `input` poses.
    pub fn test(&self, input: &str) -> Result<Test, Error> {
        let mut reader: Reader<'_> = Reader::new(self, input);
        let (mut cases, mut n): (usize, u8) = (0, 0);
        while let Some(case) = reader.next_case()? {
            (cases, n) = (cases + 1, n.max(case.summary.size));
        }
        Ok(Test { statement: self.clone(), input: input.into(), cases, n })
    }

    /// The test with one case of `n` discs, for which the options give all else.
    pub fn test_of(&self, n: u8) -> Result<Test, Error> {
        if n == 0
            && !self.layout.has(Field::N)
            && [Field::Start, Field::Goal].into_iter().any(|field| self.layout.has(field))
        {
            refuse!("at n = 0 a position is no word at all, so --input needs {{n}}");
        }
        self.test(&self.layout.spell(&[self.problem(n)?]))
    }

    /// The test that needs no input, if a position gives n.
    pub fn implied_test(&self) -> Option<Result<Test, Error>> {
        self.fixed_discs().map(|n| self.test_of(self.parse_n(&n.to_string())?))
    }

    /// Reads n out of `text`, which holds nothing else but blanks.
    pub fn parse_n(&self, text: &str) -> Result<u8, Error> {
        let (mut words, range) = (Words::new(text), 0..=self.max_discs());
        let n: u8 = words.number("n", range.clone())?;
        words.end(whole_number("n", &range)).map(|()| n)
    }

    /// Reads a test from all of `source`, which is UTF-8 unless a byte order mark says UTF-16.
    pub fn read_test(&self, source: impl Read) -> Result<Test, Error> {
        let mut bytes: Vec<u8> = Vec::new();
        source.take(self.max_input_bytes() + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > self.max_input_bytes() {
            let rule: String = whole_number("n", &(0..=self.max_discs())) + ", but ";
            refuse!(
                "{}the input is over {} KiB",
                if self.layout.is_plain() { &rule } else { "" },
                self.max_input_bytes() >> 10
            );
        }
        let input = encoding_rs::UTF_8.decode(&bytes).0;
        let implied: Option<Result<Test, Error>> =
            input.trim().is_empty().then(|| self.implied_test()).flatten();
        implied.unwrap_or_else(|| self.test(&input))
    }

    /// Reads a test from standard input. A terminal gets a prompt, and is read no further than needed.
    pub fn ask_test(&self) -> Result<Test, Error> {
        let mut stdin = io::stdin().lock().take(self.max_input_bytes() + 1);
        if !io::stdin().is_terminal() {
            return self.read_test(stdin);
        }
        if let Some(test) = self.implied_test().filter(|_| self.layout.is_plain()) {
            return test;
        }
        let case: String = printable(self.layout.template.to_string().replace('\n', " "));
        match self.layout.cases {
            _ if self.layout.is_plain() => eprint!("Number of discs (0 to {}): ", self.max_discs()),
            Cases::One => eprintln!("Type {case}:"),
            Cases::Count => eprintln!("Type the number of cases, then each as {case}:"),
            Cases::Eof => eprintln!("Type each case as {case}, then end the input:"),
        }
        let mut typed: Vec<u8> = Vec::new();
        while stdin.read_until(b'\n', &mut typed).map_err(unreadable)? > 0
            && self.wants_more(&typed)
        {}
        self.read_test(&typed[..])
    }

    fn wants_more(&self, typed: &[u8]) -> bool {
        let typed = String::from_utf8_lossy(typed);
        let mut reader: Reader<'_> = Reader::new(self, &typed);
        let outcome: Option<Result<Option<Problem>, Error>> =
            std::iter::repeat_with(|| reader.next_case()).find(|case| !matches!(case, Ok(Some(_))));
        match outcome {
            Some(Err(_)) => reader.has_run_out() && !self.layout.is_plain(),
            _ => self.layout.cases == Cases::Eof,
        }
    }

    fn max_input_bytes(&self) -> u64 {
        if self.layout.cases == Cases::One { 64 << 10 } else { 1 << 20 }
    }
}

fn unreadable(error: io::Error) -> Error {
    Error(format!("cannot read the input: {error}"))
}
