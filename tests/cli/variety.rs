//! Problems that between them use every section of the source templates.

use std::fs;
use std::path::Path;

use hanoi_kit::internal::Preset;
use tempfile::TempDir;

use crate::{files, folder, judge};

/// Those that every language covers.
pub const TOWERS: &[&str] = &[
    "",
    "--rules cyclic --line '{step} {from} {to} {spare}' --from 2 --to 1 --input '{n}' --cases eof",
    "--rules adjacent --header '' --footer '{count} moves, {n} discs, via {spare}' --input '{to} {n} {from}'",
    "--line '\"{{\\n{from}}}\\ を{to}%s??/\u{202e}7' --footer '\n#endif // @N {n}' --header '{{}}' --names '\"\\{'",
    "--line '{disk}>{to}' --names a,ab,abc --header '{count}={count} {from}{spare}.'",
    "--line '{from}{to} on {under}.' --names 甲乙丙 --input 'n={n},{from}→{to} ({spare})' --cases count",
    "--input '{spare} {n};{from} {to}' --cases eof --header ''",
    "--problem boj-1914 --cases count --footer 'end {to}'",
];

/// Those that only C++ covers.
pub const OTHERS: &[&str] = &[
    "--pegs 4 --from 4 --to 2 --line '{step}: {disk} {from} {to}'",
    "--input '{from} {pegs} {n}' --cases count",
    "--input '{n} {pegs} {to}' --names left,l,r,right --header '{from} {to}' --line '{disk} {to} {under}'",
    "--start 33122 --goal 11321 --header '{count}' --footer '{from} to {to}'",
    "--input '{start} {goal}' --cases eof --header '{from} {to} {spare}' --footer '={count}'",
    "--input '{n}: [{start}] {to}' --names left,mid,right --line '{from}-{to} atop {under}'",
    "--input '{goal:lists};{n}' --cases count --names 甲乙丙",
    "--goal 2221 --input '{start},'",
];

pub fn presets() -> impl Iterator<Item = String> {
    Preset::ALL.iter().map(|preset| format!("--problem {}", preset.name))
}

/// What `judge export` writes for up to `most` discs, unless a position says how many there are.
pub fn exported(args: &str, protocol: &str, most: u8) -> TempDir {
    let folder = folder(&[]);
    let is_fixed = args.contains("--start") || args.contains("--goal");
    // No discs make no word, so such an input cannot ask for none.
    let least = u8::from(args.contains("'{start}"));
    let sizes = if is_fixed { String::new() } else { format!("-n {least}..{most}") };
    judge(&format!("export {args} {sizes} {protocol} .")).current_dir(&folder).assert().success();
    folder
}

/// The input and the answer of each exported test.
pub fn tests_in(folder: &Path) -> Vec<(Vec<u8>, Vec<u8>)> {
    let paths = files(folder.join("tests").to_str().unwrap());
    paths.chunks(2).map(|pair| (fs::read(&pair[1]).unwrap(), fs::read(&pair[0]).unwrap())).collect()
}
