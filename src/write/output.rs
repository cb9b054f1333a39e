//! A solution on its way out.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use super::arena::{PAGE, Span};
use super::blocks::Blocks;
use super::buffered::Buffered;
use super::numbered::Numbered;
use super::sink::Sink;
use super::size::bytes_of_moves;
use crate::notation::{Notation, Template, Values};
use crate::problem::Problem;
use crate::puzzle::{Count, Move, Position};
use crate::solve::Walk;

/// The largest block. Larger ones save no more calls, and fall out of the processor's cache.
pub(super) const MAX_BLOCK_BYTES: usize = 128 << 10;

/// How many blocks and lines go to the kernel in one call.
const BATCH: usize = 128;

impl Notation {
    /// The text of `single`, which is move number `step`.
    pub fn spell(&self, single: Move, step: Count) -> Vec<u8> {
        Buffered::once(&self.names, &self.line, Values::of(single, step))
    }
}

/// One case's solution, or a range of its moves, ready to be written. Its templates end their lines.
pub struct Output<'a> {
    problem: &'a Problem,
    header: Template,
    line: Template,
    footer: Template,
    moves: Range<Count>,
}

impl<'a> Output<'a> {
    /// The header, the moves and the footer.
    pub fn whole(problem: &'a Problem) -> Output<'a> {
        let (header, footer) = (&problem.notation.header, &problem.notation.footer);
        let moves: Output<'a> = Output::part(problem, 0..problem.listed_count());
        Output { header: header.terminated(), footer: footer.terminated(), ..moves }
    }

    /// Only `moves`, which are counted from 0 and must exist.
    pub fn part(problem: &'a Problem, moves: Range<Count>) -> Output<'a> {
        let line: Template = problem.notation.line.terminated();
        Output { problem, header: Template::default(), line, footer: Template::default(), moves }
    }

    /// The number of bytes, in time proportional to n. It leaves out the discs that moves land on.
    pub fn size(&self) -> Count {
        let Problem { solver, notation, summary, .. } = self.problem;
        let bytes =
            |line: &Template| Buffered::once(&notation.names, line, *summary).len() as Count;
        let moves: Count = bytes_of_moves(solver, &self.line, &notation.names, &self.moves);
        bytes(&self.header) + moves + bytes(&self.footer)
    }

    /// Adds the text to what `writer` holds for `sink`.
    pub(super) fn send(
        &self,
        writer: &mut Buffered,
        sink: &mut dyn Sink,
        block_bytes: usize,
    ) -> io::Result<()> {
        let Problem { solver, notation, summary, .. } = self.problem;
        let walk: Walk<'_> = solver.walk().after(self.moves.start);
        // Blocks cost more to set up than a short list does to format.
        let may_repeat: bool = notation.atop.is_empty()
            && self.moves.end - self.moves.start > block_bytes as Count / 8;

        writer.line(&notation.names, &self.header, *summary);
        if may_repeat && Blocks::suit(solver, &self.line) {
            writer.flush(sink)?;
            self.repeat_blocks(walk, sink, block_bytes)?;
        } else if may_repeat && Numbered::suit(solver, &self.line) {
            writer.flush(sink)?;
            self.number_blocks(walk, sink, block_bytes)?;
        } else {
            self.format_each(walk, writer, sink)?;
        }
        writer.line(&notation.names, &self.footer, *summary);
        writer.spill(sink)
    }

    fn format_each(
        &self,
        walk: Walk<'_>,
        writer: &mut Buffered,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let Problem { solver, notation: Notation { line, atop, names, .. }, .. } = self.problem;
        let (mut position, atop): (Position, Template) =
            (solver.position_after(self.moves.start), atop.terminated());
        for (index, single) in self.moves.clone().zip(walk) {
            let values: Values = Values::of(single, index + 1);
            position.play(single);
            match position.under_top(single.to).filter(|_| !atop.is_empty()) {
                Some(under) => {
                    writer.line(names, line, values);
                    writer.line(names, &atop, Values { size: under, ..values });
                }
                None => writer.line(names, &self.line, values),
            }
            writer.spill(sink)?;
        }
        Ok(())
    }

    fn repeat_blocks(
        &self,
        mut walk: Walk<'_>,
        sink: &mut dyn Sink,
        budget: usize,
    ) -> io::Result<()> {
        let Problem { solver, notation, .. } = self.problem;
        let mut blocks: Blocks<'_> =
            Blocks::new(solver, &self.line, &notation.names, budget, |bytes| sink.arena(bytes))?;
        let (mut batch, mut offset): (Vec<Span>, usize) = (Vec::new(), sink.offset());
        for step in walk.short_steps(self.moves.end - self.moves.start, blocks.longest()) {
            let span: Span = blocks.text(step, offset);
            offset = offset.wrapping_add(span.len());
            batch.push(span);
            if batch.len() == BATCH {
                sink.lend(blocks.arena(), &batch)?;
                batch.clear();
            }
        }
        sink.lend(blocks.arena(), &batch)
    }

    fn number_blocks(
        &self,
        mut walk: Walk<'_>,
        sink: &mut dyn Sink,
        budget: usize,
    ) -> io::Result<()> {
        let Problem { solver, notation, .. } = self.problem;
        let mut blocks: Numbered<'_> = Numbered::new(solver, &self.line, &notation.names);
        let longest: Count = (budget / self.line.longest(&notation.names)).max(1) as Count;
        let (mut out, mut first) =
            (BufWriter::with_capacity(2 * budget, sink), self.moves.start + 1);
        for step in walk.short_steps(self.moves.end - self.moves.start, longest) {
            out.write_all(blocks.text(step, first))?;
            first += solver.length(step);
        }
        out.flush()
    }
}

/// Fresh memory costs more than a call, so a short output gets short blocks.
pub(super) fn block_bytes(size: Count) -> usize {
    (size / 32).clamp(PAGE as Count, MAX_BLOCK_BYTES as Count) as usize
}
