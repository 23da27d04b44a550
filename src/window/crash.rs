//! No fault of the window ends without a word.

use super::watcher::{self, Ending, Report};
use crate::files::Failure;
use crate::text::{Text, text};
use crate::ui::home::Home;
use bevy::app::AppExit;
use std::io::Write;
use std::panic;
use std::panic::AssertUnwindSafe;
use std::sync::Mutex;

static LATEST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Hands the window to a watched process, and ends this one with it. It returns `Ok` where the
/// window is to be opened here: in that process, or if none can be started.
pub(crate) fn open_under_watch() -> Result<(), Failure> {
    if watcher::is_watched() {
        return Ok(());
    }
    match watcher::watch() {
        Ok(Ending::Status(status)) => std::process::exit(status),
        Ok(Ending::Crash) => {
            let cause = text!(
                "a fatal fault, often the graphics driver's",
                "ein schwerer Fehler, oft im Grafiktreiber"
            );
            Err(crashed(&Home::of_user(), cause))
        }
        Err(_) => Ok(()),
    }
}

/// Runs the window. After a panic in its first moments, the next driver is tried.
pub(super) fn guarded(
    home: &Home,
    window: impl FnOnce() -> Result<AppExit, Failure>,
) -> Result<(), Failure> {
    let earlier = Report::read();
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| {
            format!(
                "{}:{}",
                crate::files::file_name(place.file().as_ref()),
                place.line()
            )
        });
        let words = format!(
            "{}, {}",
            panic.payload_as_str().unwrap_or_default(),
            place.unwrap_or_default()
        );
        writeln!(std::io::stderr(), "internal error: {words}").ok();
        LATEST_PANIC
            .lock()
            .map(|mut latest| *latest = Some(words))
            .ok();
    }));
    match panic::catch_unwind(AssertUnwindSafe(window)) {
        Ok(Ok(AppExit::Success)) => Ok(()),
        Ok(Err(Failure::Surroundings(words))) if let Some(panic) = earlier.panic => {
            let latest = text!("The last attempt ended in", "Der letzte Versuch endete mit")
                .join(": ", Text::same(panic).abridged());
            Err(Failure::Surroundings(words.join("\n\n", latest)))
        }
        Ok(Err(failure)) => Err(failure),
        Ok(Ok(AppExit::Error(_))) | Err(_) => {
            let panic = LATEST_PANIC
                .lock()
                .ok()
                .and_then(|mut latest| latest.take());
            let report = Report::read();
            let is_new_driver = report.drivers_tried.len() > earlier.drivers_tried.len();
            if report.is_diorama_on_trial || (!report.is_driver_proven && is_new_driver) {
                Report::update(|report| report.panic = panic);
                std::process::exit(watcher::TRY_NEXT_DRIVER);
            }
            Err(crashed(
                home,
                panic.map_or(
                    text!(
                        "a fault of the graphics system",
                        "ein Fehler des Grafiksystems"
                    ),
                    Text::same,
                ),
            ))
        }
    }
}

fn crashed(home: &Home, cause: Text) -> Failure {
    let head =
        text!("Gridarium has crashed", "Gridarium ist abgestürzt").join(": ", cause.abridged());
    Failure::Surroundings(head.join(".\n\n", whereabouts(home)))
}

pub(super) fn whereabouts(home: &Home) -> Text {
    text!(
        "Your unsaved work is kept, and the gallery offers it at the next start. It is in {}, and your exercises are in {}.",
        "Deine ungespeicherte Arbeit bleibt erhalten, und die Galerie bietet sie beim nächsten Start an. Sie liegt in {}, deine Aufgaben in {}.",
        home.backups.display(),
        home.workbook.display()
    )
}
