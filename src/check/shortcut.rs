//! Passing many moves without cutting them into tokens.
//!
//! A shortcut takes only bytes that spell legal moves exactly as an earlier move was spelled, from
//! a token's start through a separator, so that `1 3` never matches `1 30`. Whatever else comes,
//! and so every fault and the first wasted move, is left to the plain replay.

use std::cell::OnceCell;
use std::io;

use super::input::{Input, line_breaks};
use super::replay::Replay;
use super::words::Words;
use crate::notation::{Names, Template};
use crate::puzzle::{Discs, Peg};
use crate::solve::{Solver, Step};
use crate::write::{Arena, Blocks};

pub struct Shortcuts<'a> {
    pub spelling: Template,
    names: &'a Names,
    /// The line breaks in one move.
    lines: u64,
    blocks: Blocks<'a>,
    /// The tallest tower that fits a block.
    height: u8,
    words: OnceCell<Option<Words>>,
}

impl<'a> Shortcuts<'a> {
    /// Shortcuts for moves spelled as `spelling`, with blocks of at most `block_bytes`, if the
    /// puzzle and the spelling allow any.
    pub fn new(
        solver: &'a Solver,
        spelling: Template,
        names: &'a Names,
        block_bytes: usize,
    ) -> io::Result<Option<Shortcuts<'a>>> {
        if !Blocks::suit(solver, &spelling) || spelling.longest(names) > block_bytes {
            return Ok(None);
        }
        let blocks = Blocks::new(solver, &spelling, names, block_bytes, Arena::with_capacity)?;
        let length =
            |height, (from, to)| solver.length(Step::Tower(solver.tower(height, from, to)));
        let fits = |&height: &u8| {
            solver.puzzle.each_pair().all(|pair| length(height, pair) <= blocks.longest())
        };
        let height = (1..=solver.puzzle.discs).take_while(fits).last().unwrap_or(0);
        let lines = line_breaks(spelling.to_string().as_bytes());
        Ok(Some(Shortcuts { spelling, names, lines, blocks, height, words: OnceCell::new() }))
    }

    /// Passes at most `room` moves, and returns whether it passed any.
    pub fn advance(
        &mut self,
        input: &mut Input<'_>,
        replay: &mut Replay<'_>,
        room: u64,
        watch: &mut impl FnMut(Step),
    ) -> io::Result<bool> {
        for step in self.likely_steps(replay).into_iter().flatten() {
            let moves = replay.solver.length(step) as u64;
            let span = self.blocks.text(step, input.window().as_ptr().addr());
            if moves <= room && input.pass(self.blocks.arena().get(&span), moves * self.lines)? {
                replay.take(step);
                watch(step);
                return Ok(true);
            }
        }
        if replay.waste.is_none() {
            return Ok(false);
        }
        let words = || Words::new(&replay.solver.puzzle, &self.spelling, self.names, self.height);
        let Some(words) = self.words.get_or_init(words) else { return Ok(false) };
        let moves = words.run(input.window(), replay, room, watch);
        input.advance(moves * words.width, moves as u64 * self.lines);
        Ok(moves > 0)
    }

    /// Until a move is wasted, the next step of a shortest plan. After that, whenever the small
    /// discs form a tower, all that can happen to it or beside it.
    fn likely_steps(&self, replay: &mut Replay<'_>) -> [Option<Step>; 3] {
        if replay.waste.is_none() {
            return [replay.expected(self.height), None, None];
        }
        let (solver, position) = (replay.solver, &replay.position);
        let Some(from) = position.holder(Discs::up_to(self.height)) else { return [None; 3] };
        // Under adjacent rules the way to the middle peg is the first half of that to the far one.
        let far = if from == Peg(0) { Peg(2) } else { Peg(0) };
        let near = from.third(far);
        let beside =
            |from, to| position.legal_move(solver.puzzle.rules, from, to).ok().map(Step::Move);
        let tower = |to| Some(Step::Tower(solver.tower(self.height, from, to)));
        [beside(far, near).or(beside(near, far)), tower(far), tower(near)]
    }
}
