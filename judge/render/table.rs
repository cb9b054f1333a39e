//! Rows of text in aligned columns.

use textwrap::core::display_width;

use crate::term::{STRONG, paint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

pub struct Table {
    pub columns: &'static [(&'static str, Align)],
    /// A short row leaves its last columns empty.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn text(&self) -> String {
        let titles = self.columns.iter().map(|(title, _)| paint(STRONG, title)).collect();
        let rows: Vec<&Vec<String>> = [&titles].into_iter().chain(&self.rows).collect();
        let widest = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max()
        };
        let widths: Vec<usize> = (0..self.columns.len()).filter_map(widest).collect();
        let line = |row: &&Vec<String>| {
            let cells =
                row.iter().zip(&widths).zip(self.columns).map(|((cell, width), (_, align))| {
                    let padding = " ".repeat(width - display_width(cell));
                    if *align == Align::Left { format!("{cell}{padding}") } else { padding + cell }
                });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn markdown(&self) -> String {
        let line = |mut cells: Vec<String>| {
            cells.resize(self.columns.len(), String::new());
            format!("| {} |", cells.join(" | "))
        };
        let titles = self.columns.iter().map(|(title, _)| title.to_string());
        let rules = self
            .columns
            .iter()
            .map(|(_, align)| if *align == Align::Left { "---" } else { "--:" }.into());
        let head = [line(titles.collect()), line(rules.collect())];
        let body =
            self.rows.iter().map(|row| line(row.iter().map(|cell| markdown_text(cell)).collect()));
        head.into_iter().chain(body).collect::<Vec<_>>().join("\n")
    }
}

/// `text` without its styles, and with nothing that Markdown would take for markup.
pub fn markdown_text(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    let escaped = |c| r"\|`*_<>[]&~$".contains(c).then_some('\\').into_iter().chain([c]);
    plain.chars().flat_map(escaped).collect()
}
