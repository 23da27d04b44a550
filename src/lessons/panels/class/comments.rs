//! The teacher's comments for one pupil. They are kept as they are typed.

use crate::lessons::marking::class::{Class, Row};
use crate::lessons::marking::mark::MISSING;
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::comments::Comments;
use crate::lessons::workbook::versions::Pen;
use crate::text::Phrase;
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::modal;
use crate::ui::widgets;
use egui::{Id, ScrollArea, TextEdit, Ui, vec2};
use std::collections::HashMap;
use std::path::Path;

#[derive(Default)]
pub(super) struct CommentDesk {
    open: Option<OpenComments>,
    /// By a row's key, as far as it has been asked since the class was marked.
    has_comments: HashMap<String, bool>,
}

struct OpenComments {
    key: String,
    comments: Comments,
    pen: Pen,
    has_had_focus: bool,
}

impl CommentDesk {
    pub fn open(&mut self, row: &Row, class: &Path, workbook: &Workbook) {
        self.open = Some(OpenComments {
            key: row.key.clone(),
            pen: workbook.comment_versions(class, &row.key).pen(),
            comments: workbook.comments(class, &row.key),
            has_had_focus: false,
        });
    }

    pub fn has_comments(&mut self, row: &Row, class: &Path, workbook: &Workbook) -> bool {
        let known = self.has_comments.entry(row.key.clone());
        *known.or_insert_with(|| !workbook.comments(class, &row.key).is_empty())
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        panel: &PanelContext,
        class: &Class,
        path: &Path,
        workbook: &Workbook,
    ) {
        let Some(open) = &mut self.open else { return };
        let Some(row) = class.rows.iter().find(|row| row.key == open.key) else {
            return;
        };
        if open.pen.is_overtaken() {
            open.comments = workbook.comments(path, &open.key);
        }
        let room = (ui.ctx().content_rect().size() - vec2(80.0, 170.0))
            .clamp(vec2(200.0, 60.0), vec2(560.0, 460.0));
        let response = modal(ui.ctx(), Id::new("comments")).show(ui.ctx(), |ui| {
            ui.set_width(room.x);
            ui.heading(
                text!("Comments for {}", "Kommentare für {}", row.name).get(panel.language()),
            );
            ui.weak(panel.say(Phrase(
                "They go onto the pupil's page of feedback.",
                "Sie erscheinen in der Rückmeldung.",
            )));
            let fields = ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y);
            if fields
                .show(ui, |ui| open.fields(ui, panel, class, row))
                .inner
            {
                open.pen.write(open.comments.to_text());
            }
            if widgets::wrapped_row(ui, |ui| ui.button(panel.say(Phrase("Done", "Fertig"))))
                .clicked()
            {
                ui.close();
            }
        });
        self.has_comments
            .insert(open.key.clone(), !open.comments.is_empty());
        if response.should_close() {
            self.open = None;
        }
    }
}

impl OpenComments {
    /// Returns whether one has changed.
    fn fields(&mut self, ui: &mut Ui, panel: &PanelContext, class: &Class, row: &Row) -> bool {
        let language = panel.language();
        let mut field = |label: &str, words: &mut String| {
            let label = ui.label(label);
            let field = TextEdit::multiline(words)
                .desired_rows(2)
                .desired_width(f32::INFINITY);
            let field = ui.add(field).labelled_by(label.id);
            if !std::mem::replace(&mut self.has_had_focus, !ui.is_sizing_pass()) {
                field.request_focus();
            }
            field.changed()
        };
        let mut has_changed = field(
            panel.say(Phrase("Overall", "Insgesamt")),
            &mut self.comments.overall,
        );
        for (exercise, cell) in class.exercises.iter().zip(&row.cells) {
            let result = cell
                .as_ref()
                .map_or(MISSING, |cell| cell.mark.grade.label());
            let label = exercise.title.clone().join(": ", result);
            has_changed |= field(
                label.get(language),
                self.comments
                    .on_tasks
                    .entry(exercise.id().clone())
                    .or_default(),
            );
        }
        has_changed
    }
}
