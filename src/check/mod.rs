//! Bytes -> moves -> replay -> a typed fault. No sentences and no guessing.
//!
//! A list is read in one of two layouts. [`strict()`] wants a header, moves and a footer as they were
//! given. [`loose()`] plays all text that fits a [`Reading`], and takes the rest for remarks, which
//! are never played but may object. Both stand on one reader, which alone can make an [`Accepted`].

mod escapes;
mod fast;
mod fault;
mod landing;
mod loose;
mod reader;
mod remark;
mod replay;
mod stray;
mod stream;
mod strict;
mod total;

#[cfg(test)]
mod tests;

pub use escapes::Unescaped;
pub use fault::{Claim, Fault, Flaw, Place, Reason, Said};
pub use loose::{Reading, loose};
pub use reader::{Accepted, Findings, Tuning};
pub use remark::{Remark, Role, Side};
pub use replay::{Waste, attempt};
pub use stream::{Input, MAX_QUIET_BYTES, READ_BYTES, line_breaks};
pub use strict::strict;
