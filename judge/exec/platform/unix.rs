//! Processes, terminals and folders on Unix. All of `judge`'s `unsafe` is here.

#![allow(unsafe_code)]

use std::ffi::{CString, OsStr};
use std::fs::{self, File, Permissions};
use std::io::{self, IsTerminal};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::ptr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, Mode, OFlags, StatVfsMountFlags, fstat, statvfs};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::pty;
use rustix::stdio::stdout;
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};

use super::census::{self, Census};
use crate::exec::outcome::{Snapshot, Usage};

/// What this platform cannot do.
pub const CAVEAT: Option<&str> = if cfg!(target_os = "linux") {
    None
} else {
    Some(
        "on this platform only the wall clock stops a running program. CPU time and memory are \
         judged when it ends, and a descendant that leaves its process group is not killed.",
    )
};

const PAUSE: Duration = Duration::from_millis(1);

/// How long to go on killing processes that will not die.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether the caller, `nohup` for one, has asked for `signal` to be ignored.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// A caller that ignores SIGCHLD passes that on, and then no child can be waited for.
pub fn await_children() {
    restore(libc::SIGCHLD);
}

fn restore(signal: i32) {
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

/// Gives a process a group of its own, so that Ctrl-C reaches the judge alone.
pub fn set_apart(command: &mut Command) {
    command.process_group(0);
}

/// Readies this process, which must have one thread, to be the parent of `command` and of its
/// orphans. The program is named by its path, and `confine` is the last step before it starts.
pub fn prepare(
    command: &mut Command,
    stack: u64,
    mut confine: Option<impl FnOnce() -> io::Result<()> + Send + Sync + 'static>,
) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    set_apart(command);
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<CString> =
        words.map(|word| CString::new(word.as_bytes())).collect::<Result<_, _>>()?;

    // Any hook makes std use `fork`. With `vfork` the child's peak memory starts at ours.
    let start = move || {
        (1..32).for_each(restore);
        limit(Resource::Core, 0);
        limit(Resource::Stack, stack);
        #[cfg(target_os = "linux")]
        // SAFETY: it only marks descriptors, so that none of the caller's reaches the program.
        unsafe {
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
        };
        confine.take().map(|confine| confine()).transpose()?;
        let argv: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
        // std would call `execvp`, which hands a file that is no executable to the shell.
        // SAFETY: `argv` holds C strings that outlive the call, and ends in a null pointer.
        unsafe { libc::execv(argv[0], argv.as_ptr()) };
        Err(io::Error::last_os_error())
    };
    // SAFETY: with one thread in the parent, no lock is held when the hook runs.
    unsafe { command.pre_exec(start) };
    Ok(())
}

/// Sets a limit on this process, as near to `value` as the caller's own allows.
fn limit(resource: Resource, value: u64) {
    let maximum = process::getrlimit(resource).maximum;
    let raised = Rlimit { current: Some(value), maximum: maximum.map(|most| most.max(value)) };
    let _ = process::setrlimit(resource, raised)
        .or_else(|_| process::setrlimit(resource, Rlimit { current: maximum, maximum }));
}

/// The size of standard output, if that is a file.
pub fn bytes_in_stdout_file() -> Option<u64> {
    let stat = fstat(stdout()).ok()?;
    FileType::from_raw_mode(stat.st_mode).is_file().then_some(stat.st_size as u64)
}

/// Whether standard output is a pipe that is full.
pub fn is_stdout_backed_up() -> bool {
    let mut room = [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)];
    !io::stdout().is_terminal() && poll(&mut room, Some(&Timespec::default())) == Ok(0)
}

/// A new terminal that neither echoes nor changes output: the user's end, the program's end, and
/// the path of that.
pub fn terminal() -> Option<(File, File, PathBuf)> {
    let open = |path: &Path| {
        rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).ok()
    };
    let screen = open("/dev/ptmx".as_ref())?;
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).ok()?;
    let path = PathBuf::from(OsStr::from_bytes(pty::ptsname(&screen, []).ok()?.as_bytes()));
    let device = open(&path)?;
    let mut modes = termios::tcgetattr(&device).ok()?;
    modes.local_modes -= LocalModes::ECHO;
    modes.output_modes -= OutputModes::OPOST;
    termios::tcsetattr(&device, OptionalActions::Now, &modes).ok()?;
    Some((screen.into(), device.into(), path))
}

/// The free bytes in `folder`.
pub fn room(folder: &Path) -> u64 {
    let disk = statvfs(folder).ok().filter(|disk| disk.f_blocks > 0);
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Whether `folder` is mounted `noexec`.
pub fn forbids_programs(folder: &Path) -> bool {
    let noexec = StatVfsMountFlags::from_bits_retain(8);
    cfg!(target_os = "linux") && statvfs(folder).is_ok_and(|disk| disk.f_flag.contains(noexec))
}

/// Lets the owner read, write and run all that is at or under `path`. It follows no link.
pub fn unlock(path: &Path) {
    if !path.is_symlink() && fs::set_permissions(path, Permissions::from_mode(0o700)).is_ok() {
        fs::read_dir(path).into_iter().flatten().flatten().for_each(|entry| unlock(&entry.path()));
    }
}

/// A program and all that it starts.
pub struct Family {
    leader: Pid,
    /// Readable once the program has ended.
    exit: Option<OwnedFd>,
    census: Census,
}

impl Family {
    pub fn of(child: &Child) -> Family {
        let leader = Pid::from_child(child);
        #[cfg(target_os = "linux")]
        let exit = process::pidfd_open(leader, process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let exit = None;
        Family { leader, exit, census: Census::default() }
    }

    /// May return early.
    pub fn wait_for_exit(&self, at_most: Duration) {
        match &self.exit {
            Some(exit) => drop(poll(
                &mut [PollFd::new(exit, PollFlags::IN)],
                at_most.try_into().ok().as_ref(),
            )),
            None => sleep(PAUSE),
        }
    }

    /// The CPU time so far, and the memory and the members now.
    pub fn look(&mut self, memory_limit: u64) -> Snapshot {
        self.census.take(self.leader.as_raw_nonzero().get(), memory_limit)
    }

    pub fn is_reading_stdin(&self) -> bool {
        self.census.is_reading_stdin()
    }

    pub fn bytes_in_removed_files(&self) -> u64 {
        self.census.bytes_in_removed_files()
    }

    /// Kills every member, and returns what they all used.
    pub fn kill(self) -> Usage {
        let start = Instant::now();
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        // Orphans become our children, so none is left once there is no child to wait for.
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG)
            && start.elapsed() < PATIENCE
        {
            if reaped.is_none() {
                for pid in census::descendants().into_iter().filter_map(Pid::from_raw) {
                    let _ = process::kill_process(pid, Signal::KILL);
                }
                sleep(PAUSE);
            }
        }
        usage_of_children()
    }
}

fn usage_of_children() -> Usage {
    // SAFETY: `rusage` holds only integers, so zeros are a valid one, and the call writes only to
    // it.
    let (status, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), usage)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Usage {
        cpu: (status == 0).then(|| time(usage.ru_utime) + time(usage.ru_stime)),
        peak: (status == 0).then_some(usage.ru_maxrss as u64 * unit),
    }
}
