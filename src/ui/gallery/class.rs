//! The teacher's page for marking: a folder of submissions as a table of pupils by tasks.

use super::exercises::KnownExercises;
use super::page::{GalleryPage, TurnPage};
use crate::document::catalog::Catalog;
use crate::document::exercises::Exercise;
use crate::document::exercises::workbook::{Library, Workbook};
use crate::document::notice::Notice;
use crate::document::opening::OPENING;
use crate::document::requests::OpenRequest;
use crate::document::scene::Scene;
use crate::document::tasks::{BackgroundTask, ResultWorth};
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::table::TableStyle;
use crate::jobs::all_cores;
use crate::sim::{TaskId, Tone};
use crate::study::class::{Assignment, Class, Grade, MISSING, Marked, Pupil};
use crate::study::submissions::Submissions;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::file_picker::{FilePicked, FilePicker, PickFile, Purpose};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::prose::Prose;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{
    Align2, Button, ComboBox, CursorIcon, Label, RichText, ScrollArea, Sense, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marking>()
        .add_message::<ClassMarked>()
        .add_panel(Slot::Gallery, show)
        .add_systems(
            HandleRequests,
            (use_picked_files, start_marking, keep_result)
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

const FOLDER: Purpose = GalleryPage::SUBMISSIONS;
const MARKS: Purpose = Purpose::Other("marks", "csv");
const NAME_WIDTH: f32 = 190.0;
const ROW_HEIGHT: f32 = 58.0;

#[derive(Resource, Default)]
struct Marking {
    folder: Option<PathBuf>,
    /// The task of single programs that name none.
    fallback: Option<TaskId>,
    is_wanted: bool,
    class: Option<Class>,
}

#[derive(Message)]
struct ClassMarked(Class);

fn use_picked_files(
    mut picked: MessageReader<FilePicked>,
    style: Res<Style>,
    mut marking: ResMut<Marking>,
    mut notices: MessageWriter<Notice>,
) {
    for FilePicked { purpose, path } in picked.read() {
        if *purpose == FOLDER {
            *marking = Marking {
                folder: Some(path.clone()),
                is_wanted: true,
                ..default()
            };
        } else if let Some(class) = marking.class.as_ref().filter(|_| *purpose == MARKS) {
            let table = TableStyle::Spreadsheet(style.language).table(class.table(style.language));
            notices.write(Notice::of_saving(path, files::save(path, table)));
        }
    }
}

fn start_marking(
    mut marking: ResMut<Marking>,
    workbook: Res<Workbook>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    let is_wanted = std::mem::take(&mut marking.is_wanted);
    let Some(folder) = marking.folder.clone().filter(|_| is_wanted) else {
        return;
    };
    let fallback = marking.fallback.clone();
    let workbook = workbook.clone();
    let catalog = catalog.clone();
    commands.spawn(BackgroundTask::start(
        Phrase("Marking", "Auswerten"),
        ResultWorth::Disposable,
        move |control| {
            let exercises: Vec<Exercise> = workbook
                .library(&catalog)
                .exercises()
                .into_iter()
                .cloned()
                .collect();
            let fallback = exercises
                .iter()
                .position(|exercise| Some(exercise.id()) == fallback.as_ref());
            let assignment = Assignment {
                exercises,
                fallback,
                lists_all: false,
            };
            let mut class = Class::mark(
                Submissions::collect(&[folder], &catalog)?,
                &assignment,
                &catalog,
                all_cores(),
                control,
            );
            class.pupils.sort_by_key(|pupil| pupil.name.to_lowercase());
            Ok(ClassMarked(class))
        },
    ));
}

fn keep_result(mut results: ResMut<Messages<ClassMarked>>, mut marking: ResMut<Marking>) {
    if let Some(ClassMarked(class)) = results.drain().last() {
        marking.class = Some(class);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    page: Res<GalleryPage>,
    (workbook, catalog): (Res<Workbook>, Res<Catalog>),
    mut known: ResMut<KnownExercises>,
    mut marking: ResMut<Marking>,
    mut picker: ResMut<FilePicker>,
) {
    if *page != GalleryPage::Class {
        return;
    }
    let wanted = page.show(ui, *panel.style, |ui| {
        ui.add_space(4.0);
        widgets::wrapped_row(ui, |ui| buttons(ui, &mut panel, &mut marking, &mut picker));
        let Some(class) = &mut marking.class else {
            ui.label(INTRODUCTION.get(panel.language()));
            return;
        };
        ui.add_space(6.0);
        if class.pupils.is_empty() {
            ui.label(panel.say(
                "This folder holds nothing to mark.",
                "In diesem Ordner liegt nichts zum Auswerten.",
            ));
        } else {
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let width = ((ui.available_width() - NAME_WIDTH) / class.exercises.len().max(1) as f32
                - 5.0)
                .clamp(128.0, 340.0);
            ScrollArea::horizontal().show(ui, |ui| table(ui, &mut panel, class, width));
        }
        let has_left_out = !class.left_out.is_empty();
        left_out(ui, &panel, &marking);
        if marking.fallback.is_some() || has_left_out {
            choose_fallback(
                ui,
                &panel,
                &mut marking,
                &known.read(&workbook, &catalog).library,
            );
        }
    });
    if wanted != *page {
        panel.send(TurnPage(wanted));
    }
}

const INTRODUCTION: Phrase = Phrase(
    "Put what your pupils have handed in into one folder, and choose it. Every program is tried on all worlds of its task.",
    "Lege die Abgaben deiner Klasse in einen Ordner und wähle ihn. Jedes Programm wird auf allen Welten seiner Aufgabe geprüft.",
);

fn buttons(ui: &mut Ui, panel: &mut PanelContext, marking: &mut Marking, picker: &mut FilePicker) {
    if ui
        .button(panel.say("Choose a folder…", "Ordner wählen…"))
        .clicked()
    {
        panel.send(PickFile(FOLDER));
    }
    let Some(folder) = &marking.folder else {
        return;
    };
    marking.is_wanted |= ui
        .button(panel.say("Mark again", "Neu auswerten"))
        .clicked();
    let export = Button::new(panel.say(
        "Export for a spreadsheet…",
        "Für die Tabellenkalkulation speichern…",
    ));
    if ui.add_enabled(marking.class.is_some(), export).clicked() {
        picker.suggest(panel.say("marks", "Bewertung"));
        panel.send(PickFile(MARKS));
    }
    ui.weak(files::file_name(folder).en)
        .tip(&folder.display().to_string());
}

fn heading(ui: &mut Ui, width: f32, title: &str, remark: &str) {
    ui.allocate_ui_with_layout(
        vec2(width, 40.0),
        egui::Layout::top_down(egui::Align::Min),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(title).font(bold(14.0))).truncate());
            ui.add(Label::new(RichText::new(remark).small().weak()).truncate());
        },
    );
}

fn table(ui: &mut Ui, panel: &mut PanelContext, class: &mut Class, width: f32) {
    const BUTTON_WIDTH: f32 = 28.0;
    let mut dropped = None;
    let language = panel.language();
    let share = |passed: usize, all: usize| {
        text!("{passed} of {all} passed", "{passed} von {all} bestanden")
    };
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.horizontal(|ui| {
        heading(
            ui,
            NAME_WIDTH,
            "",
            panel.say(
                "A click opens the program.",
                "Ein Klick öffnet das Programm.",
            ),
        );
        for (column, exercise) in class.exercises.iter().enumerate() {
            let cells = class
                .pupils
                .iter()
                .filter_map(|pupil| pupil.cells[column].as_ref());
            let passed = cells.filter(|marked| marked.grade == Grade::Passed).count();
            heading(
                ui,
                width - BUTTON_WIDTH,
                exercise.title.get(language),
                share(passed, class.pupils.len()).get(language),
            );
            let label = text!("Do not count", "Nicht werten").join(": ", exercise.title.clone());
            if widgets::small_icon_button(
                ui,
                BUTTON_WIDTH - 4.0,
                Sprite::CLOSE,
                label.get(language),
                false,
            )
            .tip(label.get(language))
            .clicked()
            {
                dropped = Some(column);
            }
        }
    });
    if let Some(column) = dropped {
        class.drop_exercise(column);
    }
    for pupil in &class.pupils {
        ui.horizontal(|ui| {
            heading(
                ui,
                NAME_WIDTH,
                &pupil.name,
                share(pupil.passed(), class.exercises.len()).get(language),
            );
            if let Some(problem) = &pupil.problem {
                let words = text!(
                    "The hand-in cannot be read",
                    "Die Abgabe lässt sich nicht lesen"
                )
                .join(": ", problem.clone());
                ui.add(
                    Label::new(
                        RichText::new(words.get(language)).color(panel.theme().tone(Tone::Bad)),
                    )
                    .truncate(),
                );
                return;
            }
            for (exercise, marked) in class.exercises.iter().zip(&pupil.cells) {
                cell(ui, panel, pupil, exercise, marked.as_ref(), width);
            }
        });
    }
}

fn cell(
    ui: &mut Ui,
    panel: &mut PanelContext,
    pupil: &Pupil,
    exercise: &Exercise,
    marked: Option<&Marked>,
    width: f32,
) {
    let Style {
        theme, language, ..
    } = *panel.style;
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    let result = marked
        .map_or(MISSING, |marked| marked.grade.label())
        .get(language);
    let title = Text::same(&pupil.name).join(": ", exercise.title.clone());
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
    let color = marked.map_or(theme.weak_text(), |marked| {
        theme.tone(match marked.grade {
            Grade::Passed => Tone::Good,
            Grade::Failed => Tone::Bad,
            Grade::Broken => Tone::Warning,
        })
    });
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        6.0,
        theme
            .panel()
            .lerp_to_gamma(color, if marked.is_some() { 0.14 } else { 0.0 }),
    );
    let (top, below) = rect
        .shrink2(vec2(7.0, 3.0))
        .split_top_bottom_at_y(rect.top() + 21.0);
    let Some(marked) = marked else {
        Prose::plain(result, 13.0, color).paint(painter, top);
        return;
    };
    let Marked { passed, worlds, .. } = marked;
    let headline = match marked.grade {
        Grade::Failed if *worlds > 1 => text!(
            "{passed} of {worlds} worlds",
            "{passed} von {worlds} Welten"
        ),
        _ => Text::same(result),
    };
    Prose::bold(headline.get(language), 13.0, color).paint(painter, top);
    let reason = marked.reason.get(language);
    let mut job = crate::view::prose::job(reason, egui::FontId::proportional(11.5), theme.text());
    job.wrap = egui::text::TextWrapping {
        max_width: below.width(),
        max_rows: 2,
        ..default()
    };
    painter.galley(
        Align2::LEFT_TOP.pos_in_rect(&below),
        painter.layout_job(job),
        theme.text(),
    );

    if response.hovered() {
        painter.rect_stroke(rect, 6.0, (1.5, theme.accent()), StrokeKind::Inside);
    }
    let response = if reason.is_empty() {
        response
    } else {
        response.tip(reason)
    };
    if let Some(spec) = marked
        .spec
        .clone()
        .filter(|_| response.on_hover_cursor(CursorIcon::PointingHand).clicked())
    {
        panel.start_task(OPENING, ResultWorth::Disposable, move |_| {
            let mut scene = Scene::new(spec);
            scene.presentation.title = Some(title);
            Ok(OpenRequest::Apart(Box::new(scene.build()?)))
        });
    }
}

fn left_out(ui: &mut Ui, panel: &PanelContext, marking: &Marking) {
    let Some((class, folder)) = marking
        .class
        .as_ref()
        .zip(marking.folder.as_ref())
        .filter(|(class, _)| !class.left_out.is_empty())
    else {
        return;
    };
    ui.add_space(10.0);
    ui.heading(panel.say("Left out", "Ausgelassen"));
    for (file, reason) in &class.left_out {
        let file = file.strip_prefix(folder).unwrap_or(file);
        ui.label(files::about(file, reason.clone()).get(panel.language()));
    }
}

fn choose_fallback(ui: &mut Ui, panel: &PanelContext, marking: &mut Marking, library: &Library) {
    let language = panel.language();
    let before = marking.fallback.clone();
    let none = panel.say("no task", "keine Aufgabe");
    ui.horizontal(|ui| {
        let label = ui.label(panel.say(
            "Single programs that name no task are for:",
            "Einzelne Programme, die keine Aufgabe nennen, gelten für:",
        ));
        let chosen = before
            .as_ref()
            .and_then(|id| library.find(id))
            .map_or(none, |exercise| exercise.title.get(language));
        let menu = ComboBox::from_id_salt("fallback")
            .selected_text(chosen)
            .width(200.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut marking.fallback, None, none);
                for exercise in library.exercises() {
                    ui.selectable_value(
                        &mut marking.fallback,
                        Some(exercise.id().clone()),
                        exercise.title.get(language),
                    );
                }
            });
        menu.response.labelled_by(label.id);
    });
    marking.is_wanted |= marking.fallback != before;
}
