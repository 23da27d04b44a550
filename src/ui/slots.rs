//! The places in the window, and the panels that are registered for them.

use crate::document::entity::Shown;
use crate::sim::{Simulation, WorldType};
use bevy::ecs::system::{RegisteredSystemError, SystemId};
use bevy::prelude::*;
use egui::Ui;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    /// Before anything is drawn, for reading the keys.
    Input,
    TopBar,
    /// From right to left.
    TopBarEnd,
    DocumentBar,
    Gallery,
    /// The foot of the window, while no map is there for a notice to lie on.
    NoticeBar,
    /// The list in the side panel, from top to bottom.
    Parameters,
    World,
    /// Below that list, from the bottom up. Each adds a panel of its own.
    Details,
    /// Across the foot of the window. It adds a panel of its own.
    Strip,
    /// At the left edge, beside the world and its code. It adds a panel of its own.
    Beside,
    Transport,
    /// Left of the world, for a world with a program, from top to bottom.
    Task,
    ProgramBar,
    CheckResult,
    Editor,
    Tools,
    /// Below the viewport, for a panel that draws the world in its own way.
    StandIn,
    Viewport,
    /// The foot and the left side in presentation mode.
    PresenterBar,
    PresentedCode,
    /// Dialogs and notices, above all else.
    Overlay,
    /// After everything has been drawn.
    EndOfPass,
}

struct Panel {
    slot: Slot,
    /// `None` for all worlds.
    world_type: Option<&'static WorldType>,
    system: SystemId<InMut<'static, Ui>>,
}

#[derive(Resource, Default)]
struct Panels(Vec<Panel>);

pub(crate) trait PanelAppExt {
    fn add_panel<M>(
        &mut self,
        slot: Slot,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;

    /// For one that only shows with this world.
    fn add_world_panel<M>(
        &mut self,
        world_type: &'static WorldType,
        slot: Slot,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;
}

fn register<'a, M>(
    app: &'a mut App,
    slot: Slot,
    world_type: Option<&'static WorldType>,
    system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
) -> &'a mut App {
    let panel = Panel {
        slot,
        world_type,
        system: app.register_system(system),
    };
    app.world_mut()
        .get_resource_or_init::<Panels>()
        .0
        .push(panel);
    app
}

impl PanelAppExt for App {
    fn add_panel<M>(
        &mut self,
        slot: Slot,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        register(self, slot, None, system)
    }

    fn add_world_panel<M>(
        &mut self,
        world_type: &'static WorldType,
        slot: Slot,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        register(self, slot, Some(world_type), system)
    }
}

/// Runs the panels of a slot, one after the other, on the same `Ui`.
pub(super) fn show_slot(ui: &mut Ui, slot: Slot, world: &mut World) {
    let shown = world
        .query_filtered::<&Simulation, With<Shown>>()
        .iter(world)
        .next()
        .map(Simulation::world_type);
    let panels = world
        .resource::<Panels>()
        .0
        .iter()
        .filter(|panel| panel.slot == slot);
    let wanted = panels.filter(|panel| panel.world_type.is_none() || panel.world_type == shown);
    for system in wanted.map(|panel| panel.system).collect::<Vec<_>>() {
        run_panel(system, ui, world);
    }
}

pub(super) fn run_panel(system: SystemId<InMut<'static, Ui>>, ui: &mut Ui, world: &mut World) {
    match world.run_system_with(system, ui) {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) => error!("a panel has failed: {error}"),
    }
}
