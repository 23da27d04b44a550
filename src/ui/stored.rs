//! Keeps a resource in its file: read at the start, and written after a change and on closing.

use super::context::PointerPresses;
use crate::document::background::ShuttingDown;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::stored::{Storable, Stored};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use std::path::PathBuf;

/// Files have been copied into the user's folders, so what was read from there is out of date.
#[derive(Message)]
pub(crate) struct DataFetched;

pub(crate) trait StoredAppExt {
    fn add_stored<T: Storable<Mutability = Mutable>>(&mut self, path: PathBuf) -> &mut Self;
}

impl StoredAppExt for App {
    fn add_stored<T: Storable<Mutability = Mutable>>(&mut self, path: PathBuf) -> &mut Self {
        let mut stored = Stored::<T>::at(path);
        let value = stored.load().unwrap_or_else(|problem| {
            if T::HOLDS_WORK {
                let notice = Notice::refusal(problem).lasting();
                self.add_systems(Startup, move |mut notices: MessageWriter<Notice>| {
                    _ = notices.write(notice.clone())
                });
            }
            T::default()
        });
        let systems = (
            read_again::<T>.run_if(on_message::<DataFetched>),
            store::<T>,
        );
        self.insert_resource(value)
            .insert_resource(stored)
            .add_systems(HandleRequests, systems.chain().after(RequestSystems::React))
    }
}

fn read_again<T: Storable<Mutability = Mutable>>(
    mut value: ResMut<T>,
    mut stored: ResMut<Stored<T>>,
) {
    if let Ok(fetched) = stored.load() {
        *value = fetched;
    }
}

/// Not while a slider is being dragged.
fn store<T: Storable>(
    value: Res<T>,
    pointer: Res<PointerPresses>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut stored: ResMut<Stored<T>>,
    mut notices: MessageWriter<Notice>,
) {
    let is_due = shutting_down.is_some() || (pointer.gesture().is_none() && !T::WAITS_FOR_EXIT);
    if is_due
        && stored.differs_from(&value)
        && let Err(failure) = stored.store(&value)
    {
        notices.write(Notice::refusal(failure.words()).lasting());
    }
}
