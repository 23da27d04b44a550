//! Where the lobby and the tournament meet: a page of the gallery, and a folder for their files.

use crate::text::Phrase;
use crate::ui::file_dialog::request::Recipient;
use crate::ui::gallery::page::Page;
use crate::ui::home::Home;
use bevy::prelude::Message;
use std::path::PathBuf;

pub(crate) static TOURNAMENT: Page = Page {
    takes_folder: Some(|| Recipient::new(EnterFolder)),
    stays_on_projector: true,
    ..Page::new("tournament", Phrase("Tournament", "Turnier"))
};

/// Its bots enter the tournament.
#[derive(Message)]
pub(crate) struct EnterFolder(pub PathBuf);

/// It has the settings' file, and a folder for each tournament.
pub(crate) fn tournaments_folder(home: &Home) -> PathBuf {
    home.data.join("tournaments")
}
