//! What the colours on the map mean.

use super::Style;
use super::theme::bold;
use crate::text::{Phrase, Text};
use egui::Align2;
use egui::{Color32, FontId, Galley, Mesh, Painter, Rect, Vec2, pos2, vec2};
use std::sync::Arc;

const HEIGHT: f32 = 26.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 5.0;
const RAMP_STOPS: usize = 9;

enum Part {
    Title(Phrase),
    Words(Text),
    Swatch(Color32),
    Line(Color32),
    Ramp([Color32; RAMP_STOPS]),
}

#[derive(Default)]
pub(crate) struct Legend(Vec<Part>);

impl Legend {
    pub fn titled(title: Phrase) -> Self {
        Self(vec![Part::Title(title)])
    }

    /// `color` takes 0 to 1.
    pub fn ramp(title: Phrase, [low, high]: [Text; 2], color: impl Fn(f32) -> Color32) -> Self {
        let stops = std::array::from_fn(|stop| color(stop as f32 / (RAMP_STOPS - 1) as f32));
        Self(vec![
            Part::Title(title),
            Part::Words(low),
            Part::Ramp(stops),
            Part::Words(high),
        ])
    }

    pub fn swatch(mut self, color: Color32, words: Text) -> Self {
        self.0.extend([Part::Swatch(color), Part::Words(words)]);
        self
    }

    pub fn line(mut self, color: Color32, words: Text) -> Self {
        self.0.extend([Part::Line(color), Part::Words(words)]);
        self
    }
}

impl Part {
    /// Its width, and its letters if it has any.
    fn set(&self, painter: &Painter, style: Style) -> (f32, Option<Arc<Galley>>) {
        let (words, font) = match self {
            Self::Title(title) => (title.get(style.language), bold(13.0)),
            Self::Words(words) => (words.get(style.language), FontId::proportional(13.0)),
            Self::Swatch(_) => return (13.0, None),
            Self::Line(_) => return (20.0, None),
            Self::Ramp(_) => return (72.0, None),
        };
        let galley = painter.layout_no_wrap(words.into(), font, style.theme.text());
        (galley.size().x + 2.0, Some(galley))
    }

    /// Colours lie on `ground`, as they do on the map.
    fn paint(&self, painter: &Painter, rect: Rect, ground: Color32) {
        let band = |height: f32| Rect::from_center_size(rect.center(), vec2(rect.width(), height));
        match self {
            Self::Title(_) | Self::Words(_) => {}
            Self::Swatch(color) => _ = painter.rect_filled(band(13.0), 4.0, ground.blend(*color)),
            Self::Line(color) => _ = painter.rect_filled(band(4.0), 2.0, ground.blend(*color)),
            Self::Ramp(stops) => {
                let band = band(11.0);
                let mut mesh = Mesh::default();
                for (color, stop) in stops.iter().zip(0..) {
                    let x = egui::lerp(band.x_range(), stop as f32 / (RAMP_STOPS - 1) as f32);
                    mesh.colored_vertex(pos2(x, band.top()), ground.blend(*color));
                    mesh.colored_vertex(pos2(x, band.bottom()), ground.blend(*color));
                    if stop > 0 {
                        mesh.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
                        mesh.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
                    }
                }
                painter.add(mesh);
            }
        }
    }
}

/// One plate each, from the top or bottom left `corner` of `room` on, in as many lines as it takes.
/// Returns what they cover.
pub(super) fn paint(
    painter: &Painter,
    room: Rect,
    corner: Align2,
    legends: &[Legend],
    ground: Color32,
    style: Style,
) -> Rect {
    let next_line = -corner.to_sign().y * (HEIGHT + 3.0);
    let mut corner = corner.align_size_within_rect(Vec2::splat(HEIGHT), room).min;
    let mut covered = Rect::NOTHING;
    for Legend(parts) in legends {
        let set: Vec<_> = parts.iter().map(|part| part.set(painter, style)).collect();
        let width = set.iter().map(|(width, _)| width + GAP).sum::<f32>() - GAP + 2.0 * PADDING;
        if corner.x + width > room.right() && corner.x > room.left() {
            corner = pos2(room.left(), corner.y + next_line);
        }
        let plate = Rect::from_min_size(corner, vec2(width, HEIGHT));
        if !room.expand(0.5).contains_rect(plate) {
            continue;
        }
        painter.rect_filled(plate, 7.0, style.theme.panel());
        let mut left = plate.left() + PADDING;
        for (part, (width, galley)) in parts.iter().zip(set) {
            let rect = Rect::from_min_size(pos2(left, plate.top()), vec2(width, HEIGHT));
            part.paint(painter, rect, ground);
            if let Some(galley) = galley {
                let corner = rect.left_center() - Vec2::Y * galley.size().y / 2.0;
                painter.galley(corner, galley, style.theme.text());
            }
            left += width + GAP;
        }
        corner.x += width + GAP;
        covered |= plate;
    }
    covered
}
