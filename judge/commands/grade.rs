//! `judge grade`: a class folder in, a gradebook out.

use std::ops::RangeInclusive;
use std::path::{self, Component, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::exec::{Origin, is_clutter};
use crate::options::{Bounds, Criteria, Handling, Testing};
use crate::render::{gradebook, progress, trials};
use crate::status::Status;
use crate::term::{self, shown};
use crate::trial::{Examiner, Suite, Trial, status};

const DEFAULT_SIZES: RangeInclusive<u8> = 3..=8;

const NOTES: &str = "\
Examples:
  judge grade class
  judge grade class --csv grades.csv --feedback feedback

Programs are confined, graded as with --lenient, and given n on stdin, or as an argument if that is
what works. FOLDER is never written to.

Status: 0 all accepted, 1 not all, 3 the judge could not do its job.";

#[derive(Debug, Args)]
#[command(after_help = NOTES, mut_arg("n", |arg| arg.help("One n, or A..B inclusive [default: 3..8]")))]
#[command(mut_arg("json", |arg| arg.help("Print one JSON object a line, for each student")))]
#[command(mut_arg("sandbox", |arg| arg.hide(true)), mut_arg("lenient", |arg| arg.hide(true)))]
pub struct GradeArgs {
    /// A source file or a folder for each student
    folder: PathBuf,
    /// Write the gradebook, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a text file for each student, to hand back
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Run the programs unconfined: they can then do whatever you can
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    #[command(flatten)]
    testing: Testing,
    #[command(flatten)]
    handling: Handling,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(args: &GradeArgs) -> Result<Status> {
    let GradeArgs { folder, testing, bounds, .. } = args;
    let statement = args.criteria.lenient_statement()?;
    let suite = Suite::new(testing.n.as_deref(), DEFAULT_SIZES, &statement)?;
    let students = students(folder).with_context(|| format!("cannot list {}", shown(folder)))?;
    ensure!(!students.is_empty(), "{} has no students: it is empty", shown(folder));
    let origins = students.into_iter().map(Origin::Entry);
    let solutions = args.handling.solutions(origins, &statement, !args.no_sandbox)?;
    args.prepare_to_save()?;

    let style = trials::Style { lists_tests: true, has_notes: true, has_table: true };
    let text = |trial: &Trial| match (testing.json, testing.verbose) {
        (true, _) => gradebook::json(trial),
        (_, true) => Ok(trials::text(trial, style)),
        _ => Ok(String::new()),
    };
    let (goes_on, jobs) = (testing.all, testing.jobs());
    let examiner = Examiner { statement, suite, bounds, goes_on, jobs, is_grading: true };
    let progress = progress::of_solutions(solutions.len());
    let results =
        examiner.examine_all(&solutions, |trial| progress::advance(&progress, &text(trial)?))?;
    drop(progress);
    let saved = args.save(&results);
    if !testing.json {
        term::print(&gradebook::text(&results))?;
    }
    saved.map(|()| status(results.iter().flat_map(|trial| &trial.rulings)))
}

fn students(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut students: Vec<PathBuf> = entries.collect::<Result<_>>()?;
    students.retain(|path| !is_clutter(path));
    students.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    Ok(students)
}

impl GradeArgs {
    /// Finds out now, and not after the last student, whether the results can be kept.
    fn prepare_to_save(&self) -> Result<()> {
        let class = self.folder.canonicalize()?;
        let targets = [
            ("--csv", &self.csv),
            ("--feedback", &self.feedback),
            ("TMPDIR", &Some(env::temp_dir())),
        ];
        for (option, target) in
            targets.iter().filter_map(|(option, path)| Some((option, path.as_ref()?)))
        {
            ensure!(
                !resolved(target)?.starts_with(&class),
                "{option} {} is inside {}, which is never written to: choose a place outside it",
                shown(target),
                shown(&self.folder)
            );
        }
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
        }
        if let Some(file) = &self.csv {
            let opened = fs::File::options().append(true).create(true).open(file);
            opened.with_context(|| format!("cannot write {}", shown(file)))?;
        }
        Ok(())
    }

    /// Writes all that it can, and returns the first failure.
    fn save(&self, results: &[Trial]) -> Result<()> {
        let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        if let Some(file) = &self.csv {
            files.push((file.clone(), gradebook::csv(results)?));
        }
        if let Some(folder) = &self.feedback {
            let letter = |trial: &Trial| gradebook::feedback(trial, &self.folder).into_bytes();
            files.extend(
                results
                    .iter()
                    .map(|trial| (folder.join(format!("{}.txt", trial.name)), letter(trial))),
            );
        }
        let write = |(path, bytes): &(PathBuf, Vec<u8>)| {
            fs::write(path, bytes).with_context(|| format!("cannot write {}", shown(path)))
        };
        files.iter().map(write).fold(Ok(()), Result::and)
    }
}

/// Where `path` is or will be, past any link.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(place.pop()),
            _ => place.push(part),
        }
        place = place.canonicalize().unwrap_or(place);
    }
    Ok(place)
}
