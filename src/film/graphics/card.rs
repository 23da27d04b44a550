//! A title that fills the frame.

use crate::document::viewing::ScoreCard;
use crate::sim::Occupancy;
use crate::sim::Role;
use crate::text::Text;
use crate::view::look::paint_kind;
use crate::view::prose::Prose;
use crate::view::stage::Stage;
use egui::{Align2, Painter, Rect, Vec2, pos2, vec2};
use egui::{Color32, Mesh};

/// Whether there is nothing but the diorama behind a card, which may then show through.
pub(super) fn lies_over_model(stage: &Stage) -> bool {
    let map = stage.run.world().resource::<Occupancy>().size();
    stage.run.annotations.scores == ScoreCard::Hidden
        && !stage.run.is_comparing()
        && stage.bulk(map).is_some()
}

/// Dense across the middle, where the words are.
pub(super) fn paint_veil(painter: &Painter, frame: Rect, color: Color32) {
    const DENSITIES: [(f32, f32); 4] = [(0.0, 0.15), (0.36, 0.86), (0.68, 0.86), (1.0, 0.15)];
    let mut veil = Mesh::default();
    for (height, density) in DENSITIES {
        for side in [0.0, 1.0] {
            veil.colored_vertex(
                frame.lerp_inside([side, height]),
                color.gamma_multiply(density),
            );
        }
    }
    for corner in 0..veil.vertices.len() as u32 - 2 {
        veil.add_triangle(corner, corner + 1, corner + 2);
    }
    painter.add(veil);
}

/// The world's actor, the first line as a title, and the others below it.
pub(super) fn paint(painter: &Painter, frame: Rect, words: &Text, stage: &Stage) {
    let theme = stage.style.theme;
    let unit = frame.size().min_elem() / 720.0;
    let words = words.get(stage.style.language).trim();
    let (title, rest) = words.split_once('\n').unwrap_or((words, ""));
    let room = |share: f32| frame.size() * vec2(0.84, share);
    let title = Prose::bold(title, 58.0 * unit, theme.text()).aligned(Align2::CENTER_TOP);
    let title = title.fitted(painter, room(0.34));
    let subtitle =
        Prose::plain(rest.trim(), 30.0 * unit, theme.weak_text()).aligned(Align2::CENTER_TOP);
    let subtitle = subtitle.fitted(painter, room(0.24));

    let side = 132.0 * unit;
    let gap = 26.0 * unit;
    let below = if rest.is_empty() {
        0.0
    } else {
        0.5 * gap + subtitle.size().y
    };
    let top = frame.center().y - 0.54 * (side + gap + title.size().y + below);
    let emblem = Align2::CENTER_TOP.anchor_size(pos2(frame.center().x, top), Vec2::splat(side));
    painter.circle(
        emblem.center(),
        side / 2.0,
        stage.look.world.ground_color(theme),
        (3.0 * unit, theme.accent()),
    );
    if let Some(kind) = stage
        .run
        .world_type()
        .kinds
        .iter()
        .find(|kind| kind.role == Role::Mover)
    {
        paint_kind(
            painter,
            emblem.shrink(0.14 * side),
            stage.look.world,
            kind,
            0,
            theme,
        );
    }
    let place = emblem.center_bottom() + Vec2::Y * gap;
    painter.galley(
        place + Vec2::Y * (title.size().y + 0.5 * gap),
        subtitle,
        theme.text(),
    );
    painter.galley(place, title, theme.text());
}
