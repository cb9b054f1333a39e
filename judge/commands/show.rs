//! `judge show`: a list as pictures.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use hanoi_kit::internal::Count;

use crate::files;
use crate::options::{self, Criteria};
use crate::render::animation::{Film, Player, Tape, screen, svg};
use crate::render::pegs::Room;
use crate::status::Status;
use crate::term::{self, shown};

const NOTES: &str = "\
Examples:
  ./sol < in.txt | judge show -n 3        Play a list, up to its first fault
  judge show -n 4 --solution --at 8
  judge show -n 3 out.txt --svg out.svg

Status: 0 shown, whatever the verdict; 3 not shown.";

#[derive(Debug, Args)]
#[command(after_help = NOTES)]
pub struct ShowArgs {
    /// The list [default: -, stdin]
    output: Option<PathBuf>,
    /// The number of discs
    #[arg(short, allow_negative_numbers = true)]
    n: String,
    /// Show the kit's own solution
    #[arg(long, conflicts_with = "output")]
    solution: bool,
    /// Print the one picture after K moves
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    at: Option<String>,
    /// Write an animated SVG of up to 1,023 moves
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    criteria: Criteria,
}

pub fn main(args: &ShowArgs) -> Result<Status> {
    let problem = args.criteria.problem(&args.n)?;
    let solver = problem.solver()?;
    let mut film = if args.solution {
        Film::of_solution(solver, problem.notation().clone())
    } else {
        ensure!(
            args.output.is_some() || !io::stdin().is_terminal(),
            "there is no list to show: name a file, pipe one in, or use --solution for the kit's own"
        );
        let mut tape = Tape::new(solver);
        let report = files::check(&problem, args.output.as_deref(), &mut |step| tape.record(step))?;
        Film::of_list(
            solver,
            tape.finish().context("cannot keep the moves in a temporary file")?,
            report,
        )
    };

    let at = args.at.as_ref().map(|at| options::moves("--at", at, film.length)).transpose()?;
    if let Some(path) = &args.svg {
        save(&svg::render(&mut film)?, path, args)?;
    }
    match at {
        Some(moves) => drop(term::print(&still(&mut film, moves)?)?),
        None if args.svg.is_some() => {}
        None if io::stdout().is_terminal() => {
            screen::play(Player::new(film)).context("cannot use the terminal")?
        }
        None => print_each_step(&mut film)?,
    }
    Ok(Status::SUCCESS)
}

fn save(svg: &str, path: &Path, args: &ShowArgs) -> Result<()> {
    let Some(path) = files::named(Some(path)) else { return term::print(svg.trim_end()).map(drop) };
    let list = files::named(args.output.as_deref()).unwrap_or("/dev/stdin".as_ref());
    let [list, target] =
        [list, path].map(|path| fs::canonicalize(path).ok().filter(|path| path.is_file()));
    ensure!(
        args.solution || list.is_none() || list != target,
        "--svg {} would overwrite the list",
        shown(path)
    );
    fs::write(path, svg).with_context(|| format!("cannot write {}", shown(path)))
}

fn print_each_step(film: &mut Film<'_>) -> Result<()> {
    for moves in 0..=film.stop() {
        let gap = if moves > 0 { "\n" } else { "" };
        if !term::print(&format!("{gap}{}", still(film, moves)?))? {
            break;
        }
    }
    Ok(())
}

/// The picture after `moves` moves, and what the judge says there.
fn still(film: &mut Film<'_>, moves: Count) -> io::Result<String> {
    let frame = film.frame(moves)?;
    let parts =
        [film.picture(&frame, Room::PAGE), film.commentary(&frame)].map(|lines| lines.join("\n"));
    Ok(parts.join("\n\n").trim_end().into())
}
