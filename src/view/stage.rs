//! What a playing document shows: its world, or two side by side, with the cue's caption and the
//! verdict.

use super::Style;
use super::board::Board;
use super::canvas::{Canvas, Projection};
use super::look::Look;
use super::theme::bold;
use crate::playback::run_view::RunViewItem;
use crate::sim::{Occupancy, Params, Size, verdict, world_type};
use crate::text::Text;
use bevy::prelude::*;
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

const HEADING_HEIGHT: f32 = 34.0;
/// Room below the map for a verdict or a caption of one line.
const BANNER_HEIGHT: f32 = 40.0;

/// Whether the picture tells in words what happens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Words {
    All,
    /// Only what a cue asks for.
    Cued,
    None,
}

/// Paints into `rect`, and returns the projection of each side; the first is that of the main run.
pub(crate) fn paint(
    painter: &Painter,
    rect: Rect,
    run: &RunViewItem,
    look: &'static dyn Look,
    style: Style,
    words: Words,
) -> Vec<Projection> {
    let painter = &painter.with_clip_rect(rect);
    let Style { theme, language } = style;
    painter.rect_filled(rect, 0.0, theme.backdrop());
    let has_captions = words != Words::None
        && run
            .presentation
            .cues
            .iter()
            .any(|cue| cue.caption.is_some());
    let stage = rect.with_max_y(rect.max.y - if has_captions { BANNER_HEIGHT } else { 0.0 });
    let rooms = if run.is_comparing() {
        halves(stage, run.world().resource::<Occupancy>().size())
    } else {
        [stage; 2]
    };
    let sides: Vec<_> = run.sides().zip(rooms).collect();
    let mut projections = Vec::new();
    for (number, &(simulation, room)) in sides.iter().enumerate() {
        let side = simulation.world();
        let mut viewport = room;
        if words != Words::None && sides.len() > 1 {
            viewport.min.y += HEADING_HEIGHT;
            let heading = heading(side, run);
            let galley = one_line(
                painter,
                heading.get(language),
                bold(15.0),
                theme.text(),
                room.width() - 16.0,
            );
            painter.galley(
                Align2::CENTER_BOTTOM
                    .anchor_size(viewport.center_top(), galley.size())
                    .min,
                galley,
                theme.text(),
            );
        }
        if words == Words::All && !has_captions {
            viewport.max.y -= BANNER_HEIGHT;
        }
        viewport.max = viewport.max.max(viewport.min);
        let projection = Projection::new(viewport, side.resource::<Occupancy>().size(), run.camera);
        let board = Board {
            world: side,
            glide: run.playback.glide(side),
            overlays: &run.annotations.overlays,
            selected: run.annotations.selected,
            id: egui::Id::new(("board", number)),
            revision: simulation.version(),
            look,
        };
        // Zoomed in, the map may use the room that is kept for a banner.
        board.paint(&mut Canvas::new(
            painter,
            Projection {
                viewport: viewport.with_max_y(room.max.y),
                ..projection
            },
            theme,
        ));
        if let Some(verdict) = verdict(side).filter(|_| words == Words::All && board.glide >= 1.0) {
            if sides.len() == 1 && run.camera.is_fitted() {
                super::podium::paint(
                    painter,
                    viewport,
                    &world_type(side).report.ranking(side),
                    style,
                );
            }
            let below_map = projection.rect(projection.bounds()).max.y + BANNER_HEIGHT + 8.0;
            let bottom = pos2(
                room.center().x,
                below_map.clamp(viewport.min.y, room.max.y.max(viewport.min.y)) - 6.0,
            );
            banner(
                painter,
                bottom,
                room.width(),
                verdict.words.get(language),
                bold(15.0),
                theme.panel(),
                theme.tone(verdict.ending.tone()),
            );
        }
        projections.push(Projection {
            viewport: viewport.with_max_y(room.max.y),
            ..projection
        });
    }
    if let Some(caption) = run
        .annotations
        .caption
        .as_ref()
        .filter(|_| words != Words::None)
    {
        let font = FontId::proportional(18.0);
        banner(
            painter,
            rect.center_bottom() - vec2(0.0, 6.0),
            rect.width(),
            caption.get(language),
            font,
            theme.text(),
            theme.panel(),
        );
    }
    projections
}

/// Side by side or one above the other, whichever shows the map larger.
fn halves(rect: Rect, map: Size) -> [Rect; 2] {
    let scale = |half: Rect| {
        (half.width() / map.width as f32)
            .min((half.height() - HEADING_HEIGHT - BANNER_HEIGHT) / map.height as f32)
    };
    let beside = rect.split_left_right_at_fraction(0.5);
    let above = rect.split_top_bottom_at_fraction(0.5);
    if scale(beside.0) >= scale(above.0) {
        beside.into()
    } else {
        above.into()
    }
}

/// What sets one side of a comparison apart, and its first figure.
fn heading(side: &World, run: &RunViewItem) -> Text {
    let params = side.resource::<Params>();
    let differing = run
        .presentation
        .compare
        .keys()
        .filter_map(|key| params.find(key).ok());
    let settings =
        differing.map(|param| Text::from(param.label).join(": ", param.show(params.value(param))));
    let figure = world_type(side)
        .report
        .figures(side)
        .into_iter()
        .take(1)
        .map(|figure| figure.label.join(": ", Text::same(figure.value)));
    settings
        .chain(figure)
        .reduce(|all, next| all.join("   ·   ", next))
        .unwrap_or_default()
}

/// Text cut off with an ellipsis where it would be too wide.
pub(crate) fn one_line(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

/// Centred words on a rounded plate whose lower edge is at `bottom`.
pub(crate) fn banner(
    painter: &Painter,
    bottom: Pos2,
    width: f32,
    text: &str,
    font: FontId,
    fill: Color32,
    ink: Color32,
) {
    let mut job = egui::text::LayoutJob::simple(text.into(), font, ink, (width - 56.0).max(40.0));
    job.halign = Align::Center;
    job.wrap.max_rows = 5;
    let galley = painter.layout_job(job);
    let plate = Align2::CENTER_BOTTOM.anchor_size(bottom, galley.size() + vec2(28.0, 10.0));
    painter.rect(plate, 8.0, fill, Stroke::new(1.5, ink), StrokeKind::Inside);
    painter.galley(plate.center_top() + vec2(0.0, 5.0), galley, ink);
}
