//! Landlock decides which files a bot reaches, a filter which system calls, and limits how much.

use super::system_calls::Filter;
use super::{CAPS, usage};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub use usage::watch;

/// An older kernel enforces what it knows of this, and the filter does the rest.
const WANTED: ABI = ABI::V6;

/// Installed software, and what it asks about the computer.
const SYSTEM: [&str; 17] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
];
/// How the names of interpreters' settings in `/etc` begin.
const SETTINGS: [&str; 6] = ["ld.so", "localtime", "java", "php", "python", "ruby"];
/// Of an interpreter's root, which may be somebody's home folder.
const INSTALLED: [&str; 6] = ["bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"];

pub fn can_confine() -> bool {
    static IS_POSSIBLE: LazyLock<bool> = LazyLock::new(|| {
        let ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(ABI::V1))
            .and_then(Ruleset::create);
        ruleset.is_ok() && Filter::new().is_ok()
    });
    *IS_POSSIBLE
}

fn readable(bot: &Path, roots: &[PathBuf]) -> Vec<PathBuf> {
    let is_setting = |path: &PathBuf| {
        let name = crate::files::file_name(path).en;
        SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let in_etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let installed = roots
        .iter()
        .flat_map(|root| INSTALLED.map(|name| root.join(name)));
    (SYSTEM.iter().map(PathBuf::from))
        .chain(in_etc.map(|entry| entry.path()).filter(is_setting))
        .chain(installed)
        .chain([bot.into()])
        .collect()
}

fn ruleset(readable: &[PathBuf], scratch: &Path) -> Result<RulesetCreated, RulesetError> {
    let writable = [scratch, Path::new("/dev/null")];
    Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(WANTED)))
}

fn checked(result: libc::c_long) -> io::Result<()> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Lowers them only, so that stricter ones stay.
fn set_limits(tasks: u64) -> io::Result<()> {
    for (resource, most) in [
        (libc::RLIMIT_DATA, CAPS.memory_bytes),
        (libc::RLIMIT_FSIZE, CAPS.written_bytes),
        (libc::RLIMIT_NPROC, tasks),
        (libc::RLIMIT_CORE, 0),
    ] {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: plain system calls on a value that outlives them.
        unsafe {
            checked(libc::getrlimit(resource, &mut limit).into())?;
            limit.rlim_max = limit.rlim_max.min(most);
            limit.rlim_cur = limit.rlim_max;
            checked(libc::setrlimit(resource, &limit).into())?;
        }
    }
    Ok(())
}

/// For a user who runs Gridarium as root.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let mut header = [VERSION_3, 0];
    let none = [0u32; 6];
    // SAFETY: both arrays have the sizes that this version of the call reads.
    checked(unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), none.as_ptr()) })
}

/// `roots` are those of the bot's interpreter. Does nothing unless the system [`can_confine`].
pub fn confine(
    command: &mut Command,
    bot: &Path,
    roots: &[PathBuf],
    scratch: &Path,
) -> io::Result<()> {
    if !can_confine() {
        return Ok(());
    }
    let ruleset = ruleset(&readable(bot, roots), scratch).map_err(io::Error::other)?;
    let mut filter = Filter::new().map_err(io::Error::other)?;
    // This limit counts all of the user's threads, other games' too. It only has to hold a
    // runaway until `watch` sees it.
    let tasks = usage::all_tasks() + 16 * u64::from(CAPS.threads);
    let enter = move || {
        set_limits(tasks)?;
        drop_capabilities()?;
        match ruleset.try_clone()?.restrict_self() {
            Ok(status) if status.ruleset != RulesetStatus::NotEnforced => filter.apply(),
            _ => Err(io::ErrorKind::PermissionDenied.into()),
        }
    };
    // SAFETY: `enter` only makes system calls, and takes neither memory nor a lock.
    unsafe { command.pre_exec(enter) };
    Ok(())
}
