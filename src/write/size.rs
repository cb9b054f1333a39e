//! The exact size of an output, without producing it.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::Output;
use crate::notation::{Field, Values};
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::solve::{Step, Tower};

/// Its hasher has fixed keys: random ones take a system call that a sandbox may forbid.
type Known = HashMap<Tower, Count, BuildHasherDefault<DefaultHasher>>;

impl Output<'_> {
    /// The number of bytes, in time proportional to n.
    pub fn size(&self) -> Count {
        let (first, end) = (self.moves.start, self.moves.end);
        let mut known = Known::default();
        let mut walk = self.problem.solver.walk().after(first);
        let lines: Count = walk.steps(end - first).map(|step| self.bytes(step, &mut known)).sum();
        let numbers =
            self.line.uses(Field::Step) as Count * (extra_digits(end) - extra_digits(first));
        (self.header.len() + self.footer.len()) as Count + lines + numbers
    }

    /// About how many bytes the longest list that is accepted could take, in any notation that is.
    pub fn longest_accepted(problem: &Problem) -> Count {
        /// A long sentence.
        const ANY_LINE_BYTES: Count = 128;

        let (size, moves) = (Output::whole(problem).size(), problem.listed_count());
        let size = size.max(if problem.openness.is_some() { moves * ANY_LINE_BYTES } else { 0 });
        let spare_moves = problem.max_moves - problem.optimal_count();
        size.saturating_add(spare_moves.saturating_mul(size / moves.max(1)))
    }

    /// The bytes of `step`, were every `{step}` one digit.
    fn bytes(&self, step: Step, known: &mut Known) -> Count {
        let tower = match step {
            Step::Tower(tower) => tower,
            Step::Move(single) => {
                let names = &self.problem.notation.names;
                return self.line.rendered(names, Values::of(single, 0)).len() as Count;
            }
        };
        if let Some(&bytes) = known.get(&tower) {
            return bytes;
        }
        let mut bytes = 0;
        self.problem.solver.split(tower, &mut |part| bytes += self.bytes(part, known));
        known.insert(tower, bytes);
        bytes
    }
}

/// The digits after the first in all the numbers from 1 to `last`.
fn extra_digits(last: Count) -> Count {
    let powers = std::iter::successors(Some(10), |power: &Count| power.checked_mul(10));
    powers.take_while(|&power| power <= last).map(|power| last - power + 1).sum()
}
