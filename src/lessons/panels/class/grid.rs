//! The table of pupils by exercises.

use crate::document::background::ResultWorth;
use crate::document::opening::OPENING;
use crate::document::requests::OpenRequest;
use crate::document::scene::Scene;
use crate::lessons::exercise::Exercise;
use crate::lessons::marking::class::{Cell, Class, Row};
use crate::lessons::marking::mark::{Grade, MISSING};
use crate::lessons::marking::table::UNREADABLE;
use crate::sim::{TaskId, Tone};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::prose::{self, Prose};
use crate::view::theme::bold;
use egui::{
    Align, Button, Color32, CursorIcon, FontId, Label, Layout, Painter, Rect, RichText, ScrollArea,
    Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

const NAME_WIDTH: f32 = 220.0;
const ROW_HEIGHT: f32 = 62.0;
const CROSS_WIDTH: f32 = 28.0;

/// What has been clicked, beside a program.
pub(super) enum Clicked<'a> {
    DoNotCount(TaskId),
    Comment(&'a Row),
}

pub(super) fn show<'a>(
    ui: &mut Ui,
    panel: &mut PanelContext,
    class: &'a Class,
    mut has_comments: impl FnMut(&Row) -> bool,
) -> Option<Clicked<'a>> {
    let columns = class.exercises.len().max(1) as f32;
    let width = ((ui.available_width() - NAME_WIDTH) / columns - 5.0).clamp(150.0, 380.0);
    let mut clicked = None;
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal(|ui| clicked = headings(ui, panel, class, width).map(Clicked::DoNotCount));
        for row in &class.rows {
            ui.horizontal(|ui| {
                if name(ui, panel, row, class, has_comments(row)) {
                    clicked = Some(Clicked::Comment(row));
                }
                for (exercise, marked) in class.exercises.iter().zip(&row.cells) {
                    cell(ui, panel, row, exercise, marked.as_ref(), width);
                }
            });
            if let Some(remark) = row.remark() {
                let words = RichText::new(remark.get(panel.language()))
                    .color(panel.theme().tone(Tone::Warning));
                ui.add(Label::new(words.small()).extend());
            }
        }
    });
    clicked
}

fn share(passed: usize, all: usize) -> Text {
    text!("{passed} of {all} passed", "{passed} von {all} bestanden")
}

fn column<R>(ui: &mut Ui, width: f32, title: &str, below: impl FnOnce(&mut Ui) -> R) -> R {
    let column =
        ui.allocate_ui_with_layout(vec2(width, 40.0), Layout::top_down(Align::Min), |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(RichText::new(title).font(bold(14.0))).truncate());
            below(ui)
        });
    column.inner
}

fn small(ui: &mut Ui, words: &str) {
    ui.add(Label::new(RichText::new(words).small().weak()).truncate());
}

/// Returns the task that is not to count.
fn headings(ui: &mut Ui, panel: &PanelContext, class: &Class, width: f32) -> Option<TaskId> {
    let language = panel.language();
    let mut dropped = None;
    column(ui, NAME_WIDTH, "", |ui| {
        small(
            ui,
            panel.say(Phrase(
                "A click opens the program.",
                "Ein Klick öffnet das Programm.",
            )),
        )
    });
    for (number, exercise) in class.exercises.iter().enumerate() {
        let cells = class
            .rows
            .iter()
            .filter_map(|row| row.cells[number].as_ref());
        let passed = cells
            .filter(|cell| cell.mark.grade == Grade::Passed)
            .count();
        column(
            ui,
            width - CROSS_WIDTH,
            exercise.title.get(language),
            |ui| small(ui, share(passed, class.rows.len()).get(language)),
        );
        let label = text!("Do not count", "Nicht werten").join(": ", exercise.title.clone());
        let cross = widgets::small_icon_button(
            ui,
            CROSS_WIDTH - 4.0,
            Sprite::CLOSE,
            label.get(language),
            false,
        );
        if cross.tip(label.get(language)).clicked() {
            dropped = Some(exercise.id().clone());
        }
    }
    dropped
}

/// Returns whether the teacher wants to comment.
fn name(ui: &mut Ui, panel: &PanelContext, row: &Row, class: &Class, has_comments: bool) -> bool {
    column(ui, NAME_WIDTH, &row.name, |ui| {
        let line = ui.horizontal(|ui| {
            small(
                ui,
                share(row.passed(), class.exercises.len()).get(panel.language()),
            );
            let label = panel.say(Phrase("Comment…", "Kommentar…"));
            let button = ui.add(
                Button::new(RichText::new(label).small())
                    .small()
                    .selected(has_comments),
            );
            widgets::named(button, &format!("{label} {}", row.name)).clicked()
        });
        line.inner
    })
}

fn cell(
    ui: &mut Ui,
    panel: &mut PanelContext,
    row: &Row,
    exercise: &Exercise,
    cell: Option<&Cell>,
    width: f32,
) {
    let (theme, language) = (panel.theme(), panel.language());
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    let absent = if row.unreadable.is_empty() {
        MISSING
    } else {
        UNREADABLE
    };
    let result = cell
        .map_or(absent, |cell| cell.mark.grade.label())
        .get(language);
    let title = Text::same(&row.name).join(": ", exercise.title.clone());
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            format!("{}: {result}", title.get(language)),
        )
    });
    if !ui.is_rect_visible(rect) {
        return;
    }
    let painter = ui.painter();
    let (top, below) = rect
        .shrink2(vec2(7.0, 3.0))
        .split_top_bottom_at_y(rect.top() + 22.0);
    let Some(cell) = cell else {
        painter.rect_filled(rect, 6.0, theme.panel());
        Prose::plain(result, 13.0, theme.weak_text()).paint(painter, top);
        return;
    };
    let color = theme.tone(match cell.mark.grade {
        Grade::Passed => Tone::Good,
        Grade::Failed => Tone::Bad,
        Grade::Broken | Grade::Incomplete => Tone::Warning,
    });
    painter.rect_filled(rect, 6.0, theme.panel().lerp_to_gamma(color, 0.14));
    let headline = cell.mark.count_in_words().unwrap_or(Text::same(result));
    Prose::bold(headline.get(language), 13.0, color).paint(painter, top);
    let reason = cell.mark.reason.get(language);
    let remark = cell.remark().unwrap_or_default();
    let remark = remark.get(language);
    let mut room = below;
    if !remark.is_empty() {
        let color = if cell.same_as.is_empty() && !cell.is_the_solution && !cell.has_passing_version
        {
            theme.weak_text()
        } else {
            theme.accent()
        };
        room.min.y = small_print(
            painter,
            room,
            remark,
            if reason.is_empty() { 2 } else { 1 },
            color,
        );
    }
    small_print(
        painter,
        room,
        reason,
        if remark.is_empty() { 2 } else { 1 },
        theme.text(),
    );

    if response.hovered() {
        painter.rect_stroke(rect, 6.0, (1.5, theme.accent()), StrokeKind::Inside);
    }
    let file = cell.file.display().to_string();
    let tip: Vec<&str> = [reason, remark, &file]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect();
    if response
        .tip(&tip.join("\n"))
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        open_program(panel, exercise, cell, title);
    }
}

/// Returns where it ends.
fn small_print(painter: &Painter, room: Rect, words: &str, max_rows: usize, color: Color32) -> f32 {
    let mut job = prose::job(words, FontId::proportional(11.5), color);
    job.wrap = egui::text::TextWrapping {
        max_width: room.width(),
        max_rows,
        ..Default::default()
    };
    let galley = painter.layout_job(job);
    let bottom = room.top() + galley.size().y;
    painter.galley(room.min, galley, color);
    bottom
}

/// On its failing world, or else on the first.
fn open_program(panel: &mut PanelContext, exercise: &Exercise, cell: &Cell, title: Text) {
    let spec = match &cell.mark.failure {
        Some(failure) => Ok(failure.start.spec.clone()),
        None => exercise.spec_with(&cell.code),
    };
    panel.start_job(OPENING, ResultWorth::Disposable, move |_| {
        let mut scene = Scene::new(spec?);
        scene.presentation.title = Some(title);
        Ok(OpenRequest::Apart(Box::new(scene.build()?)))
    });
}
