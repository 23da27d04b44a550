//! The program of a document, as an editor sees it.

use crate::code::Source;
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
    Typed(Source),
    Complete(Source),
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
            ProgramEdit::Typed(source) => typed.set(source),
            ProgramEdit::Complete(source) => typed.set_complete(source),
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
    pub fn source(&self, run: &RunViewItem, language: Language) -> Option<Source> {
        let listing = run.listing()?;
        let typed = self.typed.source().cloned();
        Some(typed.unwrap_or_else(|| listing.source_in(language)))
    }

    /// Typing into a sample makes it the user's own program, which must not replace one that is there.
    pub fn is_read_only(&self, run: &RunViewItem) -> bool {
        let params = run.simulation.params();
        let hides_own = run.world_type().program.is_some_and(|program| {
            !program.runs_own(params)
                && program
                    .own_source(params)
                    .is_some_and(|own| !own.is_blank())
        });
        hides_own && self.typed.source().is_none()
    }

    /// A change that `is_typed` waits for more keys.
    pub fn change(&self, panel: &mut PanelContext, source: Source, is_typed: bool) {
        let edit = match is_typed {
            true => ProgramEdit::Typed(source),
            false => ProgramEdit::Complete(source),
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
