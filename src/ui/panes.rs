//! Whether the code and the parameters are shown beside the world.

use super::command::UiCommand;
use super::screen::Screen;
use crate::document::entity::{ProgramFile, Shown};
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Simulation;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panes>().add_systems(
        HandleRequests,
        follow_requests.in_set(RequestSystems::React),
    );
}

/// A narrower window has room for the code or the parameters, not both.
const ROOM_FOR_BOTH: f32 = 1180.0;
/// A narrower one shows neither until it is asked to.
const ROOM_FOR_ONE: f32 = 660.0;
/// Less is left only by the film strip in a very low window.
const MIN_CODE_HEIGHT: f32 = 240.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct ShownPanes {
    pub has_code: bool,
    pub has_parameters: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Panes {
    pub shown: ShownPanes,
    pub hides_presented_code: bool,
    /// The program is a state machine, whose editor is wider.
    pub has_diagram: bool,
    /// `None` leaves it to the window's width.
    wants_code: Option<bool>,
    wants_parameters: Option<bool>,
    has_program: bool,
    pub is_exercise: bool,
    has_room_for_both: bool,
}

impl Panes {
    pub(super) fn decide(
        &mut self,
        egui::Vec2 {
            x: width,
            y: height,
        }: egui::Vec2,
    ) -> ShownPanes {
        self.has_room_for_both = width >= ROOM_FOR_BOTH;
        let has_code = self.has_program
            && height >= MIN_CODE_HEIGHT
            && self.wants_code.unwrap_or(self.has_room_for_both);
        let has_parameters = self
            .wants_parameters
            .unwrap_or(width >= ROOM_FOR_ONE && !self.is_exercise)
            && (self.has_room_for_both || !has_code);
        self.shown = ShownPanes {
            has_code,
            has_parameters,
        };
        self.shown
    }
}

fn follow_requests(
    mut ui_commands: MessageReader<UiCommand>,
    shown: Single<(&Simulation, Ref<ProgramFile>), With<Shown>>,
    screen: Res<State<Screen>>,
    mut panes: ResMut<Panes>,
) {
    let (simulation, program_file) = &*shown;
    let listing = simulation.listing();

    panes.has_program = listing.is_some();
    panes.has_diagram = listing.is_some_and(|listing| listing.source.is_diagram());
    panes.is_exercise = simulation.log().start.spec.task.is_some();
    if program_file.is_added() && (program_file.file.is_some() || panes.is_exercise) {
        panes.wants_code = Some(true);
    }
    for command in ui_commands.read() {
        match command {
            UiCommand::Editor if *screen == Screen::Presenting => {
                panes.hides_presented_code ^= true
            }
            UiCommand::Editor => {
                panes.shown.has_code ^= true;
                panes.wants_code = Some(panes.shown.has_code);
            }
            UiCommand::Parameters => {
                panes.shown.has_parameters ^= true;
                panes.wants_parameters = Some(panes.shown.has_parameters);
                if !panes.has_room_for_both {
                    panes.wants_code = Some(false);
                }
            }
            _ => {}
        }
    }
}
