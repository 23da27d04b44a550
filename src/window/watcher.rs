//! The window runs in a process of its own, which this one watches. After a driver's crash nothing
//! in a process can be trusted, and only a new one can open a window again.

use crate::view::diorama::driver::Driver;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::{env, fs};

/// Holds the path of the file with the [`Report`].
const VARIABLE: &str = "GRIDARIUM_WATCHED";
/// With this status the window's process asks to be started with the next driver.
pub(super) const TRY_NEXT_DRIVER: i32 = 75;

/// How far the window has come. It is written before each step that may crash.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Report {
    /// The last is the one in use.
    pub drivers_tried: Vec<Driver>,
    /// A crash is no longer taken for the driver's.
    pub is_driver_proven: bool,
    /// A crash is taken for the diorama's, and the driver gets another try without it.
    pub is_diorama_on_trial: bool,
    pub flat_drivers: Vec<Driver>,
    /// The words of the latest panic.
    pub panic: Option<String>,
}

impl Report {
    pub fn read() -> Self {
        env::var_os(VARIABLE)
            .map(|file| Self::in_file(file.as_ref()))
            .unwrap_or_default()
    }

    fn in_file(file: &std::path::Path) -> Self {
        let text = fs::read_to_string(file).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// If that fails, a crash is reported and no other driver is tried.
    pub fn update(change: impl FnOnce(&mut Self)) {
        if let Some(file) = env::var_os(VARIABLE) {
            let mut report = Self::read();
            change(&mut report);
            report.write(file.as_ref());
        }
    }

    fn write(&self, file: &std::path::Path) {
        fs::write(file, serde_json::json!(self).to_string()).ok();
    }
}

pub(super) fn is_watched() -> bool {
    env::var_os(VARIABLE).is_some()
}

pub(super) enum Ending {
    Status(i32),
    Crash,
}

/// Runs this program again, with the same arguments, until its window has been closed.
pub(super) fn watch() -> io::Result<Ending> {
    let report = tempfile::NamedTempFile::new()?.into_temp_path();
    let line: Arc<Mutex<Option<ChildStdin>>> = Arc::default();
    let (handlers_line, mut has_asked) = (line.clone(), false);
    let pass_on = move || {
        if let Ok(mut line) = handlers_line.lock() {
            match std::mem::replace(&mut has_asked, true) {
                false => _ = line.as_mut().map(|line| line.write_all(b"\n")),
                true => *line = None,
            }
        }
    };
    ctrlc::set_handler(pass_on).ok();
    let mut tried = 0;
    loop {
        let mut window = Command::new(env::current_exe()?)
            .args(env::args_os().skip(1))
            .env(VARIABLE, &report)
            .stdin(Stdio::piped())
            .spawn()?;
        if let Ok(mut line) = line.lock() {
            *line = window.stdin.take();
        }
        if let Some(status) = orderly_status(window.wait()?) {
            return Ok(Ending::Status(status));
        }
        let mut known = Report::in_file(&report);
        if std::mem::take(&mut known.is_diorama_on_trial) {
            known.flat_drivers.extend(known.drivers_tried.pop());
            known.is_driver_proven = false;
            known.write(&report);
        } else if known.is_driver_proven || known.drivers_tried.len() == tried {
            return Ok(Ending::Crash);
        }
        tried = known.drivers_tried.len();
    }
}

/// Windows gives a crash a negative status, and the others none.
fn orderly_status(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal @ (libc::SIGINT | libc::SIGTERM)) =
        std::os::unix::process::ExitStatusExt::signal(&status)
    {
        return Some(128 + signal);
    }
    status
        .code()
        .filter(|code| *code >= 0 && *code != TRY_NEXT_DRIVER)
}

/// In the window's process. It closes when the watcher is interrupted, and ends at once with it.
pub(super) fn follow(close: impl Fn() + Send + 'static) {
    let Some(report) = env::var_os(VARIABLE) else {
        return;
    };
    std::thread::spawn(move || {
        while io::stdin().read_exact(&mut [0]).is_ok() {
            close();
        }
        fs::remove_file(report).ok();
        crate::files::exit_interrupted()
    });
}
