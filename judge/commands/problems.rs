//! `judge problems`

use anyhow::Result;
use hanoi_kit::Problem;
use hanoi_kit::internal::{Preset, Statement};

use crate::term::{STRONG, paint};

pub fn listing() -> Result<String> {
    let entries: Vec<String> = Preset::ALL.iter().map(entry).collect::<Result<_>>()?;
    Ok(format!("Each sample is for n = 2, and ` / ` is a line break.\n\n{}", entries.join("\n\n")))
}

fn entry(preset: &Preset) -> Result<String> {
    let statement = Statement::new(&Problem::builder().problem(preset.name))?;
    let (test, mut answer) = (statement.test_of(2)?, Vec::new());
    test.write(&mut answer)?;
    let in_a_line = |text: &str| text.trim_end().replace('\n', " / ");
    let mut sample = in_a_line(str::from_utf8(&answer)?);
    if !statement.reads_only_n() {
        sample = format!("input: {}\n    {sample}", in_a_line(test.input()));
    }
    let sizes =
        preset.sizes.as_ref().map(|sizes| format!(" (n = {}..{})", sizes.start(), sizes.end()));
    Ok(format!(
        "{}{}: {}\n    {sample}",
        paint(STRONG, preset.name),
        sizes.unwrap_or_default(),
        preset.about
    ))
}
