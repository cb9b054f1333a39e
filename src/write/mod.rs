//! Plan -> blocks -> sink.

mod sink;
mod size;
mod stdout;

#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::ops::Range;

use crate::blocks::{Arena, Blocks, PAGE, Span};
use crate::error::{Error, refuse};
use crate::notation::{Template, Values};
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::text::{digits, quoted};
use sink::{Plain, Sink};
use stdout::Stdout;

/// The largest block. Larger ones save no more calls, and fall out of the processor's cache.
const MAX_BLOCK_BYTES: usize = 128 << 10;

/// How much text is formatted before it is written, when it cannot come from blocks.
const BUFFER_BYTES: usize = 64 << 10;

/// How many blocks and lines go to the kernel in one call.
const BATCH: usize = 128;

impl Problem {
    /// Writes the solution, in constant memory. `out` needs no buffer of its own.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// hanoi_kit::Problem::new(2)?.write(&mut text)?;
    /// assert_eq!(text, b"3\n1 2\n1 3\n2 3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let output = Output::whole(self);
        output.send(&mut Plain(&mut out), block_bytes(output.size()))?;
        out.flush()
    }
}

/// A solution, or a range of its moves, ready to be written.
pub struct Output<'a> {
    problem: &'a Problem,
    header: Vec<u8>,
    line: Template,
    /// Counted from 0.
    moves: Range<Count>,
    footer: Vec<u8>,
}

impl<'a> Output<'a> {
    /// The header, the moves and the footer.
    pub fn whole(problem: &'a Problem) -> Output<'a> {
        let notation = &problem.notation;
        let text = |line: &Template| line.terminated().rendered(&notation.names, problem.summary);
        let (header, footer) = (text(&notation.header), text(&notation.footer));
        Output { header, footer, ..Output::moves(problem, 0..problem.listed_count()) }
    }

    /// The moves in `range`, which is `K`, `A..B` or `A..`, inclusive and counted from 1.
    pub fn part(problem: &'a Problem, range: &str) -> Result<Output<'a>, Error> {
        let count = problem.solver()?.count();
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let last = if last.is_empty() { Some(count) } else { digits(last.as_bytes()) };
        match (digits(first.as_bytes()), last) {
            (Some(first), Some(last)) if 1 <= first && first <= last && last <= count => {
                Ok(Output::moves(problem, first - 1..last))
            }
            _ if count == 0 => {
                refuse!("--moves {} is out of range: there are 0 moves", quoted(range))
            }
            _ => refuse!("--moves takes K, A..B or A.. from 1 to {count}, not {}", quoted(range)),
        }
    }

    fn moves(problem: &'a Problem, moves: Range<Count>) -> Output<'a> {
        let line = problem.notation.line.terminated();
        Output { problem, header: Vec::new(), line, moves, footer: Vec::new() }
    }

    /// Writes to standard output by the fastest means it allows.
    pub fn print(&self) -> io::Result<()> {
        let size = self.size();
        self.send(&mut Stdout::open(size)?, block_bytes(size))
    }

    fn send(&self, sink: &mut dyn Sink, block_bytes: usize) -> io::Result<()> {
        let offset = sink.offset().wrapping_add(self.header.len());
        sink.write_all(&self.header)?;
        if Blocks::suit(&self.problem.solver, &self.line) {
            self.repeat_blocks(sink, block_bytes, offset)?;
        } else {
            self.format_each_move(sink)?;
        }
        sink.write_all(&self.footer)?;
        sink.flush()
    }

    fn repeat_blocks(
        &self,
        sink: &mut dyn Sink,
        budget: usize,
        mut offset: usize,
    ) -> io::Result<()> {
        let Problem { solver, notation, .. } = self.problem;
        let mut blocks = Blocks::new(solver, self.line.clone(), &notation.names, budget)?;
        let mut batch: Vec<Span> = Vec::with_capacity(BATCH);
        let mut walk = solver.walk().after(self.moves.start);
        for step in walk.short_steps(self.moves.end - self.moves.start, blocks.longest()) {
            let span = blocks.text(step, offset);
            offset = offset.wrapping_add(span.len());
            batch.push(span);
            if batch.len() == BATCH {
                sink::lend_all(sink, blocks.arena(), &batch)?;
                batch.clear();
            }
        }
        sink::lend_all(sink, blocks.arena(), &batch)
    }

    fn format_each_move(&self, sink: &mut dyn Sink) -> io::Result<()> {
        let Problem { solver, notation, .. } = self.problem;
        let mut buffer = Vec::with_capacity(2 * BUFFER_BYTES);
        for (index, single) in self.moves.clone().zip(solver.walk().after(self.moves.start)) {
            self.line.render(&notation.names, Values::of(single, index + 1), &mut buffer);
            if buffer.len() >= BUFFER_BYTES {
                sink.write_all(&buffer)?;
                buffer.clear();
            }
        }
        sink.write_all(&buffer)
    }
}

/// Fresh memory costs more than a call, so a short output gets short blocks.
fn block_bytes(size: Count) -> usize {
    (size / 32).clamp(PAGE as Count, MAX_BLOCK_BYTES as Count) as usize
}

/// Writes `size` constant bytes to standard output by the fastest means it allows: the least that
/// any solver with that much output must do.
pub fn print_constant(size: u64) -> io::Result<()> {
    let mut sink = Stdout::open(size.into())?;
    let bytes = 2 * block_bytes(size.into()) / PAGE * PAGE;
    let mut arena = Arena::with_capacity(bytes)?;
    for _ in 0..bytes / PAGE {
        arena.push(&[b'1'; PAGE]);
    }
    let mut spans =
        (0..size).step_by(bytes).map(|sent| 0..(size - sent).min(bytes as u64) as usize);
    loop {
        let batch: Vec<Span> = spans.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return sink.flush();
        }
        sink::lend_all(&mut sink, &arena, &batch)?;
    }
}
