//! Playing the moves of a stream, and ruling on them. This alone decides acceptance.

use std::io;

use super::fast::{FastPaths, Tally, Thresholds};
use super::fault::{Claim, Fault, Flaw, Stop};
use super::remark::Remark;
use super::replay::{Replay, Stretch, Waste, attempt};
use super::stream::{Input, MAX_QUIET_BYTES};
use crate::notation::{Fields, Misfit, Pattern, Separators};
use crate::problem::Problem;
use crate::puzzle::{Count, Move, Position};
use crate::solve::Step;

/// The most moves that are parsed between two tries of the fast paths.
const MAX_STRETCH: u64 = 4096;

/// A fast path that passes fewer moves was lucky, and is no more likely to serve again.
const MIN_GAIN: u64 = 16;

/// Limits, which tests shrink so that small lists reach every path.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// None for the parser alone.
    pub(super) fast: Option<Thresholds>,
    /// How many moves past the longest acceptable list reading stops.
    pub(super) patience: u64,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { fast: Some(Thresholds::default()), patience: 1 << 26 }
    }
}

/// Proof that a whole list was replayed and found right.
#[derive(Clone, Copy, Debug)]
pub struct Accepted(());

/// All that one pass over a list has found.
#[derive(Clone, Debug)]
pub struct Findings {
    pub ruling: Result<Accepted, Fault>,
    /// How many moves were played, and the pegs after them.
    pub moves: u64,
    pub end: Position,
    pub waste: Option<Waste>,
    pub remarks: Vec<Remark>,
    /// Whether the list has said how many moves it has.
    pub is_counted: bool,
    #[cfg_attr(not(test), expect(dead_code))]
    pub(super) tally: Tally,
}

impl Findings {
    /// A rejection for which no move had to be played.
    pub fn refusal(problem: &Problem, fault: Fault) -> Findings {
        let end: Position = problem.solver.puzzle.start.clone();
        Findings {
            ruling: Err(fault),
            moves: 0,
            end,
            waste: None,
            remarks: Vec::new(),
            is_counted: false,
            tally: Tally::default(),
        }
    }

    pub fn flaw(&self) -> Option<&Flaw> {
        self.ruling.as_ref().err().map(|fault| &fault.flaw)
    }

    /// The move at fault, if one can be named.
    pub fn move_number(&self) -> Option<u64> {
        match self.flaw()? {
            Flaw::TooLong { .. } => self.waste.as_ref().map(|waste| waste.number),
            Flaw::WrongLanding { .. } => Some(self.moves),
            flaw => flaw.is_in_a_move().then_some(self.moves + 1),
        }
    }
}

/// Where in the window a record ends, or how far it fits.
pub type Record = Result<usize, Misfit>;

pub struct Reader<'a, 'i> {
    pub problem: &'a Problem,
    pub input: &'a mut Input<'i>,
    pub replay: Replay<'a>,
    /// What the last record said.
    pub fields: Fields,
    /// The totals that the list is held to.
    pub claims: Vec<Claim>,
    /// Where in the stream the last move ends.
    heard: u64,
    fast: FastPaths<'a>,
    patience: u64,
}

impl<'a, 'i> Reader<'a, 'i> {
    pub fn new(problem: &'a Problem, input: &'a mut Input<'i>, tuning: Tuning) -> Self {
        Reader {
            problem,
            heard: input.offset(),
            input,
            replay: Replay::new(&problem.solver),
            fields: Fields::default(),
            claims: Vec::new(),
            fast: FastPaths::new(tuning.fast),
            patience: tuning.patience,
        }
    }

    /// Goes to the next token, and returns whether there is one.
    pub fn next_token(&mut self, separators: &Separators) -> Result<bool, Stop> {
        loop {
            self.input.advance(separators.skip(self.input.window(), 0));
            self.require_progress(0)?;
            if !self.input.window().is_empty() {
                return Ok(true);
            }
            if !self.input.grow()? {
                return Ok(false);
            }
        }
    }

    /// Doubles the window, so that looking at all of it each time stays linear.
    pub fn look_further(&mut self) -> Result<(), Stop> {
        let seen: usize = self.input.window().len();
        self.require_progress(seen)?;
        self.input.peek((2 * seen).min(MAX_QUIET_BYTES) + 1)?;
        Ok(())
    }

    fn require_progress(&self, ahead: usize) -> Result<(), Fault> {
        let quiet: u64 = self.input.offset() + ahead as u64 - self.heard;
        if quiet > MAX_QUIET_BYTES as u64 { Err(Flaw::Silence.overall()) } else { Ok(()) }
    }

    /// Reads `pattern` at the start of the window, and passes nothing.
    pub fn record(&mut self, pattern: &Pattern) -> Result<Record, Stop> {
        loop {
            let text: &[u8] = self.input.whole_tokens(&pattern.separators);
            let record: Record = pattern.read(text, 0, &mut self.fields);
            let needed: usize = record.unwrap_or_else(|misfit| misfit.at + 1) + pattern.overhang;
            if needed <= text.len() || self.input.has_ended() {
                self.require_progress(record.unwrap_or(0))?;
                return Ok(record);
            }
            self.look_further()?;
        }
    }

    /// The fewest moves after which the next case's list may begin: this one must be at its goal,
    /// and have the moves that it has announced, unless those are too many anyway.
    pub fn moves_due(&self) -> u64 {
        let (Problem { solver, max_moves, .. }, Replay { position, moves, .. }) =
            (self.problem, &self.replay);
        if !self.problem.is_followed() {
            return u64::MAX;
        }
        let away: Count = match solver.knows_distances() {
            true => solver.distance(position),
            false => position.difference(&solver.puzzle.goal).len().into(),
        };
        let announced =
            self.claims.iter().filter(|claim| claim.is_firm && claim.moves <= *max_moves);
        let due = announced.map(|claim| claim.moves.saturating_sub((*moves).into()));
        due.fold(away, Count::max).try_into().unwrap_or(u64::MAX)
    }

    /// Plays up to `most` moves of this case, for as long as the text fits `pattern` and names pegs
    /// that exist. If the text is what ends them, returns how it reads.
    pub fn moves(
        &mut self,
        pattern: &'a Pattern,
        most: u64,
        watch: &mut impl FnMut(Step),
    ) -> Result<Option<Record>, Stop> {
        let (last_move, mut stretch): (u64, u64) = (self.last_move(), 1);
        let last_wanted: u64 = self.replay.moves.saturating_add(most);
        loop {
            let last: u64 = last_wanted.min(self.replay.moves.saturating_add(self.moves_due()));
            if last == self.replay.moves {
                return Ok(None);
            }
            self.next_token(&pattern.separators)?;
            let record: Record = self.record(pattern)?;
            let Ok(end) = record else { return Ok(Some(record)) };
            match self.attempt(pattern) {
                Ok(_) => {}
                Err(Flaw::NoSuchPeg { .. }) => return Ok(Some(record)),
                Err(flaw) => return Err(flaw.on(self.input.line).into()),
            }

            let room = |replay: &Replay<'_>| last.min(last_move).saturating_sub(replay.moves + 1);
            let (before, most): (u64, u64) = (self.replay.moves, room(&self.replay));
            self.fast.advance(pattern, end, self.input, &mut self.replay, most, watch)?;
            if self.replay.moves - before >= MIN_GAIN {
                stretch = 1;
            } else {
                self.parse(pattern, stretch.min(room(&self.replay) + 1), watch);
                stretch = (2 * stretch).min(MAX_STRETCH);
            }
            self.heard = self.input.offset();
            if self.replay.moves >= last_move {
                return Err(self.runaway().into());
            }
        }
    }

    /// The move in the last record, if it is a right one.
    pub fn attempt(&self, pattern: &Pattern) -> Result<Move, Flaw> {
        let Replay { position, moves, .. } = &self.replay;
        attempt(self.problem, position, moves + 1, (pattern, self.input.window(), &self.fields))
            .map_err(|flaw| *flaw)
    }

    /// Plays up to `most` right moves from the window. Whatever else comes is left in it.
    fn parse(&mut self, pattern: &Pattern, most: u64, watch: &mut impl FnMut(Step)) {
        let Reader { problem, input, replay, fast, .. } = self;
        let text: &[u8] = input.whole_tokens(&pattern.separators);
        let stretch: Stretch<'_> =
            Stretch { problem, pattern, text, most, tallest: fast.tallest() };
        let mut again: Replay<'_> = replay.clone();
        let end: usize = stretch.play(replay, |played, _, _| watch(Step::Move(played)));
        // No move brings the goal nearer by more than one, so one look at the distance clears them all.
        if replay.waste.is_none() && replay.has_strayed() {
            stretch.play(&mut again, |played, at, after| {
                if replay.waste.is_none() && after.has_strayed() {
                    replay.waste = Some(after.blame(played, input.line_at(at)));
                }
            });
        }
        input.advance(end);
    }

    /// The move after which reading stops, so that a program stuck in a loop gets a verdict.
    fn last_move(&self) -> u64 {
        let longest: Count = self.problem.max_moves;
        let firm = self.claims.iter().filter(|claim| claim.is_firm);
        let past_count = firm.map(|claim| claim.moves.max(longest).saturating_add(1));
        let last: Count = past_count.fold(longest.saturating_add(self.patience.into()), Count::min);
        last.try_into().unwrap_or(u64::MAX)
    }

    fn runaway(&self) -> Fault {
        match self
            .claims
            .iter()
            .find(|claim| claim.is_firm && claim.moves < self.replay.moves.into())
        {
            Some(claim) => Flaw::WrongCount { claim: claim.clone(), is_cut: true }.on(claim.line),
            None => self.too_long(true),
        }
    }

    fn too_long(&self, is_cut: bool) -> Fault {
        Fault {
            line: self.replay.waste.as_ref().map(|waste| waste.line),
            flaw: Flaw::TooLong { is_cut },
        }
    }

    /// The findings, once a layout has read all of the list or stopped.
    pub fn finish(self, read: Result<(), Stop>, remarks: Vec<Remark>) -> io::Result<Findings> {
        let ruling: Result<Accepted, Fault> = match read {
            Ok(()) => self.rule(),
            Err(Stop::Fault(fault)) => Err(*fault),
            Err(Stop::Io(error)) => return Err(error),
        };
        let Replay { position, moves, waste, .. } = self.replay;
        let claims = self.claims.iter().chain(remarks.iter().flat_map(Remark::claims));
        let is_counted: bool = claims.map(|claim| claim.moves).any(|said| said == moves.into());
        Ok(Findings {
            ruling,
            moves,
            end: position,
            waste,
            remarks,
            is_counted,
            tally: self.fast.tally,
        })
    }

    fn rule(&self) -> Result<Accepted, Fault> {
        let unlisted: Count = self.problem.optimal_count() - self.problem.listed_count();
        let moves: Count = Count::from(self.replay.moves) + unlisted;
        if unlisted == 0 && self.replay.position != self.problem.solver.puzzle.goal {
            Err(Flaw::Unsolved.overall())
        } else if let Some(claim) = Claim::false_ones(self.claims.iter(), moves).next() {
            Err(Flaw::WrongCount { claim: claim.clone(), is_cut: false }.on(claim.line))
        } else if moves > self.problem.max_moves {
            Err(self.too_long(false))
        } else {
            Ok(Accepted(()))
        }
    }
}
