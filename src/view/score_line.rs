//! The scores in one line above the world, for shots that need the whole frame.

use super::frame_layout::{CAPTION_SIZE, FrameLayout, MARGIN, WIDE_FROM};
use super::scores::Scores;
use super::stage::Stage;
use super::teams::paint_team;
use super::theme::bold;
use crate::text::text;
use egui::{Align2, FontId, Galley, Painter, Rect, Shape, StrokeKind, Vec2, vec2};
use std::sync::Arc;

/// The leaders among more teams, or a world's first figures.
const MOST_TEAMS: usize = 4;
const MOST_FIGURES: usize = 1;
/// Clear of the legends and the compass in the corners.
const NARROW_DROP: f32 = 44.0;

enum Part {
    Words(Arc<Galley>),
    Team(u32),
    Gap,
}

pub(super) fn paint(painter: &Painter, layout: &FrameLayout, stage: &Stage) {
    // The sides of a comparison have their figures in their headings.
    if stage.run.is_comparing() {
        return;
    }
    let theme = stage.style.theme;
    let size = 17.0 * layout.caption_size / CAPTION_SIZE;
    let parts = parts(painter, stage, size);
    let width_of = |part: &Part| match part {
        Part::Words(galley) => galley.size().x + 0.35 * size,
        Part::Team(_) => 1.45 * size,
        Part::Gap => 0.7 * size,
    };
    let width = parts.iter().map(width_of).sum::<f32>() + 1.25 * size;
    let mut room = layout.stage.shrink(MARGIN);
    if room.width() < WIDE_FROM {
        room.min.y += NARROW_DROP;
    }
    let plate = Align2::CENTER_TOP.align_size_within_rect(vec2(width, 2.1 * size), room);
    painter.rect(
        plate,
        size,
        theme.panel(),
        (1.0, theme.line()),
        StrokeKind::Outside,
    );
    let mut place = plate.left_center() + Vec2::X * 0.8 * size;
    for part in &parts {
        match part {
            Part::Words(galley) => {
                let corner = place - Vec2::Y * galley.size().y / 2.0;
                painter.add(Shape::galley(corner, galley.clone(), theme.text()));
            }
            Part::Team(tag) => {
                let badge: Rect = Align2::LEFT_CENTER.anchor_size(place, Vec2::splat(1.15 * size));
                paint_team(painter, badge, *tag, theme);
            }
            Part::Gap => {}
        }
        place.x += width_of(part);
    }
}

fn parts(painter: &Painter, stage: &Stage, size: f32) -> Vec<Part> {
    let (theme, language) = (stage.style.theme, stage.style.language);
    let weak = |words: &str| {
        Part::Words(painter.layout_no_wrap(
            words.into(),
            FontId::proportional(0.88 * size),
            theme.weak_text(),
        ))
    };
    let strong =
        |words: &str| Part::Words(painter.layout_no_wrap(words.into(), bold(size), theme.text()));
    let scores = Scores::of(stage.run);
    let most = if scores.is_ranking {
        MOST_TEAMS
    } else {
        MOST_FIGURES
    };
    let mut parts = Vec::new();
    for figure in scores.figures.iter().take(most) {
        parts.push(match figure.tag {
            Some(tag) if scores.is_ranking => Part::Team(tag),
            _ => weak(figure.label.get(language)),
        });
        parts.extend([strong(figure.value.words().get(language)), Part::Gap]);
    }
    parts.push(weak(
        text!("Tick {}", "Takt {}", stage.run.tick()).get(language),
    ));
    parts
}
