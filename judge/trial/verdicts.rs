//! What can be said of a program.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    CompileError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// A student handed in nothing that can be run.
    NoProgram,
    /// The judge could not build or start the solution.
    JudgeError,
}

impl From<hanoi_kit::Verdict> for Verdict {
    fn from(verdict: hanoi_kit::Verdict) -> Verdict {
        match verdict {
            hanoi_kit::Verdict::Accepted => Verdict::Accepted,
            hanoi_kit::Verdict::PresentationError => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        }
    }
}

/// Writes the verdict as JSON has it.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::PresentationError => "presentation-error",
            Verdict::CompileError => "compile-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::RuntimeError => "runtime-error",
            Verdict::NoProgram => "no-program",
            Verdict::JudgeError => "judge-error",
        })
    }
}
