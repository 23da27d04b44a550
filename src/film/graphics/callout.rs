//! A bubble that follows an actor, with its reason or the director's words.

use crate::sim::{Piece, world_type};
use crate::text::Text;
use crate::view::Style;
use crate::view::projection::Projection;
use crate::view::prose::Prose;
use bevy::prelude::{Entity, World};
use egui::{Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

/// More of the inspector's lines would cover the world.
const MAX_REASONS: usize = 5;
const PADDING: Vec2 = vec2(14.0, 9.0);

/// A heading, and the lines below it.
pub(super) fn reason(world: &World, mover: Entity) -> (Option<Text>, Text) {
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

pub(super) fn paint(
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
