//! What can be wrong with a list.

use std::fmt;
use std::io;

use crate::notation::{Field, Template, Values};
use crate::puzzle::{Count, Illegal, Peg};

/// More of a text than any message shows.
pub(super) const SHOWN_BYTES: usize = 256;

/// Why a list is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The text is not in the notation. This alone is a presentation error.
    Malformed,
    /// A move breaks the rules or names no peg.
    IllegalMove,
    /// A legal move has the wrong disc, spare, step number or disc under it, or the header the wrong n or peg.
    WrongLabel,
    /// The list ends before the goal is reached.
    Unsolved,
    /// The count is not the number of moves.
    WrongCount,
    /// The list is too long.
    NotOptimal,
}

/// Writes the reason as `judge --json` does: `illegal-move`, and so on.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Malformed => "malformed",
            Reason::IllegalMove => "illegal-move",
            Reason::WrongLabel => "wrong-label",
            Reason::Unsolved => "unsolved",
            Reason::WrongCount => "wrong-count",
            Reason::NotOptimal => "not-optimal",
        })
    }
}

/// The first thing that is wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<u64>,
    pub flaw: Flaw,
}

/// The part of a list that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Header,
    Move,
    Footer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    /// Too many bytes have come without a move.
    Silence,
    Unexpected {
        place: Place,
        expected: Template,
        token: Vec<u8>,
    },
    /// The output ends after `record`.
    CutShort {
        place: Place,
        record: Vec<u8>,
    },
    /// `token` follows what should have been the end.
    Surplus {
        token: Vec<u8>,
    },
    /// A remark stands between two moves.
    Interruption {
        remark: Vec<u8>,
    },
    /// A remark could be a move.
    Stray {
        remark: Vec<u8>,
    },
    /// A move has a number that is no label of it.
    ExtraNumber {
        text: Vec<u8>,
    },

    /// The output is text that no judge would decode.
    Utf16,
    /// No reading of the output finds moves in it.
    NoList,
    /// Two readings fit, and only one makes the moves right.
    Ambiguous {
        right: Template,
        wrong: Template,
    },
    /// The list starts with a move, `text`, where its count belongs.
    NoCount {
        text: Vec<u8>,
        comes_last: bool,
    },
    /// The list's first move, `text` on `line`, has another shape than the given one.
    OtherNotation {
        text: Vec<u8>,
        line: u64,
        has_header: bool,
    },

    NoSuchPeg {
        name: Vec<u8>,
    },
    NoSuchDisc {
        disc: Count,
    },
    Illegal {
        why: Illegal,
        from: Peg,
        to: Peg,
    },
    WrongLabel {
        place: Place,
        field: Field,
        said: Said,
        truth: Values,
    },
    /// The last move that was played does not rightly name the disc that it lands on.
    WrongLanding {
        said: Option<Count>,
        truth: Option<u8>,
    },

    Unsolved,
    /// If `is_cut`, reading stopped before the list did.
    WrongCount {
        claim: Claim,
        is_cut: bool,
    },
    /// `remark` stands before a case's moves, and is not the total of the case before.
    WrongLastTotal {
        remark: Vec<u8>,
        truth: Count,
    },
    TooLong {
        is_cut: bool,
    },
}

/// What a list has in a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    Number(Count),
    Name(Vec<u8>),
    TwoThings,
}

/// A number of moves that a list states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub moves: Count,
    pub line: u64,
    /// The remark that it stands in, unless it fills a `{count}`.
    pub remark: Option<Vec<u8>>,
    /// If not, it may be some other number, and gives way to a total that is right.
    pub is_firm: bool,
}

impl Flaw {
    pub fn on(self, line: u64) -> Fault {
        Fault { line: Some(line), flaw: self }
    }

    /// The fault of a list as a whole.
    pub fn overall(self) -> Fault {
        Fault { line: None, flaw: self }
    }

    pub fn reason(&self) -> Reason {
        match self {
            Flaw::NoSuchPeg { .. } | Flaw::NoSuchDisc { .. } | Flaw::Illegal { .. } => {
                Reason::IllegalMove
            }
            Flaw::WrongLabel { .. } | Flaw::WrongLanding { .. } => Reason::WrongLabel,
            Flaw::Unsolved => Reason::Unsolved,
            Flaw::WrongCount { .. } | Flaw::WrongLastTotal { .. } => Reason::WrongCount,
            Flaw::TooLong { .. } => Reason::NotOptimal,
            _ => Reason::Malformed,
        }
    }

    /// Whether it lies in a move that was read and not played.
    pub fn is_in_a_move(&self) -> bool {
        self.reason() == Reason::IllegalMove
            || matches!(self, Flaw::WrongLabel { place: Place::Move, .. })
    }

    /// The pegs of that move, if both exist.
    pub fn attempt(&self) -> Option<(Peg, Peg)> {
        match *self {
            Flaw::Illegal { from, to, .. } => Some((from, to)),
            Flaw::WrongLabel { place: Place::Move, truth, .. } => Some((truth.from, truth.to)),
            _ => None,
        }
    }
}

/// Why reading ends early.
pub(super) enum Stop {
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

impl Claim {
    /// Those of `claims` that a list of `moves` moves belies.
    pub fn false_ones<'a>(
        claims: impl Iterator<Item = &'a Claim> + Clone,
        moves: Count,
    ) -> impl Iterator<Item = &'a Claim> {
        let is_confirmed: bool = claims.clone().any(|claim| claim.moves == moves);
        claims.filter(move |claim| claim.moves != moves && (claim.is_firm || !is_confirmed))
    }
}
