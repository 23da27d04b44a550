//! The code editor: colours, line numbers, breakpoints, and the lit line.

mod typing;

use crate::code::java::Dialect;
use crate::sim::Tone;
use crate::view::code;
use crate::view::code::highlighted;
use crate::view::theme::Theme;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align2, FontId, Frame, Id, Key, Modifiers, Rect, ScrollArea, Sense, Shape, TextBuffer,
    TextEdit, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use std::collections::BTreeSet;
use std::ops::Range;
use typing::Completion;

const FONT_SIZE: f32 = 12.5;
const GUTTER: f32 = 38.0;
const NAME: &str = "Code";

#[derive(Default)]
pub(crate) struct EditorState {
    completion: Completion,
    /// The lit line that has been scrolled to.
    followed_line: u32,
}

pub(crate) struct CodeEditor {
    /// The text field keeps its caret and its own undo under this.
    pub id: Id,
    pub dialect: &'static Dialect,
    pub theme: Theme,
    pub is_read_only: bool,
    /// Bytes to underline.
    pub faulty: Range<usize>,
    /// From 1; 0 for none.
    pub lit_line: u32,
    pub lit_line_is_wrong: bool,
}

impl CodeEditor {
    /// Returns whether the text has changed. A click beside a line sets or clears its breakpoint.
    pub fn show(
        &self,
        ui: &mut Ui,
        text: &mut String,
        breakpoints: &mut BTreeSet<u32>,
        state: &mut EditorState,
    ) -> bool {
        if state.completion.clicked.is_some() {
            ui.memory_mut(|memory| memory.request_focus(self.id));
        }
        let is_typing = ui.memory(|memory| memory.has_focus(self.id)) && !self.is_read_only;
        let mut has_changed = is_typing && self.shift_selection(ui, text);
        if is_typing {
            typing::assist(
                ui,
                &mut state.completion,
                &text[..self.selection(ui, text).start],
                self.dialect,
            );
        }
        let room = ui.available_size();
        let scrolled = ScrollArea::both()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let glow = ui.painter().add(Shape::Noop);
                let field = ui.horizontal_top(|ui| {
                    ui.add_space(GUTTER);
                    self.text_field(ui, text, room - vec2(GUTTER + 8.0, 8.0))
                });
                let left = field.response.rect.min.x;
                let field = field.inner;
                for (row, line) in field.galley.rows.iter().zip(1..) {
                    let gutter = Rect::from_x_y_ranges(
                        left..=left + GUTTER,
                        row.rect().translate(field.galley_pos.to_vec2()).y_range(),
                    );
                    if line == self.lit_line {
                        ui.painter()
                            .set(glow, self.glow(gutter.with_max_x(ui.clip_rect().max.x)));
                        if std::mem::replace(&mut state.followed_line, line) != line && !is_typing {
                            ui.scroll_to_rect(gutter.expand2(vec2(0.0, 24.0)), None);
                        }
                    }
                    if ui.is_rect_visible(gutter) {
                        self.line_number(ui, gutter, line, breakpoints);
                    }
                }
                field
            });
        let field = scrolled.inner;
        if field.response.changed() {
            has_changed = true;
            state.completion.chosen = 0;
        }
        if let Some(range) = field
            .cursor_range
            .filter(|range| is_typing && range.is_empty())
        {
            let caret = field
                .galley
                .pos_from_cursor(range.primary)
                .translate(field.galley_pos.to_vec2());
            let before = &text[..byte_of(text, range.primary)];
            typing::offer_completions(ui, &mut state.completion, before, self.dialect, Some(caret));
        }
        has_changed
    }

    fn text_field(&self, ui: &mut Ui, text: &mut String, size: egui::Vec2) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            ui.painter().layout_job(highlighted(
                text.as_str(),
                self.dialect,
                FONT_SIZE,
                self.theme,
                self.faulty.clone(),
            ))
        };
        let mut fixed;
        let buffer: &mut dyn TextBuffer = if self.is_read_only {
            fixed = text.as_str();
            &mut fixed
        } else {
            text
        };
        let field = TextEdit::multiline(buffer)
            .id(self.id)
            .code_editor()
            .frame(Frame::NONE)
            .layouter(&mut layouter);
        let output = field.desired_width(size.x).min_size(size).show(ui);
        output
            .response
            .widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, NAME));
        output
    }

    /// In bytes.
    fn selection(&self, ui: &Ui, text: &str) -> Range<usize> {
        let range =
            TextEdit::load_state(ui.ctx(), self.id).and_then(|state| state.cursor.char_range());
        let [start, end] = range.unwrap_or_default().sorted_cursors();
        byte_of(text, start)..byte_of(text, end)
    }

    /// Tab indents what is selected, and Shift+Tab takes that back. The text field would replace
    /// it.
    fn shift_selection(&self, ui: &Ui, text: &mut String) -> bool {
        let selected = self.selection(ui, text);
        let is_outward = ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Tab));
        if !is_outward
            && (selected.is_empty()
                || !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)))
        {
            return false;
        }
        let lines = typing::shift_lines(text, selected.clone(), is_outward);
        let [start, end] =
            [lines.start, lines.end].map(|byte| CCursor::new(text[..byte].chars().count()));
        let mut state = TextEdit::load_state(ui.ctx(), self.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            if selected.is_empty() { end } else { start },
            end,
        )));
        state.store(ui.ctx(), self.id);
        true
    }

    fn glow(&self, row: Rect) -> Shape {
        let color = if self.lit_line_is_wrong {
            self.theme.tone(Tone::Bad).gamma_multiply(0.2)
        } else {
            code::glow(self.theme)
        };
        Shape::rect_filled(row, 0.0, color)
    }

    fn line_number(&self, ui: &Ui, gutter: Rect, line: u32, breakpoints: &mut BTreeSet<u32>) {
        let response = ui.interact(gutter, self.id.with(line), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{NAME} {line}"))
        });
        if response.clicked() && !breakpoints.remove(&line) {
            breakpoints.insert(line);
        }
        let is_set = breakpoints.contains(&line);
        if is_set || response.hovered() {
            let color = self
                .theme
                .tone(Tone::Bad)
                .gamma_multiply(if is_set { 1.0 } else { 0.35 });
            ui.painter()
                .circle_filled(gutter.left_center() + vec2(6.0, 0.0), 5.0, color);
        }
        let corner = pos2(gutter.max.x - 7.0, gutter.min.y);
        ui.painter().text(
            corner,
            Align2::RIGHT_TOP,
            line,
            FontId::monospace(FONT_SIZE),
            self.theme.weak_text(),
        );
    }
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices()
        .nth(cursor.index.into())
        .map_or(text.len(), |(byte, _)| byte)
}
