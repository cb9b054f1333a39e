//! Standard output. Every platform call of the library is in this file.

pub use platform::Stdout;

#[cfg(not(unix))]
mod platform {
    use std::io::{self, StdoutLock};

    use crate::puzzle::Count;
    use crate::write::sink::Plain;

    pub type Stdout = Plain<StdoutLock<'static>>;

    impl Stdout {
        pub fn open(_size: Count) -> io::Result<Stdout> {
            Ok(Plain(io::stdout().lock()))
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod platform {
    use std::io::{self, ErrorKind, IoSlice, Write};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::fs::{FileType, OFlags, fcntl_getfl, fstat, fstatvfs, tell};
    use rustix::io::{Errno, writev};
    use rustix::stdio::stdout;

    use super::linux;
    use crate::puzzle::Count;
    use crate::write::sink::Sink;

    /// Some judges kill a process for `vmsplice`, `fcntl` or `fallocate`. None asks for this much.
    const MAX_PLAIN_BYTES: Count = 8 << 20;

    /// How far ahead a file's space is reserved, and so the most that a killed run leaves unused.
    const RESERVE_BYTES: u64 = 256 << 20;

    pub enum Stdout {
        Plain,
        /// A pipe's writing end, which takes pages by reference.
        Pipe,
        /// A file that will be written from `at` to `end`, and has space up to `reserved`.
        File {
            at: u64,
            reserved: u64,
            end: u64,
        },
    }

    impl Stdout {
        /// Prepares for `size` bytes, and fails if a disk has no room for them.
        pub fn open(size: Count) -> io::Result<Stdout> {
            let stat = fstat(stdout())?;
            let kind = FileType::from_raw_mode(stat.st_mode);
            if kind == FileType::RegularFile {
                require_room(size)?;
                // SAFETY: ignoring a signal installs no handler. It makes a write past
                // `ulimit -f` an error to report instead of a silent death.
                unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
            }
            let forced = std::env::var_os("HANOI_PLAIN_WRITES").is_some_and(|value| value == "1");
            if forced || size <= MAX_PLAIN_BYTES {
                return Ok(Stdout::Plain);
            }
            Ok(Stdout::tuned(kind, stat.st_size as u64, size).unwrap_or(Stdout::Plain))
        }

        fn tuned(kind: FileType, length: u64, size: Count) -> Option<Stdout> {
            let flags = fcntl_getfl(stdout()).ok()?;
            match kind {
                FileType::Fifo if flags.intersects(OFlags::WRONLY | OFlags::RDWR) => {
                    linux::grow_pipe();
                    Some(Stdout::Pipe)
                }
                FileType::RegularFile => {
                    let appends = flags.contains(OFlags::APPEND);
                    let at = if appends { length } else { tell(stdout()).ok()? };
                    let end = at.checked_add(size.try_into().ok()?)?;
                    Some(Stdout::File { at, reserved: at, end })
                }
                _ => None,
            }
        }
    }

    fn require_room(size: Count) -> io::Result<()> {
        // A file system that reports no size at all is taken on trust.
        let Some(disk) = fstatvfs(stdout()).ok().filter(|disk| disk.f_blocks > 0) else {
            return Ok(());
        };
        let free = Count::from(disk.f_bavail) * Count::from(disk.f_frsize);
        if size > free {
            let why = format!("it needs {size} bytes, but the disk has {free} bytes free");
            return Err(io::Error::new(ErrorKind::StorageFull, why));
        }
        Ok(())
    }

    /// Repeats `call` until standard output is ready for it, as it may be non-blocking.
    fn when_ready(call: impl Fn() -> Result<usize, Errno>) -> Result<usize, Errno> {
        loop {
            match call() {
                Err(Errno::AGAIN) => poll(&mut [PollFd::new(&stdout(), PollFlags::OUT)], None)?,
                result => return result,
            };
        }
    }

    impl Write for Stdout {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.write_vectored(&[IoSlice::new(bytes)])
        }

        fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
            if let Stdout::File { at, reserved, end } = self
                && *reserved < (*at + RESERVE_BYTES / 2).min(*end)
            {
                let bytes = RESERVE_BYTES.min(*end - *reserved);
                linux::reserve(*reserved, bytes);
                *reserved += bytes;
            }
            let sent = when_ready(|| writev(stdout(), slices))?;
            if let Stdout::File { at, .. } = self {
                *at += sent as u64;
            }
            Ok(sent)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Sink for Stdout {
        fn lend(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
            if let Stdout::Pipe = self {
                // SAFETY: `Stdout::Pipe` is made only for a descriptor that is open for writing.
                match when_ready(|| unsafe { linux::splice(slices) }) {
                    // If the pipe itself is at fault, the plain write will say so.
                    Err(error) if error != Errno::INTR => *self = Stdout::Plain,
                    result => return Ok(result?),
                }
            }
            self.write_vectored(slices)
        }

        fn offset(&self) -> usize {
            if let Stdout::File { at, .. } = self { *at as usize } else { 0 }
        }
    }
}

/// Calls that only add speed, so that a refusal is no error.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux {
    use std::io::IoSlice;

    use rustix::fs::{FallocateFlags, fallocate};
    use rustix::io::Errno;
    use rustix::pipe::{IoSliceRaw, SpliceFlags, fcntl_setpipe_size, vmsplice};
    use rustix::stdio::stdout;

    pub fn grow_pipe() {
        // The most that Linux grants without privileges, by default.
        let _ = fcntl_setpipe_size(stdout(), 1 << 20);
    }

    pub fn reserve(offset: u64, bytes: u64) {
        let _ = fallocate(stdout(), FallocateFlags::KEEP_SIZE, offset, bytes);
    }

    /// # Safety
    ///
    /// Standard output must be open for writing: on a reading end the kernel fills `slices`.
    pub unsafe fn splice(slices: &[IoSlice<'_>]) -> Result<usize, Errno> {
        let raw: Vec<IoSliceRaw<'_>> = slices.iter().map(|s| IoSliceRaw::from_slice(s)).collect();
        // SAFETY: by the caller's promise the kernel only reads from `raw`.
        unsafe { vmsplice(stdout(), &raw, SpliceFlags::empty()) }
    }
}

/// Other systems refuse all of them.
#[cfg(all(unix, not(target_os = "linux")))]
#[allow(unsafe_code)]
mod linux {
    pub fn grow_pipe() {}

    pub fn reserve(_offset: u64, _bytes: u64) {}

    pub unsafe fn splice(_slices: &[std::io::IoSlice<'_>]) -> rustix::io::Result<usize> {
        Err(rustix::io::Errno::NOSYS)
    }
}
