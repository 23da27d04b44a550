//! The order of the folders, as `docs/architecture.md` gives it.

use crate::support::*;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "text", "files", "digest", "jobs", "code", "sim", "worlds", "scene", "study", "play", "view", "record", "ui",
    "window", "cli",
];

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

fn names(folder: &str) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let stems = project(folder).read_dir().unwrap().map(|entry| stem(&entry.unwrap().path()));
    stems.filter(|name| !["lib", "main", "mod"].contains(&name.as_str())).collect()
}

#[test]
fn no_folder_uses_one_above_it() {
    for name in names("src") {
        let level = LAYERS.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("`{name}` has no place"));
        for path in source(&project("src").join(&name)).split("crate::").skip(1) {
            let used = path.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
            assert!(LAYERS[..=level].contains(&used), "`{name}` uses `crate::{}`", path.lines().next().unwrap());
        }
    }
}

#[test]
fn no_world_knows_another() {
    let worlds = names("src/worlds");
    assert!(worlds.len() >= 3);
    for world in &worlds {
        let code = source(&project("src/worlds").join(world));
        for other in worlds.iter().filter(|other| *other != world) {
            assert!(
                !code.contains(&format!("::{other}")) && !code.contains(&format!(" {other}::")),
                "`{world}` uses `{other}`"
            );
        }
    }
}
