//! The bots in a folder.

use super::plan::{MAX_ENTRANTS, too_many_bots};
use crate::code::outside::own_files::{can_be_started, contents, main_file};
use crate::code::outside::{Bot, tidy_name};
use crate::files;
use crate::lessons::formats::hand_in::{self, HandIn};
use crate::text::{Text, text};
use crate::worlds::ants::rules::code_bots::api::is_bot;
use crate::worlds::ants::rules::seating::Player;
use std::path::Path;

#[derive(Default)]
pub(super) struct Entries {
    pub bots: Vec<Player>,
    /// Each file that is no bot, with the reason.
    pub left_out: Vec<Text>,
}

/// The bot of the furthest exercise that the pupil has begun.
fn handed_in(path: &Path) -> Result<Player, Text> {
    let hand_in = HandIn::read(path)?;
    let program = hand_in
        .programs
        .into_iter()
        .rfind(|program| is_bot(&program.source));
    let program = program.ok_or_else(|| {
        text!(
            "this hand-in has no ant bot",
            "diese Abgabe enthält keinen Ameisen-Bot"
        )
    })?;
    let name = Some(hand_in.name)
        .filter(|name| !name.trim().is_empty())
        .unwrap_or_else(|| files::stem(path));
    Ok(Player::written(&name, path, program.source))
}

fn bot_at(path: &Path) -> Result<Player, Text> {
    let name = match path.is_dir() {
        _ if path.is_symlink() => {
            return Err(text!(
                "links are not followed",
                "Links werden nicht verfolgt"
            ));
        }
        true => main_file(path).map(|_| files::file_name(path).en)?,
        false if files::extension(path) == hand_in::EXTENSION => return handed_in(path),
        false if can_be_started(path) => files::stem(path),
        false => return Err(text!("it is no program", "das ist kein Programm")),
    };
    files::note_input(path);
    let main = if path.is_dir() {
        main_file(path)?
    } else {
        path.into()
    };
    if let Ok(player) = Player::read(&name, &main)
        && matches!(&player, Player::Written { code, .. } if is_bot(code))
    {
        return Ok(player);
    }
    let file = std::path::absolute(path).map_err(|error| files::cause(&error))?;
    let file = file.to_str().ok_or_else(|| {
        text!(
            "its name is not Unicode. Rename it.",
            "der Name ist kein Unicode. Benenne die Datei um."
        )
    })?;
    Ok(Player::Outside(Bot {
        name: tidy_name(&name),
        address: format!("file:{file}"),
    }))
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
                "it holds no bot. A bot is a hand-in, a program, or a .py, .java, .jar, .js, .php, .rb or .sh file.",
                "dort liegt kein Bot. Ein Bot ist eine Abgabe, ein Programm oder eine Datei auf .py, .java, .jar, .js, .php, .rb oder .sh."
            ))),
            1..=MAX_ENTRANTS => Ok(entries),
            _ => Err(about_folder(too_many_bots())),
        }
    }
}
