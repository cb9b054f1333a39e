//! What one right list shows about the others that the same program prints.

use crate::infer::Proposal;
use crate::notation::{Field, Names, Part, Template};
use crate::problem::{Statement, Target};

#[derive(Clone, Debug)]
pub struct Lesson {
    /// With `{n}` for each number that is only text, since it may depend on n.
    lines: Vec<Template>,
    names: Names,
    target: Target,
}

impl Lesson {
    /// What a list of `n` discs teaches, if it is right as `proposal` reads it.
    pub fn of(proposal: &Proposal, n: u8) -> Option<Lesson> {
        proposal.evidence.solves.then(|| Lesson {
            lines: proposal.reading.spellings.iter().map(with_open_numbers).collect(),
            names: proposal.reading.names.clone(),
            target: Target::Learnt { peg: proposal.target, n },
        })
    }

    pub fn applied_to(&self, statement: &Statement) -> Statement {
        let mut learnt: Statement = statement.clone();
        if let Some(open) = &mut learnt.openness {
            // Names say nothing of a test that has other pegs, or names its own.
            if open.names && !learnt.layout.has(Field::Pegs) {
                (learnt.notation.names, open.names) = (self.names.clone(), false);
            }
            if open.lines.is_empty() {
                open.lines = self.lines.clone();
            }
            if open.is_lenient && learnt.target == Target::Either {
                learnt.target = self.target;
            }
        }
        learnt
    }
}

fn with_open_numbers(line: &Template) -> Template {
    let opened = |run: &[u8]| {
        if run[0].is_ascii_digit() { Part::Field(Field::N) } else { Part::Text(run.into()) }
    };
    let parts = |part: &Part| match part {
        Part::Text(text) => {
            text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(opened).collect()
        }
        field => vec![field.clone()],
    };
    line.parts().iter().flat_map(parts).collect()
}
