//! The three pages of the gallery that a lesson has.

use crate::text::Phrase;
use crate::ui::file_dialog::request::Recipient;
use crate::ui::gallery::page::Page;
use bevy::prelude::Message;
use std::path::PathBuf;

pub(crate) static EXERCISES: Page = Page::new("exercises", Phrase("Exercises", "Aufgaben lösen"));
pub(crate) static AUTHORING: Page =
    Page::new("authoring", Phrase("Set exercises", "Aufgaben stellen"));
pub(crate) static CLASS: Page = Page {
    takes_folder: Some(|| Recipient::new(MarkRequest::Class)),
    ..Page::new("class", Phrase("Mark a class", "Klasse auswerten"))
};

/// A file or folder for the page on which a class is marked.
#[derive(Message, Clone)]
pub(crate) enum MarkRequest {
    Class(PathBuf),
    /// To mark on. They are not kept in the workbook.
    Exercises(PathBuf),
    Table(PathBuf),
    Feedback(PathBuf),
}
