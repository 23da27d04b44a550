//! The program of a document, as an editor sees it.

use crate::document::entity::Breakpoints;
use crate::document::typed_code::TypedCode;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::text::Language;
use crate::ui::context::PanelContext;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct OpenProgram {
    pub document: Entity,
    pub typed: &'static mut TypedCode,
    pub breakpoints: &'static mut Breakpoints,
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
    pub fn change(&mut self, panel: &mut PanelContext, text: String, is_typed: bool) {
        match is_typed {
            true => self.typed.set(text),
            false => self.typed.set_complete(text),
        }
        panel.send(PlaybackRequest::Pause);
    }
}
