//! Two ways to pass many moves without cutting them into tokens. Both take only bytes that spell
//! legal moves exactly as an earlier move was spelled, from a token's start through a separator.
//! Whatever else comes, and so every fault, is left to the plain replay.

use std::io;

use super::input::{Input, line_breaks};
use super::replay::Replay;
use crate::blocks::Blocks;
use crate::notation::{Field, Names, Template, Values};
use crate::puzzle::{Discs, MAX_DISCS, Move, Peg};
use crate::solve::{Solver, Step};

pub struct Shortcuts<'a> {
    pub spelling: Template,
    /// The line breaks in one move.
    lines: u64,
    blocks: Option<Blocks<'a>>,
    /// The height of the towers that blocks move.
    height: u8,
    words: Option<Words>,
}

impl<'a> Shortcuts<'a> {
    /// Shortcuts for moves spelled as `spelling`, with blocks of about `block_bytes`.
    pub fn new(
        solver: &'a Solver,
        spelling: Template,
        names: &'a Names,
        block_bytes: usize,
    ) -> io::Result<Shortcuts<'a>> {
        let fits = Blocks::suit(solver, &spelling) && spelling.longest(names) <= block_bytes;
        let blocks = fits.then(|| Blocks::new(solver, spelling.clone(), names, block_bytes));
        let blocks = blocks.transpose()?;
        let length =
            |height, (from, to)| solver.length(Step::Tower(solver.tower(height, from, to)));
        let height = blocks.as_ref().and_then(|blocks| {
            (1..=solver.puzzle.discs).rfind(|&height| {
                solver.puzzle.each_pair().all(|pair| length(height, pair) <= blocks.longest())
            })
        });
        Ok(Shortcuts {
            lines: line_breaks(spelling.to_string().as_bytes()),
            words: Words::new(solver, &spelling, names),
            height: height.unwrap_or(MAX_DISCS),
            blocks,
            spelling,
        })
    }

    /// Passes at most `room` moves, and returns the disc of the last if it passed any.
    ///
    /// `last_disc` is that of the move before. A large one can move only while all the small ones
    /// form a tower, and in a sensible list that tower moves next.
    pub fn advance(
        &mut self,
        input: &mut Input<'_>,
        replay: &mut Replay<'_>,
        last_disc: u8,
        room: u64,
        watch: &mut impl FnMut(Step),
    ) -> io::Result<Option<u8>> {
        if last_disc > self.height
            && let Some(step) = self.jump(input, replay, room)?
        {
            watch(step);
            return Ok(Some(self.height));
        }
        let words = self.words.as_ref().filter(|_| !replay.watches_for_waste());
        Ok(words.and_then(|words| {
            let (moves, disc) = words.run(input.window(), replay, self.height, room, watch)?;
            input.advance(moves * words.width, moves as u64 * self.lines);
            Some(disc)
        }))
    }

    /// Passes a transfer of the small discs, if its text comes next.
    fn jump(
        &mut self,
        input: &mut Input<'_>,
        replay: &mut Replay<'_>,
        room: u64,
    ) -> io::Result<Option<Step>> {
        let holder = replay.position.holder(Discs::up_to(self.height));
        let (Some(blocks), Some(from)) = (&mut self.blocks, holder) else { return Ok(None) };
        let solver = replay.solver;
        // The far peg first: under adjacent rules the way to the middle one is only its first half.
        for to in [Peg(0), Peg(2), Peg(1)].into_iter().filter(|&to| to != from) {
            let step = Step::Tower(solver.tower(self.height, from, to));
            let moves = solver.length(step) as u64;
            if moves > room {
                continue;
            }
            let span = blocks.text(step, input.window().as_ptr().addr());
            if input.starts_with(blocks.arena().get(&span))? && !replay.wastes_moves(step) {
                input.advance(span.len(), moves * self.lines);
                replay.take(step);
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

/// The moves whose text fits a machine word, in a table with no collisions. It has no branch to
/// mispredict, so it is fast on lists that follow no plan.
struct Words {
    width: usize,
    multiplier: u64,
    table: Box<[Entry; Words::SLOTS]>,
}

#[derive(Clone, Copy)]
struct Entry {
    word: u64,
    from: Peg,
    to: Peg,
}

impl Words {
    const SLOTS: usize = 256;

    fn new(solver: &Solver, spelling: &Template, names: &Names) -> Option<Words> {
        if spelling.has(Field::Disk) || spelling.has(Field::Step) {
            return None;
        }
        let puzzle = &solver.puzzle;
        let text = |from, to| spelling.rendered(names, Values::of(Move { disc: 1, from, to }, 1));
        let width = text(Peg(0), Peg(1)).len();
        let entry = |(from, to)| {
            let (text, mut word) = (text(from, to), [0; 8]);
            word.get_mut(..text.len()).filter(|_| text.len() == width)?.copy_from_slice(&text);
            Some(Entry { word: u64::from_le_bytes(word), from, to })
        };
        let allowed = puzzle.each_pair().filter(|&(from, to)| puzzle.rules.allow(from, to));
        let entries: Vec<Entry> = allowed.filter_map(entry).collect();

        // A free slot repeats an entry that belongs in another, so that no word finds it there.
        let filler = *entries.first()?;
        (1..=64).find_map(|attempt: u64| {
            let multiplier = attempt.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1;
            let mut words = Words { width, multiplier, table: Box::new([filler; Words::SLOTS]) };
            for &entry in &entries {
                words.table[words.slot(entry.word)] = entry;
            }
            let is_found = |entry: &Entry| words.table[words.slot(entry.word)].word == entry.word;
            entries.iter().all(is_found).then_some(words)
        })
    }

    fn slot(&self, word: u64) -> usize {
        (word.wrapping_mul(self.multiplier) >> (64 - Words::SLOTS.ilog2())) as usize
    }

    /// Plays at most `room` moves from the start of `text`, and stops after one of a disc larger
    /// than `height`. Returns how many, and the last disc.
    fn run(
        &self,
        mut text: &[u8],
        replay: &mut Replay<'_>,
        height: u8,
        room: u64,
        watch: &mut impl FnMut(Step),
    ) -> Option<(usize, u8)> {
        let (width, mask) = (self.width, u64::MAX >> (64 - 8 * self.width));
        let (mut moves, mut disc) = (0, 0);
        while let Some(bytes) =
            text.first_chunk().filter(|_| (moves as u64) < room && disc <= height)
        {
            let word = u64::from_le_bytes(*bytes) & mask;
            let entry = self.table[self.slot(word)];
            if entry.word != word {
                break;
            }
            let Some(played) = replay.position.try_play(entry.from, entry.to) else { break };
            watch(Step::Move(played));
            (text, moves, disc) = (&text[width..], moves + 1, played.disc);
        }
        replay.moves += moves as u64;
        (moves > 0).then_some((moves, disc))
    }
}
