//! The cached text of small transfers, which the writer repeats and the judge compares with.

use std::io;
use std::ops::Range;

use memmap2::MmapMut;

use crate::notation::{Field, Names, Template, Values};
use crate::puzzle::{Count, MAX_DISCS, Move, Peg};
use crate::solve::{Solver, Step};

/// The period of the addresses that the kernel's copy loop confuses. Some processors copy three
/// times slower when the destination lies a few bytes past the source, modulo this.
pub const PAGE: usize = 4096;

/// A stretch of an [`Arena`].
pub type Span = Range<usize>;

/// Text that only grows, in a mapping of its own.
///
/// A pipe fed by `vmsplice` reads these pages later, perhaps after the process has ended. So no
/// byte is ever written twice, and none goes back to the allocator, which would write to it.
pub struct Arena {
    pages: MmapMut,
    used: usize,
}

impl Arena {
    pub fn with_capacity(bytes: usize) -> io::Result<Arena> {
        Ok(Arena { pages: MmapMut::map_anon(bytes)?, used: 0 })
    }

    pub fn push(&mut self, text: &[u8]) -> Span {
        let span = self.take(text.len());
        self.pages[span.clone()].copy_from_slice(text);
        span
    }

    pub fn get(&self, span: &Span) -> &[u8] {
        &self.pages[span.clone()]
    }

    fn repeat(&mut self, span: Span) {
        let copy = self.take(span.len());
        self.pages.copy_within(span, copy.start);
    }

    fn take(&mut self, bytes: usize) -> Span {
        self.used += bytes;
        self.used - bytes..self.used
    }
}

/// Renders each step at most once.
pub struct Blocks<'a> {
    solver: &'a Solver,
    line: Template,
    names: &'a Names,
    longest: Count,
    arena: Arena,
    /// Where each step's text is, by [`key`].
    rendered: Vec<Option<Span>>,
}

impl<'a> Blocks<'a> {
    /// Whether equal steps have equal text, and there are few enough to cache.
    pub fn suit(solver: &Solver, line: &Template) -> bool {
        solver.puzzle.pegs == 3 && !line.has(Field::Step)
    }

    /// A cache of blocks of about `budget` bytes at most. `line` includes what ends it.
    pub fn new(
        solver: &'a Solver,
        line: Template,
        names: &'a Names,
        budget: usize,
    ) -> io::Result<Blocks<'a>> {
        let line_bytes = line.longest(names);
        let longest = (budget / line_bytes).max(1);
        // Each of six pairs of pegs has a line for each disc, and transfers that at least double
        // with each disc. Any of them may follow a page of padding.
        let per_pair = usize::from(MAX_DISCS) * (line_bytes + 2 * PAGE) + 2 * longest * line_bytes;
        let arena = Arena::with_capacity(6 * per_pair)?;
        let rendered = vec![None; (usize::from(solver.puzzle.discs) + 1) * KEYS_PER_DISC];
        Ok(Blocks { solver, line, names, longest: longest as Count, arena, rendered })
    }

    /// The most moves in a block.
    pub fn longest(&self) -> Count {
        self.longest
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The text of `step`, which has at most [`longest`](Self::longest) moves. A new transfer is
    /// placed where copying it to or from position `offset` of a stream is fastest.
    pub fn text(&mut self, step: Step, offset: usize) -> Span {
        if let Some(span) = &self.rendered[key(step)] {
            return span.clone();
        }
        if let Step::Tower(_) = step {
            self.arena.take(offset.wrapping_sub(self.arena.used) % PAGE);
        }
        self.render(step)
    }

    fn render(&mut self, step: Step) -> Span {
        let start = self.arena.used;
        match step {
            Step::Move(single) => {
                self.arena.push(&self.line.rendered(self.names, Values::of(single, 0)));
            }
            Step::Tower(tower) => {
                let mut parts = Vec::new();
                self.solver.split(tower, &mut |part| parts.push(part));
                for part in parts.into_iter().rev() {
                    match self.rendered[key(part)].clone() {
                        Some(span) => self.arena.repeat(span),
                        None => drop(self.render(part)),
                    }
                }
            }
        }
        self.rendered[key(step)].insert(start..self.arena.used).clone()
    }
}

const KEYS_PER_DISC: usize = 2 * 3 * 3;

/// A small number for each step on three pegs, where every tower starts at disc 1.
fn key(step: Step) -> usize {
    let (is_tower, disc, from, to): (bool, u8, Peg, Peg) = match step {
        Step::Move(Move { disc, from, to }) => (false, disc, from, to),
        Step::Tower(tower) => (true, tower.discs.largest().unwrap_or(0), tower.from, tower.to),
    };
    usize::from(disc) * KEYS_PER_DISC + usize::from(is_tower) * 9 + from.index() * 3 + to.index()
}
