//! Works out a list's notation from its start.
//!
//! The text is cut into atoms, of which numbers and single letters are slots. A shape that many
//! lines share, or that repeats within a line, may be a move. Each way of giving its slots roles
//! and its pegs names is a reading, and a short replay ranks the readings. The best is only a
//! guess: the real replay then judges the whole list in it.

mod atoms;
mod reading;
mod remarks;
mod shape;
mod total;

pub use remarks::{Remark, Side, remarks};

use std::cmp::Reverse;

use super::Head;
use crate::notation::{Field, Names, Notation, Part, Separators, Series, Template};
use crate::problem::{Openness, Problem};
use atoms::{Atom, atoms, lines};
use reading::{Roles, Table, Trial};
use shape::{Sample, Shape};

/// How much of a list is looked at.
const SAMPLE_ATOMS: usize = 4096;

/// The best reading of a list.
pub struct Guess {
    /// Its line and names. It has no header or footer.
    pub notation: Notation,
    /// The byte at which the first move starts.
    pub start: usize,
    /// The line and the text of that move.
    pub line: u64,
    pub first_move: Vec<u8>,
    /// What stands before it.
    pub opening: Vec<Remark>,
    /// Which of those remarks is too much like a move to be skipped.
    pub stray: Option<Remark>,
    /// How many moves the sample has.
    pub moves: usize,
    /// Whether each of their values is one that its field can take.
    pub fits: bool,
    /// Whether they are right, as far as they go.
    pub solves: bool,
    /// Whether a move is nothing but numbers between blanks.
    pub is_bare: bool,
    /// Whether each move has a line to itself.
    pub has_own_lines: bool,
    /// A reading that fits as well, and disagrees on whether the moves are right.
    pub rival: Option<Notation>,
}

struct Candidate<'c, 's, 't> {
    table: &'c Table<'s, 't>,
    roles: Roles,
    names: &'c Names,
    trial: Trial,
}

/// The best reading of `head`, if it has moves or needs none.
pub fn guess(problem: &Problem, openness: Openness, head: &Head) -> Option<Guess> {
    let given = &problem.notation;
    let sample = sample(head, &given.names);
    let mut namings = vec![given.names.clone()];
    let usual = Series::ALL.map(|series| series.names(problem.solver.puzzle.pegs));
    namings.extend(usual.into_iter().filter(|names| openness.names && *names != given.names));

    let pinned = (!openness.line).then(|| pin(&given.line, &given.names));
    let tables = match &pinned {
        _ if problem.count_only_above.is_some() => Vec::new(),
        Some((shape, _)) => tables(&sample, shape).collect(),
        None => {
            // A lone line that ends in a colon is a prompt or a title.
            let is_title = |table: &Table<'_, '_>| matches!(table.rows[..], [[.., last]] if matches!(last.text, b":" | b"?"));
            let shapes = sample.shapes();
            shapes
                .iter()
                .flat_map(|shape| tables(&sample, shape))
                .filter(|table| !is_title(table))
                .collect()
        }
    };

    let mut candidates = Vec::new();
    for table in &tables {
        for names in &namings {
            let roles =
                pinned.as_ref().map_or_else(|| table.roles(names), |(_, roles)| vec![*roles]);
            candidates.extend(roles.into_iter().map(|roles| Candidate {
                table,
                roles,
                names,
                trial: table.try_reading(problem, roles, names),
            }));
        }
    }
    // Of equals the first wins, so the usual names and a disc rather than a step.
    let Some(best) = candidates.iter().min_by_key(|candidate| Reverse(candidate.rank())) else {
        return without_moves(problem, head);
    };
    let notation = |candidate: &Candidate<'_, '_, '_>| Notation {
        line: if openness.line { candidate.template(&sample) } else { given.line.clone() },
        names: candidate.names.clone(),
        header: Template::default(),
        footer: Template::default(),
    };

    let (rows, first) = (&best.table.rows, best.table.rows[0]);
    let before = &sample.text[..first[0].at];
    let before =
        &before[..before.iter().rposition(|byte| !b"[({'\"".contains(byte)).map_or(0, |at| at + 1)];
    let opening = remarks(before, 1, Side::Before, problem, best.names);
    let first_move = sample.extent(first);
    Some(Guess {
        notation: notation(best),
        start: first[0].at,
        line: first[0].line + 1,
        is_bare: Separators::BLANKS
            .split(&sample.text[first_move.clone()])
            .all(|token| token.iter().all(u8::is_ascii_digit)),
        first_move: sample.text[first_move].trim_ascii().to_vec(),
        stray: remarks::stray(&opening, first, problem, best.names).cloned(),
        opening,
        moves: rows.len(),
        fits: best.trial.fits,
        solves: best.trial.solves,
        has_own_lines: best.table.has_own_lines(),
        rival: candidates.iter().find(|other| best.is_rivalled_by(other)).map(notation),
    })
}

/// The moves that `shape` finds, in each way that it can be laid over the sample.
fn tables<'s, 't>(
    sample: &'s Sample<'t>,
    shape: &Shape<'_>,
) -> impl Iterator<Item = Table<'s, 't>> + use<'s, 't> {
    let length = shape.len();
    sample.tilings(shape).into_iter().map(move |starts| Table {
        rows: starts.into_iter().map(|at| &sample.atoms[at..at + length]).collect(),
        is_whole: sample.is_whole,
    })
}

fn sample<'t>(head: &'t Head, names: &Names) -> Sample<'t> {
    let mut atoms: Vec<Atom<'t>> = atoms(&head.text, names).take(SAMPLE_ATOMS).collect();
    let is_whole = head.is_whole && atoms.len() < SAMPLE_ATOMS;
    if !is_whole {
        // It may have been cut in two.
        atoms.pop();
    }
    Sample { text: &head.text, lines: lines(&atoms), atoms, is_whole }
}

/// The shape and the roles of a line that was given.
fn pin<'t>(line: &'t Template, names: &Names) -> (Shape<'t>, Roles) {
    let (mut shape, mut places) = (Shape::new(), Vec::new());
    for part in line.parts() {
        match part {
            Part::Text(text) => shape.extend(atoms(text.as_bytes(), names).map(|atom| atom.key())),
            Part::Field(field) => {
                places.push((*field, shape.len()));
                shape.push(None);
            }
        }
    }
    let [from, to, disk, step] = Field::IN_A_MOVE
        .map(|wanted| places.iter().find(|(field, _)| *field == wanted).map(|(_, place)| *place));
    (shape, Roles { from: from.unwrap_or(0), to: to.unwrap_or(0), disk, step })
}

/// The reading of a puzzle that is solved from the start, by a list of nothing but remarks.
fn without_moves(problem: &Problem, head: &Head) -> Option<Guess> {
    let names = &problem.notation.names;
    let opening = || remarks(&head.text, 1, Side::Before, problem, names);
    let opening = (problem.optimal_count() == 0 && head.is_whole).then(opening)?;
    Some(Guess {
        notation: problem.notation.clone(),
        start: head.text.len(),
        line: 1,
        first_move: Vec::new(),
        stray: remarks::stray(&opening, &[], problem, names).cloned(),
        opening,
        moves: 0,
        fits: true,
        solves: true,
        is_bare: false,
        has_own_lines: false,
        rival: None,
    })
}

impl Candidate<'_, '_, '_> {
    /// Several moves beat one. Of single moves the last that fits wins, since titles come first.
    fn rank(&self) -> impl Ord + use<> {
        let (rows, Roles { disk, step, .. }) = (&self.table.rows, self.roles);
        let first = &rows[0][0];
        (
            if rows.len() > 1 { (1, self.trial.score) } else { (0, self.trial.fits.into()) },
            first.line,
            self.trial.score,
            self.trial.solves,
            Reverse(first.at),
            self.table.is_conventional(self.roles),
            (disk.is_some(), step.is_some(), step < disk),
        )
    }

    /// Several right moves in a usual order are no coincidence. Anything less may be.
    fn is_rivalled_by(&self, other: &Self) -> bool {
        let moves = self.table.rows.len();
        let is_certain = moves > 1
            && self.table.is_conventional(self.roles)
            && !self.table.ignores_a_number(self.roles);
        let is_same_text = std::ptr::eq(self.table, other.table);
        other.trial.fits
            && other.table.rows.len() == moves
            && if self.trial.solves {
                !other.trial.solves && !is_certain
            } else {
                other.trial.solves && is_same_text
            }
    }

    /// The text of a move with its fields marked. The second move has no prompt before it.
    fn template(&self, sample: &Sample<'_>) -> Template {
        let row = self.table.rows.get(1).unwrap_or(&self.table.rows[0]);
        let extent = sample.extent(row);
        let (mut template, mut at) = (Template::default(), extent.start);
        for (place, atom) in row.iter().enumerate() {
            if let Some(field) = self.roles.field(place) {
                template.push_text(&String::from_utf8_lossy(&sample.text[at..atom.at]));
                template.push(Part::Field(field));
                at = atom.end();
            }
        }
        template.push_text(&String::from_utf8_lossy(&sample.text[at..extent.end]));
        template
    }
}
