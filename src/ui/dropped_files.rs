//! Who gets a file or folder that is dropped on the window. What nobody has asked for is opened.

use super::file_dialog::request::Recipient;
use super::gallery::page::ShownPage;
use super::screen::Screen;
use crate::document::requests::OpenRequest;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use bevy::prelude::*;
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recipients>()
        .add_message::<FileDropped>()
        .add_systems(HandleRequests, hand_on.before(RequestSystems::Commands));
}

#[derive(Message)]
pub(crate) struct FileDropped(pub PathBuf);

/// Each with its extensions.
#[derive(Resource, Default)]
struct Recipients(Vec<(&'static [&'static str], Recipient)>);

pub(crate) trait DropAppExt {
    fn add_dropped_files<M: Message>(
        &mut self,
        extensions: &'static [&'static str],
        message: fn(PathBuf) -> M,
    ) -> &mut Self;
}

impl DropAppExt for App {
    fn add_dropped_files<M: Message>(
        &mut self,
        extensions: &'static [&'static str],
        message: fn(PathBuf) -> M,
    ) -> &mut Self {
        let mut recipients = self.world_mut().get_resource_or_init::<Recipients>();
        recipients.0.push((extensions, Recipient::new(message)));
        self
    }
}

fn hand_on(
    mut drops: MessageReader<FileDropped>,
    recipients: Res<Recipients>,
    screen: Res<State<Screen>>,
    page: Res<ShownPage>,
    mut commands: Commands,
) {
    for FileDropped(path) in drops.read() {
        let extension = files::extension(path);
        let is_on_page = *screen == Screen::Gallery && (path.is_dir() || extension == "zip");
        let mut recipients = recipients.0.iter();
        let recipient = match page.0.takes_folder {
            Some(recipient) if is_on_page => recipient(),
            _ => {
                match recipients.find(|(extensions, _)| extensions.contains(&extension.as_str())) {
                    Some((_, recipient)) => recipient.clone(),
                    None => Recipient::new(OpenRequest::Source),
                }
            }
        };
        recipient.send(path.clone(), &mut commands);
    }
}
