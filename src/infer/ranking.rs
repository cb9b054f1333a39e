//! Every reading that makes a list of the output, the likeliest first.

use std::cmp::Reverse;
use std::ops::Range;

use super::evidence::{Evidence, Row, row_sets, weigh};
use super::naming::{guessed_names, usual_names};
use super::roles::{Spelling, is_slot, spellings};
use super::shapes::{Head, groups, lines_of};
use crate::check::{Reading, line_breaks};
use crate::notation::{
    Atom, Field, Grain, Names, Notation, Pattern, Template, Values, Word, atoms,
};
use crate::problem::{Openness, Problem, Target};
use crate::puzzle::Peg;

/// A reading that is worth trying.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub reading: Reading,
    /// The peg on which the tower is to end.
    pub target: Peg,
    /// Whether the names have an order of their own.
    pub is_ordered: bool,
    /// A more usual spelling that fits as well, and in which the moves are wrong.
    pub rival: Option<Template>,
    /// The first move's text, and its line.
    pub first_move: Vec<u8>,
    pub line: u64,
    pub evidence: Evidence,
    /// Where its moves are.
    pub spans: Vec<Range<usize>>,
    pub spelling: Spelling,
}

/// The readings of `head` under which it holds a list, right or wrong.
pub fn propose(problem: &Problem, open: &Openness, head: Head<'_>) -> Vec<Proposal> {
    let head: Head<'_> = head.sample(&problem.notation.names);
    let Values { from, to, size, .. } = problem.summary;
    let may_end_elsewhere: bool = open.is_lenient && problem.target == Target::Either && from != to;
    let other: Option<Problem> =
        may_end_elsewhere.then(|| problem.with_tower(size, from, from.spare(to))).flatten();
    let search: Search<'_> =
        Search { problem, other: other.as_ref(), open, head, lines: head.lines().count() };

    let usual: Vec<Names> =
        if open.names { usual_names(problem) } else { vec![problem.notation.names.clone()] };
    let mut found: Vec<Proposal> = Vec::new();
    let is_broad =
        |found: &Proposal| found.evidence.rows > 1 && 2 * found.evidence.rows > search.lines;
    let is_plain = |found: &Proposal| is_broad(found) && usual.contains(&found.reading.names);
    // Nothing in a single move shows that a name is joined to a word.
    let grains: &[Grain] =
        if problem.optimal_count() > 1 { &[Grain::Words, Grain::Letters] } else { &[Grain::Words] };
    'search: for &grain in grains {
        let guessed = std::iter::once_with(|| guessed_names(problem, head, grain))
            .take(open.names.into())
            .flatten();
        for orders in usual.iter().map(|names| vec![names.clone()]).chain(guessed) {
            let is_guessed: bool = grain == Grain::Letters || !usual.contains(&orders[0]);

            let is_settled: bool = is_guessed && found.iter().any(is_plain);
            found.extend(
                search
                    .proposals(&orders, grain, is_guessed)
                    .into_iter()
                    .filter(|new| new.evidence.solves || !is_settled),
            );
            if found.iter().any(|found| found.evidence.solves && is_broad(found)) {
                break 'search;
            }
        }
        if found.iter().any(|found| found.evidence.solves || is_plain(found)) {
            break;
        }
    }
    keep_own_spellings(&mut found, head);
    found.sort_by_key(Proposal::rank);
    for at in 0..found.iter().take_while(|found| found.evidence.solves).count() {
        let rival: Option<&Proposal> =
            found.iter().find(|other| found[at].is_rivalled_by(other, open.is_lenient));
        found[at].rival = rival.map(|rival| rival.spelling.template.clone());
    }
    if found.is_empty() && problem.optimal_count() == 0 && head.is_whole {
        found.push(Proposal::of_no_moves(problem, head));
    }
    found
}

struct Search<'a> {
    problem: &'a Problem,
    /// The same with the other target, if that would do.
    other: Option<&'a Problem>,
    open: &'a Openness,
    head: Head<'a>,
    lines: usize,
}

impl Search<'_> {
    /// The lists with these names, in any of their orders.
    fn proposals(&self, orders: &[Names], grain: Grain, is_guessed: bool) -> Vec<Proposal> {
        let names: &Names = &orders[0];
        let lists = |spellings: &[Spelling]| {
            self.weighed(spellings, orders)
                .into_iter()
                .filter(|found| self.is_list(found, is_guessed))
        };
        if !self.open.lines.is_empty() {
            let given = |line: &Template| Spelling::given(self.filled(line, names));
            return lists(&self.open.lines.iter().map(given).collect::<Vec<Spelling>>()).collect();
        }
        let lines: Vec<Vec<Atom<'_>>> = lines_of(self.head, names, grain);
        let mut singles: Vec<Spelling> = Vec::new();
        for rows in groups(&lines, |atom| is_slot(atom, names))
            .iter()
            .filter(|rows| rows[0].iter().any(|atom| atom.peg.is_some()) || rows.len() > 1)
        {
            let new = spellings(self.head.text, rows, names, self.problem, self.open.is_lenient);
            singles.extend(
                new.into_iter()
                    .filter(|new| singles.iter().all(|known| known.template != new.template))
                    .collect::<Vec<_>>(),
            );
        }
        let mut found: Vec<Proposal> =
            singles.iter().flat_map(|single| lists(std::slice::from_ref(single))).collect();

        // A second spelling is played only if the list needs it.
        if !found.iter().any(|found| found.evidence.solves && found.evidence.rows > 1) {
            singles.retain(|single| {
                single.is_worded
                    && single.template.has(Field::From)
                    && !single.template.has(Field::Extra)
            });
            singles.sort_by_key(|single| single.oddity);
            singles.truncate(8);
            for (at, own) in singles.iter().enumerate() {
                let others = singles[at + 1..]
                    .iter()
                    .filter(|second| second.template.text("") != own.template.text(""));
                found.extend(others.flat_map(|second| lists(&[own.clone(), second.clone()])));
            }
        }
        found
    }

    /// A line that was learnt from another list has `{n}` for each number that stayed the same.
    fn filled(&self, line: &Template, names: &Names) -> Template {
        let pattern: [Pattern; 1] = [Pattern::loose(line, names)];
        let first = || row_sets(self.head, &pattern, self.problem).into_iter().flatten().next();
        let spelling =
            |row: Row| pattern[0].spelling(&self.head.text[row.span], |field| field != Field::N);
        line.has(Field::N).then(first).flatten().and_then(spelling).unwrap_or_else(|| line.clone())
    }

    /// The lists that `spellings` find together.
    fn weighed(&self, spellings: &[Spelling], orders: &[Names]) -> Vec<Proposal> {
        let mut found: Vec<Proposal> = Vec::new();
        for names in orders {
            let patterns: Vec<Pattern> = spellings
                .iter()
                .map(|spelling| Pattern::loose(&spelling.template, names))
                .collect();
            for rows in row_sets(self.head, &patterns, self.problem)
                .iter()
                .filter(|rows| self.uses_all(rows, spellings))
            {
                for problem in
                    [self.problem].into_iter().chain(self.other.filter(|_| orders.len() == 1))
                {
                    // The spelling of the first move is the list's own.
                    let mut templates: Vec<Template> =
                        spellings.iter().map(|spelling| spelling.template.clone()).collect();
                    templates.swap(0, rows[0].spelling);
                    found.push(Proposal {
                        reading: Reading {
                            spellings: templates,
                            names: names.clone(),
                            start: rows[0].span.start,
                        },
                        target: problem.summary.to,
                        is_ordered: orders.len() == 1,
                        rival: None,
                        first_move: self.head.text[rows[0].span.clone()].into(),
                        line: 1 + line_breaks(&self.head.text[..rows[0].span.start]),
                        spans: rows.iter().map(|row| row.span.clone()).collect(),
                        evidence: weigh(rows, self.head, &patterns, problem),
                        spelling: Spelling {
                            oddity: spellings.iter().map(|spelling| spelling.oddity).sum(),
                            ..spellings[0].clone()
                        },
                    });
                }
            }
        }

        found
    }

    /// A lone line before or after the others is a title or a closing word, unless it has no word
    /// that they lack.
    fn uses_all(&self, rows: &[Row], spellings: &[Spelling]) -> bool {
        let words = |at: usize| spellings[at].template.text(" ").to_ascii_lowercase();
        let is_used = |at: usize| {
            let inner: &[Row] = rows.get(1..rows.len() - 1).unwrap_or_default();
            let (own, others) = (words(at), words(1 - at));
            let is_variant = || {
                own.split(|byte| !byte.is_ascii_alphabetic())
                    .all(|word| memchr::memmem::find(&others, word).is_some())
            };
            match rows.iter().filter(|row| row.spelling == at).count() {
                1 => inner.iter().any(|row| row.spelling == at) || rows.len() > 2 && is_variant(),
                uses => uses > 1,
            }
        };
        spellings.len() == 1 || !self.open.lines.is_empty() || (0..2).all(is_used)
    }

    /// Drawings and titles can be read as moves too, but poorly. Wrong moves count as a list only
    /// if they look like one, and the more was guessed, the more they must.
    fn is_list(&self, found: &Proposal, is_guessed: bool) -> bool {
        let Evidence { rows, known, fitting, uniform, sound, solves } = found.evidence;
        let (is_given, is_worded): (bool, bool) =
            (!self.open.lines.is_empty(), found.spelling.is_worded);
        if rows == 1 && !is_given {
            let line: Vec<Atom<'_>> =
                atoms(&found.first_move, &found.reading.names, Grain::Words).collect();
            let is_title: bool =
                line.last().is_some_and(|last| matches!(last.text, [.., b':' | b'?']))
                    || self.problem.optimal_count() > 1
                        && (self.lines > if is_worded { 4 } else { 2 }
                            || line.iter().any(|atom| atom.word() == Some(Word::Discs)));
            let is_near: bool =
                is_worded && self.lines == 1 && line.iter().any(|atom| atom.peg.is_some());
            return !is_title
                && (is_worded || uniform == 1)
                && (solves || !is_guessed && (known == 1 || is_near));
        }
        let is_regular: bool = is_worded
            || 4 * (rows + 1) > 3 * self.lines
                && 2 * uniform > rows
                && uniform + 1 + rows / 10 >= rows;
        let is_nearly_right: bool = rows >= 3 && 4 * sound >= 3 * rows;
        let fits: bool = fitting + 1 + rows / 10 >= rows;
        solves
            || is_given
            || is_regular
                && 2 * known > rows
                && match is_guessed {
                    true => is_nearly_right || is_worded && fits && 2 * rows >= self.lines,
                    false => is_nearly_right || is_worded || fits,
                }
    }
}

/// Drops right readings of text that only stands beside the list, so that a title or a trace
/// cannot make up for a wrong one.
fn keep_own_spellings(found: &mut Vec<Proposal>, head: Head<'_>) {
    if found.iter().any(|found| {
        found.evidence.rows > 1 && (found.spelling.is_worded || found.spelling.oddity < 2)
    }) {
        found.retain(|found| found.evidence.rows > 1);
    }
    // Of lone lines the last is the move, since titles come first, unless another says more.
    let claim = |found: &Proposal| {
        let Spelling { template, is_worded, oddity, .. } = &found.spelling;
        (
            (template.has(Field::From), *is_worded && template.has(Field::Disk) && *oddity == 0),
            found.line,
        )
    };
    let lone = found.iter().filter(|found| found.evidence.rows == 1);
    let best: Option<u64> = lone.map(claim).max().map(|(_, line)| line);
    found.retain(|found| found.evidence.rows > 1 || Some(found.line) == best);

    let Some(right) = found
        .iter()
        .filter(|found| found.evidence.solves)
        .min_by_key(|found| found.rank())
        .cloned()
    else {
        return;
    };
    let is_spoiled_twin = |other: &Proposal| {
        let Evidence { rows, sound, .. } = other.evidence;
        let is_right_elsewhere =
            found.iter().any(|found| found.evidence.solves && found.shares_text_with(other));
        rows >= 6
            && rows.abs_diff(right.evidence.rows) <= 2
            && sound + 2 >= rows
            && other.reading.spellings.len() == 1
            && !is_right_elsewhere
    };
    if head.is_whole && found.iter().any(is_spoiled_twin) {
        found.retain(|found| !found.shares_text_with(&right));
    }
}

impl Proposal {
    /// The reading of a puzzle that is solved from the start, by nothing but remarks.
    fn of_no_moves(problem: &Problem, head: Head<'_>) -> Proposal {
        let Notation { line, names, .. } = problem.notation.clone();
        Proposal {
            reading: Reading { spellings: vec![line.clone()], names, start: head.text.len() },
            target: problem.summary.to,
            is_ordered: true,
            rival: None,
            first_move: Vec::new(),
            line: 1,
            evidence: Evidence::default(),
            spans: Vec::new(),
            spelling: Spelling::given(line),
        }
    }

    /// Of equals the first wins: the usual names, the given target, and a disc rather than a step.
    fn rank(&self) -> impl Ord + use<> {
        let (Evidence { rows, sound, fitting, solves, .. }, template) =
            (self.evidence, &self.spelling.template);
        let fields: usize = template.fields().count();
        let weight: usize = ((if rows > 1 { sound + fitting } else { 1 + fitting }) * fields)
            .saturating_sub(usize::from(self.spelling.oddity) * fields * usize::from(!solves));
        // A fault is more often a slip in a usual notation than a sign of an odd one.
        (
            Reverse((
                solves,
                solves || self.spelling.oddity < 2,
                if solves { sound } else { weight },
            )),
            self.spelling.oddity,
            !template.has(Field::Disk),
        )
    }

    fn shares_text_with(&self, other: &Proposal) -> bool {
        let middle: Option<&Range<usize>> = other.spans.get(other.spans.len() / 2);
        middle.is_some_and(|middle| {
            self.spans.iter().any(|span| span.start < middle.end && middle.start < span.end)
        })
    }

    /// Unknown words may put the target first, and leniency forgives a number that says nothing.
    fn is_rivalled_by(&self, other: &Proposal, is_lenient: bool) -> bool {
        let (own, usual): (&Spelling, &Spelling) = (&self.spelling, &other.spelling);
        let order = |spelling: &Spelling| {
            spelling.template.fields().filter(|field| field.is_peg()).collect::<Vec<Field>>()
        };
        usual.oddity < own.oddity
            && !(is_lenient && own.ignores_a_disc)
            && order(usual) == order(own)
            && (other.reading.start, &other.reading.names, other.target)
                == (self.reading.start, &self.reading.names, self.target)
            && other.evidence.fitting == self.evidence.rows
            && !other.evidence.solves
    }
}
