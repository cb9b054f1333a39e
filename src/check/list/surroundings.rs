//! What stands around the moves: a header and a footer, or in a loose list, remarks.

use std::io;

use super::{Claim, NoMove, Pass, Stop, wrong_label};
use crate::check::explain::Place;
use crate::check::infer::{Remark, Side, remarks};
use crate::check::input::MAX_LOOKAHEAD;
use crate::check::report::Fault;
use crate::check::tokens::Misfit;
use crate::notation::{Field, Fields, Named, Pattern, Separators};

impl Pass<'_, '_, '_> {
    pub(super) fn header(&mut self) -> Result<(), Stop> {
        let header = Pattern::new(&self.notation.header, &Separators::BLANKS);
        self.tokens.begin()?;
        let may_be_empty = header.tokens.is_empty() && self.problem.listed_count() == 0;
        if self.tokens.input.window().is_empty() && !may_be_empty {
            return Err(self.explain().empty().into());
        }
        match self.tokens.read(&header, &self.notation.names)? {
            Ok(_) if header.tokens.is_empty() => Ok(()),
            Ok(fields) => self.summary(Place::Header, &fields),
            Err(misfit) => Err(self.misfit(Place::Header, &header, &misfit)?.into()),
        }
    }

    /// Reads what follows the moves of a strict list: its footer, if any, and then nothing.
    pub(super) fn footer(&mut self, ending: NoMove) -> Result<(), Stop> {
        let footer = Pattern::new(&self.notation.footer, &Separators::BLANKS);
        let length = footer.tokens.len();
        let as_footer = self.tokens.read(&footer, &self.notation.names)?;
        if let Ok(fields) = &as_footer
            && !self.tokens.has(length)?
        {
            return if length == 0 { Ok(()) } else { self.summary(Place::Footer, fields) };
        }

        // The text is at fault. Describe it as whichever it comes closer to being.
        let fits_a_move = match &ending {
            Ok(_) => 1,
            Err(misfit) => misfit.matched,
        };
        let fits_the_footer = as_footer.as_ref().map_or_else(|misfit| misfit.matched, |_| length);
        let is_footer = fits_the_footer > fits_a_move
            || self.problem.count_only_above.is_some()
            || !self.tokens.has(0)?;
        let fault = match (is_footer, as_footer, ending) {
            (true, Ok(_), _) => {
                self.explain().extra(self.tokens.text(length), self.tokens.line(length))
            }
            (true, Err(misfit), _) => self.misfit(Place::Footer, &footer, &misfit)?,
            (false, _, Ok(fields)) => self.explain().no_such_peg(&fields, self.tokens.line(0)),
            (false, _, Err(misfit)) => self.misfit(Place::Move, &self.line.clone(), &misfit)?,
        };
        Err(fault.into())
    }

    /// Takes note of a header or a footer.
    fn summary(&mut self, place: Place, fields: &Fields) -> Result<(), Stop> {
        let (truth, line) = (self.problem.summary, self.tokens.line(0));
        if let Some(field) = wrong_label(fields, truth, Field::AROUND_MOVES) {
            return Err(self.explain().wrong_label(place, field, fields, truth, line).into());
        }
        self.claims.extend(fields.moves.map(|moves| Claim {
            moves,
            line,
            remark: None,
            is_sure: true,
        }));
        Ok(())
    }

    fn misfit(&mut self, place: Place, pattern: &Pattern, misfit: &Misfit) -> io::Result<Fault> {
        let index = misfit.matched;
        Ok(if self.tokens.has(index)? {
            let (token, line) = (self.tokens.text(index), self.tokens.line(index));
            self.explain().unexpected(place, &pattern.tokens[index], token, line)
        } else {
            let line = (index > 0).then(|| self.tokens.line(0));
            self.explain().cut_short(place, self.tokens.record().trim_ascii(), line)
        })
    }

    /// Reads what follows the moves of a loose list, and rejects whatever could be a move.
    pub(super) fn closing_remarks(&mut self, ending: NoMove) -> Result<(), Stop> {
        if !self.tokens.has(0)? {
            return Ok(());
        }
        let (names, line) = (&self.notation.names, self.tokens.line(0));
        let could_be_name = |name: &[u8]| name.len() == 1 || name.iter().all(u8::is_ascii_digit);
        let (matched, fields) = match ending {
            Ok(fields) if fields.unknown_names().all(could_be_name) => {
                return Err(self.explain().no_such_peg(&fields, line).into());
            }
            Ok(fields) => (self.line.tokens.len() - 1, fields),
            Err(Misfit { matched, fields }) => (matched, fields),
        };

        let record = self.tokens.record().to_vec();
        let rest = self.tokens.input.peek(MAX_LOOKAHEAD)?;
        let text = [&record, rest].concat();
        let is_endless = text.len() >= MAX_LOOKAHEAD;
        self.closing = remarks(&text, line, Side::After, self.problem, names);

        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
        let is_short = Separators::BLANKS.split(first_line).count() <= self.line.tokens.len();
        let names_a_peg =
            [fields.from, fields.to].iter().any(|peg| matches!(peg, Some(Named::Peg(_))));
        // A lone number that names a peg is a total, unless a count has come and moves are missing.
        let is_cut_off =
            !self.claims.is_empty() && self.replay.position != self.problem.solver.puzzle.goal;
        let is_no_total = !names.are_numbers() || is_cut_off || first_line.ends_with(b"]");
        let is_broken_move = names_a_peg && (matched > 1 || is_short && is_no_total);
        let stray = self.closing.iter().find(|remark| remark.names_two_pegs);
        if is_broken_move || is_endless || stray.is_some() {
            return Err(self.explain().stray(first_line, line, stray).into());
        }
        self.claims.extend(self.closing.iter().filter_map(Remark::claim));
        Ok(())
    }
}
