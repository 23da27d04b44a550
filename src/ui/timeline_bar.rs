//! The timeline: scrub along it, or click the mark of an edit or an event.

use super::Desk;
use crate::sim::*;
use crate::text::{Text, text};
use bevy::prelude::World;
use egui::{Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

/// Marks of one sort nearer than this many points are shown as one.
const MARK_SPACING: f32 = 5.0;
const GRAB_RADIUS: f32 = 6.0;
/// A long run shows the marks of this many of its chapters.
const MAX_CHAPTERS: usize = 200;

enum Subject<'a> {
    Edit(&'a Edit),
    Event(&'a Mark),
}

struct Pin<'a> {
    at: Pos2,
    tick: u64,
    subject: Subject<'a>,
}

/// Edits above the track, events below it.
fn pins<'a>(timeline: &'a Timeline, track: Rect, x_of: impl Fn(u64) -> f32) -> Vec<Pin<'a>> {
    let edits = timeline.log().edits.iter().filter(|dated| dated.at.tick >= timeline.first_tick());
    let edits = edits.map(|dated| (Tone::Neutral, -12.0, dated.at.tick, Subject::Edit(&dated.edit)));
    let events = timeline.history().into_iter().flat_map(|history| history.marks(MAX_CHAPTERS));
    let events = events.map(|mark| {
        (mark.what.tone, if mark.what.tone == Tone::Good { 10.0 } else { 16.0 }, mark.tick, Subject::Event(mark))
    });
    let mut latest = [f32::MIN; 4];
    let spaced = edits.chain(events).filter_map(|(tone, height, tick, subject)| {
        let x = x_of(tick);
        (x - latest[tone as usize] >= MARK_SPACING).then(|| {
            latest[tone as usize] = x;
            Pin { at: pos2(x, track.center().y + height), tick, subject }
        })
    });
    spaced.collect()
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (theme, language, player) = (desk.settings.theme, desk.language(), &desk.player);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(30.0), 38.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, player.tick() as f64, language.pick("Timeline", "Zeitleiste")));
    let (first, last) = player.span().into_inner();
    let (track, length) = (
        Rect::from_center_size(rect.center() - vec2(0.0, 1.0), vec2(rect.width() - 22.0, 5.0)),
        (last - first).max(1) as f32,
    );
    let x_of = |tick: u64| track.min.x + (tick.saturating_sub(first) as f32 / length).min(1.0) * track.width();
    let (painter, now) = (ui.painter(), x_of(player.seeking().unwrap_or(player.tick())));
    painter.rect_filled(track, 3.0, theme.line());
    painter.rect_filled(track.with_max_x(x_of(player.tick())), 3.0, theme.accent());
    let pins = pins(player.timeline(), track, x_of);
    for Pin { at, subject, .. } in &pins {
        match subject {
            Subject::Event(mark) => painter.circle_filled(*at, 2.6, theme.tone(mark.what.tone)),
            Subject::Edit(_) => painter.add(Shape::convex_polygon(
                vec![*at + vec2(-4.0, -3.5), *at + vec2(4.0, -3.5), *at + vec2(0.0, 3.5)],
                theme.text(),
                Stroke::NONE,
            )),
        };
    }
    painter.circle(pos2(now, track.center().y), 6.0, theme.panel(), Stroke::new(2.5, theme.accent()));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let is_near = |pin: &&Pin| pin.at.distance(pointer) <= GRAB_RADIUS && !response.dragged();
    let pin = pins.iter().filter(is_near).min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
    let tick = pin.map_or_else(
        || (first + ((pointer.x - track.min.x) / track.width() * length).round() as u64).min(last),
        |pin| pin.tick,
    );
    let (words, cell) = match pin.map(|pin| &pin.subject) {
        Some(Subject::Edit(edit)) => (Some(edit.describe(rules(world))), None),
        Some(Subject::Event(mark)) => (Some(Text::from(mark.what.label)), Some(mark.cell)),
        None => (None, None),
    };
    let tooltip = words.into_iter().fold(text!("Tick {tick}", "Takt {tick}"), |all, words| all.join(": ", words));
    if response.clicked() || response.dragged() {
        desk.scrub(tick);
        desk.hand.spotlight = cell.map(|cell| (tick, cell));
    }
    response.on_hover_text_at_pointer(tooltip.get(language));
}
