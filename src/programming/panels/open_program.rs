//! The program of a document, as an editor sees it.

use crate::document::entity::Breakpoints;
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::sim::Breakpoint;
use crate::text::Language;
use crate::ui::context::PanelContext;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::collections::BTreeSet;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<EditProgram>()
        // First, so that a command of the same frame finds the keys that came before it.
        .add_systems(
            HandleRequests,
            edit_programs.before(RequestSystems::Commands),
        );
}

#[derive(Message)]
struct EditProgram(Entity, ProgramEdit);

enum ProgramEdit {
    /// It waits for more keys.
    Typed(String),
    Complete(String),
    Breakpoints(BTreeSet<Breakpoint>),
}

fn edit_programs(
    mut edits: ResMut<Messages<EditProgram>>,
    mut documents: Query<(&mut TypedCode, &mut Breakpoints)>,
) {
    for EditProgram(document, edit) in edits.drain() {
        let Ok((mut typed, mut breakpoints)) = documents.get_mut(document) else {
            continue;
        };
        match edit {
            ProgramEdit::Typed(text) => typed.set(text),
            ProgramEdit::Complete(text) => typed.set_complete(text),
            ProgramEdit::Breakpoints(wanted) => breakpoints.0 = wanted,
        }
    }
}

#[derive(QueryData)]
pub(crate) struct OpenProgram {
    pub document: Entity,
    pub typed: &'static TypedCode,
    pub breakpoints: &'static Breakpoints,
}

impl OpenProgramItem<'_, '_> {
    /// What is typed, or else what runs. `None` while no program steers.
    pub fn text(&self, run: &RunViewItem, language: Language) -> Option<String> {
        let listing = run.listing()?;
        Some(
            self.typed
                .text()
                .map_or_else(|| listing.source_in(language), str::to_owned),
        )
    }

    /// Typing into a sample makes it the user's own program, which must not replace one that is there.
    pub fn is_read_only(&self, run: &RunViewItem) -> bool {
        let params = run.simulation.params();
        let hides_own = run.world_type().program.is_some_and(|program| {
            !program.runs_own(params) && !params.text(program.own_code()).trim().is_empty()
        });
        hides_own && self.typed.text().is_none()
    }

    /// A change that `is_typed` waits for more keys.
    pub fn change(&self, panel: &mut PanelContext, text: String, is_typed: bool) {
        let edit = match is_typed {
            true => ProgramEdit::Typed(text),
            false => ProgramEdit::Complete(text),
        };
        panel.send(EditProgram(self.document, edit));
        panel.send(PlaybackRequest::Pause);
    }

    pub fn set_breakpoints(&self, panel: &mut PanelContext, wanted: BTreeSet<Breakpoint>) {
        if wanted != self.breakpoints.0 {
            panel.send(EditProgram(self.document, ProgramEdit::Breakpoints(wanted)));
        }
    }
}
