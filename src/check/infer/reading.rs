//! What the slots of a move might mean, and how well each meaning explains the sample.

use super::atoms::{Atom, counts_discs};
use crate::notation::{Field, Names};
use crate::problem::Problem;
use crate::puzzle::{Count, Discs};
use crate::text::number;

/// How many moves are replayed to rank a reading.
const TRIAL_MOVES: usize = 128;

/// For each field, its place among the atoms of a move. The source is the peg named first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    pub from: usize,
    pub to: usize,
    pub disk: Option<usize>,
    pub step: Option<usize>,
}

impl Roles {
    pub fn field(&self, place: usize) -> Option<Field> {
        let places = [Some(self.from), Some(self.to), self.disk, self.step];
        places.iter().position(|&at| at == Some(place)).map(|index| Field::IN_A_MOVE[index])
    }
}

/// The moves of a sample, as rows of atoms with one shape.
pub struct Table<'s, 't> {
    pub rows: Vec<&'s [Atom<'t>]>,
    /// Whether they are all the moves of the list.
    pub is_whole: bool,
}

/// How a reading fares on the first moves.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// Higher is better, among readings of one sample.
    pub score: usize,
    /// Every value is one that its field can take.
    pub fits: bool,
    /// No move is at fault, and if they are the whole list, they are a right one.
    pub solves: bool,
}

impl<'t> Table<'_, 't> {
    pub fn slots(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.rows[0].len()).filter(|&place| self.rows[0][place].is_slot)
    }

    pub fn has_own_lines(&self) -> bool {
        self.rows.windows(2).all(|pair| pair[0][0].line != pair[1][0].line)
    }

    fn column(&self, place: usize) -> impl Iterator<Item = &Atom<'t>> {
        self.rows.iter().map(move |row| &row[place])
    }

    fn mostly(&self, place: usize, test: impl Fn(&Atom<'t>) -> bool) -> bool {
        let passing = self.column(place).take(TRIAL_MOVES).filter(|atom| test(atom));
        2 * passing.count() >= self.rows.len().min(TRIAL_MOVES)
    }

    /// Every way to give each slot that varies a role that its values could have.
    pub fn roles(&self, names: &Names) -> Vec<Roles> {
        let is_name = |atom: &Atom<'_>| names.find(atom.text).is_some();
        let is_like_a_name =
            |atom: &Atom<'_>| is_name(atom) || atom.is_number() == names.are_numbers();
        let open = self.slots().filter(|&at| !self.is_quantity(at));
        let numbers: Vec<usize> =
            open.clone().filter(|&at| self.mostly(at, Atom::is_number)).collect();
        let pegs: Vec<usize> = open.filter(|&at| self.mostly(at, is_like_a_name)).collect();
        let text: Vec<usize> = self.slots().filter(|&at| self.may_be_text(at, names)).collect();

        let is_complete = |roles: &Roles| {
            let fields = 2 + roles.disk.iter().chain(&roles.step).count();
            // A lone move cannot show which of its spare numbers are text.
            let is_spare = |at| fields == 4 && self.rows.len() == 1 && numbers.contains(at);
            let unused: Vec<usize> = self.slots().filter(|&at| roles.field(at).is_none()).collect();
            unused.len() + fields == self.slots().count()
                && unused.iter().all(|at| text.contains(at) || is_spare(at))
        };
        let labels = numbers.iter().copied().map(Some).chain([None]);
        let labelled = |(from, to)| {
            let pairs =
                labels.clone().flat_map(|disk| labels.clone().map(move |step| (disk, step)));
            pairs.map(move |(disk, step)| Roles { from, to, disk, step })
        };
        (pegs.iter().flat_map(|&from| pegs.iter().map(move |&to| (from, to))))
            .filter(|&(from, to)| {
                from < to && (self.mostly(from, is_name) || self.mostly(to, is_name))
            })
            .flat_map(labelled)
            .filter(is_complete)
            .collect()
    }

    /// Whether `roles` is what most programs would mean: the number after "disk" is the disc, and
    /// otherwise labels come before the pegs.
    pub fn is_conventional(&self, roles: Roles) -> bool {
        match self
            .slots()
            .find(|&at| self.is_called_a_disc(at))
            .filter(|_| self.slots().count() > 2)
        {
            Some(disc) => roles.disk == Some(disc) && roles.step < Some(roles.from),
            None => roles.disk.max(roles.step) < Some(roles.from),
        }
    }

    fn is_called_a_disc(&self, place: usize) -> bool {
        matches!(&self.rows[0][..=place], [.., word, number] if word.is_disc() && number.is_number())
    }

    /// Whether a slot may be part of the sentence. Only a few moves can show that it never varies.
    fn may_be_text(&self, place: usize, names: &Names) -> bool {
        let (row, atom) = (self.rows[0], &self.rows[0][place]);
        let is_article =
            (atom.text == b"a" || atom.may_be_article() && place == 0) && place + 1 < row.len();
        let least_moves = if self.is_quantity(place) || is_article {
            1
        } else if self.is_called_a_disc(place) {
            usize::MAX
        } else if names.find(atom.text).is_some()
            || matches!(atom.text, [b'A'..=b'C' | b'a'..=b'c'])
        {
            3
        } else {
            1 + usize::from(atom.is_number())
        };
        self.rows.len() >= least_moves && self.is_constant(place)
    }

    /// Whether a slot is the 1 of "move 1 disk", and not that of "to 1, disk 2".
    fn is_quantity(&self, place: usize) -> bool {
        let row = self.rows[0];
        counts_discs(row, place)
            && !row.get(place + 2).is_some_and(Atom::is_number)
            && self.is_constant(place)
    }

    fn is_constant(&self, place: usize) -> bool {
        self.column(place).all(|atom| atom.text == self.rows[0][place].text)
    }

    /// Whether `roles` takes for text a number that could be a label stuck at one value.
    pub fn ignores_a_number(&self, roles: Roles) -> bool {
        self.slots().any(|place| {
            roles.field(place).is_none()
                && self.rows[0][place].is_number()
                && !self.is_quantity(place)
        })
    }

    /// Replays the first moves, going on after a fault as well as it can, so that one wrong move
    /// costs the true reading little.
    pub fn try_reading(&self, problem: &Problem, roles: Roles, names: &Names) -> Trial {
        const SOUND: usize = 4;
        const ILLEGAL: usize = 3;
        const SENSELESS: usize = 1;

        let puzzle = &problem.solver.puzzle;
        let rows = &self.rows[..self.rows.len().min(TRIAL_MOVES)];
        let (mut position, mut points, mut fits) = (puzzle.start.clone(), 0, true);
        let (is_conventional, mut last_step) = (self.is_conventional(roles), 0);
        for row in rows {
            let label = |place: usize| number(row[place].text).unwrap_or(0);
            let (disc, step) = (roles.disk.map(label), roles.step.map(label));
            let labels_fit = disc.is_none_or(|disc| (1..=puzzle.discs.into()).contains(&disc))
                && step.is_none_or(|step| step.checked_sub(1) == Some(last_step));
            last_step = step.unwrap_or(0);
            let pegs = names.find(row[roles.from].text).zip(names.find(row[roles.to].text));
            let Some((from, to)) = pegs.filter(|(from, to)| labels_fit && from != to) else {
                // With one move to go by, "from C to C" or "disk 0" is as likely as any mistake.
                fits &= rows.len() == 1 && pegs.is_some() && (labels_fit || is_conventional);
                points += SENSELESS;
                continue;
            };
            let legal = position.legal_move(puzzle.rules, from, to).ok();
            match legal.filter(|played| disc.is_none_or(|disc| disc == played.disc.into())) {
                Some(played) => {
                    position.play(played);
                    points += SOUND;
                }
                None => {
                    let named = disc.map_or(Discs::default(), |disc| Discs::only(disc as u8));
                    position.shift(named, position.holder(named).unwrap_or(from), to);
                    points += ILLEGAL;
                }
            }
        }

        let is_all = self.is_whole && rows.len() == self.rows.len();
        let is_solution = position == puzzle.goal && rows.len() as Count <= problem.max_moves;
        let solves = points == SOUND * rows.len() && (!is_all || is_solution);
        // A fault is more often a slip in a usual notation than a sign of an unusual one.
        let slots = self.slots().count();
        let is_regrouped = slots == rows[0].len() && slots > 2 && !self.has_own_lines();
        let is_far_fetched =
            is_regrouped || !is_conventional && !fits || self.ignores_a_number(roles);
        let handicap =
            SOUND * usize::from(!is_conventional) + rows.len() * usize::from(is_far_fetched);
        let points = if solves { points } else { points.saturating_sub(handicap).max(1) };
        Trial { score: points * slots * self.rows.len() / rows.len(), fits, solves }
    }
}
