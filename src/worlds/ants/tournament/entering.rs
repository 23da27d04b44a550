//! The bots in a folder.

use super::plan::{MAX_ENTRANTS, too_many_bots};
use crate::code::outside::{Bot, can_be_started, tidy_name};
use crate::files;
use crate::text::{Text, text};
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 5000;

#[derive(Default)]
pub(super) struct Entries {
    pub bots: Vec<Bot>,
    /// Each file that is no bot, with the reason.
    pub left_out: Vec<Text>,
}

fn contents(folder: &Path) -> Result<Vec<PathBuf>, Text> {
    let entries = folder.read_dir().map_err(|error| files::cause(&error))?;
    let mut paths: Vec<_> = entries
        .flatten()
        .take(MAX_FILES + 1)
        .map(|entry| entry.path())
        .collect();
    if paths.len() > MAX_FILES {
        return Err(text!(
            "there are more than {MAX_FILES} files",
            "dort liegen mehr als {MAX_FILES} Dateien"
        ));
    }
    paths.retain(|path| {
        let name = files::file_name(path).en;
        !name.starts_with('.') && !name.starts_with("__")
    });
    paths.sort_by_key(|path| files::file_name(path).en.to_lowercase());
    Ok(paths)
}

/// A bot of several files has a folder, with its name.
fn main_file(folder: &Path) -> Result<PathBuf, Text> {
    let mut programs = contents(folder)?;
    programs.retain(|file| can_be_started(file));
    let is_main =
        |file: &&PathBuf| programs.len() == 1 || files::stem(file).eq_ignore_ascii_case("main");
    programs.iter().find(is_main).cloned().ok_or_else(|| {
        text!(
            "a bot's folder needs a single program, or one called `main`",
            "der Ordner eines Bots braucht ein einziges Programm, oder eines namens `main`"
        )
    })
}

fn bot_at(path: &Path) -> Result<Bot, Text> {
    let (name, file) = match path.is_dir() {
        true => (files::file_name(path).en, main_file(path)?),
        false if can_be_started(path) => (files::stem(path), path.into()),
        false => return Err(text!("it is no program", "das ist kein Programm")),
    };
    let file = std::path::absolute(file).map_err(|error| files::cause(&error))?;
    let file = file.to_str().ok_or_else(|| {
        text!(
            "its name is not Unicode. Rename it.",
            "der Name ist kein Unicode. Benenne die Datei um."
        )
    })?;
    Ok(Bot {
        name: tidy_name(&name),
        address: format!("file:{file}"),
    })
}

impl Entries {
    pub fn in_folder(folder: &Path) -> Result<Self, Text> {
        let about_folder = |problem| files::about(folder, problem);
        let mut entries = Self::default();
        for path in contents(folder).map_err(about_folder)? {
            match bot_at(&path) {
                Ok(bot) => entries.bots.push(bot),
                Err(reason) => entries
                    .left_out
                    .push(files::file_name(&path).join(": ", reason)),
            }
        }
        match entries.bots.len() {
            0 => Err(about_folder(text!(
                "it holds no bot. A bot is a program, or a .py, .java, .jar, .js, .php, .rb or .sh file.",
                "dort liegt kein Bot. Ein Bot ist ein Programm oder eine Datei auf .py, .java, .jar, .js, .php, .rb oder .sh."
            ))),
            1..=MAX_ENTRANTS => Ok(entries),
            _ => Err(about_folder(too_many_bots())),
        }
    }
}
