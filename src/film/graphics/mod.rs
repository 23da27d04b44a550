//! Draws the cues that add to the picture, one kind a file. Captions are part of the stage's layout.

mod callout;
mod card;
mod chart;
mod dissolve;
pub mod fade;
mod spotlight;

use crate::document::cue::CueKind;
use crate::playback::run_view::{RunViewItem, Showing};
use crate::sim::{Identity, Roster};
use crate::view::anchor::Anchored;
use crate::view::frame_layout::FrameLayout;
use crate::view::look::LookAppExt;
use crate::view::stage::{CueLook, Side, Stage};
use bevy::prelude::*;
use dissolve::{is_cover, opacity};
use egui::{Painter, Pos2, Rect};

pub(super) fn plugin(app: &mut App) {
    app.set_cue_look(&Graphics);
}

struct Graphics;

impl CueLook for Graphics {
    /// The actor in a spotlight, or whose reason a callout gives.
    fn explained_actor(&self, run: &RunViewItem) -> Option<Identity> {
        let mut reasons = run.showing().filter(|showing| {
            matches!(
                showing.cue.kind,
                CueKind::Spotlight(_) | CueKind::Callout { says: None, .. }
            )
        });
        reasons.find_map(|showing| run.annotations.pointed_at.get(&showing.number).copied())
    }

    fn paint_on_map(&self, painter: &Painter, side: &Side, stage: &Stage) {
        let run = stage.run;
        let painter = painter.with_clip_rect(side.projection.viewport);
        for showing in run.showing() {
            if let CueKind::Spotlight(_) = showing.cue.kind
                && let Some((_, place)) = pointed_at(showing, run, side)
            {
                spotlight::paint(&painter, place, side.projection, opacity(showing, run));
            }
        }
        // After the spotlights, which would darken them.
        for showing in run.showing().filter(|_| side.is_main) {
            if let CueKind::Callout { says, .. } = &showing.cue.kind
                && let Some((mover, place)) = pointed_at(showing, run, side)
            {
                let mut painter = painter.clone();
                painter.set_opacity(opacity(showing, run));
                let words = match says {
                    Some(says) => (None, says.clone()),
                    None => callout::reason(side.board.world, mover),
                };
                callout::paint(&painter, place, side.projection, &words, stage.style);
            }
        }
    }

    /// A caption that belongs to a card or a chart is painted again on top of that.
    fn paint_over_frame(&self, painter: &Painter, frame: Rect, stage: &Stage) {
        let run = stage.run;
        let mut cover = painter.with_clip_rect(frame);
        let mut is_covered = false;
        for showing in run.showing().filter(|showing| is_cover(&showing.cue.kind)) {
            cover.set_opacity(opacity(showing, run));
            let fill = stage.style.theme.panel();
            match showing.cue.kind {
                CueKind::Card(_) if card::lies_over_model(stage) => {
                    card::paint_veil(&cover, frame, fill)
                }
                _ => _ = cover.rect_filled(frame.expand(1.0), 0.0, fill),
            }
            match &showing.cue.kind {
                CueKind::Card(words) => card::paint(&cover, frame, words, stage),
                CueKind::Chart(number) => chart::paint(&cover, frame, *number, stage),
                _ => {}
            }
            is_covered = true;
        }
        if is_covered {
            stage.paint_caption(
                &cover,
                frame,
                frame.bottom() - 12.0,
                FrameLayout::bare(frame).caption_size,
            );
        }
        fade::paint(painter, frame, run);
    }
}

/// The actor that a cue points at, and where it is on the screen.
fn pointed_at(showing: Showing, run: &RunViewItem, side: &Side) -> Option<(Entity, Pos2)> {
    let actor = run.annotations.pointed_at.get(&showing.number)?;
    let mover = side.board.world.resource::<Roster>().find(*actor)?;
    Some((
        mover,
        side.projection
            .to_screen(side.board.place(mover).raised(0.25)),
    ))
}
