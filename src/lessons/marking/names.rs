//! What the names of delivered files and folders say.

use fancy_regex::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

/// `anna.schmidt.java.txt` gives `anna.schmidt`.
pub fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((rest, last)) if last.eq_ignore_ascii_case("txt") => {
            rest.rsplit_once('.').map_or(rest, |(stem, _)| stem)
        }
        Some((stem, _)) => stem,
        None => name,
    }
}

/// The pupil's name and number, in the name that Moodle gives a folder or a file.
pub fn in_moodle(name: &str) -> Option<(&str, &str)> {
    static MOODLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+?)_(\d+)_assignsubmission_"));
    let found = MOODLE.captures(name).ok()??;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
}

/// The folder in which Teams has a folder for each pupil.
pub fn holds_submitted_files(name: &str) -> bool {
    [
        "submitted files",
        "übermittelte dateien",
        "eingereichte dateien",
        "abgegebene dateien",
    ]
    .contains(&name.to_lowercase().as_str())
}

/// Beside that, Teams keeps what has not been handed in.
pub fn holds_working_files(name: &str) -> bool {
    ["working files", "arbeitsdateien"].contains(&name.to_lowercase().as_str())
}

/// A folder that a teacher has added for stragglers, such as `Nachgereicht` or `late hand-ins`.
pub fn holds_late_work(name: &str) -> bool {
    static LATE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)\b(?:late|resubmi\w+|e-?mails?|mails?|nachge\w+|nachreich\w+|nachtr[aä]g\w*|nachz[uü]\w+|versp[aä]\w+|zu sp[aä]\w+)\b",
        )
    });
    LATE.is_match(name).unwrap_or(false)
}

/// The name without what people and programs add to a second version, such as ` (2)` or `_v2`.
pub fn without_version(name: &str) -> &str {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)(?:\s*\(\d+\)|(?:^|[\s_-]+)(?:(?:version|fassung|v)\s*\d+|copy|kopie|old|alt|new|neu|final))+$",
        )
    });
    let added = ADDED.find(name).ok().flatten();
    added.map_or(name, |added| &name[..added.start()])
}

/// The pupil behind `anna_v2`. `anna (2)` stays, since a second Anna's file gets that name too.
pub fn author_of(name: &str) -> &str {
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)(?<=\w)[\s_-]+(?:version|fassung|v)\s*\d+$"));
    let added = NUMBERED.find(name).ok().flatten();
    added.map_or(name, |added| &name[..added.start()])
}

/// For a file below a folder such as `Version 2`: the folder of all versions, and the number.
pub fn numbered_version(file: &Path) -> Option<(PathBuf, u32)> {
    file.ancestors().skip(1).find_map(|folder| {
        let name = folder.file_name()?.to_str()?.to_lowercase();
        let number = name.strip_prefix("version")?.trim().parse().ok()?;
        Some((folder.parent()?.into(), number))
    })
}

/// Of files that were saved at the same time, the one with the higher number is the later.
pub fn numbers_in(file: &Path) -> Vec<u64> {
    let name = file.to_string_lossy();
    let runs = name.split(|letter: char| !letter.is_ascii_digit());
    runs.filter_map(|digits| digits.parse().ok()).collect()
}
