//! Starts the program anew after a fault. A process can open a window only once, and after a
//! driver's crash nothing in it can be trusted.

use super::driver::Driver;
use serde::{Deserialize, Serialize};
use std::env;
use std::sync::{Mutex, MutexGuard, PoisonError};

const VARIABLE: &str = "GRIDARIUM_RELAUNCHED";

/// What the next process is told.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Reason {
    /// It is to try another.
    DriversFailed {
        drivers: Vec<Driver>,
        /// The words of the latest panic, which may be no fault of a driver.
        panic: Option<String>,
    },
    /// It is to tell the user.
    Crashed,
}

fn prepared() -> MutexGuard<'static, Option<Reason>> {
    static PREPARED: Mutex<Option<Reason>> = Mutex::new(None);
    PREPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Why this process was started, if by an earlier one. To be called before any other thread runs.
pub(super) fn take_reason() -> Option<Reason> {
    let reason = env::var(VARIABLE).ok()?;
    // SAFETY: there is no other thread yet.
    unsafe { env::remove_var(VARIABLE) };
    serde_json::from_str(&reason).ok()
}

/// Sets what a fault from now on would mean.
pub(super) fn prepare(reason: Reason) {
    system::prepare(serde_json::json!(reason).to_string());
    *prepared() = Some(reason);
}

/// Returns only if the fault has come too late to be a driver's, or the program cannot be started.
pub(super) fn try_next_driver(panic: Option<String>) {
    let reason = prepared().clone();
    if let Some(Reason::DriversFailed { drivers, .. }) = reason {
        prepare(Reason::DriversFailed { drivers, panic });
        system::relaunch();
    }
}

pub(super) use system::on_fatal_fault;

#[cfg(unix)]
mod system {
    use super::{VARIABLE, env};
    use std::ffi::{CString, OsString, c_char, c_int};
    use std::os::unix::ffi::OsStringExt;
    use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

    /// As `execve` takes them, since a signal handler must not allocate. None is ever freed.
    struct Launch {
        program: *const c_char,
        arguments: Vec<*const c_char>,
        variables: Vec<*const c_char>,
    }

    static LAUNCH: AtomicPtr<Launch> = AtomicPtr::new(std::ptr::null_mut());

    fn c_string(word: OsString) -> *const c_char {
        CString::new(word.into_vec()).unwrap_or_default().into_raw()
    }

    fn c_list(words: impl Iterator<Item = OsString>) -> Vec<*const c_char> {
        words.map(c_string).chain([std::ptr::null()]).collect()
    }

    pub fn prepare(reason: String) {
        let assignment =
            |(name, value): (OsString, OsString)| OsString::from_iter([name, "=".into(), value]);
        let launch = Launch {
            program: c_string(env::current_exe().unwrap_or_default().into()),
            arguments: c_list(env::args_os()),
            variables: c_list(
                env::vars_os()
                    .chain([(VARIABLE.into(), reason.into())])
                    .map(assignment),
            ),
        };
        LAUNCH.store(Box::into_raw(Box::new(launch)), SeqCst);
    }

    pub fn relaunch() {
        // SAFETY: the pointer is null or to a `Launch` that lives for ever, whose lists end in null.
        unsafe {
            if let Some(launch) = LAUNCH.load(SeqCst).as_ref() {
                libc::execve(
                    launch.program,
                    launch.arguments.as_ptr(),
                    launch.variables.as_ptr(),
                );
            }
        }
    }

    pub fn on_fatal_fault() {
        extern "C" fn handle(signal: c_int) {
            relaunch();
            // SAFETY: it may be called in a handler, and the signal has its default action again.
            unsafe { libc::raise(signal) };
        }
        // SAFETY: all zeroes are a valid `sigaction`, and the handler calls only what a handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = handle as *const () as usize;
            action.sa_flags = libc::SA_ONSTACK | libc::SA_NODEFER | libc::SA_RESETHAND;
            for signal in [
                libc::SIGSEGV,
                libc::SIGBUS,
                libc::SIGILL,
                libc::SIGFPE,
                libc::SIGABRT,
            ] {
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use super::{Mutex, VARIABLE, env};
    use std::process::{Child, Command};
    use windows_sys::Win32::Foundation::{HWND, LPARAM};
    use windows_sys::Win32::System::Diagnostics::Debug::{
        EXCEPTION_EXECUTE_HANDLER, EXCEPTION_POINTERS, SetUnhandledExceptionFilter,
    };
    use windows_sys::Win32::System::Threading::GetCurrentThreadId;
    use windows_sys::Win32::UI::WindowsAndMessaging::{EnumThreadWindows, SW_HIDE, ShowWindow};

    static REASON: Mutex<Option<String>> = Mutex::new(None);

    pub fn prepare(reason: String) {
        if let Ok(mut prepared) = REASON.lock() {
            *prepared = Some(reason);
        }
    }

    fn spawn() -> Option<Child> {
        let reason = REASON.try_lock().ok()?.take()?;
        Command::new(env::current_exe().ok()?)
            .args(env::args_os().skip(1))
            .env(VARIABLE, reason)
            .spawn()
            .ok()
    }

    /// This process waits for the next, and handles no message that would close its window.
    fn hide_windows() {
        unsafe extern "system" fn hide(window: HWND, _: LPARAM) -> i32 {
            // SAFETY: Windows has just named this window.
            unsafe { ShowWindow(window, SW_HIDE) };
            1
        }
        // SAFETY: the callback has the signature that is asked for.
        unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(hide), 0) };
    }

    pub fn relaunch() {
        hide_windows();
        if let Some(mut child) = spawn() {
            std::process::exit(
                child
                    .wait()
                    .ok()
                    .and_then(|status| status.code())
                    .unwrap_or(1),
            );
        }
    }

    pub fn on_fatal_fault() {
        unsafe extern "system" fn handle(_: *const EXCEPTION_POINTERS) -> i32 {
            spawn();
            EXCEPTION_EXECUTE_HANDLER
        }
        // SAFETY: the handler has the signature that is asked for, and lives for ever.
        unsafe { SetUnhandledExceptionFilter(Some(handle)) };
    }
}
