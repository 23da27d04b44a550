//! Whether the desktop is light or dark.

use crate::jobs::Job;
use crate::ui::activity::Activity;
use crate::ui::settings::SystemTheme;
use crate::view::theme::Theme;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowFocused, WindowThemeChanged};
use bevy::winit::WINIT_WINDOWS;
use std::process::{Command, Stdio};

pub(super) fn plugin(app: &mut App) {
    match cfg!(any(windows, target_os = "macos")) {
        true => app.add_systems(Update, ask_winit),
        false => app.add_systems(Update, ask_portal),
    };
}

fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

fn ask_winit(
    mut created: MessageReader<WindowCreated>,
    mut changes: MessageReader<WindowThemeChanged>,
    mut system: ResMut<SystemTheme>,
    mut activity: ResMut<Activity>,
    _main_thread: NonSendMarker,
) {
    for window in created
        .read()
        .map(|created| created.window)
        .chain(changes.read().map(|change| change.window))
    {
        let found = WINIT_WINDOWS.with_borrow(|windows| windows.get_window(window)?.theme());
        system.0 = theme(found == Some(winit::window::Theme::Dark));
        activity.is_busy = true;
    }
}

/// On Linux winit does not know. A user who has changed it comes back to the window afterwards.
fn ask_portal(
    mut created: MessageReader<WindowCreated>,
    mut focus: MessageReader<WindowFocused>,
    mut question: Local<Option<Job<bool>>>,
    mut system: ResMut<SystemTheme>,
    mut activity: ResMut<Activity>,
) {
    if created.read().count() + focus.read().filter(|focus| focus.focused).count() > 0 {
        *question = Some(Job::start_blocking(|_| portal_prefers_dark()));
    }
    activity.is_due |= question.is_some();
    if let Some(answer) = question.as_mut().and_then(Job::poll) {
        *question = None;
        activity.is_busy |= system.set_if_neq(SystemTheme(theme(answer.unwrap_or(false))));
    }
}

fn portal_prefers_dark() -> bool {
    const CALL: &str = "call --session --timeout 2 --dest org.freedesktop.portal.Desktop --object-path /org/freedesktop/portal/desktop \
        --method org.freedesktop.portal.Settings.Read org.freedesktop.appearance color-scheme";
    // Without a bus, `gdbus` would start one.
    std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        && Command::new("gdbus")
            .args(CALL.split_whitespace())
            .stdin(Stdio::null())
            .output()
            .is_ok_and(|answer| String::from_utf8_lossy(&answer.stdout).contains("uint32 1"))
}
