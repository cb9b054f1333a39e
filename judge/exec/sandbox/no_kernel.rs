//! Other platforms have no sandbox.

use std::io;

use anyhow::{Result, bail};

use super::grant::Grant;
use crate::exec::outcome::Limits;

const REASON: &str = "that needs Linux, on x86-64 or ARM64";

pub fn gaps() -> Result<Vec<&'static str>> {
    bail!(REASON)
}

pub fn prepare(_grant: &Grant, _limits: Limits) -> Result<fn() -> io::Result<()>> {
    bail!(REASON)
}
