//! What a run may use, and what came of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
}

impl Limits {
    /// Stops a program that sleeps.
    pub fn wall(&self) -> Duration {
        self.cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

/// What a run used, where the platform can tell.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub peak: Option<u64>,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.max(other.cpu), peak: self.peak.max(other.peak) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// With the status or the signal, in words.
    Failure(String),
    /// By the supervisor.
    Killed,
    /// With the cause.
    NotStarted(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub wall: Duration,
    /// The size of stdout, which the judge counts for itself.
    #[serde(skip)]
    pub bytes: u64,
    /// The start and the end of stderr, safe to print.
    pub stderr: String,
}
