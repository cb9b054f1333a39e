//! Real judges' problems, as data.

use std::ops::RangeInclusive;

use crate::error::{Error, refuse};
use crate::notation::Series;
use crate::puzzle::{Count, Rules};
use crate::text::quoted;

/// What one judge asks for.
#[derive(Debug)]
pub struct Preset {
    /// What `--problem` calls it.
    pub name: &'static str,
    /// Where it is set, and what is special about it.
    pub about: &'static str,
    /// The n that the judge tests, if it says.
    pub sizes: Option<RangeInclusive<u8>>,
    /// The CPU time that the judge allows.
    pub seconds: u64,
    /// The arguments that a solution expects.
    pub args: &'static str,
    pub(super) header: &'static str,
    pub(super) line: &'static str,
    pub(super) footer: &'static str,
    pub(super) names: Series,
    /// The index of the target peg, if it is not the last.
    pub(super) target: Option<u8>,
    pub(super) rules: Rules,
    pub(super) max_moves: Count,
    /// Above this n the answer is the count alone.
    pub(super) lists_up_to: Option<u8>,
}

pub(super) const DEFAULT: Preset = Preset {
    name: "default",
    about: "",
    sizes: None,
    seconds: 1,
    args: "",
    header: "{count}",
    line: "{from} {to}",
    footer: "",
    names: Series::FromOne,
    target: None,
    rules: Rules::Classic,
    max_moves: 0,
    lists_up_to: None,
};

const DISC_FIRST: Preset = Preset { header: "", line: "{disk} {from} {to}", ..DEFAULT };

impl Preset {
    /// Every problem that `--problem` knows.
    pub const ALL: &[Preset] = PRESETS;
}

const PRESETS: &[Preset] = &[
    Preset { name: "cses-2165", about: "CSES; the default format", sizes: Some(1..=16), ..DEFAULT },
    Preset { name: "boj-11729", about: "Baekjoon", sizes: Some(1..=20), ..DEFAULT },
    Preset {
        name: "boj-1914",
        about: "Baekjoon; above n = 20, the count and no moves",
        sizes: Some(1..=100),
        seconds: 6,
        lists_up_to: Some(20),
        ..DEFAULT
    },
    Preset {
        name: "informatics-3050",
        about: "Informatics; disc, from, to",
        sizes: Some(1..=10),
        ..DISC_FIRST
    },
    Preset {
        name: "pta-7-17",
        about: "PTA",
        header: "",
        line: "{from} -> {to}",
        names: Series::Lower,
        ..DEFAULT
    },
    Preset {
        name: "jungol-1161",
        about: "JUNGOL; disc first",
        sizes: Some(1..=15),
        seconds: 5,
        line: "{disk} : {from} -> {to}",
        ..DISC_FIRST
    },
    Preset {
        name: "geeksforgeeks",
        about: "GeeksforGeeks, in the problem's older form",
        sizes: Some(0..=16),
        header: "",
        line: "move disk {disk} from rod {from} to rod {to}",
        footer: "{count}",
        ..DEFAULT
    },
    Preset {
        name: "toh",
        about: "a classroom program that takes n as its argument; target B",
        args: "{n}",
        header: "Moving {n} discs from peg {from} to peg {to}:",
        line: "  move a disc from peg {from} to peg {to}",
        names: Series::Upper,
        target: Some(1),
        ..DEFAULT
    },
    Preset {
        name: "eolymp-2170",
        about: "Eolymp; adjacent rules, any legal list of up to 100,000 moves",
        sizes: Some(1..=7),
        rules: Rules::Adjacent,
        max_moves: 100_000,
        ..DISC_FIRST
    },
    Preset {
        name: "informatics-3052",
        about: "Informatics; cyclic rules, any legal list of up to 200,000 moves",
        sizes: Some(1..=10),
        rules: Rules::Cyclic,
        max_moves: 200_000,
        ..DISC_FIRST
    },
];

pub(super) fn find(name: &str) -> Result<&'static Preset, Error> {
    if let Some(preset) = PRESETS.iter().find(|preset| preset.name == name) {
        return Ok(preset);
    }
    let wanted = name.to_lowercase();
    let likeness = |preset: &&Preset| {
        strsim::jaro_winkler(preset.name, &wanted) + f64::from(preset.name.contains(&wanted))
    };
    let nearest = PRESETS.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    refuse!(
        "there is no problem {}; did you mean {}? `judge problems` lists them all",
        quoted(name),
        nearest.unwrap_or(&DEFAULT).name
    )
}
