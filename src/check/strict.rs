//! A list as a judge wants it: the header, the moves and the footer, as tokens between blanks.

use std::io;

use super::fault::{Claim, Fault, Flaw, Place, SHOWN_BYTES, Stop};
use super::reader::{Findings, Reader, Record, Tuning};
use super::replay::{label, require_agreement};
use super::stream::Input;
use crate::notation::{Field, Misfit, Notation, Pattern, Separators, Template, Values};
use crate::problem::Problem;
use crate::solve::Step;

/// Replays the list in `input`, and shows each step to `watch`.
pub fn strict(
    problem: &Problem,
    input: &mut Input<'_>,
    tuning: Tuning,
    watch: &mut impl FnMut(Step),
) -> io::Result<Findings> {
    let Notation { header, line, atop, footer, names } = &problem.notation;
    let parts: [Part<'_>; 4] = [
        (Place::Header, header),
        (Place::Move, line),
        (Place::Move, atop),
        (Place::Footer, footer),
    ]
    .map(|(place, template)| Part {
        place,
        template,
        pattern: Pattern::strict(template, names),
    });
    let mut reader: Reader<'_, '_> = Reader::new(problem, input, tuning);
    let read: Result<(), Stop> = read(&mut reader, &parts, watch);
    reader.finish(read, Vec::new())
}

struct Part<'a> {
    place: Place,
    template: &'a Template,
    pattern: Pattern,
}

fn read<'a>(
    reader: &mut Reader<'a, '_>,
    [header, line, atop, footer]: &'a [Part<'_>; 4],
    watch: &mut impl FnMut(Step),
) -> Result<(), Stop> {
    let may_be_empty: bool = header.template.is_empty() && reader.problem.listed_count() == 0;
    if !reader.next_token(Separators::BLANKS)? && !may_be_empty {
        return Err(Flaw::Empty.overall().into());
    }
    let end: usize =
        reader.record(&header.pattern)?.map_err(|misfit| header.misfit(reader, misfit))?;
    header.summary(reader)?;
    reader.input.advance(end);

    // How far what ends the moves is itself one, and what would be wrong with it.
    let mut as_move: Option<(usize, Fault)> = None;
    if !line.template.is_empty() {
        as_move = match moves(reader, line, atop, watch)? {
            None => None,
            Some(Ok(_)) => {
                reader.attempt(&line.pattern).err().map(|flaw| (1, flaw.on(reader.input.line)))
            }
            Some(Err(misfit)) => {
                Some((line.pattern.token_at_fault(misfit), line.misfit(reader, misfit)))
            }
        };
    }
    let has_more: bool = reader.next_token(Separators::BLANKS)?;
    let record: Record = reader.record(&footer.pattern)?;
    let as_footer: (usize, Fault) = match record {
        Err(misfit) => (footer.pattern.token_at_fault(misfit), footer.misfit(reader, misfit)),
        Ok(end) => {
            let summary: Result<(), Fault> = footer.summary(reader);
            reader.input.advance(end);
            let Some(token) = surplus(reader)? else { return Ok(summary?) };
            // A case whose moves break off where a header stands is unsolved, not malformed.
            let is_next_case: bool = reader.problem.is_followed()
                && (as_move.is_none()
                    || !header.template.is_empty() && reader.record(&header.pattern)?.is_ok());
            if is_next_case {
                return Ok(summary?);
            }
            (
                footer.template.tokens(Separators::BLANKS).len(),
                Flaw::Surplus { token }.on(reader.input.line),
            )
        }
    };
    // The text is at fault. Describe it as whichever it comes closer to being.
    Err(as_move.filter(|(fit, _)| has_more && *fit >= as_footer.0).unwrap_or(as_footer).1.into())
}

/// [`Reader::moves`], for moves that may also name the disc that they land on.
fn moves<'a>(
    reader: &mut Reader<'a, '_>,
    line: &'a Part<'_>,
    atop: &Part<'_>,
    watch: &mut impl FnMut(Step),
) -> Result<Option<Record>, Stop> {
    if atop.template.is_empty() {
        return reader.moves(&line.pattern, u64::MAX, watch);
    }
    while reader.moves_due() > 0 {
        if let Some(stop) = reader.landing_move((&line.pattern, &atop.pattern), true, watch)? {
            return Ok(Some(stop));
        }
    }
    Ok(None)
}

/// The next token, if there is one.
fn surplus(reader: &mut Reader<'_, '_>) -> Result<Option<Vec<u8>>, Stop> {
    reader.next_token(Separators::BLANKS)?;
    Ok(Separators::BLANKS
        .tokens(reader.input.peek(SHOWN_BYTES)?)
        .next()
        .map(|(_, token)| token.into()))
}

impl Part<'_> {
    /// Takes note of the header or the footer that was just read. A count is judged last.
    fn summary(&self, reader: &mut Reader<'_, '_>) -> Result<(), Fault> {
        let (truth, line): (Values, u64) = (reader.problem.summary, reader.input.line);
        let read = (&self.pattern, reader.input.window(), &reader.fields);
        let mut labels = Field::AROUND_MOVES.iter().filter(|field| **field != Field::Count);
        (labels.try_for_each(|&field| label(self.place, field, truth, read)))
            .and_then(|()| require_agreement(self.place, truth, &reader.fields))
            .map_err(|flaw| flaw.on(line))?;
        if self.pattern.has(Field::Count) {
            let moves = reader.fields.get(Field::Count);
            reader.claims.push(Claim { moves, line, remark: None, is_firm: true });
        }
        Ok(())
    }

    fn misfit(&self, reader: &Reader<'_, '_>, misfit: Misfit) -> Fault {
        let (place, index): (Place, usize) = (self.place, self.pattern.token_at_fault(misfit));
        let text: &[u8] = reader.input.whole_tokens(Separators::BLANKS);
        let Some((at, token)) = Separators::BLANKS.tokens(text).nth(index) else {
            let flaw: Flaw = Flaw::CutShort { place, record: text.trim_ascii().into() };
            return Fault { line: (index > 0).then_some(reader.input.line), flaw };
        };
        let expected: Template = self.template.tokens(Separators::BLANKS).swap_remove(index);
        Flaw::Unexpected { place, expected, token: token.into() }.on(reader.input.line_at(at))
    }
}
