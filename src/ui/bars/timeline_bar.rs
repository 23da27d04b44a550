//! The timeline: scrub along it, or click the mark of an edit or an event.

use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::sim::{Edit, Mark, Simulation, Tone};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::tooltip;
use crate::ui::world::viewport::Spotlight;
use egui::{Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use std::collections::HashMap;

/// Marks of one sort nearer than this many points are shown as one.
const MARK_SPACING: f32 = 5.0;
const GRAB_RADIUS: f32 = 6.0;
/// A long run shows the marks of this many of its segments.
const MAX_SEGMENTS: usize = 200;

enum Subject<'a> {
    Edit(&'a Edit),
    Event(&'a Mark),
}

struct Pin<'a> {
    at: Pos2,
    tick: u64,
    subject: Subject<'a>,
}

/// Edits and turning points above the track, other events below it.
fn pins<'a>(simulation: &'a Simulation, track: Rect, x_of: impl Fn(u64) -> f32) -> Vec<Pin<'a>> {
    let edits = simulation
        .log()
        .edits
        .iter()
        .filter(|dated| dated.at.tick >= simulation.first_tick());
    let edits = edits.map(|dated| (dated.at.tick, Subject::Edit(&dated.edit)));
    let events = simulation
        .history()
        .into_iter()
        .flat_map(|history| history.marks(MAX_SEGMENTS));
    let events = events.map(|mark| (mark.tick, Subject::Event(mark)));
    let mut latest = HashMap::new();
    let spaced = edits.chain(events).filter_map(|(tick, subject)| {
        let x = x_of(tick);
        let (sort, height) = match subject {
            Subject::Edit(_) => (None, -12.0),
            Subject::Event(Mark { what, .. }) if what.is_turning_point => {
                (Some(what.label.0), -11.0)
            }
            Subject::Event(Mark { what, .. }) if what.tone == Tone::Good => {
                (Some(what.label.0), 10.0)
            }
            Subject::Event(Mark { what, .. }) => (Some(what.label.0), 16.0),
        };
        let latest = latest.entry(sort).or_insert(f32::MIN);
        (x - *latest >= MARK_SPACING).then(|| {
            *latest = x;
            Pin {
                at: pos2(x, track.center().y + height),
                tick,
                subject,
            }
        })
    });
    spaced.collect()
}

pub(crate) fn show(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    let theme = panel.theme();
    let language = panel.language();
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width().max(30.0), 38.0),
        Sense::click_and_drag(),
    );
    response.widget_info(|| {
        WidgetInfo::slider(
            true,
            run.tick() as f64,
            Phrase("Timeline", "Zeitleiste").get(language),
        )
    });
    let (first, last) = run.span().into_inner();
    let track = Rect::from_center_size(
        rect.center() - vec2(0.0, 1.0),
        vec2(rect.width() - 22.0, 5.0),
    );
    let length = (last - first).max(1) as f32;
    let x_of = |tick: u64| {
        track.min.x + (tick.saturating_sub(first) as f32 / length).min(1.0) * track.width()
    };
    let painter = ui.painter();
    let now = x_of(run.playback.seeking().unwrap_or(run.tick()));
    painter.rect_filled(track, 3.0, theme.line());
    painter.rect_filled(track.with_max_x(x_of(run.tick())), 3.0, theme.accent());
    let pins = pins(run.simulation, track, x_of);
    for Pin { at, subject, .. } in &pins {
        match subject {
            Subject::Event(mark) if mark.what.is_turning_point => {
                let corners = [
                    vec2(0.0, -6.0),
                    vec2(4.5, 0.0),
                    vec2(0.0, 6.0),
                    vec2(-4.5, 0.0),
                ];
                let color = match mark.what.tone {
                    Tone::Neutral => theme.accent(),
                    tone => theme.tone(tone),
                };
                painter.add(Shape::convex_polygon(
                    corners.map(|corner| *at + corner).into(),
                    color,
                    (1.0, theme.panel()),
                ))
            }
            Subject::Event(mark) => painter.circle_filled(*at, 2.6, theme.tone(mark.what.tone)),
            Subject::Edit(_) => painter.add(Shape::convex_polygon(
                vec![
                    *at + vec2(-4.0, -3.5),
                    *at + vec2(4.0, -3.5),
                    *at + vec2(0.0, 3.5),
                ],
                theme.text(),
                Stroke::NONE,
            )),
        };
    }
    painter.circle(
        pos2(now, track.center().y),
        6.0,
        theme.panel(),
        Stroke::new(2.5, theme.accent()),
    );

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let is_near = |pin: &&Pin| pin.at.distance(pointer) <= GRAB_RADIUS && !response.dragged();
    let pin = pins
        .iter()
        .filter(is_near)
        .min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
    let tick = pin.map_or_else(
        || (first + ((pointer.x - track.min.x) / track.width() * length).round() as u64).min(last),
        |pin| pin.tick,
    );
    let (words, cell) = match pin.map(|pin| &pin.subject) {
        Some(Subject::Edit(edit)) => (Some(edit.describe(run.world_type())), None),
        Some(Subject::Event(mark)) => (Some(Text::from(mark.what.label)), Some(mark.cell)),
        None => (None, None),
    };
    let hint = words
        .into_iter()
        .fold(text!("Tick {tick}", "Takt {tick}"), |all, words| {
            all.join(": ", words)
        });
    if response.clicked() || response.dragged() {
        panel.send(PlaybackRequest::GoTo(tick));
        panel.send(Spotlight(cell.map(|cell| (tick, cell))));
    }
    tooltip::show(
        ui.ctx(),
        rect.with_min_x(pointer.x).with_max_x(pointer.x + 1.0),
        hint.get(language),
    );
}
