//! A verdict as JSON.

use hanoi_kit::internal::Findings;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Record {
    pub verdict: String,
    pub reason: Option<String>,
    #[serde(rename = "move")]
    pub move_number: Option<u64>,
    pub line: Option<u64>,
    pub moves: Option<u64>,
    /// A string, since it can pass 2^53.
    pub optimal: Option<String>,
    pub message: String,
    pub notation: Option<String>,
    pub notes: Vec<String>,
}

impl Record {
    pub fn of(findings: &Findings) -> Record {
        let fault = findings.fault.as_ref();
        Record {
            reason: findings.reason().map(|reason| reason.to_string()),
            move_number: fault.and_then(|fault| fault.move_number),
            line: fault.and_then(|fault| fault.line),
            moves: Some(findings.moves),
            notation: findings.options.clone(),
            notes: findings.notes.clone(),
            optimal: Some(findings.optimal.to_string()),
            ..Record::new(findings.verdict(), findings.message())
        }
    }

    /// A verdict that is not about a list.
    pub fn new(verdict: impl ToString, message: String) -> Record {
        Record { verdict: verdict.to_string(), message, ..Record::default() }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}
