//! What points at an actor: a spotlight, and a callout that follows it.

use crate::playback::timetable::INSTANT;
use std::f32::consts::TAU;

use bevy::prelude::{Entity, World};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::Style;
use super::board::Board;
use super::projection::Projection;
use super::prose::Prose;
use crate::document::cue::CueKind;
use crate::playback::run_view::{RunViewItem, Showing};
use crate::sim::{Identity, Piece, Roster, world_type};
use crate::text::Text;

/// More of the inspector's lines would cover the world.
const MAX_REASONS: usize = 5;
const PADDING: Vec2 = vec2(14.0, 9.0);

/// The actor in a spotlight, or whose reason a callout gives. The grid shows what it has in mind,
/// as for one that is selected.
pub(super) fn explained_actor(run: &RunViewItem) -> Option<Identity> {
    let mut reasons = run.showing().filter(|showing| {
        matches!(
            showing.cue.kind,
            CueKind::Spotlight(_) | CueKind::Callout { says: None, .. }
        )
    });
    reasons.find_map(|showing| run.annotations.pointed_at.get(&showing.number).copied())
}

/// The actor that a cue points at, and where it is on the screen.
fn pointed_at(
    showing: Showing,
    run: &RunViewItem,
    board: &Board,
    projection: &Projection,
) -> Option<(Entity, Pos2)> {
    let actor = run.annotations.pointed_at.get(&showing.number)?;
    let mover = board.world.resource::<Roster>().find(*actor)?;
    Some((mover, projection.to_screen(board.place(mover))))
}

pub(super) fn paint_spotlights(
    painter: &Painter,
    run: &RunViewItem,
    board: &Board,
    projection: &Projection,
) {
    let painter = painter.with_clip_rect(projection.viewport);
    for showing in run.showing() {
        if let CueKind::Spotlight(_) = showing.cue.kind
            && let Some((_, place)) = pointed_at(showing, run, board, projection)
        {
            paint_spotlight(&painter, place, projection, opacity(showing, run));
        }
    }
}

pub(super) fn paint_callouts(
    painter: &Painter,
    run: &RunViewItem,
    board: &Board,
    projection: &Projection,
    style: Style,
) {
    let painter = painter.with_clip_rect(projection.viewport);
    for showing in run.showing() {
        if let CueKind::Callout { says, .. } = &showing.cue.kind
            && let Some((mover, place)) = pointed_at(showing, run, board, projection)
        {
            let mut painter = painter.clone();
            painter.set_opacity(opacity(showing, run));
            let words = says
                .clone()
                .map_or_else(|| reason(board.world, mover), |says| (None, says));
            paint_callout(&painter, place, projection, &words, style);
        }
    }
}

fn paint_spotlight(painter: &Painter, centre: Pos2, projection: &Projection, opacity: f32) {
    const CORNERS: u32 = 64;
    let viewport = projection.viewport;
    let radius = (2.4 * projection.scale)
        .min(0.4 * viewport.size().min_elem())
        .max(44.0);
    let dark = Color32::from_black_alpha(165).gamma_multiply(opacity);
    let beyond = 1.1 * (centre.distance(viewport.center()) + viewport.size().length());
    let mut mesh = Mesh::default();
    for corner in 0..CORNERS {
        let outward = Vec2::angled(TAU * corner as f32 / CORNERS as f32);
        for (distance, color) in [
            (radius, Color32::TRANSPARENT),
            (1.16 * radius, dark),
            (beyond, dark),
        ] {
            mesh.colored_vertex(centre + distance * outward, color);
        }
        let next = (corner + 1) % CORNERS;
        for ring in 0..2 {
            let [here, there] = [corner, next].map(|corner| 3 * corner + ring);
            mesh.add_triangle(here, here + 1, there);
            mesh.add_triangle(there, here + 1, there + 1);
        }
    }
    painter.add(mesh);
}

/// A heading, and the lines below it.
fn reason(world: &World, mover: Entity) -> (Option<Text>, Text) {
    let inspector = world_type(world).inspector;
    let lines = inspector
        .explain(world, mover)
        .into_iter()
        .take(MAX_REASONS);
    let label = Piece::of(world, mover).map(|piece| inspector.label(&piece));
    (
        label,
        lines
            .reduce(|all, line| all.join("\n", line))
            .unwrap_or_default(),
    )
}

fn paint_callout(
    painter: &Painter,
    place: Pos2,
    projection: &Projection,
    (heading, body): &(Option<Text>, Text),
    style: Style,
) {
    let theme = style.theme;
    let room = projection.room.shrink(6.0);
    if !projection.viewport.contains(place) || !room.is_positive() {
        return;
    }
    let limit = vec2(
        (0.5 * room.width()).clamp(160.0, 380.0),
        0.35 * room.height(),
    );
    let size = if heading.is_some() { 17.0 } else { 21.0 };
    let heading = heading
        .iter()
        .map(|heading| Prose::bold(heading.get(style.language), 19.0, theme.accent()));
    let body = Prose::plain(body.get(style.language), size, theme.text());
    let galleys: Vec<_> = heading
        .chain([body])
        .map(|words| words.fitted(painter, limit))
        .collect();
    let inner = galleys.iter().fold(Vec2::ZERO, |all, galley| {
        vec2(all.x.max(galley.size().x), all.y + galley.size().y)
    });
    let half = inner / 2.0 + PADDING;

    // Toward a point above the middle, so that it stays in the picture and never jumps.
    let toward = room.center() - vec2(0.0, 0.14 * room.height()) - place;
    let way = if toward.length() < 1.0 {
        -Vec2::Y
    } else {
        toward.normalized()
    };
    let gap = (1.7 * projection.scale).clamp(34.0, 0.25 * room.size().min_elem().max(140.0));
    let wanted = place + way * ((half + Vec2::splat(gap)) / way.abs()).min_elem();
    let centre = wanted.max(room.min + half).min(room.max - half);
    let plate = Rect::from_center_size(centre, 2.0 * half);

    let stroke = Stroke::new(2.0, theme.accent());
    let along = (centre - place).normalized();
    let tip = place + along * (0.5 * projection.scale).max(8.0);
    let foot = 0.5 * half.min_elem().min(24.0) * along.rot90();
    let leeway = (half - Vec2::splat(24.0)).max(Vec2::ZERO);
    let root = centre + (place - centre).clamp(-leeway, leeway);
    painter.add(Shape::convex_polygon(
        vec![tip, root + foot, root - foot],
        theme.accent(),
        Stroke::NONE,
    ));
    painter.rect(plate, 10.0, theme.panel(), stroke, StrokeKind::Inside);
    let mut corner = plate.min + PADDING;
    for galley in galleys {
        let height = galley.size().y;
        painter.galley(corner, galley, theme.text());
        corner.y += height;
    }
}

/// In and out, within the cue's own time.
const DISSOLVE_SECONDS: f64 = 0.3;

/// From 0 to 1. A paused picture shows a cue in full, and a film does not dissolve into its first.
pub(super) fn opacity(showing: Showing, run: &RunViewItem) -> f32 {
    if !run.playback.is_playing {
        return 1.0;
    }
    let table = &run.playback.timetable;
    let span = &table.timings[showing.number].span;
    // Two cards in a row have no glimpse of the world between them.
    let meets_cover = |time: f64| {
        let mut cues = run.presentation.cues.iter().zip(&table.timings).enumerate();
        is_cover(&showing.cue.kind)
            && cues.any(|(number, (cue, other))| {
                let reach = other.span.start - INSTANT..=other.span.end + INSTANT;
                number != showing.number && is_cover(&cue.kind) && reach.contains(&time)
            })
    };
    let opens = span.start <= table.first_second() + INSTANT;
    let closes = table
        .last_second()
        .is_some_and(|last| span.end + INSTANT >= last);
    let mut seconds = DISSOLVE_SECONDS;
    if showing.age < seconds && !opens && !meets_cover(span.start) {
        seconds = showing.age;
    }
    if showing.left < seconds && !closes && !meets_cover(span.end) {
        seconds = showing.left;
    }
    (seconds / DISSOLVE_SECONDS).max(0.0) as f32
}

pub(super) fn is_cover(kind: &CueKind) -> bool {
    matches!(kind, CueKind::Card(_) | CueKind::Chart(_))
}
