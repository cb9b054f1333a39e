//! The words for each fault, and its likely cause. Nothing here decides anything.

use super::infer::Remark;
use super::list::Claim;
use super::replay::{Replay, Waste};
use super::report::{Fault, Reason};
use super::tokens::MAX_TOKEN_BYTES;
use crate::notation::{Field, Fields, Named, Names, Notation, Part, Template, Values};
use crate::problem::Problem;
use crate::puzzle::{Count, Discs, Illegal, Move, Peg, Position, Rules};
use crate::solve::Solver;
use crate::text::{counted, digits, number, quoted};

/// The part of a list that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Header,
    Move,
    Footer,
}

/// A replay, at the moment to be explained.
pub struct Explain<'a> {
    pub problem: &'a Problem,
    pub notation: &'a Notation,
    pub replay: &'a Replay<'a>,
}

impl Fault {
    pub(super) fn new(reason: Reason, line: Option<u64>, what: String) -> Fault {
        Fault {
            reason,
            move_number: None,
            line,
            attempt: None,
            what,
            hints: Vec::new(),
            opinion: Vec::new(),
        }
    }

    pub(super) fn hint(mut self, hint: Option<impl Into<String>>) -> Fault {
        self.hints.extend(hint.map(Into::into));
        self
    }
}

/// A sentence on the first wasted move.
pub fn wasted(Waste { number, line, played, .. }: &Waste, names: &Names) -> String {
    let Move { disc, from, to } = *played;
    let (from, to) = (names.shown(from), names.shown(to));
    format!(
        "Move {number} (line {line}), disc {disc} from peg {from} to peg {to}, \
         is the first that brings the goal no nearer."
    )
}

/// A sentence on the best move from `position`, where one is known.
pub fn advice(solver: &Solver, position: &Position, names: &Names) -> Option<String> {
    if *position == solver.puzzle.goal {
        return Some("The puzzle is solved here.".into());
    }
    let Move { disc, from, to } = solver.best_move(position)?;
    let (from, to) = (names.shown(from), names.shown(to));
    Some(format!("The best move from here is disc {disc} from peg {from} to peg {to}."))
}

/// A number from a list, which may have been too long to hold.
fn stated(number: Count) -> String {
    if number == Count::MAX { "a number of over 38 digits".into() } else { number.to_string() }
}

/// Faults in the text.
impl Explain<'_> {
    pub fn empty(&self) -> Fault {
        Fault::new(Reason::Malformed, None, "The output is empty.".into())
    }

    /// `token` stands where `expected` belongs.
    pub fn unexpected(&self, place: Place, expected: &Template, token: &[u8], line: u64) -> Fault {
        let wanted = match expected.parts() {
            [Part::Field(Field::Count)] => "the number of moves".into(),
            [Part::Field(Field::Disk)] => "a disc's number".into(),
            [Part::Field(Field::Step)] => "the move's number".into(),
            [Part::Field(Field::N)] => "the number of discs".into(),
            [Part::Field(_)] => format!("a peg ({})", self.notation.names.listed()),
            _ => quoted(expected.to_string()),
        };
        let length = if token.len() > MAX_TOKEN_BYTES { ", a token of over 64 KiB," } else { "" };
        let (found, place_name) = (quoted(token), self.place(place));
        let what = format!("Line {line} has {found}{length} where {place_name} needs {wanted}.");

        let text = String::from_utf8_lossy(token);
        let is_count = expected.parts() == [Part::Field(Field::Count)];
        let is_real = text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok();
        let hint = if is_count && is_real {
            Some("The count was computed in floating point: use an integer shift, not pow.")
        } else if is_count && token.strip_prefix(b"-").and_then(digits).is_some() {
            Some("The count is negative: its integer type may have overflowed.")
        } else if text.parse::<f64>().is_ok_and(f64::is_finite) && number(token).is_none() {
            Some("A number is plain digits, with no sign, point or leading zero.")
        } else {
            None
        };
        Fault::new(Reason::Malformed, Some(line), what).hint(hint)
    }

    /// The output ends after `record`, which is on `line` unless it is empty.
    pub fn cut_short(&self, place: Place, record: &[u8], line: Option<u64>) -> Fault {
        let place = self.place(place);
        let what = match line {
            Some(line) => {
                format!("The output ends with half of {place}: {} on line {line}.", quoted(record))
            }
            None => format!(
                "The output ends without {place}, {}.",
                quoted(self.notation.footer.to_string())
            ),
        };
        Fault::new(Reason::Malformed, line, what)
    }

    /// `token` follows what should have been the end.
    pub fn extra(&self, token: &[u8], line: u64) -> Fault {
        let what = format!("Line {line} has {} where the output should have ended.", quoted(token));
        let hint = (self.problem.count_only_above)
            .map(|most| format!("Above n = {most} this problem wants the count and no moves."));
        Fault::new(Reason::Malformed, Some(line), what).hint(hint)
    }

    /// A loose list has a line that fits no move, and perhaps later one that looks like a move.
    pub fn stray(&self, text: &[u8], line: u64, later: Option<&Remark>) -> Fault {
        let template = quoted(self.notation.line.to_string());
        let mut what = format!("Line {line}, {}, is no move like {template}", quoted(text));
        if let Some(later) = later.filter(|later| later.line != line) {
            what += &format!(", but line {} after it names two pegs", later.line);
        }
        Fault::new(Reason::Malformed, Some(line), what + ".")
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Header => "the header".into(),
            Place::Move => format!("move {}", self.replay.moves + 1),
            Place::Footer => "the footer".into(),
        }
    }
}

/// Faults in one move.
impl Explain<'_> {
    pub fn no_such_peg(&self, fields: &Fields, line: u64) -> Fault {
        let (name, names) =
            (fields.unknown_names().next().unwrap_or_default(), &self.notation.names);
        let what = format!("names peg {}, but the pegs are {}", quoted(name), names.listed());
        let from_zero = name == b"0" && names.of(Peg(0)) == "1";
        let hint = from_zero.then_some("Pegs are numbered from 1, not from 0: add 1 to each.");
        self.bad_move(Reason::IllegalMove, fields.pegs(), line, &what).hint(hint)
    }

    pub fn illegal(&self, illegal: Illegal, from: Peg, to: Peg, line: u64) -> Fault {
        let names = &self.notation.names;
        let (source, target) = (names.shown(from), names.shown(to));
        let [first, second, third] = [0, 1, 2].map(|index| names.shown(Peg(index)));
        let what = match (illegal, self.problem.solver.puzzle.rules) {
            (Illegal::SamePeg, _) => format!("goes from peg {source} to the same peg"),
            (Illegal::EmptySource, _) => format!("takes a disc from peg {source}, which is empty"),
            (Illegal::OntoSmaller { disc, smaller }, _) => format!(
                "puts disc {disc} from peg {source} on the smaller disc {smaller} on peg {target}"
            ),
            (Illegal::Forbidden, Rules::Adjacent) => format!(
                "goes from peg {source} to peg {target}, \
                 but adjacent rules forbid moves between pegs {first} and {third}"
            ),
            (Illegal::Forbidden, _) => format!(
                "goes from peg {source} to peg {target}, but cyclic rules allow only \
                 {first} to {second}, {second} to {third} and {third} to {first}"
            ),
        };
        let best = self.problem.solver.best_move(&self.replay.position);
        let is_backwards = best.is_some_and(|best| (best.from, best.to) == (to, from));
        let hint =
            is_backwards.then_some("It is the best move backwards: its pegs may be swapped.");
        self.bad_move(Reason::IllegalMove, Some((from, to)), line, &what).hint(hint)
    }

    pub fn wrong_label(
        &self,
        place: Place,
        field: Field,
        fields: &Fields,
        truth: Values,
        line: u64,
    ) -> Fault {
        let names = &self.notation.names;
        let peg = |named: &Option<Named>| match named {
            Some(Named::Peg(peg)) => names.shown(*peg),
            Some(Named::Unknown(name)) => quoted(name),
            None => String::new(),
        };
        let [size, step] = [fields.size, fields.moves].map(|number| stated(number.unwrap_or(0)));
        let (from, to) = (names.shown(truth.from), names.shown(truth.to));
        let what = match field {
            _ if fields.conflict == Some(field) => format!("gives two values for {field}"),
            Field::Disk => {
                format!("names disc {size}, but the top of peg {from} is disc {}", truth.size)
            }
            Field::N => format!("says that n is {size}, but it is {}", truth.size),
            Field::From => {
                format!("names peg {} as the source, but it is {from}", peg(&fields.from))
            }
            Field::To => format!("names peg {} as the target, but it is {to}", peg(&fields.to)),
            Field::Step | Field::Count => format!("is numbered {step}"),
        };
        if place != Place::Move {
            let what = format!("On line {line}, {} {what}.", self.place(place));
            return Fault::new(Reason::WrongLabel, Some(line), what);
        }
        let hint = match field {
            Field::Disk => Some("Discs are numbered from 1, the smallest."),
            Field::Step if fields.moves == Some(0) => Some("Moves are numbered from 1."),
            _ => None,
        };
        self.bad_move(Reason::WrongLabel, fields.pegs(), line, &what).hint(hint)
    }

    fn bad_move(
        &self,
        reason: Reason,
        attempt: Option<(Peg, Peg)>,
        line: u64,
        what: &str,
    ) -> Fault {
        let number = self.replay.moves + 1;
        let fault = Fault::new(reason, Some(line), format!("Move {number} (line {line}) {what}."));
        self.with_waste(Fault { move_number: Some(number), attempt, ..fault })
    }

    /// Points to where a list that fails for another reason first left the shortest way.
    fn with_waste(&self, fault: Fault) -> Fault {
        let must_be_shortest = self.problem.max_moves == self.problem.optimal_count();
        let waste = self.replay.waste.as_ref().filter(|_| must_be_shortest);
        fault.hint(waste.map(|waste| wasted(waste, &self.notation.names)))
    }
}

/// The list as a whole.
impl Explain<'_> {
    pub fn praise(&self) -> String {
        let (moves, optimal) = (Count::from(self.replay.moves), self.problem.optimal_count());
        let (length, is_proven) = (counted(moves, "move"), self.problem.solver.is_proven());
        match moves.cmp(&optimal) {
            _ if self.problem.count_only_above.is_some() => {
                format!("The count, {optimal}, is right.")
            }
            std::cmp::Ordering::Equal if is_proven => format!("{length}, which is optimal."),
            std::cmp::Ordering::Equal => format!("{length}, which is the best known."),
            _ => format!("{length}; {}.", self.bar()),
        }
    }

    pub fn unsolved(&self) -> Fault {
        let (puzzle, names) = (&self.problem.solver.puzzle, &self.notation.names);
        let (position, moves) = (&self.replay.position, self.replay.moves);
        let misplaced = position.difference(&puzzle.goal);
        let disc = misplaced.largest().unwrap_or(1);
        let [is, belongs] = [position, &puzzle.goal]
            .map(|position| names.shown(position.holder(Discs::only(disc)).unwrap_or(Peg(0))));
        let what = format!(
            "After {} the list ends with {} out of place: \
             disc {disc} is on peg {is}, not on peg {belongs}.",
            counted(moves, "move"),
            counted(misplaced.len(), "disc"),
        );
        let fault = Fault::new(Reason::Unsolved, None, what);

        let all = Discs::up_to(puzzle.discs);
        let [start, goal, end] = [&puzzle.start, &puzzle.goal, position].map(|at| at.holder(all));
        let optimal = self.problem.optimal_count();
        let is_early = self.replay.waste.is_none() && Count::from(moves) < optimal;
        match end.filter(|_| start.is_some() && goal.is_some() && end != start) {
            Some(peg) if !is_early || puzzle.rules == Rules::Classic => fault.hint(Some(format!(
                "The tower is on peg {}, so the spare and the target are swapped.",
                names.shown(peg)
            ))),
            _ if is_early => {
                fault.hint(Some(format!("The output stops after {moves} of {optimal} moves.")))
            }
            _ => self.with_waste(fault),
        }
    }

    pub fn wrong_count(&self, claim: &Claim) -> Fault {
        let truth = match self.problem.count_only_above {
            Some(_) => format!("the puzzle takes {}", self.problem.optimal_count()),
            None => format!("the list has {}", counted(self.replay.moves, "move")),
        };
        self.bad_count(claim, &truth)
    }

    /// The list has passed both `claim` and the longest that is accepted.
    pub fn past_count(&self, claim: &Claim) -> Fault {
        let truth = format!("the list has more: reading stopped at move {}", self.replay.moves);
        self.bad_count(claim, &truth)
    }

    fn bad_count(&self, claim: &Claim, truth: &str) -> Fault {
        let (count, line, n) = (stated(claim.moves), claim.line, self.problem.summary.size);
        let what = match &claim.remark {
            Some(text) => {
                format!("Line {line}, {}, reads as the total, but {truth}.", quoted(text))
            }
            None => format!("The count on line {line} is {count}, but {truth}."),
        };
        let is_one_over = claim.moves == 1 << n && claim.moves - 1 == self.problem.optimal_count();
        let hint = if is_one_over && n > f64::MANTISSA_DIGITS as u8 {
            Some("The count is 2^n instead of 2^n - 1, as floating point would round it.")
        } else if is_one_over {
            Some("The count is 2^n instead of 2^n - 1.")
        } else {
            (claim.moves == n.into()).then_some("That is n, not the number of moves.")
        };
        self.with_waste(Fault::new(Reason::WrongCount, Some(line), what).hint(hint))
    }

    pub fn too_long(&self) -> Fault {
        self.not_optimal(&format!(
            "The list solves the puzzle in {}",
            counted(self.replay.moves, "move")
        ))
    }

    /// The list is so far past the longest that is accepted that reading has stopped.
    pub fn endless(&self) -> Fault {
        self.not_optimal(&format!("Reading stopped after {} moves", self.replay.moves))
            .hint(Some("The program may be stuck in a loop."))
    }

    fn not_optimal(&self, length: &str) -> Fault {
        let mut fault =
            Fault::new(Reason::NotOptimal, None, format!("{length}, but {}.", self.bar()));
        if let Some(waste) = &self.replay.waste {
            fault.what = format!("{} {}", fault.what, wasted(waste, &self.notation.names));
            (fault.move_number, fault.line) = (Some(waste.number), Some(waste.line));
        }
        fault
    }

    /// How long a list may be.
    fn bar(&self) -> String {
        let (optimal, limit) = (self.problem.optimal_count(), self.problem.max_moves);
        let least = if self.problem.solver.is_proven() { "the optimum" } else { "the best known" };
        let limit =
            if limit > optimal { format!(" and the limit is {limit}") } else { String::new() };
        format!("{least} is {optimal}{limit}")
    }
}
