//! Moves that name the disc they land on.

use super::fault::{Flaw, Stop};
use super::reader::{Reader, Record};
use crate::notation::{Field, Notation, Pattern};
use crate::puzzle::{Count, Peg};
use crate::solve::Step;

impl<'a> Reader<'a, '_> {
    /// Plays one move as [`moves`](Self::moves) does, and then the words that name the disc it lands
    /// on. They must be true if they stand there, and must stand there if they `are_due`.
    pub fn landing_move(
        &mut self,
        (line, atop): (&'a Pattern, &Pattern),
        are_due: bool,
        watch: &mut impl FnMut(Step),
    ) -> Result<Option<Record>, Stop> {
        let mut target: Option<Peg> = None;
        let stop: Option<Record> = self.moves(line, 1, &mut |step| {
            target = Some(step.target());
            watch(step);
        })?;
        let Some(target) = target else { return Ok(stop) };
        let (truth, at): (Option<u8>, u64) =
            (self.replay.position.under_top(target), self.input.line);
        // After a move that lands on nothing, only words of their own tell them from what comes next.
        let Notation { header, line, footer, .. } = &self.problem.notation;
        let is_distinct = |word: Vec<u8>| {
            [header, line, footer]
                .iter()
                .all(|other| memchr::memmem::find(&other.text(" "), &word).is_none())
                && atop.names.find(&word).is_none()
                && !word[0].is_ascii_digit()
        };
        let may_follow: bool = truth.is_some() && are_due
            || self.problem.notation.atop.first_word().is_some_and(is_distinct);
        let mut said: Option<Count> = None;
        if may_follow
            && self.next_token(&atop.separators)?
            && let Ok(end) = self.record(atop)?
        {
            said = Some(self.fields.get(Field::Under));
            self.input.advance(end);
        }
        match said == truth.map(Count::from) || said.is_none() && !are_due {
            true => Ok(None),
            false => Err(Flaw::WrongLanding { said, truth }.on(at).into()),
        }
    }
}
