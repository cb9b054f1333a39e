use super::catalog::{self, Preset};
use super::{Openness, Problem, ProblemBuilder};
use crate::error::{Error, refuse};
use crate::notation::{Field, Names, Notation, Pattern, Separators, Series, Values};
use crate::puzzle::{Count, Discs, MAX_DISCS, MAX_PEGS, Peg, Position, Puzzle, Rules};
use crate::solve::Solver;
use crate::text::{counted, quoted};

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
    openness: Option<Openness>,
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
        let openness = (options.any_notation || options.lenient).then_some(Openness {
            line: options.line.is_none(),
            names: options.names.is_none(),
            is_lenient: options.lenient,
        });
        // While the names are still to be found, a letter can only mean its place.
        let open_names = openness.is_some_and(|open| open.names);
        let mut spellings = vec![names.clone()];
        spellings.extend(Series::ALL.iter().filter(|_| open_names).take(3).map(|s| s.names(pegs)));

        Ok(Statement {
            from: read("--from", &options.from, &spellings, Names::peg)?.unwrap_or(Peg(0)),
            to: read("--to", &options.to, &spellings, Names::peg)?
                .unwrap_or(Peg(preset.target.unwrap_or(pegs - 1))),
            start: read("--start", &options.start, &spellings, Names::pegs)?,
            goal: read("--goal", &options.goal, &spellings, Names::pegs)?,
            notation: Notation::new(
                options.header.as_deref().unwrap_or(preset.header),
                options.line.as_deref().unwrap_or(preset.line),
                options.footer.as_deref().unwrap_or(preset.footer),
                names,
            )?,
            max_moves: options.max_moves.unwrap_or(preset.max_moves),
            preset,
            rules,
            pegs,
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
        self.openness.is_some_and(|open| open.is_lenient)
    }

    /// The statement that holds a program to what its earlier list, in `lesson`, has shown.
    pub fn having_learnt(&self, lesson: &crate::Report) -> Statement {
        if lesson.1.options.is_none() {
            return self.clone();
        }
        let Notation { line, names, .. } = &lesson.1.notation;
        let notation =
            Notation { line: line.clone(), names: names.clone(), ..self.notation.clone() };
        let openness = self.openness.map(|open| Openness { line: false, names: false, ..open });
        Statement { notation, openness, ..self.clone() }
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
        let problem = Problem {
            solver,
            notation: self.notation.clone(),
            summary: Values { from, to, size: n, moves: count },
            max_moves: self.max_moves.max(count),
            count_only_above: self.lists_up_to().filter(|&most| n > most),
            openness: self.openness,
        };
        require_distinct_footer(&problem)?;
        Ok(problem)
    }
}

/// The position with each disc on its peg in `pegs`, if there are `n` of them.
pub(super) fn position_of(what: &str, pegs: &[Peg], n: u8) -> Result<Position, Error> {
    if pegs.len() != usize::from(n) {
        refuse!("{what} places {}, but n is {n}", counted(pegs.len() as Count, "disc"));
    }
    Ok(pegs.iter().copied().collect())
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
    let Values { from, to, size, moves } = problem.summary;
    let footer = footer
        .with(Field::From, names.of(from))
        .with(Field::To, names.of(to))
        .with(Field::N, &size.to_string())
        .with(Field::Count, &moves.to_string());
    let footer: Vec<u8> = footer
        .parts()
        .iter()
        .flat_map(
            |part| if let crate::notation::Part::Text(text) = part { text.as_bytes() } else { b"" },
        )
        .copied()
        .collect();
    let line = Pattern::new(line, &Separators::BLANKS);
    let as_move = line.read_from(&mut Separators::BLANKS.split(&footer), names);
    if as_move.is_some_and(|fields| fields.pegs().is_some()) {
        refuse!("--footer is ambiguous: {} also reads as a move", quoted(&footer));
    }
    Ok(())
}
