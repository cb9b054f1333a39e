//! What `judge bench` prints.

use anyhow::Result;
use serde::Serialize;

use super::diagnosis;
use super::rulings::memory;
use super::table::Align::{self, Left, Right};
use super::table::Table;
use crate::term::{STRONG, paint, shown};
use crate::trial::Verdict;
use crate::trial::race::{Entrant, Race, Runner, Sink};

const BAR_WIDTH: f64 = 16.0;

const COLUMNS: &[(&str, Align)] = &[
    ("solution", Left),
    ("median", Right),
    ("spread", Right),
    ("bytes/s", Right),
    ("moves/s", Right),
    ("peak memory", Right),
    ("ratio", Right),
    ("time", Left),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Markdown,
    Json,
}

/// An entrant's result. One that did not race has a verdict and no figures.
#[derive(Default, Serialize)]
struct Standing<'a> {
    solution: &'a str,
    n: u8,
    sink: Option<Sink>,
    /// The floor has none.
    verdict: Option<Verdict>,
    message: Option<String>,
    rank: Option<usize>,
    runs: Option<usize>,
    median_seconds: Option<f64>,
    min_seconds: Option<f64>,
    max_seconds: Option<f64>,
    bytes: Option<u64>,
    bytes_per_second: Option<f64>,
    moves_per_second: Option<f64>,
    peak_bytes: Option<u64>,
    ratio: Option<f64>,
}

pub fn render(entrants: &[Entrant], race: &Race<'_>, form: Form) -> Result<String> {
    let mut standings: Vec<Standing<'_>> =
        entrants.iter().map(|entrant| Standing::new(entrant, race)).collect();
    let time = |standing: &Standing<'_>| standing.median_seconds.unwrap_or(f64::INFINITY);
    standings.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let fastest = time(&standings[0]);
    for (index, standing) in standings.iter_mut().enumerate() {
        standing.ratio = standing.median_seconds.map(|median| median / fastest);
        standing.rank = standing.ratio.map(|_| index + 1);
    }
    if form == Form::Json {
        let lines: Vec<String> =
            standings.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        return Ok(lines.join("\n"));
    }

    let slowest = standings.iter().filter_map(|standing| standing.ratio).fold(1.0, f64::max);
    let table = Table {
        columns: COLUMNS,
        rows: standings.iter().map(|standing| standing.row(slowest)).collect(),
    };
    let sink = match race.sink {
        Sink::Pipe => "a pipe that is read",
        Sink::File => "a file",
    };
    let title =
        format!("n = {}, into {sink}; wall-clock time, runs of each: {}", race.test.n, race.runs);
    if form == Form::Markdown {
        return Ok(format!("{title}\n\n{}", table.markdown()));
    }
    let verdicts = entrants.iter().filter_map(|Entrant { name, runner, .. }| {
        Some(format!(
            "{}, {}",
            paint(STRONG, shown(name)),
            diagnosis::of_ruling(runner.as_ref().err()?)
        ))
    });
    Ok([title, table.text()].into_iter().chain(verdicts).collect::<Vec<_>>().join("\n\n"))
}

impl<'a> Standing<'a> {
    fn new(entrant: &'a Entrant, race: &Race<'_>) -> Standing<'a> {
        let base = Standing {
            solution: &entrant.name,
            n: race.test.n,
            sink: Some(race.sink),
            ..Standing::default()
        };
        let Runner { laps, moves, .. } = match &entrant.runner {
            Ok(runner) => runner,
            Err(ruling) => {
                return Standing {
                    verdict: Some(ruling.verdict),
                    message: Some(ruling.message()),
                    ..base
                };
            }
        };
        let mut times: Vec<f64> = laps.iter().map(|lap| lap.wall.as_secs_f64()).collect();
        times.sort_by(f64::total_cmp);
        let median = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]);
        let bytes = laps.iter().map(|lap| lap.bytes).min();
        Standing {
            verdict: moves.map(|_| Verdict::Accepted),
            runs: Some(times.len()),
            median_seconds: Some(median),
            min_seconds: times.first().copied(),
            max_seconds: times.last().copied(),
            bytes,
            bytes_per_second: bytes.map(|bytes| bytes as f64 / median),
            moves_per_second: moves.map(|moves| moves as f64 / median),
            peak_bytes: laps.iter().filter_map(|lap| lap.usage.peak).max(),
            ..base
        }
    }

    fn row(&self, slowest: f64) -> Vec<String> {
        let name = shown(self.solution);
        let (Some(median), Some(min), Some(max), Some(ratio)) =
            (self.median_seconds, self.min_seconds, self.max_seconds, self.ratio)
        else {
            return vec![name, self.verdict.map(diagnosis::verdict).unwrap_or_default()];
        };
        vec![
            name,
            format!("{:.1} ms", median * 1e3),
            format!("±{:.0}%", (max - min) / 2.0 / median * 100.0),
            self.bytes_per_second.map_or("-".into(), scaled),
            self.moves_per_second.map_or("-".into(), scaled),
            memory(self.peak_bytes),
            format!("{ratio:.2}"),
            bar(ratio / slowest),
        ]
    }
}

/// `12.3 M`
fn scaled(rate: f64) -> String {
    let (scale, prefix) = [(1e9, 'G'), (1e6, 'M')]
        .into_iter()
        .find(|(scale, _)| rate >= *scale)
        .unwrap_or((1e3, 'k'));
    format!("{:.1} {prefix}", rate / scale)
}

/// A bar whose length is `share` of the longest, to an eighth of a character.
fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
