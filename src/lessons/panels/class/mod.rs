//! The teacher's page for marking: what a class has delivered, as a table of pupils by exercises.

mod comments;
mod grid;
mod marking;

use super::pages;
use super::pages::MarkRequest;
use crate::lessons::formats::{exercise_file, set_file};
use crate::lessons::marking::submissions;
use crate::ui::file_dialog::request::PickFile;
use crate::ui::gallery::page::PageAppExt;

use crate::files;
use crate::lessons::marking::class::Class;
use crate::lessons::marking::editions::Edition;

use crate::lessons::workbook::Workbook;
use crate::sim::Tone;
use crate::text::{Phrase, text};
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::theme::bold;
use bevy::prelude::*;
use comments::CommentDesk;
use egui::{Button, ComboBox, RichText, Ui};
use grid::Clicked;
use marking::{Choices, Marked, Marking};
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(marking::plugin)
        .add_gallery_page(&pages::CLASS, show);
}

const INTRODUCTION: Phrase = Phrase(
    "Choose the folder or the zip with what your pupils have handed in, as it comes from Moodle, Teams or a shared drive. Every program is tried on all worlds of its exercise.",
    "Wähle den Ordner oder die Zip-Datei mit den Abgaben deiner Klasse, so wie sie aus Moodle, Teams oder dem Tauschordner kommt. Jedes Programm wird auf allen Welten seiner Aufgabe geprüft.",
);
/// More files that are left out are listed on request.
const LEFT_OUT_IN_VIEW: usize = 12;

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    workbook: Res<Workbook>,
    mut marking: ResMut<Marking>,

    mut desk: Local<(PathBuf, CommentDesk)>,
) {
    ui.add_space(4.0);
    widgets::wrapped_row(ui, |ui| class_row(ui, &mut panel, &mut marking));
    widgets::wrapped_row(ui, |ui| exercises_row(ui, &mut panel, &mut marking.choices));
    let Marking {
        choices,
        result,
        feedback_folder,
        ..
    } = &mut *marking;
    let Some((marked, path)) = result.as_ref().zip(choices.class.clone()) else {
        ui.add_space(6.0);
        ui.label(INTRODUCTION.get(panel.language()));
        return;
    };
    if desk.0 != path {
        *desk = (path.clone(), CommentDesk::default());
    }
    for editions in &marked.editions {
        choose_edition(ui, &panel, editions, choices);
    }
    if let Some(class) = &marked.class {
        widgets::wrapped_row(ui, |ui| {
            export_row(ui, &mut panel, class, choices, feedback_folder.as_deref())
        });
        remarks(ui, &panel, class);
        table(
            ui,
            &mut panel,
            class,
            &path,
            choices,
            &workbook,
            &mut desk.1,
        );
        if choices.fallback.is_some() || !class.left_out.is_empty() {
            choose_fallback(ui, &panel, marked, choices);
        }
        left_out(ui, &panel, class, &path);
    }
}

fn file_label(ui: &mut Ui, path: &Path) {
    ui.label(RichText::new(files::file_name(path).en).font(bold(14.0)))
        .tip(&path.display().to_string());
}

fn class_row(ui: &mut Ui, panel: &mut PanelContext, marking: &mut Marking) {
    ui.label(panel.say(Phrase("Hand-ins:", "Abgaben:")));
    if let Some(class) = &marking.choices.class {
        file_label(ui, class);
    }
    if ui
        .button(panel.say(Phrase("Choose a folder…", "Ordner wählen…")))
        .clicked()
    {
        panel.send(PickFile::folder(MarkRequest::Class));
    }
    if ui
        .button(panel.say(Phrase("Choose a zip…", "Zip-Datei wählen…")))
        .clicked()
    {
        panel.send(PickFile::to_read(
            None,
            &[submissions::ZIP],
            MarkRequest::Class,
        ));
    }
    if marking.choices.class.is_some() {
        marking.is_wanted |= ui
            .button(panel.say(Phrase("Mark again", "Neu auswerten")))
            .clicked();
    }
}

fn exercises_row(ui: &mut Ui, panel: &mut PanelContext, choices: &mut Choices) {
    ui.label(panel.say(Phrase("Exercises:", "Aufgaben:")));
    match &choices.exercises {
        Some(file) => file_label(ui, file),
        None => {
            _ = ui.label(
                RichText::new(
                    panel.say(Phrase("those on this computer", "die auf diesem Computer")),
                )
                .font(bold(14.0)),
            )
        }
    }
    if ui
        .button(panel.say(Phrase(
            "Choose a teacher's copy…",
            "Datei für die Lehrkraft wählen…",
        )))
        .clicked()
    {
        let extensions = [set_file::EXTENSION, exercise_file::EXTENSION];
        panel.send(PickFile::to_read(None, &extensions, MarkRequest::Exercises));
    }
    if choices.exercises.is_some()
        && ui
            .button(panel.say(Phrase(
                "Use those on this computer",
                "Die Aufgaben dieses Computers nehmen",
            )))
            .clicked()
    {
        choices.exercises = None;
    }
    if !choices.not_counted.is_empty()
        && ui
            .button(panel.say(Phrase("Count all again", "Wieder alle werten")))
            .clicked()
    {
        choices.not_counted.clear();
    }
}

fn export_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    class: &Class,
    choices: &mut Choices,
    feedback_folder: Option<&Path>,
) {
    if class.rows.is_empty() {
        ui.label(panel.say(Phrase(
            "There is nothing to mark in it.",
            "Darin liegt nichts zum Auswerten.",
        )));
        return;
    }
    if ui
        .button(panel.say(Phrase(
            "Export for a spreadsheet…",
            "Für die Tabellenkalkulation speichern…",
        )))
        .clicked()
    {
        let name = panel.say(Phrase("marks", "Bewertung"));
        panel.send(PickFile::to_write("csv", MarkRequest::Table).named(name));
    }
    let feedback = ui.button(panel.say(Phrase("Write the feedback…", "Rückmeldungen speichern…")));
    let tip = panel.say(Phrase("A page for each pupil, with their programs, the failing worlds and your comments. Choose the folder to put them in.", "Eine Seite je Person, mit ihren Programmen, den Welten, auf denen sie scheitern, und deinen Kommentaren. Wähle den Ordner dafür."));
    if feedback.tip(tip).clicked() {
        let request = PickFile::folder(MarkRequest::Feedback);
        panel.send(match feedback_folder {
            Some(folder) => request.in_folder(folder.into()),
            None => request,
        });
    }
    if class
        .exercises
        .iter()
        .any(|exercise| exercise.task.has_hidden_cases())
    {
        ui.checkbox(
            &mut choices.shows_hidden_worlds,
            panel.say(Phrase(
                "Show hidden worlds in it",
                "Verborgene Welten darin zeigen",
            )),
        );
    }
}

fn remarks(ui: &mut Ui, panel: &PanelContext, class: &Class) {
    for warning in class.warnings() {
        widgets::prose(
            ui,
            warning.get(panel.language()),
            panel.theme().tone(Tone::Warning),
        );
    }
    if !class.unknown_exercises.is_empty() {
        let titles = class
            .unknown_exercises
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(", ");
        let words = text!(
            "There are programs for exercises that are not marked here: {titles}. To mark them, choose their teacher's copy, or for built-in ones the exercises on this computer.",
            "Es gibt Programme für Aufgaben, die hier nicht ausgewertet werden: {titles}. Wähle dafür ihre Datei für die Lehrkraft, oder für eingebaute die Aufgaben dieses Computers."
        );
        widgets::prose(
            ui,
            words.abridged().get(panel.language()),
            panel.theme().tone(Tone::Warning),
        );
    }
}

fn table(
    ui: &mut Ui,
    panel: &mut PanelContext,
    class: &Class,
    path: &Path,
    choices: &mut Choices,
    workbook: &Workbook,
    desk: &mut CommentDesk,
) {
    if class.rows.is_empty() {
        return;
    }
    ui.add_space(6.0);
    match grid::show(ui, panel, class, |row| {
        desk.has_comments(row, path, workbook)
    }) {
        Some(Clicked::DoNotCount(task)) => _ = choices.not_counted.insert(task),
        Some(Clicked::Comment(row)) => desk.open(row, path, workbook),
        None => {}
    }
    desk.show(ui, panel, class, path, workbook);
}

fn choose_edition(ui: &mut Ui, panel: &PanelContext, editions: &[Edition], choices: &mut Choices) {
    let Some(Edition { exercise, .. }) = editions.first() else {
        return;
    };
    let language = panel.language();
    let count = editions.len();
    let question = exercise.title.clone().join(
        ": ",
        text!(
            "This computer has {count} editions that mark differently. Which one counts?",
            "Dieser Computer hat {count} Fassungen, die verschieden werten. Welche gilt?"
        ),
    );
    widgets::banner(ui, panel.theme(), |ui| {
        ui.label(question.get(language));
        widgets::wrapped_row(ui, |ui| {
            for edition in editions {
                let is_chosen = choices.editions.get(exercise.id()) == Some(&edition.yardstick);
                if ui
                    .add(Button::new(edition.source.get(language)).selected(is_chosen))
                    .clicked()
                {
                    choices
                        .editions
                        .insert(exercise.id().clone(), edition.yardstick);
                }
            }
        });
    });
}

fn left_out(ui: &mut Ui, panel: &PanelContext, class: &Class, path: &Path) {
    let count = class.left_out.len();
    if count == 0 {
        return;
    }
    ui.add_space(6.0);
    let title = text!("Left out ({count})", "Ausgelassen ({count})");
    let section =
        egui::CollapsingHeader::new(RichText::new(title.get(panel.language())).font(bold(14.0)));
    section
        .id_salt(path)
        .default_open(count <= LEFT_OUT_IN_VIEW)
        .show_unindented(ui, |ui| {
            for (file, reason) in &class.left_out {
                let within = file
                    .strip_prefix(path)
                    .ok()
                    .filter(|rest| !rest.as_os_str().is_empty());
                let words = files::about(within.unwrap_or(file), reason.clone());
                widgets::prose(ui, words.get(panel.language()), panel.theme().text());
            }
        });
}

fn choose_fallback(ui: &mut Ui, panel: &PanelContext, marked: &Marked, choices: &mut Choices) {
    let language = panel.language();
    let none = panel.say(Phrase("no exercise", "keine Aufgabe"));
    let is_implied = choices.exercises.is_some() && marked.exercises.len() == 1;
    if is_implied {
        return;
    }
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        let label = ui.label(panel.say(Phrase(
            "Single programs that name no exercise are for:",
            "Einzelne Programme, die keine Aufgabe nennen, gelten für:",
        )));
        let chosen = marked
            .exercises
            .iter()
            .find(|exercise| Some(exercise.id()) == choices.fallback.as_ref());
        let menu = ComboBox::from_id_salt("fallback")
            .selected_text(chosen.map_or(none, |exercise| exercise.title.get(language)))
            .width(200.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut choices.fallback, None, none);
                for exercise in &marked.exercises {
                    ui.selectable_value(
                        &mut choices.fallback,
                        Some(exercise.id().clone()),
                        exercise.title.get(language),
                    );
                }
            });
        menu.response.labelled_by(label.id);
    });
}
