//! Transfers of whole towers: how they split, and how long they are.

use super::Solver;
use crate::puzzle::{Count, Discs, Move, Peg, Position};

/// Discs of consecutive sizes going from one peg to another by the fewest moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    /// The discs that move.
    pub discs: Discs,
    /// The peg they leave.
    pub from: Peg,
    /// The peg they reach.
    pub to: Peg,
    /// A bit for each peg they may use, those two included.
    open: u32,
}

impl Tower {
    fn spares(self) -> u32 {
        self.open & !(1 << self.from.0 | 1 << self.to.0)
    }
}

/// A part of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// One move.
    Move(Move),
    /// Any number of moves, none included.
    Tower(Tower),
}

impl Step {
    /// Brings `position` to where this step ends.
    pub fn apply(self, position: &mut Position) {
        match self {
            Step::Move(single) => position.play(single),
            Step::Tower(tower) => position.shift(tower.discs, tower.from, tower.to),
        }
    }

    /// The step that undoes this one, under classic rules.
    pub(super) fn reversed(self) -> Step {
        match self {
            Step::Move(Move { disc, from, to }) => Step::Move(Move { disc, from: to, to: from }),
            Step::Tower(tower) => Step::Tower(Tower { from: tower.to, to: tower.from, ..tower }),
        }
    }
}

/// Frame and Stewart's choice for one tower: how many discs to park while the others move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Division {
    parked: u8,
    length: Count,
}

impl Solver {
    /// The transfer of the `height` smallest discs between two different pegs.
    pub fn tower(&self, height: u8, from: Peg, to: Peg) -> Tower {
        Tower { discs: Discs::up_to(height), from, to, open: (1 << self.puzzle.pegs) - 1 }
    }

    /// The number of moves in `step`.
    pub fn length(&self, step: Step) -> Count {
        match step {
            Step::Move(_) => 1,
            Step::Tower(tower) if self.puzzle.pegs > 3 => self.division(tower).length,
            Step::Tower(Tower { discs, from, to, .. }) => {
                // On three pegs every tower starts at disc 1.
                let height = discs.largest().unwrap_or(0);
                self.lengths[usize::from(height)][from.index()][to.index()]
            }
        }
    }

    /// The steps that make up `tower`, last first.
    pub fn split(&self, tower: Tower, push: &mut impl FnMut(Step)) {
        let Some(largest) = tower.discs.largest() else { return };
        let spare = Peg(tower.spares().trailing_zeros() as u8);
        if tower.spares().is_power_of_two() {
            let smaller = tower.discs - Discs::only(largest);
            let first = self.carry(tower, largest, push);
            push(Step::Tower(Tower { discs: smaller, to: first, ..tower }));
        } else {
            let height = largest - tower.discs.len() + self.division(tower).parked;
            let parked = tower.discs & Discs::up_to(height);
            let open = tower.open & !(1 << spare.0);
            push(Step::Tower(Tower { discs: parked, from: spare, ..tower }));
            push(Step::Tower(Tower { discs: tower.discs - parked, open, ..tower }));
            push(Step::Tower(Tower { discs: parked, to: spare, ..tower }));
        }
    }

    /// The steps of `tower` from the first move of its largest `disc` on, last first. Returns the
    /// peg on which the smaller discs must stand before that move.
    ///
    /// This is Sapir's recursion, which serves every set of rules on three pegs.
    pub(super) fn carry(&self, tower: Tower, disc: u8, push: &mut impl FnMut(Step)) -> Peg {
        let Tower { from, to, .. } = tower;
        let spare = Peg(tower.spares().trailing_zeros() as u8);
        let discs = tower.discs - Discs::only(disc);
        let smaller = |from, to| Step::Tower(Tower { discs, from, to, ..tower });
        if self.puzzle.rules.allow(from, to) {
            push(smaller(spare, to));
            push(Step::Move(Move { disc, from, to }));
            spare
        } else {
            push(smaller(from, to));
            push(Step::Move(Move { disc, from: spare, to }));
            push(smaller(to, from));
            push(Step::Move(Move { disc, from, to: spare }));
            to
        }
    }

    fn division(&self, tower: Tower) -> Division {
        self.divisions[tower.spares().count_ones() as usize - 1][usize::from(tower.discs.len())]
    }

    pub(super) fn tabulate(&mut self) {
        if self.puzzle.pegs > 3 {
            self.divisions = frame_stewart(self.puzzle.discs, self.puzzle.pegs);
            return;
        }
        for height in 0..=self.puzzle.discs {
            let mut row = [[0; 3]; 3];
            for (from, to) in self.puzzle.each_pair() {
                let length = &mut row[from.index()][to.index()];
                self.split(self.tower(height, from, to), &mut |step| *length += self.length(step));
            }
            self.lengths.push(row);
        }
    }
}

/// The best division of every tower up to `discs` high, with one spare peg, two, and so on.
fn frame_stewart(discs: u8, pegs: u8) -> Vec<Vec<Division>> {
    let classic = |height: u8| Division { parked: 0, length: (1 << height) - 1 };
    let mut table: Vec<Vec<Division>> = vec![(0..=discs).map(classic).collect()];
    for fewer in 0..usize::from(pegs) - 3 {
        let mut row = vec![Division::default()];
        for height in 1..=discs {
            let choices = (0..height).map(|parked| {
                let others = table[fewer][usize::from(height - parked)].length;
                Division { parked, length: 2 * row[usize::from(parked)].length + others }
            });
            row.extend(choices.min_by_key(|choice| choice.length));
        }
        table.push(row);
    }
    table
}
