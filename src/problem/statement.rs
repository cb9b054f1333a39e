//! The options, checked: a problem for any n.

use super::builder::ProblemBuilder;
use super::case::{Openness, Problem, Target, position_of};
use super::catalog::{self, Preset};
use crate::error::{Error, refuse};
use crate::notation::{Field, Fields, Names, Notation, Pattern, Series, Template, Values};
use crate::puzzle::{Count, Discs, MAX_DISCS, MAX_PEGS, Peg, Position, Puzzle, Rules};
use crate::solve::Solver;
use crate::text::quoted;

/// The largest n of a problem that asks for the count alone.
const MAX_COUNTED_DISCS: u8 = 100;

/// A problem for any n: the options, checked and with their defaults filled in.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The judge's problem that the options start from.
    pub preset: &'static Preset,
    pub(crate) notation: Notation,
    pub(crate) rules: Rules,
    pub(crate) pegs: u8,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
    start: Option<Vec<Peg>>,
    goal: Option<Vec<Peg>>,
    max_moves: Count,
    pub(crate) target: Target,
    pub(crate) openness: Option<Openness>,
}

impl Problem {
    /// The classic problem: `n` discs from peg 1 to peg 3, as the count and `from to` lines.
    ///
    /// # Errors
    ///
    /// If `n` is over 64.
    pub fn new(n: u8) -> Result<Problem, Error> {
        Problem::builder().build(n)
    }

    /// Starts the description of any other problem.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }
}

impl ProblemBuilder {
    /// The problem for `n` discs.
    ///
    /// # Errors
    ///
    /// If `n` is over 64 (100 for `boj-1914`), the notation could not be read back, or the options
    /// make a puzzle with no known shortest solution.
    pub fn build(&self, n: u8) -> Result<Problem, Error> {
        Statement::new(self)?.problem(n)
    }
}

impl Statement {
    /// Checks all that does not depend on n.
    pub fn new(options: &ProblemBuilder) -> Result<Statement, Error> {
        let preset = options.problem.as_deref().map_or(Ok(&catalog::DEFAULT), catalog::find)?;
        let (rules, pegs) = (options.rules.unwrap_or(preset.rules), options.pegs.unwrap_or(3));
        require_solvable(rules, pegs, options.start.is_some() || options.goal.is_some())?;

        let names = match &options.names {
            Some(names) => Names::parse(names, pegs)?,
            None => preset.names.names(pegs),
        };
        let is_open: bool = options.any_notation || options.lenient;
        // While the names are still to be found, a letter can only mean its place.
        let open_names: bool = is_open && options.names.is_none();
        let mut spellings = vec![names.clone()];
        spellings.extend(Series::ALL.iter().filter(|_| open_names).take(3).map(|s| s.names(pegs)));

        let notation: Notation = Notation::new(
            options.header.as_deref().unwrap_or(preset.header),
            options.line.as_deref().unwrap_or(preset.line),
            options.footer.as_deref().unwrap_or(preset.footer),
            names,
        )?;
        let is_set: bool =
            [&options.problem, &options.to, &options.goal].iter().any(|set| set.is_some());
        let openness: Option<Openness> = is_open.then(|| Openness {
            lines: options.line.iter().map(|_| notation.line.clone()).collect(),
            names: open_names,
            is_lenient: options.lenient,
        });
        Ok(Statement {
            from: read("--from", &options.from, &spellings, Names::peg)?.unwrap_or(Peg(0)),
            to: read("--to", &options.to, &spellings, Names::peg)?
                .unwrap_or(Peg(preset.target.unwrap_or(pegs - 1))),
            start: read("--start", &options.start, &spellings, Names::pegs)?,
            goal: read("--goal", &options.goal, &spellings, Names::pegs)?,
            notation,
            max_moves: options.max_moves.unwrap_or(preset.max_moves),
            preset,
            rules,
            pegs,
            target: if is_set || rules != Rules::Classic { Target::Given } else { Target::Either },
            openness,
        })
    }

    /// The largest n.
    pub fn max_discs(&self) -> u8 {
        let is_plain = self.rules == Rules::Classic && self.pegs == 3;
        let counts_only = self.lists_up_to().is_some() && is_plain && self.fixed_discs().is_none();
        if counts_only { MAX_COUNTED_DISCS } else { MAX_DISCS }
    }

    /// The n that a start or goal position leaves no choice about.
    pub fn fixed_discs(&self) -> Option<usize> {
        self.start.as_ref().or(self.goal.as_ref()).map(Vec::len)
    }

    /// Whether the notation is worked out from each list.
    pub fn takes_any_notation(&self) -> bool {
        self.openness.is_some()
    }

    /// Whether the moves alone are graded.
    pub fn is_lenient(&self) -> bool {
        self.openness.as_ref().is_some_and(|open| open.is_lenient)
    }

    pub(crate) fn lists_up_to(&self) -> Option<u8> {
        self.preset.lists_up_to
    }

    /// The problem for `n` discs.
    pub fn problem(&self, n: u8) -> Result<Problem, Error> {
        if n > self.max_discs() {
            refuse!("n must be from 0 to {}, not {n}", self.max_discs());
        }
        let (discs, pegs, rules) = (n.min(MAX_DISCS), self.pegs, self.rules);
        let position = |option: &str, given: &Option<Vec<Peg>>, peg: Peg| match given {
            Some(given) => position_of(option, given, n),
            None => Ok(Position::tower(discs, peg)),
        };
        let start = position("--start", &self.start, self.from)?;
        let goal = position("--goal", &self.goal, self.to)?;
        let from = start.holder(Discs::up_to(discs)).unwrap_or(self.from);
        let to = goal.holder(Discs::up_to(discs)).unwrap_or(self.to);

        let solver = Solver::new(Puzzle { discs, pegs, rules, start, goal });
        let count = if n > discs && from != to { (1 << n) - 1 } else { solver.count() };
        let mut notation: Notation = self.notation.clone();
        if self.lists_up_to().is_some_and(|most| n > most) {
            notation.line = Template::default();
        }
        let problem = Problem {
            solver,
            notation,
            summary: Values { from, to, size: n, moves: count },
            max_moves: self.max_moves.max(count),
            target: self.target,
            openness: self.openness.clone(),
        };
        require_distinct_footer(&problem)?;
        Ok(problem)
    }
}

/// Reads an option's value with the first of `spellings` that it fits.
fn read<T>(
    option: &str,
    text: &Option<String>,
    spellings: &[Names],
    parse: fn(&Names, &str) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let Some(text) = text else { return Ok(None) };
    let attempts = spellings.iter().map(|names| parse(names, text));
    let value = attempts.reduce(|first, next| first.or_else(|error| next.or(Err(error))));
    value.transpose().map_err(|why| Error(format!("{option}: {why}")))
}

fn require_solvable(rules: Rules, pegs: u8, has_positions: bool) -> Result<(), Error> {
    let name = rules.name();
    match (rules, pegs, has_positions) {
        _ if !(3..=MAX_PEGS).contains(&pegs) => {
            refuse!("--pegs must be from 3 to {MAX_PEGS}, not {pegs}")
        }
        (Rules::Classic, 3, _) | (Rules::Classic, _, false) | (_, 3, false) => Ok(()),
        (Rules::Classic, ..) => refuse!("--start and --goal need 3 pegs, not --pegs {pegs}"),
        (_, 3, _) => refuse!("--start and --goal need classic rules, not --rules {name}"),
        _ => refuse!("--pegs {pegs} needs classic rules, not --rules {name}"),
    }
}

/// Readers take for a move whatever can be one, so a footer must not.
fn require_distinct_footer(problem: &Problem) -> Result<(), Error> {
    let Notation { line, footer, names, .. } = &problem.notation;
    let fill = |footer: Template, &field: &Field| match field.is_peg() {
        true => footer.with(field, names.of(problem.summary.peg(field))),
        false => footer.with(field, problem.summary.get(field).to_string()),
    };
    let footer: Vec<u8> = Field::AROUND_MOVES.iter().fold(footer.clone(), fill).text("");
    let (pattern, mut fields) = (Pattern::strict(line, names), Fields::default());
    let fits: bool =
        pattern.read(&footer, pattern.separators.skip(&footer, 0), &mut fields).is_ok();
    if fits && fields.unknown.is_none() && !line.is_empty() {
        refuse!("--footer is ambiguous: {} also reads as a move", quoted(&footer));
    }
    Ok(())
}
