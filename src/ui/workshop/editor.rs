//! The code editor: colours, line numbers, breakpoints, indentation, completion, and the lit line.

use super::super::Desk;
use super::Debug;
use crate::sim::{Ending, Outcome, Tone};
use crate::view::code;
use crate::worlds::kara::{debugger, dialect};
use bevy::prelude::World;
use egui::text::CCursor;
use egui::{
    Align2, Area, Event, FontId, Frame, Id, Key, Modifiers, Order, Rect, ScrollArea, Sense, Shape, TextEdit, Ui, pos2,
};
use std::time::Instant;

const FONT_SIZE: f32 = 12.5;
const GUTTER: f32 = 38.0;
const INDENT: &str = "  ";

#[derive(Default)]
pub(super) struct Editor {
    /// The byte before which the caret stands.
    caret: usize,
    chosen: usize,
    /// A completion that was clicked, to be typed in the next pass.
    clicked: Option<String>,
    lit: u32,
}

/// What can follow `kara.` and its like before the caret: each name, and what is left to type of it.
fn completions(before: &str) -> Vec<(&'static str, String)> {
    let word_at_end = |text: &str| text.len() - text.bytes().rev().take_while(u8::is_ascii_alphanumeric).count();
    let (head, typed) = before.split_at(word_at_end(before));
    let Some(owner) = head.strip_suffix('.').map(|head| &head[word_at_end(head)..]).filter(|owner| !owner.is_empty())
    else {
        return Vec::new();
    };
    let rest = |(name, is_method): (&'static str, bool)| {
        let brackets = match (is_method, owner == "kara" && !name.starts_with("set")) {
            (false, _) => "",
            (true, true) => "()",
            (true, false) => "(",
        };
        Some((name, name.strip_prefix(typed).filter(|rest| !rest.is_empty())?.to_owned() + brackets))
    };
    dialect::JAVA_KARA.members(owner).into_iter().filter_map(rest).collect()
}

/// Turns Enter, Tab and `}` into what a programmer expects of them, before the text field sees them.
fn assist(ui: &Ui, editor: &mut Editor, before: &str) {
    let (offered, line) = (completions(before), before.rsplit('\n').next().unwrap_or_default());
    ui.input_mut(|input| {
        let typing = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        // With more typing in the same frame, what stands before the caret is not known.
        if input.events.iter().filter(|event| typing(event)).count() == 1
            && input.events.contains(&Event::Text("}".into()))
            && line.trim().is_empty()
            && line.ends_with(INDENT)
        {
            let backspace = Event::Key {
                key: Key::Backspace,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            input.events.splice(0..0, vec![backspace; INDENT.len()]);
        }
        if input.events.iter().any(typing) || input.modifiers.shift {
            return;
        }
        let mut pressed = |key| input.consume_key(Modifiers::NONE, key);
        let inserted = if offered.is_empty() {
            let indent = &line[..line.len() - line.trim_start().len()];
            let deeper = if line.trim_end().ends_with('{') { INDENT } else { "" };
            pressed(Key::Enter)
                .then(|| format!("\n{indent}{deeper}"))
                .or_else(|| pressed(Key::Tab).then(|| INDENT.into()))
        } else {
            editor.chosen = (editor.chosen + offered.len() + usize::from(pressed(Key::ArrowDown))
                - usize::from(pressed(Key::ArrowUp)))
                % offered.len();
            (pressed(Key::Enter) || pressed(Key::Tab)).then(|| offered[editor.chosen].1.clone())
        };
        input.events.extend(inserted.or(editor.clicked.take()).map(Event::Paste));
    });
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (id, theme, name) = (Id::new("code"), desk.settings.theme, desk.say("Code", "Code"));
    let workshop = &mut desk.workshop;
    if workshop.editor.clicked.is_some() {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    if has_focus {
        let before = workshop.text.get(..workshop.editor.caret).unwrap_or_default();
        assist(ui, &mut workshop.editor, before);
    }
    let has_failed = world.resource::<Outcome>().ending() == Some(Ending::Error);
    let (lit, is_wrong) = match &workshop.fault {
        Some(fault) => (fault.line, true),
        None if workshop.typed_at.is_some() => (0, false),
        None => (debugger::shown(world).0.line, has_failed),
    };
    let faulty = workshop
        .fault
        .as_ref()
        .map_or(0..0, |fault| fault.span.start.min(fault.span.end.saturating_sub(1))..fault.span.end);
    let (room, mut toggled, mut caret_rect) = (ui.available_size(), None, None);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let glow = ui.painter().add(Shape::Noop);
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            ui.painter().layout_job(code::highlighted(text.as_str(), FONT_SIZE, theme, faulty.clone()))
        };
        let field =
            TextEdit::multiline(&mut workshop.text).id(id).code_editor().frame(Frame::NONE).layouter(&mut layouter);
        let output = ui.horizontal_top(|ui| {
            ui.add_space(GUTTER);
            field.desired_width(room.x - GUTTER - 8.0).min_size(room - egui::vec2(GUTTER + 8.0, 8.0)).show(ui)
        });
        let (left, output) = (output.response.rect.min.x, output.inner);
        output.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, name));
        if output.response.changed() {
            (workshop.typed_at, workshop.fault, workshop.editor.chosen) =
                (Some(Instant::now()), dialect::compile(&workshop.text).err(), 0);
        }
        if let Some(CCursor { index, .. }) = output.cursor_range.map(|range| range.primary) {
            workshop.editor.caret =
                workshop.text.char_indices().nth(index.into()).map_or(workshop.text.len(), |(at, _)| at);
            caret_rect =
                Some(output.galley.pos_from_cursor(CCursor::new(index)).translate(output.galley_pos.to_vec2()));
        }
        let breakpoints = world.get_resource::<debugger::Debugger>().map(|debugger| &debugger.breakpoints);
        for (row, line) in output.galley.rows.iter().zip(1..) {
            let gutter = Rect::from_x_y_ranges(
                left..=left + GUTTER,
                row.rect().translate(output.galley_pos.to_vec2()).y_range(),
            );
            if line == lit {
                let color = if is_wrong { theme.tone(Tone::Bad).gamma_multiply(0.2) } else { code::glow(theme) };
                ui.painter().set(glow, Shape::rect_filled(gutter.with_max_x(ui.clip_rect().max.x), 0.0, color));
                if std::mem::replace(&mut workshop.editor.lit, lit) != lit && !has_focus {
                    ui.scroll_to_rect(gutter.expand2(egui::vec2(0.0, 24.0)), None);
                }
            }
            if ui.is_rect_visible(gutter) {
                let response = ui.interact(gutter, id.with(line), Sense::click());
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{name} {line}"))
                });
                let is_set = breakpoints.is_some_and(|lines| lines.contains(&line));
                if is_set || response.hovered() {
                    ui.painter().circle_filled(
                        gutter.left_center() + egui::vec2(6.0, 0.0),
                        5.0,
                        theme.tone(Tone::Bad).gamma_multiply(if is_set { 1.0 } else { 0.35 }),
                    );
                }
                ui.painter().text(
                    pos2(gutter.max.x - 7.0, gutter.min.y),
                    Align2::RIGHT_TOP,
                    line,
                    FontId::monospace(FONT_SIZE),
                    theme.weak_text(),
                );
                toggled = toggled.or(response.clicked().then_some(line));
            }
        }
    });
    offer_completions(ui, &mut workshop.editor, &workshop.text, caret_rect.filter(|_| has_focus));
    toggled.into_iter().for_each(|line| desk.request_debug(Debug::ToggleBreakpoint(line)));
}

fn offer_completions(ui: &Ui, editor: &mut Editor, text: &str, caret: Option<Rect>) {
    let offered = completions(text.get(..editor.caret).unwrap_or_default());
    let Some(caret) = caret.filter(|_| !offered.is_empty()) else { return };
    Area::new(Id::new("completions")).order(Order::Foreground).fixed_pos(caret.left_bottom()).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) =
                (0.0, 17.0, 1.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (index, (name, rest)) in offered.into_iter().enumerate() {
                // On the press, since the text field loses the focus before the release.
                if ui
                    .selectable_label(index == editor.chosen, egui::RichText::new(name).monospace())
                    .is_pointer_button_down_on()
                {
                    editor.clicked = Some(rest);
                }
            }
        });
    });
}
