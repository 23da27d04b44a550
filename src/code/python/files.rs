//! A program of several files is one text: its own code, and then each file under a heading.

use std::ops::Range;

const HEADING_START: &str = "# ======== ";
const HEADING_END: &str = ".py ========";
pub(super) const MAIN: &str = "__main__";

/// The name and the place of each module.
pub(super) fn modules(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut modules = vec![(MAIN, 0..text.len())];
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let heading = line.trim_end().strip_prefix(HEADING_START);
        if let Some(name) = heading.and_then(|heading| heading.strip_suffix(HEADING_END)) {
            modules
                .last_mut()
                .into_iter()
                .for_each(|(_, place)| place.end = start);
            modules.push((name, start..text.len()));
        }
        start += line.len();
    }
    modules
}

/// The names that follow `import` or `from`. It also holds for a text with a fault.
fn imported(text: &str) -> Vec<String> {
    let names = text.lines().flat_map(|line| {
        let line = line.trim_start();
        let from = line
            .strip_prefix("from ")
            .and_then(|rest| rest.split(' ').next());
        from.or(line.strip_prefix("import "))
            .unwrap_or_default()
            .split(',')
    });
    names
        .filter_map(|name| name.split_whitespace().next())
        .map(String::from)
        .collect()
}

/// `read` gives the text of the file beside the program that has a module's name.
pub(super) fn with_imported_files(
    text: &str,
    read: &mut dyn FnMut(&str) -> Option<String>,
) -> String {
    let mut whole = text.to_owned();
    let mut known: Vec<String> = modules(text)
        .iter()
        .map(|(name, _)| (*name).into())
        .collect();
    let mut wanted = imported(text);
    while let Some(name) = wanted.pop() {
        let is_name = name
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_name || known.contains(&name) || whole.len() > crate::code::MAX_BYTES {
            continue;
        }
        if let Some(file) = read(&name) {
            wanted.extend(imported(&file));
            whole = format!(
                "{}\n\n\n{HEADING_START}{name}{HEADING_END}\n{file}",
                whole.trim_end()
            );
        }
        known.push(name);
    }
    whole
}
