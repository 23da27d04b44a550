//! The code editor: colours, line numbers, breakpoints, and the lit line.

mod find_bar;
mod history;
mod tools;
mod typing;

use crate::code::Vocabulary;
use crate::sim::Breakpoint;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::ui::settings::CODE_SIZES;
use crate::view::Style;
use crate::view::code;
use crate::view::code::highlighted;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align2, FontId, Frame, Id, Rect, ScrollArea, Sense, Shape, TextBuffer, TextEdit, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
use find_bar::{Found, Search};
use history::{History, Snapshot};
use std::collections::BTreeSet;
use std::ops::Range;
use typing::Completion;

pub(crate) use tools::EditorTool;

/// For the line numbers, in letter sizes.
const GUTTER: f32 = 3.0;

#[derive(Default)]
pub(crate) struct EditorState {
    completion: Completion,
    /// The lit line that has been scrolled to.
    followed_line: u32,
    search: Search,
    /// One that is to be used in the next pass.
    tool: Option<EditorTool>,
    /// For the command at the caret.
    pub help: Option<Phrase>,
}

impl EditorState {
    pub fn use_tool(&mut self, tool: EditorTool) {
        self.tool = Some(tool);
    }

    /// At the caret.
    pub fn insert(&mut self, code: &str) {
        self.completion.clicked = Some(code.into());
    }

    /// The size of the letters is a setting, and not the editor's to change.
    pub fn resize(&mut self, size: &mut u8) {
        let wanted = match self
            .tool
            .take_if(|tool| matches!(tool, EditorTool::Larger | EditorTool::Smaller))
        {
            Some(EditorTool::Larger) => *size + 1,
            Some(_) => *size - 1,
            None => *size,
        };
        *size = wanted.clamp(*CODE_SIZES.start(), *CODE_SIZES.end());
    }
}

pub(crate) struct CodeEditor {
    /// The text field keeps its caret and its undo under this.
    pub id: Id,
    pub vocabulary: Vocabulary,
    /// For screen readers.
    pub name: &'static str,
    pub style: Style,
    pub size: u8,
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
        breakpoints: &mut BTreeSet<Breakpoint>,
        state: &mut EditorState,
    ) -> bool {
        if state.completion.clicked.is_some() {
            ui.memory_mut(|memory| memory.request_focus(self.id));
        }
        let is_typing = ui.memory(|memory| memory.has_focus(self.id)) && !self.is_read_only;
        let mut history: History =
            ui.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(self.id)));
        history.begin_pass(ui, self.snapshot(ui, text), is_typing);
        let mut has_changed = is_typing && self.travel(ui, text, &mut history);
        if self.use_tool(ui, text, state) {
            has_changed = true;
            history.note(self.snapshot(ui, text), false);
        }
        let is_plain_typing = history::is_plain_typing(ui);
        let found = state.search.show(ui, text, self.style.language);
        let gutter_width = GUTTER * self.font_size();
        if is_typing {
            typing::assist(
                ui,
                &mut state.completion,
                &text[..self.selection(ui, text).start],
                self.vocabulary,
            );
        }
        let room = ui.available_size();
        let scrolled = ScrollArea::both()
            .id_salt(self.id)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let glow = ui.painter().add(Shape::Noop);
                let marks = ui.painter().add(Shape::Noop);
                let field = ui.horizontal_top(|ui| {
                    ui.add_space(gutter_width);
                    self.text_field(ui, text, room - vec2(gutter_width + 8.0, 8.0))
                });
                let left = field.response.rect.min.x;
                let field = field.inner;
                ui.painter()
                    .set(marks, self.marks(ui, text, &field, &found));
                for (row, line) in field.galley.rows.iter().zip(1..) {
                    let gutter = Rect::from_x_y_ranges(
                        left..=left + gutter_width,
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
            history.note(self.snapshot(ui, text), is_plain_typing);
        }
        ui.data_mut(|data| data.insert_temp(self.id, history));
        if let Some(range) = field
            .cursor_range
            .filter(|range| is_typing && range.is_empty())
        {
            let caret = field
                .galley
                .pos_from_cursor(range.primary)
                .translate(field.galley_pos.to_vec2());
            let before = &text[..byte_of(text, range.primary)];
            typing::offer_completions(
                ui,
                &mut state.completion,
                before,
                self.vocabulary,
                Some(caret),
            );
        }
        let caret = self.selection(ui, text).start;
        state.help =
            match typing::chosen_completion(&state.completion, &text[..caret], self.vocabulary)
                .filter(|_| is_typing)
            {
                Some(name) => tools::help_for(name, self.vocabulary.api),
                None => tools::help_at(text, caret, self.vocabulary.api),
            };
        has_changed
    }

    fn text_field(&self, ui: &mut Ui, text: &mut String, size: egui::Vec2) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            ui.painter().layout_job(highlighted(
                text.as_str(),
                self.vocabulary,
                self.font_size(),
                self.style.theme,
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
            .widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, self.name));
        output
    }

    /// In bytes.
    fn selection(&self, ui: &Ui, text: &str) -> Range<usize> {
        let range =
            TextEdit::load_state(ui.ctx(), self.id).and_then(|state| state.cursor.char_range());
        let [start, end] = range.unwrap_or_default().sorted_cursors();
        byte_of(text, start)..byte_of(text, end)
    }

    fn snapshot(&self, ui: &Ui, text: &str) -> Snapshot {
        Snapshot {
            text: text.into(),
            selection: self.selection(ui, text),
        }
    }

    /// Undo and redo. Returns whether the text has changed.
    fn travel(&self, ui: &Ui, text: &mut String, history: &mut History) -> bool {
        let Some(reached) = history.travel(ui) else {
            return false;
        };
        *text = reached.text;
        self.select(ui, text, reached.selection);
        true
    }

    fn font_size(&self) -> f32 {
        f32::from(self.size)
    }

    /// The one that was chosen from the menu or by its keys. Returns whether the text has changed.
    fn use_tool(&self, ui: &Ui, text: &mut String, state: &mut EditorState) -> bool {
        let selected = self.selection(ui, text);
        if ui.memory(|memory| memory.has_focus(self.id)) {
            state.tool = state
                .tool
                .or_else(|| ui.input_mut(|input| EditorTool::pressed(input, !selected.is_empty())));
        }
        let notation = self.vocabulary.notation();
        let lines = match state
            .tool
            .take_if(|tool| !matches!(tool, EditorTool::Larger | EditorTool::Smaller))
        {
            Some(EditorTool::Find) => {
                state.search.is_open = true;
                state.search.wants_focus = true;
                return false;
            }
            _ if self.is_read_only => return false,
            Some(EditorTool::Comment) if let Some(sign) = notation.line_comment => {
                tools::toggle_comments(text, selected.clone(), sign)
            }
            Some(EditorTool::Indent) => {
                typing::shift_lines(text, selected.clone(), false, notation.indent)
            }
            Some(EditorTool::Outdent) => {
                typing::shift_lines(text, selected.clone(), true, notation.indent)
            }
            _ => return false,
        };
        self.select(
            ui,
            text,
            if selected.is_empty() {
                lines.end..lines.end
            } else {
                lines
            },
        );
        ui.memory_mut(|memory| memory.request_focus(self.id));
        true
    }

    fn select(&self, ui: &Ui, text: &str, bytes: Range<usize>) {
        let [start, end] = [bytes.start, bytes.end].map(|byte| cursor_at(text, byte));
        let mut state = TextEdit::load_state(ui.ctx(), self.id).unwrap_or_default();
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(start, end)));
        state.store(ui.ctx(), self.id);
    }

    /// Behind what has been found, and behind the bracket at the caret and its partner.
    fn marks(&self, ui: &Ui, text: &str, field: &TextEditOutput, found: &Found) -> Shape {
        let theme = self.style.theme;
        let rect_of = |bytes: &Range<usize>| {
            let [start, end] = [bytes.start, bytes.end]
                .map(|byte| field.galley.pos_from_cursor(cursor_at(text, byte)));
            start.union(end).translate(field.galley_pos.to_vec2())
        };
        let mut shapes = Vec::new();
        // What was found before this pass's typing may no longer be there.
        for bytes in found
            .all
            .iter()
            .filter(|bytes| text.get((*bytes).clone()).is_some())
        {
            let is_chosen = found.chosen.as_ref() == Some(bytes);
            shapes.push(Shape::rect_filled(
                rect_of(bytes),
                2.0,
                theme
                    .tone(Tone::Warning)
                    .gamma_multiply(if is_chosen { 0.55 } else { 0.2 }),
            ));
            if is_chosen && found.is_new {
                ui.scroll_to_rect(rect_of(bytes).expand(24.0), None);
                self.select(ui, text, bytes.clone());
            }
        }
        let caret = field
            .cursor_range
            .filter(|range| range.is_empty() && field.response.has_focus());
        for at in caret
            .and_then(|range| {
                tools::bracket_pair(
                    text,
                    byte_of(text, range.primary),
                    self.vocabulary.notation(),
                )
            })
            .into_iter()
            .flatten()
        {
            shapes.push(Shape::rect_filled(
                rect_of(&(at..at + 1)),
                2.0,
                theme.accent().gamma_multiply(0.3),
            ));
        }
        Shape::Vec(shapes)
    }

    fn glow(&self, row: Rect) -> Shape {
        let color = if self.lit_line_is_wrong {
            self.style.theme.tone(Tone::Bad).gamma_multiply(0.2)
        } else {
            code::glow(self.style.theme)
        };
        Shape::rect_filled(row, 0.0, color)
    }

    fn line_number(
        &self,
        ui: &Ui,
        gutter: Rect,
        line: u32,
        breakpoints: &mut BTreeSet<Breakpoint>,
    ) {
        let response = ui.interact(gutter, self.id.with(line), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{} {line}", self.name))
        });
        let here = Breakpoint::Line(line);
        if response.clicked() && !breakpoints.remove(&here) {
            breakpoints.insert(here);
        }
        let is_set = breakpoints.contains(&here);
        if is_set || response.hovered() {
            let color =
                self.style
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
            FontId::monospace(self.font_size()),
            self.style.theme.weak_text(),
        );
    }
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices()
        .nth(cursor.index.into())
        .map_or(text.len(), |(byte, _)| byte)
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..byte].chars().count())
}
