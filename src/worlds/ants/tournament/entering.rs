//! The bots in a folder.

use super::plan::{MAX_ENTRANTS, too_many_bots};
use crate::code::outside::own_files::{can_be_started, contents, main_file};
use crate::code::outside::{Bot, tidy_name};
use crate::files;
use crate::text::{Text, text};
use std::path::Path;

#[derive(Default)]
pub(super) struct Entries {
    pub bots: Vec<Bot>,
    /// Each file that is no bot, with the reason.
    pub left_out: Vec<Text>,
}

fn bot_at(path: &Path) -> Result<Bot, Text> {
    let name = match path.is_dir() {
        _ if path.is_symlink() => {
            return Err(text!(
                "links are not followed",
                "Links werden nicht verfolgt"
            ));
        }
        true => main_file(path).map(|_| files::file_name(path).en)?,
        false if can_be_started(path) => files::stem(path),
        false => return Err(text!("it is no program", "das ist kein Programm")),
    };
    files::note_input(path);
    let file = std::path::absolute(path).map_err(|error| files::cause(&error))?;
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
