//! Measuring and killing a program and its descendants. Every platform call of `judge` is here.

pub use system::{Family, bytes_in_stdout_file, prepare, set_apart};

/// What this platform cannot do.
pub const CAVEAT: Option<&str> = if cfg!(target_os = "linux") {
    None
} else if cfg!(unix) {
    Some(
        "on this platform only the wall clock stops a running program. CPU time and memory are \
         judged when it ends, and a descendant that leaves its process group is not killed.",
    )
} else {
    Some(
        "on this platform CPU time and memory are neither measured nor limited. The time limit is \
         on the wall clock, and a program's descendants are not killed.",
    )
};

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};
    use std::time::Duration;

    use crate::exec::outcome::Usage;

    pub fn set_apart(_command: &mut Command) {}

    pub fn prepare(_command: &mut Command) {}

    pub fn bytes_in_stdout_file() -> u64 {
        0
    }

    pub struct Family;

    impl Family {
        pub fn of(_child: &Child) -> Family {
            Family
        }

        pub fn wait_for_exit(&self, _at_most: Duration) {
            std::thread::sleep(Duration::from_millis(1));
        }

        pub fn usage_now(&self, _memory_limit: u64) -> Usage {
            Usage::default()
        }

        pub fn kill(self) -> Usage {
            Usage::default()
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::fs;
    use std::os::fd::OwnedFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::param::{clock_ticks_per_second, page_size};
    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

    use crate::exec::outcome::Usage;

    const PAUSE: Duration = Duration::from_millis(1);

    /// How long to go on killing processes that will not die.
    const PATIENCE: Duration = Duration::from_secs(2);

    /// Gives a process a group of its own, so that Ctrl-C reaches the judge alone.
    pub fn set_apart(command: &mut Command) {
        command.process_group(0);
    }

    /// Readies this process to be the parent of `command`, and of its orphans.
    pub fn prepare(command: &mut Command) {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        set_apart(command);
        // Any hook makes std use `fork`. With `vfork` the child's peak memory starts at ours.
        let no_core_dump = || {
            Ok(process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
        };
        // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(no_core_dump) };
    }

    /// The size of standard output, if that is a file.
    pub fn bytes_in_stdout_file() -> u64 {
        rustix::fs::fstat(rustix::stdio::stdout()).map_or(0, |stat| stat.st_size as u64)
    }

    /// A program and all that it starts.
    pub struct Family {
        leader: Pid,
        /// Readable once the program has ended.
        exit: Option<OwnedFd>,
    }

    impl Family {
        pub fn of(child: &Child) -> Family {
            let leader = Pid::from_child(child);
            #[cfg(target_os = "linux")]
            let exit = process::pidfd_open(leader, process::PidfdFlags::empty()).ok();
            #[cfg(not(target_os = "linux"))]
            let exit = None;
            Family { leader, exit }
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

        /// The CPU time so far, and the memory now, where there is a `/proc`.
        pub fn usage_now(&self, memory_limit: u64) -> Usage {
            let mut members = descendants();
            if members.is_empty() {
                members.push(self.leader);
            }
            let sum = |measure: fn(Pid) -> Option<u64>| {
                members.iter().copied().filter_map(measure).reduce(u64::saturating_add)
            };
            // Forks share pages. Counting each once is slow, so it is done only where it matters.
            let resident = sum(resident_bytes);
            let is_in_doubt = members.len() > 1 && resident > Some(memory_limit);
            Usage {
                cpu: sum(ticks)
                    .map(|ticks| Duration::from_secs(ticks) / clock_ticks_per_second() as u32),
                peak: is_in_doubt.then(|| sum(proportional_bytes)).flatten().or(resident),
            }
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
                    for pid in descendants() {
                        let _ = process::kill_process(pid, Signal::KILL);
                    }
                    sleep(PAUSE);
                }
            }
            usage_of_children()
        }
    }

    /// Parents come before their children.
    fn descendants() -> Vec<Pid> {
        let mut found = vec![process::getpid()];
        let mut next = 0;
        while let Some(&pid) = found.get(next) {
            for children in of_each_thread(pid, "children") {
                found.extend(
                    children.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)),
                );
            }
            next += 1;
        }
        found.split_off(1)
    }

    fn of_each_thread(pid: Pid, file: &str) -> impl Iterator<Item = String> {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
    }

    /// The CPU time of a process and the children that it has reaped.
    fn ticks(pid: Pid) -> Option<u64> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // Fields 14 to 17 of proc_pid_stat(5). The second, a name, may hold any text.
        let stat = String::from_utf8_lossy(&stat);
        let fields = stat.rsplit_once(')')?.1.split_whitespace();
        fields.skip(14 - 3).take(4).map(|field| field.parse::<u64>().ok()).sum()
    }

    /// The first thread says 0 once it has ended, though the others go on.
    fn resident_bytes(pid: Pid) -> Option<u64> {
        let pages =
            |statm: String| statm.split(' ').nth(1)?.parse::<u64>().ok().filter(|&pages| pages > 0);
        Some(of_each_thread(pid, "statm").find_map(pages)? * page_size() as u64)
    }

    /// The resident size, with each shared page divided among those that share it.
    fn proportional_bytes(pid: Pid) -> Option<u64> {
        let kib = |rollup: String| {
            rollup.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        of_each_thread(pid, "smaps_rollup")
            .find_map(kib)
            .map(|kib| kib << 10)
            .or_else(|| resident_bytes(pid))
    }

    fn usage_of_children() -> Usage {
        // SAFETY: `rusage` holds only integers, so zeros are a valid one, and the call writes
        // only to it.
        let (status, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), usage)
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Usage {
            cpu: (status == 0).then(|| time(usage.ru_utime) + time(usage.ru_stime)),
            peak: (status == 0).then_some(usage.ru_maxrss as u64 * unit),
        }
    }
}
