//! Keeps a bot that comes from a file away from its rivals and from the user's data.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod system_calls;
#[cfg(target_os = "linux")]
mod usage;

#[cfg(not(target_os = "linux"))]
use elsewhere as system;
#[cfg(target_os = "linux")]
use linux as system;

pub(crate) use system::can_confine;
pub(super) use system::{confine, watch};

/// For a bot with all that it starts.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) struct Caps {
    pub memory_bytes: u64,
    pub processes: u32,
    pub threads: u32,
    /// What its scratch folder may grow by.
    pub written_bytes: u64,
}

pub(super) const CAPS: Caps = Caps {
    memory_bytes: 1 << 30,
    processes: 16,
    threads: 128,
    written_bytes: 64 << 20,
};

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use crate::text::Text;
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    pub fn can_confine() -> bool {
        false
    }

    pub fn confine(_: &mut Command, _: &Path, _: &[PathBuf], _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// On Windows the job object keeps to the caps.
    pub fn watch(_: u32, _: &Path) -> impl FnMut() -> Option<Text> + Send + use<> {
        || None
    }
}
