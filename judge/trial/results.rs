//! All that was found of one solution.

use std::collections::HashSet;
use std::time::Duration;

use regex_lite::Regex;

use super::ruling::Ruling;
use super::verdicts::Verdict;
use crate::status::Status;

pub struct Trial {
    pub name: String,
    pub language: Option<String>,
    /// One for each test that ran, or one on the whole solution.
    pub rulings: Vec<Ruling>,
}

impl Trial {
    /// The first failure, or else the last test.
    pub fn decisive(&self) -> &Ruling {
        let failure = self.rulings.iter().find(|ruling| !ruling.is_accepted());
        failure.or(self.rulings.last()).expect("a suite is never empty")
    }

    pub fn is_accepted(&self) -> bool {
        self.decisive().is_accepted()
    }

    /// The tests that ran.
    pub fn tests(&self) -> impl Iterator<Item = &Ruling> {
        self.rulings.iter().filter(|ruling| ruling.n.is_some())
    }

    pub fn most_cpu(&self) -> Option<Duration> {
        self.rulings.iter().filter_map(Ruling::cpu).max()
    }

    pub fn peak(&self) -> Option<u64> {
        self.rulings.iter().filter_map(Ruling::peak).max()
    }

    /// The notes of all its tests. Of those that differ only in numbers and quotations, the first stands.
    pub fn notes(&self) -> Vec<String> {
        let particulars = Regex::new(r"`[^`]*`|\d+|s\b").expect("the pattern is a constant");
        let mut shapes = HashSet::new();
        let notes = self.rulings.iter().flat_map(Ruling::all_notes);
        notes.filter(|note| shapes.insert(particulars.replace_all(note, ""))).cloned().collect()
    }
}

/// How a command exits that has made `rulings`.
pub fn status<'a>(rulings: impl Iterator<Item = &'a Ruling>) -> Status {
    let each = rulings.map(|ruling| match ruling.verdict {
        Verdict::Accepted => Status::SUCCESS,
        Verdict::JudgeError => Status::FAILURE,
        _ => Status::WRONG,
    });
    each.max().unwrap_or(Status::SUCCESS)
}
