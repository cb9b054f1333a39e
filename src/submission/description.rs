//! What a program needs to know of a problem, in no language.

use super::sections::Flags;
use crate::error::Error;
use crate::notation::{Field, Notation, Template};
use crate::problem::{Cases, Item, Layout, Statement};
use crate::puzzle::{Peg, Rules};
use crate::text::printable;

/// The most text that a compiled program caches for one transfer. More only costs it page faults.
pub const BLOCK_BYTES: usize = 8 << 10;

pub struct Description<'a> {
    pub statement: &'a Statement,
    pub notation: &'a Notation,
    pub layout: &'a Layout,
    pub names: Vec<String>,
    pub source: usize,
    pub target: usize,
}

impl<'a> Description<'a> {
    pub fn new(statement: &'a Statement) -> Result<Description<'a>, Error> {
        // Some faults show only in a case, such as a footer that reads as a move.
        statement
            .problem(statement.fixed_discs().map_or(2, |n| n.try_into().unwrap_or(u8::MAX)))?;
        let Statement { notation, layout, givens, .. } = statement;
        let (source, target): (Peg, Peg) = match layout.names {
            Some(_) => (givens.from.unwrap_or(Peg(0)), statement.target_of(givens)),
            None => (Peg(0), Peg(2)),
        };
        let names: Vec<String> =
            notation.names.iter().map(|name| String::from_utf8_lossy(name).into()).collect();
        Ok(Description {
            statement,
            notation,
            layout,
            names,
            source: source.index(),
            target: target.index(),
        })
    }

    pub fn has_more_pegs(&self) -> bool {
        self.names.len() > 3 || self.layout.has(Field::Pegs)
    }

    pub fn has_positions(&self) -> bool {
        self.statement.fixed_discs().is_some() || self.layout.has_start() || self.layout.has_goal()
    }

    /// The conditions that templates test.
    pub fn flags(&self, is_checker: bool) -> Flags {
        let Description { statement, notation, layout, .. } = *self;
        let Notation { header, line, atop, footer, .. } = notation;
        let around = |field: Field| header.has(field) || footer.has(field);
        let counts: bool = is_checker || around(Field::Count);
        let (is_restricted, count_alone): (bool, bool) =
            (statement.rules != Rules::Classic, statement.lists_up_to().is_some());
        let gives_names: bool = layout.names.is_none();
        let target_is_set: bool = layout.has(Field::To)
            || statement.givens.to.is_some()
            || statement.preset.target.is_some();
        vec![
            ("TEMPLATE", false),
            ("CHECKER", is_checker),
            // The puzzle.
            ("RESTRICTED", is_restricted),
            ("MORE_PEGS", self.has_more_pegs()),
            ("POSITIONS", self.has_positions()),
            ("START", layout.has_start() || statement.givens.start.is_some()),
            ("GOAL", layout.has_goal() || statement.givens.goal.is_some()),
            // The input.
            ("PLAIN", layout.is_plain()),
            ("SEVERAL", layout.cases != Cases::One),
            ("COUNTS_CASES", layout.cases == Cases::Count),
            ("LITERALS", layout.items().iter().any(|item| matches!(item, Item::Text(_)))),
            ("GIVES_NAMES", gives_names),
            ("PICKS_PEGS", !gives_names && (layout.has(Field::From) || layout.has(Field::To))),
            ("PICKS_SPARE", !gives_names && layout.has(Field::Spare)),
            ("READS_PEGS", layout.has(Field::Pegs)),
            ("LAST_IS_TARGET", layout.has(Field::Pegs) && !target_is_set),
            ("BY_DISC", layout.has(Field::Start) || layout.has(Field::Goal)),
            ("BY_PEG", layout.has(Field::StartLists) || layout.has(Field::GoalLists)),
            // The output.
            ("HEADER", !header.is_empty()),
            ("FOOTER", !footer.is_empty()),
            ("GAP", statement.preset.gap && layout.cases != Cases::One),
            ("COUNTS", counts),
            ("WIDE", counts && (is_restricted || count_alone)),
            ("COUNT_ALONE", count_alone),
            ("TITLED", [Field::From, Field::To, Field::Spare].into_iter().any(around)),
            ("SPARE", around(Field::Spare)),
            ("NAMES_SOURCE", line.has(Field::From)),
            ("STEP", line.has(Field::Step)),
            ("ATOP", !atop.is_empty()),
            // In the other cases a transfer's text is not the same each time.
            ("CACHED", !line.has(Field::Step) && atop.is_empty() && !self.has_more_pegs()),
            ("LIMITED", statement.max_moves > 0),
        ]
    }

    /// The values that every language spells alike.
    pub fn numbers(&self, block_bytes: usize) -> Vec<(&'static str, String)> {
        let growth: usize = if self.statement.rules == Rules::Classic { 2 } else { 3 };
        let block_moves: usize =
            block_bytes / (self.notation.line.longest(&self.notation.names) + 1);
        vec![
            ("MAX_N", self.statement.max_discs().to_string()),
            ("MAX_LISTED", self.statement.lists_up_to().unwrap_or(0).to_string()),
            ("MAX_CACHED", block_moves.max(growth).ilog(growth).to_string()),
            ("MAX_PEGS", self.names.len().to_string()),
            ("SOURCE", self.source.to_string()),
            ("TARGET", self.target.to_string()),
        ]
    }

    /// Whether a disc may go from one peg straight to another.
    pub fn allowed(&self) -> [[bool; 3]; 3] {
        let pegs: [Peg; 3] = [0, 1, 2].map(Peg);
        pegs.map(|from| pegs.map(|to| self.statement.rules.allow(from, to)))
    }

    /// The text that every move has, with its line break unless more may follow.
    pub fn line(&self) -> Template {
        let Notation { line, atop, .. } = self.notation;
        if atop.is_empty() { line.terminated() } else { line.clone() }
    }

    /// The code that reads a case, given the statement for each of its items.
    pub fn reading(&self, statement: impl FnMut(&Item) -> String) -> String {
        self.layout.items().iter().map(statement).collect::<Vec<String>>().join("\n")
    }

    /// The peg that the input names with `field`, if it gives the names.
    pub fn named_by(&self, field: Field) -> Option<usize> {
        let peg: Option<usize> =
            [Field::From, Field::Spare, Field::To].iter().position(|&role| role == field);
        peg.filter(|_| self.layout.names.is_none())
    }

    /// What a program says of a bad input.
    pub fn complaint(&self) -> String {
        let most: u8 = self.statement.max_discs();
        match self.layout.is_plain() {
            true => format!("n must be a whole number from 0 to {most}"),
            false => format!(
                "a case must be `{}`, with n from 0 to {most}",
                printable(self.layout.template.source())
            ),
        }
    }
}
