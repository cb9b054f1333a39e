//! `judge problems`

use anyhow::Result;
use hanoi_kit::Problem;
use hanoi_kit::internal::Preset;

use crate::term::{STRONG, paint};

pub fn listing() -> Result<String> {
    let entries: Vec<String> = Preset::ALL.iter().map(entry).collect::<Result<_>>()?;
    Ok(format!("Each sample is for n = 2, and ` / ` is a line break.\n\n{}", entries.join("\n\n")))
}

fn entry(preset: &Preset) -> Result<String> {
    let mut sample = Vec::new();
    Problem::builder().problem(preset.name).build(2)?.write(&mut sample)?;
    let sample = String::from_utf8(sample)?.trim_end().replace('\n', " / ");
    let sizes =
        preset.sizes.as_ref().map(|sizes| format!(" (n = {}..{})", sizes.start(), sizes.end()));
    Ok(format!(
        "{}{}: {}\n    {sample}",
        paint(STRONG, preset.name),
        sizes.unwrap_or_default(),
        preset.about
    ))
}
