//! Which documents are open, and which one is shown. Each world's tab keeps the one that it showed
//! last.

use super::background::ShuttingDown;
use super::backup::Backup;
use super::backup::tend_backups;
use super::change_queue::ChangeQueue;
use super::comparison::Comparison;
use super::entity::{Closing, Document, Shown};
use super::rebuild::retire;
use super::requests::OpenRequest;
use super::requests::{DocumentShown, TabRequest};
use super::saving::SaveQueue;
use super::typed_code::TypedCode;
use super::work::Work;
use super::{HandleRequests, RequestSystems};
use crate::sim::{Simulation, WorldType};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::time::Instant;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TabRequest>()
        .add_message::<DocumentShown>()
        .add_systems(
            HandleRequests,
            (
                show_documents,
                close_surplus,
                close_documents.after(tend_backups),
            )
                .chain()
                .in_set(RequestSystems::Switch),
        );
}

/// Beyond this many in one world, the one that was shown longest ago is closed. Its backup stays.
const MAX_OPEN_A_WORLD: usize = 5;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Tab {
    entity: Entity,
    document: &'static mut Document,
    simulation: &'static Simulation,
    work: &'static mut Work,
    typed: &'static mut TypedCode,
    changes: &'static ChangeQueue,
    is_closing: Has<Closing>,
}

#[derive(SystemParam)]
pub(super) struct Tabs<'w, 's> {
    tabs: Query<'w, 's, Tab>,
    shown: Query<'w, 's, Entity, With<Shown>>,
    commands: Commands<'w, 's>,
}

impl Tabs<'_, '_> {
    /// The one of a world that was shown last, apart from `except`.
    fn latest(&self, world_type: &WorldType, except: Option<Entity>) -> Option<Entity> {
        let open = self
            .tabs
            .iter()
            .filter(|tab| !tab.is_closing && Some(tab.entity) != except);
        let of_world = open.filter(|tab| tab.simulation.world_type() == world_type);
        of_world
            .max_by_key(|tab| tab.document.shown_last)
            .map(|tab| tab.entity)
    }

    fn sibling(&self, document: Entity) -> Option<Entity> {
        self.latest(
            self.tabs.get(document).ok()?.simulation.world_type(),
            Some(document),
        )
    }

    fn is_untouched(&self, document: Entity) -> bool {
        self.tabs.get(document).is_ok_and(|tab| {
            let has_bots = !tab.simulation.log().start.spec.external_bots.0.is_empty();
            !tab.work.needs_backup()
                && tab.typed.source().is_none()
                && tab.changes.is_empty()
                && !has_bots
        })
    }

    /// Returns the document that it has shown.
    fn show(&mut self, document: Entity) -> Option<Entity> {
        self.tabs.get_mut(document).ok()?.document.shown_last = Instant::now();
        self.commands.entity(document).remove::<Closing>();
        self.commands.write_message(DocumentShown);
        Some(document)
    }
}

pub(super) fn show_documents(mut requests: MessageReader<TabRequest>, mut tabs: Tabs) {
    let before = tabs.shown.single().ok();
    let mut shown = before;
    for &request in requests.read() {
        match request {
            TabRequest::Show(document) | TabRequest::ShowDerived(document) => {
                shown = tabs.show(document).or(shown)
            }
            TabRequest::ShowInstead(document) => {
                if let Some(replaced) = tabs
                    .sibling(document)
                    .filter(|replaced| tabs.is_untouched(*replaced))
                {
                    tabs.commands.entity(replaced).insert(Closing);
                }
                shown = tabs.show(document).or(shown);
            }
            TabRequest::ShowWorld(world_type) => match tabs.latest(world_type, None) {
                Some(document) => shown = tabs.show(document),
                None => {
                    _ = tabs
                        .commands
                        .write_message(OpenRequest::Source(world_type.name.into()))
                }
            },
            TabRequest::Close(document) | TabRequest::Discard(document) => {
                let sibling = tabs.sibling(document);
                let Ok(mut tab) = tabs.tabs.get_mut(document) else {
                    continue;
                };
                if matches!(request, TabRequest::Discard(_)) {
                    tab.work.saved = tab.work.present;
                    *tab.typed = TypedCode::default();
                }
                if shown != Some(document) {
                    tabs.commands.entity(document).insert(Closing);
                } else if let Some(sibling) = sibling {
                    tabs.commands.entity(document).insert(Closing);
                    if let Ok(mut tab) = tabs.tabs.get_mut(sibling) {
                        tab.document.shown_last = Instant::now();
                    }
                    shown = Some(sibling);
                } else {
                    // One has to be shown, so a new one takes its place.
                    let name = tab.simulation.world_type().name;
                    tabs.commands
                        .write_message(OpenRequest::Source(name.into()));
                }
            }
        }
    }
    if let Some((before, shown)) = before.zip(shown).filter(|(before, shown)| before != shown) {
        tabs.commands.entity(before).remove::<Shown>();
        tabs.commands.entity(shown).insert(Shown);
    }
}

fn close_surplus(
    documents: Query<(Entity, &Document, &Simulation, &Backup), Without<Closing>>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut commands: Commands,
) {
    for (entity, document, simulation, backup) in &documents {
        let newer = documents.iter().filter(|(_, other, its, _)| {
            its.world_type() == simulation.world_type() && other.shown_last > document.shown_last
        });
        if shutting_down.is_some() || (newer.count() >= MAX_OPEN_A_WORLD && !backup.has_failed()) {
            commands.entity(entity).insert(Closing);
        }
    }
}

fn close_documents(
    documents: Query<(
        Entity,
        Ref<Closing>,
        &TypedCode,
        &ChangeQueue,
        &SaveQueue,
        &Backup,
    )>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut commands: Commands,
) {
    for (entity, closing, typed, changes, saves, backup) in &documents {
        // In its first round, the other systems have not yet seen that it is closing.
        if closing.is_added()
            || typed.is_waiting()
            || !changes.is_empty()
            || !saves.is_empty()
            || backup.is_due()
        {
            continue;
        }
        if backup.has_failed() && shutting_down.is_none() {
            commands.entity(entity).remove::<Closing>();
            continue;
        }
        let is_last_frame = shutting_down.is_some();
        commands
            .entity(entity)
            .queue(move |mut document: EntityWorldMut| {
                if let Some((simulation, comparison)) = document
                    .take::<(Simulation, Comparison)>()
                    .filter(|_| !is_last_frame)
                {
                    for simulation in [simulation].into_iter().chain(comparison.0) {
                        retire(simulation);
                    }
                }
                document.despawn();
            });
    }
}
