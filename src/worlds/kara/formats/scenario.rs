//! The pupil's other classes, which lie beside a program.

use crate::code::{self, Source, java};
use crate::files;
use crate::lessons::course::OtherFiles;
use crate::worlds::kara::rules::api::{JAVA_KARA, KARA_API};
use std::path::Path;

const MAX_OTHER_CLASSES: usize = 20;

pub fn source_of(path: &Path) -> Option<String> {
    files::read_text(path, code::MAX_BYTES as u64).ok()
}

/// The code with each class that it lacks and that has a file beside it. `None` if there is none.
pub fn with_other_classes(program: &Path, code: &Source) -> Option<Source> {
    with_classes_from(code, &|name| {
        let path = program.with_file_name(name);
        (path != program).then(|| source_of(&path)).flatten()
    })
}

/// The same for files that need not be on the disk.
pub fn with_classes_from(code: &Source, beside: OtherFiles) -> Option<Source> {
    if code.language() != Some(&java::LANGUAGE) {
        return None;
    }
    let mut whole = code.clone();
    let mut taken = Vec::new();
    while taken.len() < MAX_OTHER_CLASSES
        && let Err(fault) = whole.compile(&KARA_API)
        && let Some(name) = whole.text().get(fault.span).map(String::from)
        && name.chars().all(char::is_alphanumeric)
        && !JAVA_KARA.has_class(&name)
        && !taken.contains(&name)
        && let Some(other) = beside(&format!("{name}.java"))
    {
        whole = whole.with_text(&format!("{}\n{other}", whole.text()));
        taken.push(name);
    }
    (!taken.is_empty()).then_some(whole)
}
