//! The ruler with its handles, the lanes, and the playhead over both.

use super::blocks::{Block, Ends, Lane, blocks, extent};
use super::dragging;
use super::dragging::Grip;
use super::wording::name;
use super::{Item, StripContext};
use crate::document::cue::{CueKind, Trim};
use crate::film::script::Script;
use crate::film::sound::Clip;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::tooltip;
use crate::view::scale::round_step;
use crate::view::theme::ink_on;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

const RULER_HEIGHT: f32 = 22.0;
const SCROLLBAR_HEIGHT: f32 = 8.0;
const LABELS_WIDTH: f32 = 104.0;
const HANDLE_WIDTH: f32 = 9.0;
/// Zoom for each point of the wheel.
const WHEEL_ZOOM: f32 = 0.004;

pub(super) fn height(script: &Script) -> f32 {
    RULER_HEIGHT + Lane::all(script).map(Lane::height).sum::<f32>() + SCROLLBAR_HEIGHT
}

pub(super) fn show(ui: &mut Ui, editing: &mut StripContext) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let room = ui.available_rect_before_wrap();
    let extent = extent(editing);
    let scale = &mut editing.strip.scale;
    scale.across = Rangef::new(
        room.left() + LABELS_WIDTH,
        (room.right() - HANDLE_WIDTH).max(room.left() + LABELS_WIDTH + 1.0),
    );
    if scale.fits && editing.strip.drag.is_none() {
        scale.fit(extent);
    } else if editing.run.playback.is_playing && !editing.run.is_over() {
        scale.keep_in_view(editing.run.playback.playhead());
    }
    show_ruler(ui, editing);
    let lanes_height = height(&editing.script) - RULER_HEIGHT - SCROLLBAR_HEIGHT;
    let for_lanes = (ui.available_height() - SCROLLBAR_HEIGHT).max(0.0);
    // Where the lanes do not all fit, the wheel scrolls them, and zooms only on the ruler.
    let wheel_room = if for_lanes + 1.0 < lanes_height {
        room.with_max_y(room.top() + RULER_HEIGHT)
    } else {
        room
    };
    if ui.rect_contains_pointer(wheel_room) {
        turn_wheel(ui, editing, extent);
    }
    let scrolled = ScrollArea::vertical()
        .max_height(for_lanes)
        .min_scrolled_height(0.0)
        .auto_shrink(false);
    scrolled.show(ui, |ui| show_lanes(ui, editing, lanes_height));
    show_scrollbar(ui, editing, extent);
    paint_playhead(
        ui.painter(),
        room.with_max_y(room.bottom() - SCROLLBAR_HEIGHT),
        editing,
    );
}

fn turn_wheel(ui: &Ui, editing: &mut StripContext, extent: f64) {
    let scale = &mut editing.strip.scale;
    let (wheel, pinch, pointer) = ui.input(|input| {
        (
            input.smooth_scroll_delta,
            input.zoom_delta(),
            input.pointer.hover_pos(),
        )
    });
    let factor = pinch * (wheel.y * WHEEL_ZOOM).exp();
    if let Some(pointer) = pointer.filter(|_| factor != 1.0) {
        scale.zoom(factor.into(), scale.time(pointer.x), extent);
    }
    if wheel.x != 0.0 {
        scale.scroll(scale.duration(-wheel.x), extent);
    }
}

fn show_scrollbar(ui: &mut Ui, editing: &mut StripContext, extent: f64) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), SCROLLBAR_HEIGHT), Sense::drag());
    let scale = &mut editing.strip.scale;
    let share = scale.share_of(extent);
    if share.span() >= 1.0 - f32::EPSILON || scale.fits {
        return;
    }
    let across = scale.across;
    let thumb = Rect::from_x_y_ranges(
        across.min + share.min * across.span()..=across.min + share.max * across.span(),
        rect.y_range().shrink(1.0),
    );
    ui.painter().rect_filled(
        thumb.expand2(vec2(3.0, 0.0)),
        3.0,
        editing.panel.theme().weak_text().gamma_multiply(0.6),
    );
    scale.scroll(
        f64::from(response.drag_delta().x / across.span()) * extent,
        extent,
    );
}

fn show_ruler(ui: &mut Ui, editing: &mut StripContext) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), RULER_HEIGHT), Sense::hover());
    let rect = rect.with_min_x(editing.strip.scale.across.min - HANDLE_WIDTH);
    let response = ui.interact(rect, ui.id().with("ruler"), Sense::click_and_drag());
    let language = editing.panel.language();
    response.widget_info(|| {
        WidgetInfo::slider(
            true,
            editing.playhead(),
            Phrase("Playhead", "Abspielposition").get(language),
        )
    });
    let painter = ui.painter_at(rect);
    paint_seconds(&painter, rect, editing);

    let table = &editing.script.timetable;
    let scale = editing.strip.scale;
    let ends = [
        (Trim::In, Some(table.first_second())),
        (Trim::Out, table.last_second()),
    ];
    let mut handles = Vec::new();
    for (trim, time) in ends
        .into_iter()
        .filter_map(|(trim, time)| Some((trim, time?)))
    {
        let side = if trim == Trim::In {
            Align2::RIGHT_TOP
        } else {
            Align2::LEFT_TOP
        };
        let handle = side.anchor_size(
            pos2(scale.x(time), rect.top() + 2.0),
            vec2(HANDLE_WIDTH, RULER_HEIGHT - 2.0),
        );
        let theme = editing.panel.theme();
        painter.rect_filled(handle, 3.0, theme.text());
        painter.vline(
            handle.center().x,
            handle.y_range().shrink(6.0),
            (1.5, theme.panel()),
        );
        describe(
            ui,
            handle,
            name(&CueKind::Trim(trim)).get(language),
            trim as usize,
        );
        handles.push((trim, handle, time));
    }
    let grip_at = |place| match handles
        .iter()
        .find(|(_, handle, _)| handle.expand2(vec2(2.0, 0.0)).contains(place))
    {
        Some((trim, _, time)) => (Grip::Handle(*trim), *time),
        None => (Grip::Playhead, scale.time(place.x)),
    };
    if let Some(place) = response
        .hover_pos()
        .filter(|_| editing.strip.drag.is_none())
        && let (Grip::Handle(trim), _) = grip_at(place)
    {
        let label = name(&CueKind::Trim(trim)).get(language);
        tooltip::show(
            ui.ctx(),
            Rect::from_center_size(place, Vec2::splat(RULER_HEIGHT)),
            label,
        );
    }
    dragging::follow_pointer(&response, editing, grip_at, &[]);
}

fn paint_seconds(painter: &Painter, ruler: Rect, editing: &StripContext) {
    let scale = &editing.strip.scale;
    let theme = editing.panel.theme();
    let step = match scale.duration(56.0) {
        least @ ..10.0 => round_step(least.max(0.1)),
        ..15.0 => 15.0,
        ..30.0 => 30.0,
        least => 60.0 * round_step((least / 60.0).max(1.0)),
    };
    let first = (scale.time(ruler.left()).max(0.0) / step) as u64;
    let times = (first..).map(|count| count as f64 * step);
    let last = scale.time(ruler.right());
    for time in times.take_while(|time| *time <= last) {
        let x = scale.x(time);
        painter.vline(
            x,
            ruler.bottom() - 14.0..=ruler.bottom(),
            (1.0, theme.line()),
        );
        painter.vline(
            scale.x(time + step / 2.0),
            ruler.bottom() - 4.0..=ruler.bottom(),
            (1.0, theme.line()),
        );
        let label = Text::clock(time, usize::from(step < 1.0));
        if x + 40.0 < ruler.right() {
            let place = pos2(x + 4.0, ruler.center().y);
            painter.text(
                place,
                Align2::LEFT_CENTER,
                label.get(editing.panel.language()),
                FontId::proportional(12.0),
                theme.weak_text(),
            );
        }
    }
}

/// Names something that is only painted, for screen readers.
fn describe(ui: &Ui, rect: Rect, label: &str, id: impl std::hash::Hash + std::fmt::Debug) {
    let response = ui.interact(rect, ui.id().with(id), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label));
}

fn show_lanes(ui: &mut Ui, editing: &mut StripContext, height: f32) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let scale = editing.strip.scale;
    let theme = editing.panel.theme();
    let language = editing.panel.language();
    let rect = Rect::from_x_y_ranges(scale.across, whole.y_range());
    let painter = ui.painter_at(rect);
    let mut rows = Vec::new();
    let mut top = rect.top();
    for lane in Lane::all(&editing.script) {
        let row = Rangef::new(top, top + lane.height());
        painter.rect_filled(
            Rect::from_x_y_ranges(scale.across, row.shrink(0.5)),
            0.0,
            theme.raised().gamma_multiply(0.7),
        );
        let place = pos2(whole.left(), row.center());
        ui.painter().text(
            place,
            Align2::LEFT_CENTER,
            lane.label().get(language),
            FontId::proportional(12.5),
            theme.weak_text(),
        );
        rows.push((lane, row));
        top = row.max;
    }
    paint_holds(&painter, rect, editing);
    let blocks = blocks(editing, &rows);
    for block in &blocks {
        paint_block(&painter, block, editing);
        describe(
            ui,
            block.rect.intersect(rect),
            block.label.get(language),
            block.item,
        );
    }
    paint_outside(&painter, rect, editing);

    let response = ui.interact(rect, ui.id().with("lanes"), Sense::click_and_drag());
    let block_at = |place| {
        blocks
            .iter()
            .rfind(|block| block.rect.expand2(vec2(1.0, 1.5)).contains(place))
    };
    if let Some(block) = response
        .hover_pos()
        .and_then(block_at)
        .filter(|_| egui::Tooltip::should_show_tooltip(&response, false))
    {
        tooltip::show(
            ui.ctx(),
            block.rect.intersect(rect),
            block.label.get(language),
        );
    }

    let grip_at = |place| {
        block_at(place).map_or((Grip::Playhead, scale.time(place.x)), |block| {
            grip_on(block, place.x)
        })
    };
    dragging::follow_pointer(&response, editing, grip_at, &blocks);
}

/// With the time of what it takes hold of.
fn grip_on(block: &Block, x: f32) -> (Grip, f64) {
    let reach = (block.rect.width() / 3.0).min(7.0);
    match (block.item, block.ends) {
        (Item::Cue(number), Ends::Right | Ends::Both) if x > block.rect.right() - reach => {
            (Grip::End(number), block.span.end)
        }
        (Item::Cue(number), Ends::Both) if x < block.rect.left() + reach => {
            (Grip::Start(number, block.span.end), block.span.start)
        }
        (item, _) => (Grip::Whole(item), block.span.start),
    }
}

/// Shades the times in which the run stands still, and marks its end.
fn paint_holds(painter: &Painter, lanes: Rect, editing: &StripContext) {
    let StripContext {
        script,
        strip,
        panel,
        ..
    } = editing;
    let theme = panel.theme();
    let holds = script
        .cues()
        .iter()
        .zip(&script.timetable.timings)
        .filter(|(cue, _)| cue.kind.holds());
    for (cue, timing) in holds {
        let across = strip.scale.x(timing.turn)..=strip.scale.x(timing.turn + cue.hold());
        painter.rect_filled(
            Rect::from_x_y_ranges(across, lanes.y_range()),
            0.0,
            theme.line().gamma_multiply(0.4),
        );
    }
    if let Some(end) = script.timetable.end {
        let x = strip.scale.x(script.timetable.arrival(end.tick()));
        let line = [pos2(x, lanes.top()), pos2(x, lanes.bottom())];
        painter.extend(Shape::dashed_line(
            &line,
            Stroke::new(1.0, theme.weak_text()),
            3.0,
            3.0,
        ));
        let words = panel.say(Phrase("run ends", "Lauf endet"));
        let place = pos2(x + 4.0, lanes.top() + 2.5 * Lane::Callouts.height());
        painter.text(
            place,
            Align2::LEFT_CENTER,
            words,
            FontId::proportional(11.0),
            theme.weak_text(),
        );
    }
}

/// Veils what lies before the in handle and after the out handle.
fn paint_outside(painter: &Painter, lanes: Rect, editing: &StripContext) {
    let table = &editing.script.timetable;
    let scale = &editing.strip.scale;
    let veil = editing.panel.theme().panel().gamma_multiply(0.62);
    painter.rect_filled(lanes.with_max_x(scale.x(table.first_second())), 0.0, veil);
    if let Some(last) = table.last_second() {
        painter.rect_filled(lanes.with_min_x(scale.x(last)), 0.0, veil);
    }
}

fn paint_block(painter: &Painter, block: &Block, editing: &StripContext) {
    let theme = editing.panel.theme();
    let mut color = block.lane.color(theme);
    let mut strength = 0.24;
    let mut clip = None;
    match block.item {
        Item::Cue(number) if matches!(editing.script.cues()[number].kind, CueKind::Card(_)) => {
            strength = 1.0
        }
        Item::Cue(_) => {}
        Item::Sound(number) => match editing
            .clips
            .get(&editing.script.presentation.sounds[number].file)
        {
            Some(Err(_)) => color = theme.tone(Tone::Bad),
            read => clip = read.and_then(Result::ok),
        },
    }
    // A cue that takes no time is a pole with a label, and must not look as if it lasted.
    let is_flag = block.span.is_empty();
    let fill = theme
        .panel()
        .lerp_to_gamma(color, if is_flag { 0.08 } else { strength });
    let is_selected = editing.strip.selected == Some(block.item);
    let stroke = if is_selected {
        Stroke::new(2.0, theme.text())
    } else if is_flag {
        Stroke::NONE
    } else {
        Stroke::new(1.0, color.gamma_multiply(0.7))
    };
    painter.rect(block.rect, 4.0, fill, stroke, StrokeKind::Inside);
    if is_flag {
        painter.rect_filled(block.rect.with_max_x(block.rect.left() + 3.0), 1.0, color);
    }
    let seen = block.rect.intersect(painter.clip_rect());
    if let Some(clip) = clip {
        paint_waveform(painter, seen, clip, block.span.start, editing, color);
    }
    let ink = if strength == 1.0 {
        ink_on(fill)
    } else {
        theme.text()
    };
    let words = block
        .label
        .get(editing.panel.language())
        .lines()
        .next()
        .unwrap_or_default();
    let (anchor, place, size) = match clip {
        Some(_) => (Align2::LEFT_TOP, seen.left_top() + vec2(6.0, -1.0), 10.0),
        None => (
            Align2::LEFT_CENTER,
            seen.left_center() + Vec2::X * 6.0,
            12.0,
        ),
    };
    let words: String = words.chars().take(200).collect();
    let mut job = LayoutJob::simple_singleline(words, FontId::proportional(size), ink);
    job.wrap = TextWrapping::truncate_at_width(seen.width() - 8.0);
    let galley = painter.layout_job(job);
    let corner = anchor.anchor_size(place, galley.size()).min;
    painter.with_clip_rect(seen).galley(corner, galley, ink);
}

fn paint_waveform(
    painter: &Painter,
    rect: Rect,
    clip: &Clip,
    start: f64,
    editing: &StripContext,
    color: Color32,
) {
    let scale = &editing.strip.scale;
    let mut mesh = egui::Mesh::default();
    for column in rect.left() as i32..rect.right() as i32 {
        let x = column as f32;
        let peak = clip.peak(scale.time(x) - start, scale.time(x + 1.0) - start);
        let height = (peak.sqrt() * (rect.height() - 13.0)).max(1.0);
        mesh.add_colored_rect(
            Rect::from_center_size(pos2(x + 0.5, rect.center().y + 4.5), vec2(1.0, height)),
            color,
        );
    }
    painter.add(mesh);
}

fn paint_playhead(painter: &Painter, room: Rect, editing: &StripContext) {
    let x = editing.strip.scale.x(editing.playhead());
    if editing.strip.scale.across.expand(0.5).contains(x) {
        let red = editing.panel.theme().tone(Tone::Bad);
        painter.vline(x, room.y_range(), (1.5, red));
        let top = pos2(x, room.top());
        painter.add(Shape::convex_polygon(
            vec![
                top - Vec2::X * 6.0,
                top + Vec2::X * 6.0,
                top + Vec2::Y * 8.0,
            ],
            red,
            Stroke::NONE,
        ));
    }
}
