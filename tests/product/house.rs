//! The order of the folders, as `docs/architecture.md` gives it.

use crate::imports;
use crate::support::project;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 18] = [
    "text",
    "files",
    "digest",
    "jobs",
    "code",
    "sim",
    "document",
    "playback",
    "view",
    "ui",
    "subcommand",
    "programming",
    "study",
    "film",
    "lessons",
    "worlds",
    "window",
    "cli",
];

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The files and folders in a folder, without its own module and its tests.
fn parts(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| !["lib", "main", "mod", "tests"].contains(&stem(path)))
        .collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(_) if stem(path) == "tests" => Vec::new(),
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) if stem(path) == "tests" => Vec::new(),
        Err(_) => vec![path.into()],
    }
}

/// Without comments and tests.
fn code(file: &Path) -> String {
    let source = std::fs::read_to_string(file).unwrap();
    let lines = source
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines();
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// The layers that follow a `crate::`.
fn layers_used(file: &Path) -> Vec<&'static str> {
    let mut used = Vec::new();
    for path in code(file).split("crate::").skip(1) {
        let names: Vec<&str> = match path.strip_prefix('{') {
            Some(list) => words(list.split(';').next().unwrap()).collect(),
            None => words(path).take(1).collect(),
        };
        used.extend(LAYERS.into_iter().filter(|layer| names.contains(layer)));
    }
    used
}

fn level(layer: &str) -> usize {
    LAYERS
        .iter()
        .position(|known| *known == layer)
        .unwrap_or_else(|| panic!("`{layer}` has no place"))
}

fn worlds() -> Vec<PathBuf> {
    let worlds = parts(&project("src/worlds"));
    assert!(worlds.len() >= 3);
    worlds
}

/// In any spelling: `kara::`, `KaraWorld`, `ANT_WORLD` or `"robots"`.
fn names_world(code: &str, world: &Path) -> bool {
    let name = stem(world).trim_end_matches('s');
    let mut spaced = String::new();
    for letter in code.replace("Langton's ant", "").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    words(&spaced.to_lowercase()).any(|word| word.trim_end_matches('s') == name)
}

#[test]
fn no_folder_uses_a_later_one() {
    for layer in parts(&project("src")) {
        for file in files(&layer) {
            for used in layers_used(&file) {
                assert!(level(used) <= level(stem(&layer)), "{file:?} uses `{used}`");
            }
        }
    }
}

#[test]
fn rules_know_nothing_of_files_pictures_or_panels() {
    for world in worlds() {
        for file in files(&world.join("rules")) {
            for used in layers_used(&file) {
                assert!(
                    level(used) <= level("sim") || used == "worlds",
                    "{file:?} uses `{used}`"
                );
            }
            let beside = code(&file).replace(&format!("::worlds::{}::rules", stem(&world)), "");
            assert!(
                !beside.contains("::worlds::"),
                "{file:?} uses what is beside the rules"
            );
        }
    }
}

#[test]
fn no_world_knows_another() {
    for world in worlds() {
        for file in files(&world) {
            for other in worlds().iter().filter(|other| **other != world) {
                assert!(
                    !names_world(&code(&file), other),
                    "{file:?} names {other:?}"
                );
            }
        }
    }
}

#[test]
fn generic_code_names_no_world() {
    let generic = parts(&project("src"))
        .into_iter()
        .filter(|layer| stem(layer) != "worlds");
    // The benchmark measures particular scenes, and the help shows particular commands.
    for file in generic
        .flat_map(|layer| files(&layer))
        .filter(|file| !file.starts_with(project("src/cli/bench")))
    {
        let code = code(&file);
        let lines = code.lines().filter(|line| !line.contains("  gridarium "));
        let code = lines.collect::<Vec<_>>().join("\n");
        for world in worlds() {
            assert!(!names_world(&code, &world), "{file:?} names {world:?}");
        }
    }
}

#[test]
fn no_files_or_folders_import_each_other() {
    let modules = files(&project("src")).into_iter().map(|file| {
        let within = file
            .strip_prefix(project("src"))
            .unwrap()
            .with_extension("");
        let parts = within.iter().map(|part| part.to_str().unwrap().to_owned());
        let module = parts.filter(|part| !["mod", "lib"].contains(&part.as_str()));
        (module.collect(), code(&file))
    });
    assert_eq!(imports::circles(&modules.collect()), [""; 0]);
}

#[test]
fn a_circle_is_found_through_subfolders_and_re_exports() {
    let modules = [
        ("", ""),
        ("a", "pub(crate) use one::First;"),
        ("a/one", "use super::two::{deep::Second, deep::Third};"),
        ("a/two", ""),
        ("a/two/deep", "fn f(first: crate::a::First) {}"),
    ];
    let path = |name: &str| name.split_terminator('/').map(String::from).collect();
    let modules = modules.map(|(name, code)| (path(name), code.to_owned()));
    assert_eq!(imports::circles(&modules.into()), ["a: one, two"]);
}

#[test]
fn the_model_of_a_feature_needs_no_window() {
    let models = "lessons/course.rs lessons/exercise.rs lessons/formats lessons/marking lessons/workbook \
        film/encoding film/export.rs film/script.rs film/sound film/survey.rs film/takes/take.rs \
        study/batch.rs study/estimate.rs study/search.rs study/span.rs study/sweep.rs study/tally.rs";
    for part in models.split_whitespace() {
        for file in files(&project("src").join(part)) {
            let has_panels = layers_used(&file).contains(&"ui") || code(&file).contains("::panels");
            assert!(!has_panels, "{file:?}");
        }
    }
}
