//! Bevy panics without a display or a graphics driver, so both are looked for first.

use crate::files::Failure;
use crate::text::{Text, text};

pub(crate) fn check() -> Result<(), Failure> {
    prefer_x11();
    let instead = text!(
        "`gridarium run` and `gridarium record` work without.",
        "`gridarium run` und `gridarium record` gehen auch ohne."
    );
    display()
        .and_then(|()| driver())
        .map_err(|problem| Failure::Surroundings(problem.join(" ", instead)))
}

#[cfg(all(unix, not(target_os = "macos")))]
fn display() -> Result<(), Text> {
    if let Err(cause) = x11rb::connect(None) {
        return Err(text!(
            "there is no display to open a window on ({cause}). Start Gridarium from a desktop with X11 or XWayland, or set DISPLAY.",
            "es gibt keine Anzeige für ein Fenster ({cause}). Starte Gridarium auf einem Desktop mit X11 oder XWayland, oder setze DISPLAY."
        ));
    }
    let libraries = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    // SAFETY: these are the system libraries that winit is about to load in the same way.
    match libraries
        .into_iter()
        .find(|(file, _)| unsafe { libloading::Library::new(file) }.is_err())
    {
        Some((file, package)) => Err(text!(
            "the window needs {file}. On Debian: apt install {package}.",
            "das Fenster braucht {file}. Unter Debian: apt install {package}."
        )),
        None => Ok(()),
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn display() -> Result<(), Text> {
    Ok(())
}

/// OpenGL is compiled in, but only taken where `WGPU_BACKEND` asks for it.
pub(super) fn backends() -> wgpu::Backends {
    wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY)
}

/// winit would choose Wayland, where it takes no dropped files.
fn prefer_x11() {
    for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .into_iter()
        .filter(|name| std::env::var_os(name).is_some())
    {
        // SAFETY: they are only there on the first check, which comes before any other thread is
        // started.
        unsafe { std::env::remove_var(name) };
    }
}

fn driver() -> Result<(), Text> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backends(),
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    });
    bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).map(drop).map_err(|_| {
        text!(
            "no graphics driver was found. Install the one for your graphics card; on Debian: apt install mesa-vulkan-drivers libvulkan1.",
            "es wurde kein Grafiktreiber gefunden. Installiere den deiner Grafikkarte; unter Debian: apt install mesa-vulkan-drivers libvulkan1."
        )
    })
}
