//! The words for each verdict.

use crate::check::{Claim, Fault, Findings, Flaw, MAX_QUIET_BYTES, Place, Said, Waste};
use crate::notation::{Field, MAX_TOKEN_BYTES, Notation, Part, Template, Values};
use crate::problem::Problem;
use crate::puzzle::{Count, Discs, Illegal, Move, Peg, Position, Rules};
use crate::text::{counted, quoted};

/// A list that has been read.
pub struct Subject<'a> {
    pub problem: &'a Problem,
    pub notation: &'a Notation,
    pub findings: &'a Findings,
}

impl Subject<'_> {
    pub fn headline(&self) -> String {
        let Err(Fault { line, flaw }) = &self.findings.ruling else { return self.praise() };
        let (what, line): (String, u64) = (self.fault(flaw, *line), line.unwrap_or(0));
        match flaw.is_in_a_move() {
            true => format!("Move {} (line {line}) {what}.", self.findings.moves + 1),
            false => format!("{what}."),
        }
    }

    pub fn wasted(&self, Waste { number, line, played, .. }: &Waste) -> String {
        let played: String = self.described(*played);
        format!(
            "Move {number} (line {line}), {played}, is the first that brings the goal no nearer."
        )
    }

    pub fn advice(&self, position: &Position) -> Option<String> {
        let solver = &self.problem.solver;
        if *position == solver.puzzle.goal {
            return Some("The puzzle is solved here.".into());
        }
        Some(format!("The best move from here is {}.", self.described(solver.best_move(position)?)))
    }

    pub fn name(&self, peg: Peg) -> String {
        self.notation.names.shown(peg)
    }

    fn described(&self, Move { disc, from, to }: Move) -> String {
        format!("disc {disc} from peg {} to peg {}", self.name(from), self.name(to))
    }

    fn praise(&self) -> String {
        let (moves, optimal): (Count, Count) =
            (self.findings.moves.into(), self.problem.optimal_count());
        let length: String = counted(moves, "move");
        match (moves == optimal, self.problem.solver.is_proven()) {
            _ if self.notation.line.is_empty() => format!("The count, {optimal}, is right."),
            (true, true) => format!("{length}, which is optimal."),
            (true, false) => format!("{length}, which is the best known."),
            (false, _) => format!("{length}; {}.", self.bar()),
        }
    }

    /// A sentence without its full stop. For a fault in a move, only what that move does.
    fn fault(&self, flaw: &Flaw, at: Option<u64>) -> String {
        let (line, a_move): (u64, String) = (at.unwrap_or(0), quoted(self.notation.line.source()));
        match flaw {
            Flaw::Empty if self.problem.case().is_some_and(|case| case > 1) => {
                "The output ends before this case".into()
            }
            Flaw::Empty => "The output is empty".into(),
            Flaw::Silence => {
                format!("Reading stopped after {} MiB without a move", MAX_QUIET_BYTES >> 20)
            }
            Flaw::Unexpected { place, expected, token } => {
                let length: &str =
                    if token.len() > MAX_TOKEN_BYTES { ", a token of over 64 KiB," } else { "" };
                let (place, wanted): (String, String) = (self.place(*place), self.wanted(expected));
                format!("Line {line} has {}{length} where {place} needs {wanted}", quoted(token))
            }
            Flaw::CutShort { place, record } if at.is_some() => {
                format!(
                    "The output ends with half of {}: {} on line {line}",
                    self.place(*place),
                    quoted(record)
                )
            }
            Flaw::CutShort { place, .. } => {
                format!(
                    "The output ends without {}, {}",
                    self.place(*place),
                    quoted(self.notation.footer.source())
                )
            }
            Flaw::Surplus { token } => {
                format!("Line {line} has {} where the output should have ended", quoted(token))
            }
            Flaw::Interruption { remark } => {
                format!(
                    "Line {line}, {}, stands among the moves, and is no move like {a_move}",
                    quoted(remark)
                )
            }
            Flaw::Stray { remark } => format!(
                "Line {line}, {}, could be a move, but is none like {a_move}",
                quoted(remark)
            ),
            Flaw::ExtraNumber { text } => {
                format!(
                    "Line {line}, {}, has a number that is neither its disc nor its step",
                    quoted(text)
                )
            }
            Flaw::Utf16 => "The output is UTF-16, which judges do not read".into(),
            Flaw::NoList => "No list of moves was found in the output".into(),
            Flaw::Ambiguous { right, wrong } => {
                let options = |line: &Template| {
                    Notation { line: line.clone(), ..self.notation.clone() }.move_options()
                };
                format!(
                    "The notation is ambiguous: the moves are right with {}, and wrong with {}",
                    options(right),
                    options(wrong)
                )
            }
            Flaw::NoCount { text, .. } => {
                format!("Line {line} holds a move, {}, where the count belongs", quoted(text))
            }
            Flaw::OtherNotation { text, line, has_header } => {
                let header: &str = if *has_header && self.notation.header.is_empty() {
                    " and there is no header"
                } else {
                    ""
                };
                format!(
                    "The list is in another notation: line {line} has {}, but a move is {a_move}{header}",
                    quoted(text)
                )
            }
            Flaw::NoSuchPeg { name } => format!(
                "names peg {}, but the pegs are {}",
                quoted(name),
                self.notation.names.listed()
            ),
            Flaw::NoSuchDisc { disc } => {
                format!("names disc {}, but n is {}", stated(*disc), self.problem.summary.size)
            }
            Flaw::Illegal { why, from, to } => self.illegal(*why, *from, *to),
            Flaw::WrongLabel { place: Place::Move, field, said, truth } => {
                self.wrong_label(*field, said, truth)
            }
            Flaw::WrongLabel { place, field, said, truth } => {
                format!(
                    "On line {line}, {} {}",
                    self.place(*place),
                    self.wrong_label(*field, said, truth)
                )
            }
            Flaw::WrongLanding { said, truth } => {
                let disc = |disc: Option<Count>| {
                    disc.map_or("no disc".into(), |disc| format!("disc {}", stated(disc)))
                };
                let (number, said, truth) =
                    (self.findings.moves, disc(*said), disc(truth.map(Count::from)));
                format!(
                    "Move {number} (line {line}) lands on {truth}, but names {said} as the one under it"
                )
            }
            Flaw::Unsolved => self.unsolved(),
            Flaw::WrongCount { claim, is_cut } => self.wrong_count(claim, *is_cut),
            Flaw::WrongLastTotal { remark, truth } => format!(
                "Line {line}, {}, reads as the total of the case before, but that has {}",
                quoted(remark),
                counted(*truth, "move")
            ),
            Flaw::TooLong { is_cut } => {
                let start: &str =
                    if *is_cut { "Reading stopped after" } else { "The list solves the puzzle in" };
                let length: String =
                    format!("{start} {}, but {}", counted(self.findings.moves, "move"), self.bar());
                let wasted = |waste: &Waste| {
                    format!("{length}. {}", self.wasted(waste).trim_end_matches('.'))
                };
                self.findings.waste.as_ref().map_or(length.clone(), wasted)
            }
        }
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Header => "the header".into(),
            Place::Move => format!("move {}", self.findings.moves + 1),
            Place::Footer => "the footer".into(),
        }
    }

    fn wanted(&self, token: &Template) -> String {
        match token.parts() {
            [Part::Field(Field::Count)] => "the number of moves".into(),
            [Part::Field(Field::Disk)] => "a disc's number".into(),
            [Part::Field(Field::Step)] => "the move's number".into(),
            [Part::Field(Field::N)] => "the number of discs".into(),
            [Part::Field(_)] => format!("a peg ({})", self.notation.names.listed()),
            _ => quoted(token.source()),
        }
    }

    fn illegal(&self, why: Illegal, from: Peg, to: Peg) -> String {
        let (source, target): (String, String) = (self.name(from), self.name(to));
        let [first, second, third] = [0, 1, 2].map(|index| self.name(Peg(index)));
        match (why, self.problem.solver.puzzle.rules) {
            (Illegal::SamePeg, _) => format!("goes from peg {source} to the same peg"),
            (Illegal::EmptySource, _) => format!("takes a disc from peg {source}, which is empty"),
            (Illegal::Covered { disc, top }, _) => {
                format!("takes disc {disc} from under disc {top} on peg {source}")
            }
            (Illegal::OntoSmaller { disc, smaller }, _) => {
                format!(
                    "puts disc {disc} from peg {source} on the smaller disc {smaller} on peg {target}"
                )
            }
            (Illegal::Forbidden, Rules::Adjacent) => format!(
                "goes from peg {source} to peg {target}, \
                 but adjacent rules forbid moves between pegs {first} and {third}"
            ),
            (Illegal::Forbidden, _) => format!(
                "goes from peg {source} to peg {target}, but cyclic rules allow only \
                 {first} to {second}, {second} to {third} and {third} to {first}"
            ),
        }
    }

    fn wrong_label(&self, field: Field, said: &Said, truth: &Values) -> String {
        let said: String = match said {
            Said::TwoThings => return format!("gives two values for {field}"),
            Said::Number(number) => stated(*number),
            Said::Name(name) => {
                self.notation.names.find(name).map_or(quoted(name), |peg| self.name(peg))
            }
        };
        let peg = |role: &str| {
            format!("names peg {said} as the {role}, but it is {}", self.name(truth.peg(field)))
        };
        match field {
            Field::From => peg("source"),
            Field::To => peg("target"),
            Field::Spare => peg("spare"),
            Field::Disk => format!(
                "names disc {said}, but the top of peg {} is disc {}",
                self.name(truth.from),
                truth.size
            ),
            Field::N => format!("says that n is {said}, but it is {}", truth.size),
            Field::Count => {
                format!("says that there are {said} moves, but the puzzle takes {}", truth.moves)
            }
            _ => format!("is numbered {said}"),
        }
    }

    fn unsolved(&self) -> String {
        let (end, goal): (&Position, &Position) =
            (&self.findings.end, &self.problem.solver.puzzle.goal);
        let misplaced: Discs = end.difference(goal);
        let disc: u8 = misplaced.largest().unwrap_or(1);
        let [is, belongs] =
            [end, goal].map(|at| self.name(at.holder(Discs::only(disc)).unwrap_or(Peg(0))));
        format!(
            "After {} the list ends with {} out of place: disc {disc} is on peg {is}, not on peg {belongs}",
            counted(self.findings.moves, "move"),
            counted(misplaced.len(), "disc"),
        )
    }

    fn wrong_count(&self, Claim { moves, line, remark, .. }: &Claim, is_cut: bool) -> String {
        let truth: String = match is_cut {
            true => format!("the list has more: reading stopped at move {}", self.findings.moves),
            false if self.notation.line.is_empty() => {
                format!("the puzzle takes {}", self.problem.optimal_count())
            }
            false => format!("the list has {}", counted(self.findings.moves, "move")),
        };
        match remark {
            Some(text) => format!("Line {line}, {}, reads as the total, but {truth}", quoted(text)),
            None => format!("The count on line {line} is {}, but {truth}", stated(*moves)),
        }
    }

    /// How long a list may be.
    fn bar(&self) -> String {
        let (optimal, limit): (Count, Count) =
            (self.problem.optimal_count(), self.problem.max_moves);
        let least: &str =
            if self.problem.solver.is_proven() { "the optimum" } else { "the best known" };
        let limit: String =
            if limit > optimal { format!(" and the limit is {limit}") } else { String::new() };
        format!("{least} is {optimal}{limit}")
    }
}

/// A number from a list, which may have been too long to hold.
fn stated(number: Count) -> String {
    if number == Count::MAX { "a number of over 38 digits".into() } else { number.to_string() }
}
