//! Bevy panics without a display, so one is looked for first.

use crate::files::Failure;
use crate::text::{Text, text};

pub(crate) fn check() -> Result<(), Failure> {
    display().map_err(without_window)
}

pub(super) fn without_window(problem: Text) -> Failure {
    let instead = text!(
        "`gridarium run` and `gridarium record` work without.",
        "`gridarium run` und `gridarium record` gehen auch ohne."
    );
    Failure::Surroundings(problem.join(" ", instead))
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn display() -> Result<(), Text> {
    Ok(())
}

/// X11 comes first, also as XWayland, since winit takes no dropped files under Wayland.
#[cfg(all(unix, not(target_os = "macos")))]
fn display() -> Result<(), Text> {
    let x11 = linux::x11();
    match linux::wayland() {
        Some(wayland) if x11.is_err() => wayland,
        _ => x11.map(|()| linux::hide_wayland()),
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
mod linux {
    use super::{Text, text};
    use std::env;
    use std::os::unix::net::UnixStream;
    use std::path::Path;

    const WAYLAND_VARIABLES: [&str; 2] = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"];

    pub fn x11() -> Result<(), Text> {
        x11rb::connect(None).map_err(|cause| {
            text!(
                "there is no display to open a window on ({cause}). Start Gridarium from a desktop, or set DISPLAY or WAYLAND_DISPLAY.",
                "es gibt keine Anzeige für ein Fenster ({cause}). Starte Gridarium auf einem Desktop, oder setze DISPLAY oder WAYLAND_DISPLAY."
            )
        })?;
        check_libraries(&[
            ("libX11.so.6", "libx11-6"),
            ("libX11-xcb.so.1", "libx11-xcb1"),
            ("libXcursor.so.1", "libxcursor1"),
            ("libXi.so.6", "libxi6"),
            ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ])
    }

    /// `None` if no compositor answers.
    pub fn wayland() -> Option<Result<(), Text>> {
        let [display, inherited] = WAYLAND_VARIABLES.map(env::var_os);
        if inherited.is_none() {
            let folder = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
            UnixStream::connect(Path::new(&folder).join(display?)).ok()?;
        }
        Some(check_libraries(&[
            ("libwayland-client.so.0", "libwayland-client0"),
            ("libxkbcommon.so.0", "libxkbcommon0"),
        ]))
    }

    /// Or winit would choose it.
    pub fn hide_wayland() {
        for name in WAYLAND_VARIABLES
            .into_iter()
            .filter(|name| env::var_os(name).is_some())
        {
            // SAFETY: they are only there on the first check, which comes before any other thread
            // is started.
            unsafe { env::remove_var(name) };
        }
    }

    /// Each file with its package on Debian.
    fn check_libraries(libraries: &[(&str, &str)]) -> Result<(), Text> {
        // SAFETY: these are the system libraries that winit is about to load in the same way.
        match libraries
            .iter()
            .find(|(file, _)| unsafe { libloading::Library::new(file) }.is_err())
        {
            Some((file, package)) => Err(text!(
                "the window needs {file}. On Debian: apt install {package}.",
                "das Fenster braucht {file}. Unter Debian: apt install {package}."
            )),
            None => Ok(()),
        }
    }
}
