//! What each slot of a shape might mean.

use std::ops::Range;

use super::shapes::{Group, extent};
use crate::notation::{Atom, Field, Grain, Names, Template, Word, atoms};
use crate::problem::Problem;
use crate::puzzle::Count;
use crate::text::digits;

/// Two pegs and a spare, a disc, a step, and room for a number that is only text.
const MAX_CHOICES: usize = 7;

/// A way to make a move of a shape.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub template: Template,
    /// How far it is from what most programs would mean; 0 is not at all.
    pub oddity: u8,
    /// Whether it takes for text a number that could be a disc stuck at one value.
    pub ignores_a_disc: bool,
    /// Whether its words or its arrow say that it is a move.
    pub is_worded: bool,
}

impl Spelling {
    pub fn given(template: Template) -> Spelling {
        Spelling { template, oddity: 0, ignores_a_disc: false, is_worded: true }
    }
}

/// A slot, as all the rows have it. A role of `None` is text.
struct Column {
    span: Range<usize>,
    /// The role that the word before it names.
    cue: Option<Field>,
    roles: Vec<Option<Field>>,
    /// The label that its values mostly are.
    resembles: Option<Field>,
    is_peg: bool,
    is_constant: bool,
}

/// Whether `atom` could be a field's value.
pub fn is_slot(atom: &Atom<'_>, names: &Names) -> bool {
    let is_wrong_name =
        || atom.is_letter() && names.iter().all(|name| matches!(name, [b'A'..=b'z']));
    atom.peg.is_some() || atom.is_number() || is_wrong_name()
}

/// Every sensible way to give the slots of `rows` roles.
pub fn spellings(
    text: &[u8],
    rows: &Group<'_, '_>,
    names: &Names,
    problem: &Problem,
    is_lenient: bool,
) -> Vec<Spelling> {
    // The second row has no prompt before it.
    let model: &[Atom<'_>] = rows.get(1).unwrap_or(&rows[0]);
    let shape: Shape<'_, '_> =
        Shape { text, rows: &rows[..rows.len().min(128)], model, names, problem, is_lenient };
    let columns: Vec<Column> = shape.columns();
    if columns.iter().filter(|column| column.roles.len() > 1).count() > MAX_CHOICES {
        return Vec::new();
    }
    let mut choices: Vec<Vec<Option<Field>>> = vec![Vec::new()];
    for column in &columns {
        let longer = |chosen: &Vec<Option<Field>>| {
            let is_free = |role: &&Option<Field>| {
                matches!(role, None | Some(Field::Extra)) || !chosen.contains(role)
            };
            column
                .roles
                .iter()
                .filter(is_free)
                .map(|&role| [chosen, &[role][..]].concat())
                .collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(longer).collect();
    }
    let extent: Range<usize> = extent(text, model);
    choices.iter().filter_map(|roles| shape.spelling(&columns, roles, &extent)).collect()
}

struct Shape<'a, 't> {
    text: &'t [u8],
    rows: &'a [&'a [Atom<'t>]],
    model: &'a [Atom<'t>],
    names: &'a Names,
    problem: &'a Problem,
    is_lenient: bool,
}

impl Shape<'_, '_> {
    fn words(&self, span: Range<usize>) -> Vec<Atom<'_>> {
        atoms(&self.text[span], &Names::default(), Grain::Words).collect()
    }

    fn columns(&self) -> Vec<Column> {
        let (mut columns, mut start): (Vec<Column>, usize) = (Vec::new(), self.model[0].at);
        for (at, atom) in
            self.model.iter().enumerate().filter(|(_, atom)| is_slot(atom, self.names))
        {
            let column: Column = self.column(at, &self.words(start..atom.at));
            // A letter that is only text may be part of the next slot's word.
            start = if column.is_constant && !atom.is_number() && column.cue.is_none() {
                start
            } else {
                atom.span().end
            };
            // In "disc to move: 1, from 2 to 3" the later word is the one that is meant.
            for earlier in
                columns.iter_mut().filter(|earlier| earlier.cue == column.cue && column.is_peg)
            {
                earlier.cue = earlier.cue.filter(|cue| !cue.is_peg());
            }
            columns.push(column);
        }
        columns
    }

    /// The slot at `at`, which follows the words in `lead`.
    fn column(&self, at: usize, lead: &[Atom<'_>]) -> Column {
        let (atom, rows, n): (&Atom<'_>, usize, Count) =
            (&self.model[at], self.rows.len(), self.problem.summary.size.into());
        let values: Vec<Count> = self.rows.iter().filter_map(|row| digits(row[at].text)).collect();
        let is_most = |count: usize| 2 * count > rows;
        let is_constant: bool = self.rows.iter().all(|row| row[at].text == atom.text);
        let next: Option<&Atom<'_>> = self.model.get(at + 1);
        let counts_discs: bool = atom.is_number()
            && next.is_some_and(|next| matches!(next.word(), Some(Word::Disc | Word::Discs)))
            && !self.model.get(at + 2).is_some_and(Atom::is_number);
        let named: usize = self.rows.iter().filter(|row| row[at].peg.is_some()).count();
        let is_peg: bool = (2 * named >= rows
            || rows == 1 && atom.is_number() == self.names.are_numbers())
            && !(counts_discs && is_constant);

        let words = || lead.iter().rev().filter(|atom| atom.is_word()).map(Atom::word);
        let nearest: Option<Word> = words().find(|word| *word != Some(Word::Filler)).flatten();
        let direction = words().flatten().find(|word| {
            matches!(word, Word::From | Word::To | Word::Via | Word::Move | Word::Disc)
        });
        let cue: Option<Field> = match (nearest, direction) {
            (Some(Word::Disc), _) if atom.is_number() => Some(Field::Disk),
            (Some(Word::Step), _) if atom.is_number() => Some(Field::Step),
            (_, Some(Word::From)) if is_peg => Some(Field::From),
            (_, Some(Word::To)) if is_peg => Some(Field::To),
            (_, Some(Word::Via)) if is_peg => Some(Field::Spare),
            _ => (counts_discs && !is_constant && nearest.is_some()).then_some(Field::Disk),
        };

        let discs: Vec<Count> =
            self.problem.moves().take(rows + 1).map(|single| single.disc.into()).collect();
        // The first move may be on a prompt's line, and so in no row.
        let agrees = |skipped: usize| {
            is_most(values.iter().zip(discs.iter().skip(skipped)).filter(|(a, b)| a == b).count())
        };
        let is_in_range: bool =
            is_most(values.iter().filter(|value| (1..=n).contains(value)).count());
        let is_disc: bool = if self.problem.solver.knows_distances() {
            agrees(0) || agrees(1)
        } else {
            is_in_range
        };
        let rises: bool = 3 * (1 + values.windows(2).filter(|pair| pair[0] < pair[1]).count())
            >= 2 * rows
            && (rows > 1 || values == [1]);
        let is_step: bool = is_most(
            values
                .iter()
                .zip(1..)
                .filter(|&(&value, step)| value == step || value == step + 1)
                .count(),
        );
        let is_of: bool =
            matches!(lead, [word] if word.text == b"/" || word.text.eq_ignore_ascii_case(b"of"));
        let is_total: bool = is_of
            && is_constant
            && atom.is_number()
            && self.problem.must_be_shortest()
            && (!self.is_lenient || values[0] == self.problem.optimal_count());
        let is_article: bool =
            atom.text == b"a" && next.is_some() || atom.may_be_article() && at == 0;
        // Only a few rows can show that a name never varies.
        let is_text: bool = is_constant
            && (rows >= 3
                || atom.peg.is_none()
                || is_article
                || atom.is_number() && rows == 2
                || counts_discs);

        let possible: [(Option<Field>, bool); 8] = [
            (
                Some(Field::Disk),
                is_in_range && !(counts_discs && is_constant) || cue == Some(Field::Disk),
            ),
            (
                Some(Field::Step),
                atom.is_number()
                    && (rises && (rows == 1 || !is_constant) || cue == Some(Field::Step)),
            ),
            (Some(Field::From), is_peg),
            (Some(Field::To), is_peg),
            (Some(Field::Spare), is_peg && self.names.iter().len() == 3),
            (Some(Field::Count), is_total),
            (Some(Field::Extra), atom.is_number() && !is_constant && !is_peg),
            (None, is_text),
        ];
        let roles: Vec<Option<Field>> = possible
            .into_iter()
            .filter_map(|(role, is_possible)| is_possible.then_some(role))
            .collect();
        let resembles: Option<Field> =
            if is_disc { Some(Field::Disk) } else { is_step.then_some(Field::Step) };
        Column { span: atom.span(), cue, roles, resembles, is_peg, is_constant }
    }

    /// The spelling in which `columns` have `roles`, if that makes sense.
    fn spelling(
        &self,
        columns: &[Column],
        roles: &[Option<Field>],
        extent: &Range<usize>,
    ) -> Option<Spelling> {
        let place = |field: Field| roles.iter().position(|role| *role == Some(field));
        let (from, to): (Option<usize>, usize) = (place(Field::From), place(Field::To)?);
        let all: Vec<Atom<'_>> = self.words(extent.clone());
        let (mut oddity, mut ignores_a_disc): (u8, bool) = (0, false);
        for (at, (column, &role)) in columns.iter().zip(roles).enumerate() {
            let is_stuck: bool =
                column.roles.contains(&Some(Field::Disk)) && place(Field::Disk).is_none();
            let follows_step: bool = at > 0 && roles[at - 1] == Some(Field::Step);
            oddity += match (column.cue, role) {
                (Some(cue), Some(role)) if cue == role => 0,
                // "Move disc 1 to 3" may name two pegs, and "disc 1 onto disc 2" names two discs.
                (Some(Field::Disk | Field::Step), Some(Field::From)) if to == at + 1 => 1,
                (Some(Field::Disk), Some(Field::Extra))
                    if place(Field::Disk).is_some_and(|first| first < at) =>
                {
                    2
                }
                (Some(_), _) => return None,
                (_, Some(Field::Count)) if !follows_step => return None,
                (_, None) if follows_step && column.roles.contains(&Some(Field::Count)) => {
                    return None;
                }
                // A label with a few wrong values is no extra number, nor is a wrong source text.
                (_, Some(Field::Extra))
                    if column.resembles.is_some_and(|label| place(label).is_none()) =>
                {
                    return None;
                }
                (_, None) if from.is_none() && column.is_peg => return None,
                // A third peg that never changes is text, or the line lists the pegs.
                (_, Some(Field::Spare)) if column.is_constant => return None,
                (_, Some(Field::Extra | Field::Spare)) => 2,
                (_, Some(Field::Disk | Field::Step)) => u8::from(Some(at) > from.or(Some(to))),
                (_, None) => {
                    ignores_a_disc |= is_stuck;
                    u8::from(is_stuck)
                }
                (_, Some(_)) => u8::from(column.is_constant && self.rows.len() >= 3),
            };
        }

        let is_cued = |at: Option<usize>| at.is_some_and(|at| columns[at].cue.is_some());
        let has =
            |words: &[Atom<'_>], word: Word| words.iter().any(|atom| atom.word() == Some(word));
        let is_worded: bool = match from {
            Some(from) => {
                let link: Vec<Atom<'_>> =
                    self.words(columns[from.min(to)].span.end..columns[from.max(to)].span.start);
                let is_onward: bool = has(&link, Word::Onward);
                let is_backward: bool = !is_onward && has(&link, Word::Backward);
                let is_named: bool = columns[from].cue == Some(Field::From) || is_cued(Some(to));
                // Bare pegs and arrows read one way. Unknown words may put the target first.
                let is_sensible: bool = match to < from {
                    true => {
                        is_named
                            || is_backward
                            || !is_onward && self.rows.len() > 1 && link.iter().any(Atom::is_word)
                    }
                    false => {
                        (is_named || !is_backward)
                            && !matches!(&link[..], [point] if point.text == b"." && self.rows.len() == 1)
                    }
                };
                is_sensible.then_some(())?;
                oddity += 3 * u8::from(to < from && !is_named && !is_backward);
                is_named
                    || is_onward
                    || is_backward
                    || all.iter().filter(|atom| atom.is_word() && !atom.is_letter()).count() >= 2
            }
            None => {
                let is_called_a_disc: bool = is_cued(Some(place(Field::Disk)?));
                // A few bare numbers are more likely wrong moves between two pegs.
                let is_plain: bool = self.rows.len()
                    > match (self.names.are_numbers(), is_called_a_disc) {
                        (true, false) => 3,
                        (false, true) => 0,
                        _ => 1,
                    };
                (is_plain
                    && !has(&all, Word::From)
                    && place(Field::Spare).or(place(Field::Extra)).is_none())
                .then_some(())?;
                oddity += 2 * u8::from(!is_called_a_disc);
                is_called_a_disc
                    && all.iter().any(|atom| {
                        matches!(atom.word(), Some(Word::To | Word::Onward | Word::Move))
                    })
            }
        };

        // Numbers in three pairs of brackets are the pegs themselves.
        if !is_worded
            && self.names.are_numbers()
            && memchr::memchr_iter(b'[', &self.text[extent.clone()]).count() >= 3
        {
            return None;
        }
        let fields = columns.iter().zip(roles).filter_map(|(column, role)| {
            // Beside an extra number, one that has not changed yet may be the slow part of a clock.
            let is_slow: bool =
                place(Field::Extra).is_some() && self.text[column.span.start].is_ascii_digit();
            Some((
                column.span.start - extent.start..column.span.end - extent.start,
                role.or(is_slow.then_some(Field::Extra))?,
            ))
        });
        Some(Spelling {
            template: Template::marking(&self.text[extent.clone()], fields),
            oddity,
            ignores_a_disc,
            is_worded,
        })
    }
}
