//! `judge`: checks lists and programs, races them, and shows them.
//!
//! ```text
//! sources -> exec -> output -> the library's check -> trial's rulings -> render
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | `commands` | one file for each command; none imports another |
//! | `options` | the options that several commands take |
//! | `exec` | building a solution, and running it within limits |
//! | `trial` | a solution's tests, as plain results |
//! | `render` | results as text, tables, JSON and pictures |

mod commands;
mod exec;
mod files;
mod options;
mod render;
mod status;
mod term;
mod trial;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use status::Status;

fn main() -> ExitCode {
    term::settle_styles();
    let args: Vec<OsString> = env::args_os().collect();
    let result = commands::dispatch(&args);
    exec::interrupt::die_if_requested();
    let Status(status) = result.unwrap_or_else(|error| {
        let prefix = commands::failure_prefix(&args);
        match error.downcast::<clap::Error>() {
            Ok(usage) => {
                term::warn(&format!("{prefix}{}", term::defused(&usage.render().to_string())))
            }
            Err(error) => term::warn(&format!("{prefix}judge: {error:#}")),
        }
        Status::FAILURE
    });
    ExitCode::from(status)
}
