//! All that is written for a test.

use std::io::{self, Write};

use super::buffered::Buffered;
use super::output::{Output, block_bytes};
use super::sink::Sink;
use super::stdout::Stdout;
use crate::problem::{Problem, Test};
use crate::puzzle::Count;

impl Problem {
    /// Writes the solution, in constant memory. `out` needs no buffer of its own.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// hanoi_kit::Problem::new(2)?.write(&mut text)?;
    /// assert_eq!(text, b"3\n1 2\n1 3\n2 3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        Output::whole(self).send_alone(&mut (&mut out as &mut dyn Write))
    }
}

impl Output<'_> {
    /// Writes to standard output by the fastest means it allows.
    #[cfg(feature = "cli")]
    pub fn print(&self) -> io::Result<()> {
        self.send_alone(&mut Stdout::open(self.size())?)
    }

    fn send_alone(&self, sink: &mut dyn Sink) -> io::Result<()> {
        let mut writer: Buffered = Buffered::default();
        self.send(&mut writer, sink, block_bytes(self.size()))?;
        writer.flush(sink).and_then(|()| sink.flush())
    }
}

impl Test {
    /// The bytes of its answer, without the discs that moves land on.
    pub fn size(&self) -> Count {
        let size = |case: Problem| Output::whole(&case).size() + self.gap(&case).len() as Count;
        self.cases().map(size).fold(0, Count::saturating_add)
    }

    /// Writes its answer to standard output by the fastest means it allows.
    pub fn print(&self) -> io::Result<()> {
        self.send(&mut Stdout::open(self.size())?)
    }

    /// Writes its answer.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.send(&mut (&mut out as &mut dyn Write))
    }

    fn send(&self, sink: &mut dyn Sink) -> io::Result<()> {
        let mut writer: Buffered = Buffered::default();
        for case in self.cases() {
            let output: Output<'_> = Output::whole(&case);
            output.send(&mut writer, sink, block_bytes(output.size()))?;
            writer.push(self.gap(&case));
        }
        writer.flush(sink).and_then(|()| sink.flush())
    }

    /// What stands after a case's answer.
    fn gap(&self, case: &Problem) -> &'static [u8] {
        if self.statement().preset.gap && case.is_followed() { b"\n" } else { b"" }
    }
}
