//! The teacher's page for making exercises. They are kept in the workbook as they are typed.

mod case_editor;
mod form;
mod hand_out;

use super::exercises::KnownExercises;
use super::page::{GalleryPage, TurnPage};
use crate::document::catalog::Catalog;
use crate::document::exercises::set_file::MAX_EXERCISES;
use crate::document::exercises::workbook::Workbook;
use crate::document::exercises::{Exercise, ExerciseSet};
use crate::document::notice::Notice;
use crate::document::tasks::ShuttingDown;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::activity::Activity;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask};
use crate::ui::file_picker::FilePicker;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::look::Looks;
use bevy::prelude::*;
use egui::{Button, Ui, vec2};
use form::{ExerciseForm, FormState};
use hand_out::HandOut;
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Authoring>()
        .add_message::<CopyExercises>()
        .add_plugins((form::plugin, hand_out::plugin))
        .add_panel(Slot::Gallery, show)
        .add_systems(
            HandleRequests,
            (copy_exercises, store).chain().in_set(RequestSystems::Save),
        );
}

const STORE_AFTER: Duration = Duration::from_millis(500);
const LIST_WIDTH: f32 = 250.0;
/// In a narrower page the list stands above the form.
const ROOM_FOR_COLUMNS: f32 = 880.0;

/// Adds them to the user's own, to be changed there.
#[derive(Message)]
pub(super) struct CopyExercises(pub Vec<Exercise>);

#[derive(Resource, Default)]
struct Authoring {
    /// `None` until it has been read. A file that cannot be read is never written over.
    set: Option<Result<ExerciseSet, Text>>,
    chosen: usize,
    changed_at: Option<Instant>,
    is_deleting: bool,
    form: FormState,
    hand_out: HandOut,
}

impl Authoring {
    fn set(&mut self, workbook: &Workbook, catalog: &Catalog) -> Result<&mut ExerciseSet, Text> {
        self.set
            .get_or_insert_with(|| workbook.own_set(catalog))
            .as_mut()
            .map_err(|problem| problem.clone())
    }

    fn note_change(&mut self) {
        self.changed_at.get_or_insert_with(Instant::now);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    page: Res<GalleryPage>,
    run: ShownRun,
    (workbook, catalog, looks): (Res<Workbook>, Res<Catalog>, Res<Looks>),
    mut authoring: ResMut<Authoring>,
    mut picker: ResMut<FilePicker>,
) {
    if *page != GalleryPage::Authoring {
        return;
    }
    let wanted = page.show(ui, *panel.style, |ui| {
        let before = match authoring.set(&workbook, &catalog) {
            Ok(set) => set.clone(),
            Err(problem) => {
                widgets::prose(
                    ui,
                    problem.get(panel.language()),
                    panel.theme().tone(Tone::Bad),
                );
                return;
            }
        };
        let mut set = before.clone();
        let authoring = &mut *authoring;
        ui.add_space(8.0);
        let is_wide = ui.available_width() >= ROOM_FOR_COLUMNS;
        let layout = if is_wide {
            egui::Layout::left_to_right(egui::Align::Min)
        } else {
            egui::Layout::top_down(egui::Align::Min)
        };
        ui.with_layout(layout, |ui| {
            ui.allocate_ui_with_layout(
                vec2(LIST_WIDTH, 0.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.set_width(LIST_WIDTH);
                    authoring.list(ui, &panel, &mut set, &catalog);
                    authoring
                        .hand_out
                        .show(ui, &mut panel, &mut set, &mut picker);
                },
            );
            ui.add_space(14.0);
            ui.vertical(|ui| match set.exercises.get_mut(authoring.chosen) {
                Some(exercise) if let Ok(course) = catalog.course(exercise.world_type()) => {
                    let look = looks.of(exercise.world_type());
                    ExerciseForm {
                        exercise,
                        course,
                        look,
                        state: &mut authoring.form,
                    }
                    .show(ui, &mut panel, &run, &mut picker);
                }
                _ => _ = ui.label(INTRODUCTION.get(panel.language())),
            });
        });
        if set != before {
            authoring.set = Some(Ok(set));
            authoring.note_change();
        }
    });
    if wanted != *page {
        panel.send(TurnPage(wanted));
    }
}

const INTRODUCTION: Phrase = Phrase(
    "Make an exercise: write its text, paint its worlds, and give each a goal. Then hand your exercises out as one file. They stay here for next time.",
    "Lege eine Aufgabe an: Schreibe ihren Text, male ihre Welten und gib jeder ein Ziel. Dann teilst du deine Aufgaben als eine Datei aus. Sie bleiben hier für das nächste Mal.",
);

impl Authoring {
    fn list(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        set: &mut ExerciseSet,
        catalog: &Catalog,
    ) {
        let language = panel.language();
        ui.heading(panel.say("Your exercises", "Deine Aufgaben"));
        for (number, exercise) in set.exercises.iter().enumerate() {
            ui.horizontal(|ui| {
                self.hand_out.checkbox(ui, panel, exercise);
                let label = format!("{}. {}", number + 1, exercise.title.get(language));
                if ui
                    .add(Button::selectable(number == self.chosen, label).truncate())
                    .clicked()
                {
                    self.chosen = number;
                }
            });
        }
        if self.chosen < set.exercises.len() {
            ui.horizontal(|ui| self.order_buttons(ui, panel, &mut set.exercises));
        }
        for course in catalog.courses() {
            let label = text!("New exercise", "Neue Aufgabe").join(": ", course.world_type.title);
            if ui
                .add_enabled(
                    set.exercises.len() < MAX_EXERCISES,
                    Button::new(label.get(language)),
                )
                .clicked()
            {
                let title = text!("Exercise {}", "Aufgabe {}", set.exercises.len() + 1);
                self.chosen = set.exercises.len();
                set.exercises
                    .extend(course.blank_exercise(Text::same(title.get(language))));
            }
        }
    }

    fn order_buttons(&mut self, ui: &mut Ui, panel: &PanelContext, exercises: &mut Vec<Exercise>) {
        let places = [
            (
                panel.say("Move up", "Nach oben"),
                self.chosen.checked_sub(1),
            ),
            (panel.say("Move down", "Nach unten"), Some(self.chosen + 1)),
        ];
        for (label, place) in places {
            let place = place.filter(|place| *place < exercises.len());
            if ui
                .add_enabled(place.is_some(), Button::new(label))
                .clicked()
                && let Some(place) = place
            {
                exercises.swap(std::mem::replace(&mut self.chosen, place), place);
            }
        }
        self.is_deleting |= widgets::icon_button(
            ui,
            Sprite::TRASH,
            panel.say("Delete this exercise", "Diese Aufgabe löschen"),
            false,
        )
        .clicked();
        if !self.is_deleting {
            return;
        }
        let question = Phrase(
            "Delete this exercise for good?",
            "Diese Aufgabe endgültig löschen?",
        );
        let answers = [(true, Phrase("Delete", "Löschen")), (false, CANCEL)];
        if let Some(deletes) = ask(
            ui.ctx(),
            exercises[self.chosen].title.get(panel.language()),
            question,
            answers,
            panel.language(),
        ) {
            self.is_deleting = false;
            if deletes {
                exercises.remove(self.chosen);
                self.chosen = self.chosen.saturating_sub(1);
            }
        }
    }
}

fn copy_exercises(
    mut copies: MessageReader<CopyExercises>,
    workbook: Res<Workbook>,
    catalog: Res<Catalog>,
    mut authoring: ResMut<Authoring>,
    mut page: ResMut<GalleryPage>,
) {
    for CopyExercises(exercises) in copies.read() {
        *page = GalleryPage::Authoring;
        let Ok(set) = authoring.set(&workbook, &catalog) else {
            continue;
        };
        for exercise in exercises {
            if set.exercises.len() < MAX_EXERCISES
                && set.exercises.iter().all(|own| own.id() != exercise.id())
            {
                set.exercises.push(exercise.clone());
            }
        }
        authoring.note_change();
    }
}

fn store(
    mut authoring: ResMut<Authoring>,
    workbook: Res<Workbook>,
    page: Res<GalleryPage>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut known: ResMut<KnownExercises>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
) {
    let is_urgent = shutting_down.is_some() || *page != GalleryPage::Authoring;
    let is_due = authoring
        .changed_at
        .take_if(|since| is_urgent || since.elapsed() >= STORE_AFTER)
        .is_some();
    activity.is_due |= authoring.changed_at.is_some();
    if let Some(Ok(set)) = authoring.set.as_ref().filter(|_| is_due) {
        known.forget();
        if let Err(failure) = workbook.store_own_set(set) {
            let head = text!(
                "Your exercises could not be kept. Hand them out to save them.",
                "Deine Aufgaben ließen sich nicht aufbewahren. Teile sie aus, um sie zu speichern."
            );
            notices.write(Notice::refusal(head.join("\n", failure.words())).lasting());
        }
    }
}
