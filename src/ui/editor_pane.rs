//! Whether the code is shown beside the world.

use super::command::UiCommand;
use crate::document::entity::ProgramFile;
use crate::document::entity::Shown;
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Simulation;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EditorPane>().add_systems(
        HandleRequests,
        follow_requests.in_set(RequestSystems::React),
    );
}

#[derive(Resource, Default)]
pub(crate) struct EditorPane {
    pub is_shown: bool,
    /// `None` leaves it to the window's width.
    is_wanted: Option<bool>,
    has_program: bool,
}

impl EditorPane {
    pub(super) fn decide(&mut self, is_wide: bool) -> bool {
        self.is_shown = self.has_program && self.is_wanted.unwrap_or(is_wide);
        self.is_shown
    }
}

fn follow_requests(
    mut ui_commands: MessageReader<UiCommand>,
    shown: Single<(&Simulation, Ref<ProgramFile>), With<Shown>>,
    mut pane: ResMut<EditorPane>,
) {
    let (simulation, program_file) = &*shown;
    pane.has_program = simulation.world_type().program.is_some();
    if program_file.is_added() && program_file.file.is_some() {
        pane.is_wanted = Some(true);
    }
    if ui_commands
        .read()
        .filter(|command| **command == UiCommand::Editor)
        .count()
        % 2
        == 1
    {
        pane.is_wanted = Some(!pane.is_shown);
    }
}
