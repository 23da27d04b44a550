//! No output of a command takes the place of something that the user has given it.

use super::{about, replaces_input};
use crate::text::Text;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// `None` in the window, where saving to the file that was opened is what the user asks for.
fn inputs() -> MutexGuard<'static, Option<BTreeSet<PathBuf>>> {
    static INPUTS: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(None);
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, no file that has been read can be replaced.
pub(crate) fn protect_inputs() {
    inputs().get_or_insert_default();
}

pub(crate) fn note_input(path: &Path) {
    if let Some(inputs) = &mut *inputs() {
        inputs.extend(path.canonicalize());
    }
}

/// `target` is canonical.
pub(super) fn is_input(target: &Path) -> bool {
    inputs()
        .as_ref()
        .is_some_and(|inputs| inputs.contains(target))
}

pub(crate) fn check_apart(output: &Path, input: &Path) -> Result<(), Text> {
    match (output.canonicalize(), input.canonicalize()) {
        (Ok(one), Ok(other)) if one == other => Err(about(output, replaces_input())),
        _ => Ok(()),
    }
}
