//! One pass over a list in a known notation. This alone decides acceptance.

mod surroundings;

use std::io;

use super::explain::{Explain, Place};
use super::infer::Remark;
use super::input::Input;
use super::replay::Replay;
use super::report::{Fault, Findings};
use super::shortcut::Shortcuts;
use super::tokens::{Misfit, Tokens};
use crate::notation::{Field, Fields, Named, Notation, Pattern, Separators, Values};
use crate::problem::Problem;
use crate::puzzle::{Count, Move, Peg};
use crate::solve::Step;

/// Thresholds, which tests shrink so that small lists reach every path.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The size of a block, or none for the plain replay alone.
    pub block_bytes: Option<usize>,
    /// How many moves past the longest acceptable list reading stops.
    pub patience: u64,
}

impl Tuning {
    pub const FAST: Tuning = Tuning { block_bytes: Some(30 << 10), patience: 1 << 26 };
}

/// How a list is laid out.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// The header, the moves and the footer, as tokens between blanks.
    Strict,
    /// Moves between blanks, brackets and commas, each within a line. They follow these remarks,
    /// which the input has passed, and more may follow them.
    Loose(&'a [Remark]),
}

/// A number of moves that a list states.
pub struct Claim {
    pub moves: Count,
    pub line: u64,
    /// The line, if it had to be guessed that this is a total.
    pub remark: Option<Vec<u8>>,
    /// If not, it may be some other number, and gives way to a total that is right.
    pub is_sure: bool,
}

/// Why a pass ends early.
enum Stop {
    Fault(Box<Fault>),
    Io(io::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(Box::new(fault))
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Io(error)
    }
}

/// Replays the list in `input`, shows each step to `watch`, and returns any remarks after it too.
pub fn replay(
    problem: &Problem,
    notation: &Notation,
    layout: Layout<'_>,
    input: &mut Input<'_>,
    tuning: Tuning,
    watch: &mut impl FnMut(Step),
) -> io::Result<(Findings, Vec<Remark>)> {
    let (separators, one_line) = match layout {
        Layout::Strict => (Separators::BLANKS, false),
        Layout::Loose(_) => (Separators::for_lists(&notation.names), true),
    };
    let mut pass = Pass {
        problem,
        notation,
        tuning,
        line: Pattern::new(&notation.line, &separators),
        tokens: Tokens::new(input, separators, one_line),
        replay: Replay::new(&problem.solver),
        claims: Vec::new(),
        closing: Vec::new(),
    };
    let fault = match pass.run(layout, watch) {
        Ok(()) => None,
        Err(Stop::Fault(fault)) => Some(*fault),
        Err(Stop::Io(error)) => return Err(error),
    };
    let findings = Findings {
        fault,
        praise: pass.explain().praise(),
        moves: pass.replay.moves,
        optimal: problem.optimal_count(),
        end: pass.replay.position,
        waste: pass.replay.waste,
        notation: notation.clone(),
        options: None,
        notes: Vec::new(),
    };
    Ok((findings, pass.closing))
}

struct Pass<'p, 'i, 'a> {
    problem: &'p Problem,
    notation: &'p Notation,
    tuning: Tuning,
    line: Pattern,
    tokens: Tokens<'i, 'a>,
    replay: Replay<'p>,
    claims: Vec<Claim>,
    closing: Vec<Remark>,
}

/// What stands where the moves end: no move, or one between pegs that do not both exist.
type NoMove = Result<Fields, Misfit>;

impl Pass<'_, '_, '_> {
    fn run(&mut self, layout: Layout<'_>, watch: &mut impl FnMut(Step)) -> Result<(), Stop> {
        match layout {
            Layout::Strict => {
                self.header()?;
                let ending = self.moves(watch)?;
                self.footer(ending)?;
            }
            Layout::Loose(opening) => {
                self.claims.extend(opening.iter().filter_map(Remark::claim));
                let ending = self.moves(watch)?;
                self.closing_remarks(ending)?;
            }
        }
        self.conclude()
    }

    fn explain(&self) -> Explain<'_> {
        Explain { problem: self.problem, notation: self.notation, replay: &self.replay }
    }

    fn moves(&mut self, watch: &mut impl FnMut(Step)) -> Result<NoMove, Stop> {
        let (solver, names) = (&self.problem.solver, &self.notation.names);
        if self.problem.count_only_above.is_some() {
            self.tokens.begin()?;
            return Ok(Err(Misfit { matched: 0, fields: Fields::default() }));
        }
        let last_move = self.last_move();
        let mut shortcuts: Option<Shortcuts<'_>> = None;
        let (mut plain_run, mut learn_at) = (0u64, 3);
        loop {
            self.tokens.begin()?;
            let room = last_move - self.replay.moves - 1;
            if let Some(shortcuts) = &mut shortcuts
                && shortcuts.advance(self.tokens.input, &mut self.replay, room, watch)?
            {
                plain_run = 0;
                continue;
            }

            let read = self.tokens.read(&self.line, names)?;
            let Some((fields, (from, to))) =
                read.as_ref().ok().and_then(|fields| Some((fields, fields.pegs()?)))
            else {
                return Ok(read);
            };
            watch(Step::Move(self.play(from, to, fields)?));
            if room == 0 {
                return Err(self.runaway().into());
            }

            // A long run without a shortcut may mean a new spelling. Look ever more rarely.
            plain_run += 1;
            if let Some(block_bytes) = self.tuning.block_bytes.filter(|_| plain_run == learn_at) {
                learn_at *= 3;
                let spelling = self.tokens.spelling(&self.line)?;
                let is_new = shortcuts.as_ref().is_none_or(|known| known.spelling != spelling);
                if is_new && self.tokens.is_closed() {
                    shortcuts = Shortcuts::new(solver, spelling, names, block_bytes)?;
                }
            }
        }
    }

    /// The move after which reading stops, so that a program stuck in a loop gets a verdict.
    fn last_move(&self) -> u64 {
        let longest = self.problem.max_moves;
        let past_count = self.sure_claims().map(|claim| claim.moves.max(longest).saturating_add(1));
        let last = past_count.fold(longest.saturating_add(self.tuning.patience.into()), Count::min);
        last.try_into().unwrap_or(u64::MAX)
    }

    fn sure_claims(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|claim| claim.is_sure)
    }

    fn runaway(&self) -> Fault {
        match self.sure_claims().find(|claim| claim.moves < self.replay.moves.into()) {
            Some(claim) => self.explain().past_count(claim),
            None => self.explain().endless(),
        }
    }

    /// Plays the move in `fields`, which is from `from` to `to`.
    fn play(&mut self, from: Peg, to: Peg, fields: &Fields) -> Result<Move, Stop> {
        let line = self.tokens.line(0);
        let played = (self.replay.position.legal_move(self.problem.solver.puzzle.rules, from, to))
            .map_err(|illegal| self.explain().illegal(illegal, from, to, line))?;
        let truth = Values::of(played, Count::from(self.replay.moves) + 1);
        if let Some(field) = wrong_label(fields, truth, Field::IN_A_MOVE) {
            return Err(self.explain().wrong_label(Place::Move, field, fields, truth, line).into());
        }
        self.replay.play(played, line);
        Ok(played)
    }

    fn conclude(&self) -> Result<(), Stop> {
        let lists_moves = self.problem.count_only_above.is_none();
        let moves =
            if lists_moves { self.replay.moves.into() } else { self.problem.optimal_count() };
        let is_confirmed = self.claims.iter().any(|claim| claim.moves == moves);
        let is_false = |claim: &&Claim| claim.moves != moves && (claim.is_sure || !is_confirmed);
        let fault = if lists_moves && self.replay.position != self.problem.solver.puzzle.goal {
            self.explain().unsolved()
        } else if let Some(claim) = self.claims.iter().find(is_false) {
            self.explain().wrong_count(claim)
        } else if moves > self.problem.max_moves {
            self.explain().too_long()
        } else {
            return Ok(());
        };
        Err(fault.into())
    }
}

/// The first of `labels` that was read and is not true. A count is no label: it is judged last.
fn wrong_label(fields: &Fields, truth: Values, labels: [Field; 4]) -> Option<Field> {
    let is_wrong = |field: &Field| match field {
        Field::From => fields.from.as_ref().is_some_and(|peg| *peg != Named::Peg(truth.from)),
        Field::To => fields.to.as_ref().is_some_and(|peg| *peg != Named::Peg(truth.to)),
        Field::Disk | Field::N => fields.size.is_some_and(|size| size != truth.size.into()),
        Field::Step => fields.moves.is_some_and(|step| step != truth.moves),
        Field::Count => false,
    };
    labels.into_iter().find(is_wrong).or(fields.conflict)
}
