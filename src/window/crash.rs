//! No fault of the window ends without a word.

use super::driver::Driver;
use super::relaunch::{self, Reason};
use crate::files::Failure;
use crate::text::{Text, text};
use crate::ui::home::Home;
use bevy::app::AppExit;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

static LATEST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Runs the window, and gives it the drivers that have failed so far. A fault in its first moments
/// starts the program anew with the next.
pub(super) fn guarded(
    home: &Home,
    window: impl FnOnce(Vec<Driver>) -> Result<AppExit, Failure>,
) -> Result<(), Failure> {
    let (failed, earlier_panic) = match relaunch::take_reason() {
        Some(Reason::Crashed) => {
            return Err(crashed(
                home,
                text!(
                    "a fatal fault, often the graphics driver's",
                    "ein schwerer Fehler, oft im Grafiktreiber"
                ),
            ));
        }
        Some(Reason::DriversFailed { drivers, panic }) => (drivers, panic),
        None => (Vec::new(), None),
    };
    relaunch::on_fatal_fault();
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
    match panic::catch_unwind(AssertUnwindSafe(|| window(failed))) {
        Ok(Ok(AppExit::Success)) => Ok(()),
        Ok(Err(Failure::Surroundings(words))) if let Some(panic) = earlier_panic => {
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
            relaunch::try_next_driver(panic.clone());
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
