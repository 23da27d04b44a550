//! Tooltips that keep clear of other controls and of the chart.

use crate::view::prose;
use egui::{Align2, Context, FontId, Id, LayerId, Order, Rect, Response, StrokeKind, Vec2, vec2};

const PADDING: Vec2 = vec2(8.0, 4.0);
const GAP: f32 = 5.0;
const MAX_WIDTH: f32 = 300.0;

/// The world takes clicks like a control, but a tooltip may lie over it.
pub(super) fn allow_over(context: &Context, rect: Rect) {
    context.data_mut(|data| data.insert_temp(Id::new("may be covered"), rect));
}

pub(crate) trait Tip {
    fn tip(self, words: &str) -> Self;
}

impl Tip for Response {
    fn tip(self, words: &str) -> Self {
        if egui::Tooltip::should_show_tooltip(&self, false) {
            show(&self.ctx, self.rect, words);
        }
        self
    }
}

/// Beside `subject`, at once.
pub(crate) fn show(context: &Context, subject: Rect, words: &str) {
    let style = context.global_style();
    let color = style.visuals.text_color();
    let mut job = prose::job(words, FontId::proportional(13.0), color);
    job.wrap.max_width = MAX_WIDTH;
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("tip")));
    let galley = painter.layout_job(job);

    let world = context.data(|data| data.get_temp::<Rect>(Id::new("may be covered")));
    let mut controls = context.interactive_rects_last_pass();
    controls.retain(|rect| Some(*rect) != world && !rect.contains_rect(subject.expand(1.0)));
    let plate = place(
        subject,
        galley.size() + 2.0 * PADDING,
        &controls,
        context.content_rect(),
    );
    painter.add(style.visuals.popup_shadow.as_shape(plate, 6));
    painter.rect(
        plate,
        6.0,
        style.visuals.window_fill,
        style.visuals.window_stroke,
        StrokeKind::Inside,
    );
    painter.galley(plate.min + PADDING, galley, color);
}

/// The nearest place that covers nothing, or else the one that covers least.
fn place(subject: Rect, size: Vec2, controls: &[Rect], screen: Rect) -> Rect {
    let around = |rect: Rect, level: Rect| {
        let rect = rect.expand(GAP);
        [
            Align2::CENTER_TOP.anchor_size(egui::pos2(level.center().x, rect.bottom()), size),
            Align2::CENTER_BOTTOM.anchor_size(egui::pos2(level.center().x, rect.top()), size),
            Align2::LEFT_CENTER.anchor_size(egui::pos2(rect.right(), level.center().y), size),
            Align2::RIGHT_CENTER.anchor_size(egui::pos2(rect.left(), level.center().y), size),
        ]
        .map(|place| {
            let last = (screen.max - size).max(screen.min);
            Rect::from_min_size(place.min.clamp(screen.min, last), size)
        })
    };
    let mut places = Vec::from(around(subject, subject));
    // Further off: past whatever is in the way of those.
    for place in places.clone() {
        let in_the_way = controls.iter().filter(|control| control.intersects(place));
        places.extend(in_the_way.flat_map(|control| around(*control, place)));
    }
    let cost = |place: &Rect| {
        let overlaps = controls
            .iter()
            .chain([&subject])
            .map(|control| control.intersect(*place));
        let covered: f32 = overlaps
            .filter(Rect::is_positive)
            .map(|overlap| overlap.area())
            .sum();
        10.0 * covered + place.distance_to_pos(subject.center())
    };
    let best = places
        .into_iter()
        .min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.unwrap_or(subject)
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn a_tooltip_covers_neither_its_neighbours_nor_the_chart() {
        let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0));
        let square = |x: f32, y: f32| Rect::from_min_size(pos2(x, y), Vec2::splat(32.0));
        let mut controls = vec![Rect::from_min_max(pos2(600.0, 520.0), pos2(950.0, 670.0))];
        controls.extend((0..6).map(|row| square(5.0, 50.0 + 37.0 * row as f32)));
        controls.extend((0..26).map(|column| square(5.0 + 36.0 * column as f32, 682.0)));
        for subject in &controls[1..] {
            let tip = place(*subject, vec2(180.0, 26.0), &controls, screen);
            assert!(
                screen.contains_rect(tip) && controls.iter().all(|other| !other.intersects(tip)),
                "{subject}"
            );
            assert!(tip.distance_to_pos(subject.center()) < 200.0);
        }
    }
}
