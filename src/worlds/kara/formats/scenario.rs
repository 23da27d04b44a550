//! The pupil's other classes, which lie beside a program.

use crate::code::java;
use crate::code::source::Source;
use crate::files;
use crate::lessons::course::OtherFiles;
use crate::worlds::kara::rules::dialect;
use std::path::Path;

const MAX_OTHER_CLASSES: usize = 20;

pub fn source_of(path: &Path) -> Option<String> {
    files::read_text(path, java::MAX_BYTES as u64).ok()
}

/// The code with each class that it lacks and that has a file beside it. `None` if there is none.
pub fn with_other_classes(program: &Path, code: &str) -> Option<String> {
    with_classes_from(code, &|name| {
        let path = program.with_file_name(name);
        (path != program).then(|| source_of(&path)).flatten()
    })
}

/// The same for files that need not be on the disk.
pub fn with_classes_from(code: &str, beside: OtherFiles) -> Option<String> {
    if Source::of(code).is_diagram() {
        return None;
    }
    let mut whole = code.to_owned();
    let mut taken = Vec::new();
    while taken.len() < MAX_OTHER_CLASSES
        && let Err(fault) = dialect::compile(&whole)
        && let Some(name) = whole.get(fault.span).map(String::from)
        && name.chars().all(char::is_alphanumeric)
        && !dialect::JAVA_KARA.has_class(&name)
        && !taken.contains(&name)
        && let Some(other) = beside(&format!("{name}.java"))
    {
        whole = format!("{whole}\n{other}");
        taken.push(name);
    }
    (!taken.is_empty()).then_some(whole)
}
