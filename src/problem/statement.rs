//! The options, checked: a problem for any n.

use super::builder::ProblemBuilder;
use super::case::{Openness, Problem, Target, position_of};
use super::catalog::{self, Preset};
use super::givens::Givens;
use super::layout::{Cases, Layout};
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
    pub(crate) layout: Layout,
    /// With the names of all the pegs that an input may ask for.
    pub(crate) notation: Notation,
    pub(crate) rules: Rules,
    /// What stands in for any value that the input does not give.
    pub(crate) givens: Givens,
    /// Whether `--pegs` was given.
    pub(super) has_fixed_pegs: bool,
    pub(crate) max_moves: Count,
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
        let input: &str = options.input.as_deref().unwrap_or(preset.input);
        let mut layout: Layout = Layout::new(input, options.cases.unwrap_or(preset.cases))?;
        let (rules, pegs): (Rules, u8) =
            (options.rules.unwrap_or(preset.rules), options.pegs.unwrap_or(preset.pegs));
        let most_pegs: u8 = match (layout.has(Field::Pegs), &options.names) {
            (true, Some(names)) => {
                Names::count_in(names).clamp(pegs.into(), MAX_PEGS.max(pegs).into()) as u8
            }
            (true, None) => MAX_PEGS.max(pegs),
            (false, _) => pegs,
        };
        let has_positions: bool = options.start.is_some() || options.goal.is_some();
        require_solvable(rules, pegs, has_positions)?;
        require_solvable_input(&layout, rules, pegs, has_positions)?;

        let names: Names = match &options.names {
            Some(names) => Names::parse(names, most_pegs)?,
            None => preset.names.names(most_pegs),
        };
        let input_gives_names: bool = layout.has(Field::Spare) && options.names.is_none();
        layout.names = (!input_gives_names).then(|| names.clone());
        let is_open: bool = options.any_notation || options.lenient;
        // While the names are still to be found, a letter can only mean its place.
        let open_names: bool = is_open && options.names.is_none() && !input_gives_names;
        let mut spellings = vec![names.clone()];
        spellings
            .extend(Series::ALL.iter().filter(|_| open_names).take(3).map(|s| s.names(most_pegs)));

        let notation: Notation = Notation::new(
            options.header.as_deref().unwrap_or(preset.header),
            options.line.as_deref().unwrap_or(preset.line),
            options.footer.as_deref().unwrap_or(preset.footer),
            names,
        )?;
        let is_set: bool =
            [&options.problem, &options.to, &options.goal].iter().any(|set| set.is_some())
                || layout.has(Field::From)
                || layout.has(Field::To)
                || layout.has_start()
                || layout.has_goal();
        let openness: Option<Openness> = is_open.then(|| Openness {
            lines: options.line.iter().map(|_| notation.line.clone()).collect(),
            names: open_names,
            is_lenient: options.lenient,
        });
        let givens: Givens = Givens {
            pegs: Some(pegs),
            from: read("--from", &options.from, &spellings, Names::peg)?,
            to: read("--to", &options.to, &spellings, Names::peg)?,
            start: read("--start", &options.start, &spellings, Names::pegs)?,
            goal: read("--goal", &options.goal, &spellings, Names::pegs)?,
            ..Givens::default()
        };
        Ok(Statement {
            layout,
            givens,
            has_fixed_pegs: options.pegs.is_some(),
            notation,
            max_moves: options.max_moves.unwrap_or(preset.max_moves),
            preset,
            rules,
            target: if is_set || rules != Rules::Classic { Target::Given } else { Target::Either },
            openness,
        })
    }

    /// The largest n.
    pub fn max_discs(&self) -> u8 {
        let is_plain: bool = self.rules == Rules::Classic && self.notation.names.iter().len() == 3;
        let has_positions: bool =
            self.fixed_discs().is_some() || self.layout.has_start() || self.layout.has_goal();
        let counts_only: bool = self.lists_up_to().is_some() && is_plain && !has_positions;
        if counts_only { MAX_COUNTED_DISCS } else { MAX_DISCS }
    }

    /// The n that a start or goal position leaves no choice about.
    pub fn fixed_discs(&self) -> Option<usize> {
        self.givens.placed()
    }

    /// The same, with as many cases as the input has.
    pub fn until_the_end(&self) -> Statement {
        Statement { layout: Layout { cases: Cases::Eof, ..self.layout.clone() }, ..self.clone() }
    }

    /// Whether the input is n alone.
    pub fn reads_only_n(&self) -> bool {
        self.layout.is_plain()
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

    /// Where a tower goes.
    pub(crate) fn target_of(&self, givens: &Givens) -> Peg {
        givens.to.unwrap_or(Peg(self.preset.target.unwrap_or(givens.pegs.unwrap_or(3) - 1)))
    }

    /// The problem for `n` discs, for which the options give all else.
    pub fn problem(&self, n: u8) -> Result<Problem, Error> {
        self.pose(&Givens { n: Some(n), ..self.givens.clone() })
    }

    /// The problem of one case.
    pub(super) fn pose(&self, givens: &Givens) -> Result<Problem, Error> {
        let n: usize = givens.n.map(usize::from).or(givens.placed()).unwrap_or(0);
        if n > self.max_discs().into() {
            refuse!("n must be from 0 to {}, not {n}", self.max_discs());
        }
        let (n, pegs, rules): (u8, u8, Rules) = (n as u8, givens.pegs.unwrap_or(3), self.rules);
        let (discs, from, to): (u8, Peg, Peg) =
            (n.min(MAX_DISCS), givens.from.unwrap_or(Peg(0)), self.target_of(givens));
        if from.max(to).0 >= pegs {
            refuse!(
                "there are {pegs} pegs, so none is called {}",
                self.notation.names.shown(from.max(to))
            );
        }
        let position = |what: &str, given: &Option<Vec<Peg>>, peg: Peg| match given {
            Some(given) => position_of(what, given, n),
            None => Ok(Position::tower(discs, peg)),
        };
        let start: Position = position(
            if self.layout.has_start() { "the start" } else { "--start" },
            &givens.start,
            from,
        )?;
        let goal: Position =
            position(if self.layout.has_goal() { "the goal" } else { "--goal" }, &givens.goal, to)?;
        let from = start.holder(Discs::up_to(discs)).unwrap_or(from);
        let to = goal.holder(Discs::up_to(discs)).unwrap_or(to);

        let solver = Solver::new(Puzzle { discs, pegs, rules, start, goal });
        let count = if n > discs && from != to { (1 << n) - 1 } else { solver.count() };
        let mut notation: Notation = match &givens.names {
            Some(names) => self.notation.renamed(names.clone())?,
            None => Notation { names: self.notation.names.first(pegs), ..self.notation.clone() },
        };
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
            has_own_names: self.layout.names.is_none(),
            case: None,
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

fn require_solvable_input(
    layout: &Layout,
    rules: Rules,
    pegs: u8,
    has_positions: bool,
) -> Result<(), Error> {
    let reads_positions: bool = layout.has_start() || layout.has_goal();
    let input: String = quoted(layout.template.source());
    match (reads_positions || layout.has(Field::Pegs), reads_positions || layout.has(Field::Spare))
    {
        (true, _) if rules != Rules::Classic => {
            refuse!("--input {input} needs classic rules, not --rules {}", rules.name())
        }
        (_, true) if pegs != 3 => refuse!("--input {input} needs 3 pegs, not --pegs {pegs}"),
        _ if has_positions
            && [Field::Pegs, Field::From, Field::To].into_iter().any(|field| layout.has(field)) =>
        {
            refuse!("--input {input} is about towers, so it cannot take --start or --goal")
        }
        _ if !layout.has(Field::N) && !reads_positions && !has_positions => {
            refuse!("--input {input} lacks {{n}} or a position, one of which every case needs")
        }
        _ => Ok(()),
    }
}

/// Readers take for a move whatever can be one, so a footer must not.
fn require_distinct_footer(problem: &Problem) -> Result<(), Error> {
    let Notation { line, footer, names, .. } = &problem.notation;
    if footer.is_empty() || line.is_empty() {
        return Ok(());
    }
    let fill = |footer: Template, &field: &Field| match field.is_peg() {
        true => footer.with(field, names.of(problem.summary.peg(field))),
        false => footer.with(field, problem.summary.get(field).to_string()),
    };
    let footer: Vec<u8> = Field::AROUND_MOVES.iter().fold(footer.clone(), fill).text("");
    let (pattern, mut fields) = (Pattern::strict(line, names), Fields::default());
    let fits: bool =
        pattern.read(&footer, pattern.separators.skip(&footer, 0), &mut fields).is_ok();
    if fits && fields.unknown.is_none() {
        refuse!("--footer is ambiguous: {} also reads as a move", quoted(&footer));
    }
    Ok(())
}
