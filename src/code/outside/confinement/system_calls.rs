//! Refuses what Landlock leaves open: sockets, other processes, and the attributes of files.

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::io;

const REFUSED: &[c_long] = &[
    // The network, and the desktop's services, which would start a program unconfined.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Leaving the group that is counted and killed.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_unshare,
    // Other processes.
    libc::SYS_tkill,
    libc::SYS_pidfd_send_signal,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    // The user's keys, and memory that outlives the bot.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    // Files that it cannot open.
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    FCHMODAT2,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
];
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// Older forms of the same.
const REFUSED_HERE: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ],
    _ => &[],
};
/// On x86-64 a call may have a second number, with this bit set.
const X32: c_long = 1 << 30;

/// Their first argument is a process.
const SIGNALS: [c_long; 4] = [
    libc::SYS_kill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// Likewise, and 0 stands for the caller.
const SETTINGS: [c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];
/// Stands for the bot's process until that has its number.
const ITSELF: u32 = 0x7e57_ab1e;

pub(super) struct Filter(BpfProgram);

fn unless_first_is(value: u32) -> Result<Vec<SeccompRule>, BackendError> {
    let is_other =
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, value.into())?;
    Ok(vec![SeccompRule::new(vec![is_other])?])
}

impl Filter {
    pub fn new() -> Result<Self, BackendError> {
        let mut rules = BTreeMap::new();
        for (calls, conditions) in [
            (REFUSED, Vec::new()),
            (REFUSED_HERE, Vec::new()),
            (&SIGNALS, unless_first_is(ITSELF)?),
            (&SETTINGS, unless_first_is(0)?),
        ] {
            for number in calls.iter().flat_map(|call| [*call, call | X32]) {
                rules.insert(number, conditions.clone());
            }
        }
        let refusal = SeccompAction::Errno(libc::EPERM as u32);
        let architecture = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture)?;
        filter.try_into().map(Self)
    }

    /// In the bot's process, before it runs its program.
    pub fn apply(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|it| it.k == ITSELF) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}
