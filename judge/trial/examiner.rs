//! From solutions to their trials.
//!
//! A program is first run as a judge would run it. If it fails, it is tried in other ways, to find
//! the one that its author had in mind. It must then pass every test in that one way.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, ensure};
use hanoi_kit::internal::Statement;

use super::contestant::{Contestant, Delivery};
use super::deafness::{self, Deafness, LEAST_FIXED_N};
use super::results::Trial;
use super::ruling::Ruling;
use super::series::Series;
use super::suite::Suite;
use super::symptoms;
use super::verdicts::Verdict;
use crate::exec::{Ending, NoProgram, Solution, Unbuilt, Wiring, interrupt};
use crate::options::Bounds;

/// Writing less than this to a file takes no time to speak of.
const MUCH_OUTPUT: u64 = 16 << 20;

pub struct Examiner<'a> {
    pub statement: Statement,
    pub suite: Suite,
    pub bounds: &'a Bounds,
    /// Whether to go on after a failing test.
    pub goes_on: bool,
    /// How many solutions run at once.
    pub jobs: usize,
    /// Whether the solutions are a class's: then nobody can be asked for `--args`, and one that is
    /// no program has that verdict.
    pub is_grading: bool,
}

impl Examiner<'_> {
    /// Gives `report` each trial, in order and as soon as it can, and returns them all.
    pub fn examine_all(
        &self,
        solutions: &[Solution],
        mut report: impl FnMut(&Trial) -> Result<()>,
    ) -> Result<Vec<Trial>> {
        let (senders, receivers): (Vec<_>, Vec<_>) =
            solutions.iter().map(|_| mpsc::channel()).unzip();
        let queue = Mutex::new(solutions.iter().zip(senders));
        let next = || queue.lock().ok()?.next();
        thread::scope(|scope| {
            for _ in 0..self.jobs.min(solutions.len()) {
                scope.spawn(|| {
                    while let Some((solution, sender)) = next()
                        && sender.send(self.examine(solution)).is_ok()
                    {}
                });
            }
            let receive = |receiver: mpsc::Receiver<Trial>| {
                let trial = receiver.recv()?;
                ensure!(!interrupt::is_requested(), "interrupted");
                report(&trial).map(|()| trial)
            };
            receivers.into_iter().map(receive).collect()
        })
    }

    fn examine(&self, solution: &Solution) -> Trial {
        let unbuilt = solution.inspect();
        let language = unbuilt.as_ref().ok().and_then(Unbuilt::language);
        let rulings =
            unbuilt.and_then(|unbuilt| match Contestant::build(unbuilt, &self.statement)? {
                Ok(contestant) => self.rulings(contestant),
                Err(ruling) => Ok(vec![*ruling]),
            });
        let rulings = rulings.unwrap_or_else(|error| match error.downcast_ref() {
            Some(NoProgram(why)) if self.is_grading => vec![Ruling::new(Verdict::NoProgram, why)],
            _ => vec![Ruling::failure(&error)],
        });
        Trial { name: solution.name(), language, rulings }
    }

    fn rulings(&self, contestant: Contestant) -> Result<Vec<Ruling>> {
        let mut best = Series::run(contestant, &self.suite, self.bounds, self.goes_on)?;
        // One that the sandbox had to stop gets no second chance.
        let ending =
            best.failure().and_then(|(_, failure)| failure.outcome.as_ref()).map(|run| &run.ending);
        if let Some(Ending::Crowded | Ending::Full) = ending {
            return Ok(best.rulings);
        }
        let mut causes = Vec::new();

        if self.is_grading {
            for delivery in Delivery::OTHERS {
                best = self.retry(&best, |other| other.delivery = delivery)?.unwrap_or(best);
            }
        } else if let Some(series) =
            self.retry(&best, |other| other.delivery = Delivery::Argument)?
            && series.passed() > best.passed()
        {
            causes.push("It works with n as an argument: pass --args '{n}'.".into());
        }
        let at_a_terminal = self.statement.is_lenient().then_some(Wiring::Terminal);
        for wiring in [Wiring::Pipe, Wiring::File].into_iter().chain(at_a_terminal) {
            best = self.retry(&best, |other| other.wiring = wiring)?.unwrap_or(best);
        }

        if causes.is_empty() {
            match deafness::find(&best, &self.suite, self.bounds)? {
                Some(Deafness::Fixed(mut ruling)) => {
                    let sizes: String =
                        ruling.input.as_deref().unwrap_or_default().trim_end().replace('\n', ", ");
                    if self.statement.is_lenient() && ruling.n >= Some(LEAST_FIXED_N) {
                        ruling.notes.insert(
                            0,
                            format!("It ignores its input, and was judged at n = {sizes}."),
                        );
                        return Ok(vec![*ruling]);
                    }
                    causes.push(format!("It ignores its input, and solves n = {sizes}."));
                }
                Some(Deafness::Repeats) => {
                    causes.push("It ignores its input: another n gets the same output.".into())
                }
                None => {}
            }
        }
        causes.extend(symptoms::causes(&best, self.bounds)?);
        best.explain(causes);
        if let Some(note) = best.contestant.delivery.note() {
            best.rulings.iter_mut().for_each(|ruling| ruling.notes.insert(0, note.clone()));
        }
        Ok(best.rulings)
    }

    /// The series after a `change`, if that gets further. One test shows whether it may.
    fn retry(&self, best: &Series, change: impl Fn(&mut Contestant)) -> Result<Option<Series>> {
        let Some((test, failure)) = best.failure() else { return Ok(None) };
        let wrote_much =
            failure.outcome.as_ref().is_some_and(|outcome| outcome.bytes > MUCH_OUTPUT);
        if failure.verdict == Verdict::TimeLimit && best.passed() > 0 && !wrote_much {
            return Ok(None);
        }
        let mut other = best.contestant.clone();
        change(&mut other);
        let test = other.statement.test(test.input())?;
        let limits = self.bounds.limits(&test);
        let way = |contestant: &Contestant| (contestant.delivery, contestant.wiring.under(limits));
        if way(&other) == way(&best.contestant) || !other.can_take(other.delivery) {
            return Ok(None);
        }
        let probe = other.attempt(&test, limits)?;
        if !probe.is_accepted() && (failure.has_moves() || !probe.has_moves()) {
            return Ok(None);
        }
        let series = Series::run(other, &self.suite, self.bounds, self.goes_on)?;
        Ok(Some(series).filter(|series| series.progress() > best.progress()))
    }
}
