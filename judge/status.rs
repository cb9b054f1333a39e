//! How `judge` exits.

/// The exit status of a command that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Status(pub u8);

impl Status {
    pub const SUCCESS: Status = Status(0);
    pub const WRONG: Status = Status(1);
    pub const UNREADABLE: Status = Status(2);
    /// The judge could not do its job. This is never a contestant's fault.
    pub const FAILURE: Status = Status(3);
}
