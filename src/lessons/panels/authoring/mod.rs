//! The teacher's page for making exercises. They are kept in the workbook as they are typed.

mod case_editor;
mod form;
mod hand_out;

use super::pages;
use crate::document::catalog::Catalog;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::lessons::course::Courses;
use crate::lessons::exercise::{Audience, Exercise, ExerciseSet};
use crate::lessons::formats::set_file::MAX_EXERCISES;
use crate::lessons::marking::editions::in_words;
use crate::lessons::sheets::LOOK_EVERY;
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::library::Library;
use crate::lessons::workbook::own::OwnExercises;
use crate::lessons::workbook::versions::Version;
use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask};
use crate::ui::gallery::page::PageAppExt;
use crate::ui::gallery::page::ShownPage;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::look::Looks;
use bevy::prelude::*;
use egui::{Button, ScrollArea, Ui, vec2};
use form::{ExerciseForm, FormState, GoalsFound};
use hand_out::HandOut;
use std::sync::Arc;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Authoring>()
        .add_message::<CopyExercises>()
        .add_message::<GoalsFound>()
        .add_plugins(hand_out::plugin)
        .add_gallery_page(&pages::AUTHORING, show)
        .add_systems(
            HandleRequests,
            (catch_up, copy_exercises, take_goals)
                .chain()
                .in_set(RequestSystems::Save),
        );
}

const LIST_WIDTH: f32 = 250.0;
/// In a narrower page the list stands above the form.
const ROOM_FOR_COLUMNS: f32 = 880.0;

/// Adds them to the user's own, to be changed there.
#[derive(Message)]
pub(super) struct CopyExercises(pub ExerciseSet);

#[derive(Resource, Default)]
struct Authoring {
    /// `None` until they are needed.
    own: Option<OwnExercises>,
    list: List,
    form: FormState,
}

#[derive(Default)]
struct List {
    chosen: usize,
    is_deleting: bool,
    /// Of the chosen exercise, while their menu is open.
    versions: Option<Vec<(Version, Exercise)>>,
    /// The next change must not take the place of the present version.
    keeps_version: bool,
}

impl Authoring {
    fn own(&mut self, workbook: &Workbook, catalog: &Catalog) -> &mut OwnExercises {
        self.own
            .get_or_insert_with(|| OwnExercises::open(workbook, catalog))
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    (workbook, catalog, looks): (Res<Workbook>, Res<Catalog>, Res<Looks>),
    mut authoring: ResMut<Authoring>,
    mut hand_out: ResMut<HandOut>,
) {
    let own = authoring.own(&workbook, &catalog);
    let (mut set, problems) = (own.set().clone(), own.problems.clone());
    let Authoring { list, form, .. } = &mut *authoring;
    for problem in problems {
        widgets::prose(
            ui,
            problem.get(panel.language()),
            panel.theme().tone(Tone::Bad),
        );
    }
    ui.add_space(8.0);
    let column = egui::Layout::top_down(egui::Align::Min);
    let layout = match ui.available_width() >= ROOM_FOR_COLUMNS {
        true => egui::Layout::left_to_right(egui::Align::Min),
        false => column,
    };
    ui.with_layout(layout, |ui| {
        ui.allocate_ui_with_layout(vec2(LIST_WIDTH, 0.0), column, |ui| {
            ui.set_width(LIST_WIDTH);
            list.show(ui, &panel, &mut set, &mut hand_out, &workbook, &catalog);
            hand_out.show(ui, &mut panel, &mut set);
        });
        ui.add_space(14.0);
        ui.vertical(|ui| match set.exercises.get_mut(list.chosen) {
            Some(exercise) if let Ok(course) = catalog.course(exercise.world_type()) => {
                let look = looks.of(exercise.world_type());
                ExerciseForm {
                    exercise,
                    course,
                    look,
                    state: form,
                }
                .show(ui, &mut panel, &run);
            }
            _ => _ = ui.label(INTRODUCTION.get(panel.language())),
        });
    });
    let keeps_version = std::mem::take(&mut list.keeps_version);
    let own = authoring.own(&workbook, &catalog);
    if keeps_version {
        own.lift_pens();
    }
    own.change_to(set);
}

const INTRODUCTION: Phrase = Phrase(
    "Make an exercise: write its text, paint its worlds, and give each a goal. Then hand your exercises out as one file. They stay here for next time.",
    "Lege eine Aufgabe an: Schreibe ihren Text, male ihre Welten und gib jeder ein Ziel. Dann teilst du deine Aufgaben als eine Datei aus. Sie bleiben hier für das nächste Mal.",
);

impl List {
    fn show(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        set: &mut ExerciseSet,
        hand_out: &mut HandOut,
        workbook: &Workbook,
        catalog: &Catalog,
    ) {
        let language = panel.language();
        ui.heading(panel.say(Phrase("Your exercises", "Deine Aufgaben")));
        for (number, exercise) in set.exercises.iter().enumerate() {
            ui.horizontal(|ui| {
                hand_out.checkbox(ui, panel, exercise);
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
        if let Some(exercise) = set.exercises.get_mut(self.chosen) {
            self.versions_menu(ui, panel, exercise, workbook, catalog);
        }
        ui.add_space(6.0);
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
        ui.add_enabled_ui(set.exercises.len() < MAX_EXERCISES, |ui| {
            ui.menu_button(
                panel.say(Phrase(
                    "Add a built-in exercise",
                    "Eingebaute Aufgabe hinzufügen",
                )),
                |ui| {
                    ScrollArea::vertical()
                        .max_height(340.0)
                        .show(ui, |ui| self.built_in_menu(ui, panel, set, catalog));
                },
            );
        });
    }

    fn built_in_menu(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        set: &mut ExerciseSet,
        catalog: &Catalog,
    ) {
        for (_, built_in) in Library::built_in(catalog).sets {
            ui.weak(built_in.title.get(panel.language()));
            for exercise in built_in.exercises {
                let button = Button::new(exercise.title.get(panel.language()));
                if ui
                    .add_enabled(set.find(exercise.id()).is_none(), button)
                    .clicked()
                {
                    self.chosen = set.exercises.len();
                    set.exercises.push(exercise);
                }
            }
        }
    }

    fn versions_menu(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        exercise: &mut Exercise,
        workbook: &Workbook,
        catalog: &Catalog,
    ) {
        let menu = ui.menu_button(
            panel.say(Phrase("Earlier versions", "Frühere Fassungen")),
            |ui| {
                let versions = self
                    .versions
                    .get_or_insert_with(|| workbook.own_history(exercise.id(), catalog));
                ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                    for (number, (version, earlier)) in versions.iter().enumerate() {
                        let label = in_words(version.written).join(" · ", earlier.title.clone());
                        if ui
                            .selectable_label(number == 0, label.get(panel.language()))
                            .clicked()
                        {
                            *exercise = earlier.clone();
                            self.keeps_version = true;
                        }
                    }
                });
            },
        );
        if menu.inner.is_none() {
            self.versions = None;
        }
    }

    fn order_buttons(&mut self, ui: &mut Ui, panel: &PanelContext, exercises: &mut Vec<Exercise>) {
        let places = [
            (
                panel.say(Phrase("Move up", "Nach oben")),
                self.chosen.checked_sub(1),
            ),
            (
                panel.say(Phrase("Move down", "Nach unten")),
                Some(self.chosen + 1),
            ),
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
            panel.say(Phrase("Delete this exercise", "Diese Aufgabe löschen")),
            false,
        )
        .clicked();
        if !self.is_deleting {
            return;
        }
        let question = Phrase(
            "Delete this exercise for good, with its hidden worlds and earlier versions? Marking needs it, or a teacher's copy.",
            "Diese Aufgabe endgültig löschen, samt verborgenen Welten und früheren Fassungen? Zum Auswerten brauchst du sie, oder eine Datei für die Lehrkraft.",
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

/// Takes in what another window has written.
fn catch_up(
    time: Res<Time<Real>>,
    page: Res<ShownPage>,
    catalog: Res<Catalog>,
    mut authoring: ResMut<Authoring>,
    mut next_look: Local<Duration>,
) {
    let Authoring {
        own: Some(own),
        list,
        ..
    } = &mut *authoring
    else {
        return;
    };
    if !page.is(&pages::AUTHORING) || time.elapsed() < *next_look {
        return;
    }
    *next_look = time.elapsed() + LOOK_EVERY;
    let chosen = own
        .set()
        .exercises
        .get(list.chosen)
        .map(|exercise| exercise.id().clone());
    own.catch_up(&catalog);
    let mut exercises = own.set().exercises.iter();
    list.chosen = exercises
        .position(|exercise| Some(exercise.id()) == chosen.as_ref())
        .unwrap_or(0);
}

/// A teacher's copy brings its edition, and the one from here becomes an earlier version.
fn copy_exercises(
    mut copies: MessageReader<CopyExercises>,
    workbook: Res<Workbook>,
    catalog: Res<Catalog>,
    mut authoring: ResMut<Authoring>,
    mut notices: MessageWriter<Notice>,
) {
    for CopyExercises(copied) in copies.read() {
        let own = authoring.own(&workbook, &catalog);
        own.catch_up(&catalog);
        let mut set = own.set().clone();
        if set.exercises.is_empty() {
            set.title = copied.title.clone();
        }
        let mut has_replaced = false;
        for exercise in &copied.exercises {
            match set
                .exercises
                .iter()
                .position(|own| own.id() == exercise.id())
            {
                Some(place) if copied.audience == Some(Audience::Teacher) => {
                    has_replaced |= std::mem::replace(&mut set.exercises[place], exercise.clone())
                        .task
                        != exercise.task;
                }
                Some(_) => {}
                None => set.exercises.push(exercise.clone()),
            }
        }
        if set.exercises.len() > MAX_EXERCISES {
            notices.write(Notice::refusal(text!(
                "You can have {MAX_EXERCISES} exercises here. Save some as a teacher's copy, and delete them.",
                "Hier passen {MAX_EXERCISES} Aufgaben hinein. Speichere einige als Datei für die Lehrkraft und lösche sie."
            )).lasting());
            continue;
        }
        own.lift_pens();
        own.change_to(set);
        if has_replaced {
            let words = text!(
                "The file's exercises have replaced editions from this computer. Those are under “Earlier versions”.",
                "Die Aufgaben der Datei haben Fassungen von diesem Computer ersetzt. Diese stehen unter „Frühere Fassungen“."
            );
            notices.write(Notice::new(words, Tone::Warning).lasting());
        }
    }
}

/// A world that has been changed meanwhile keeps its goal.
fn take_goals(
    mut found: ResMut<Messages<GoalsFound>>,
    mut authoring: ResMut<Authoring>,
    mut notices: MessageWriter<Notice>,
) {
    for GoalsFound { task, goals } in found.drain() {
        let Some(own) = &mut authoring.own else {
            continue;
        };
        let mut set = own.set().clone();
        let Some(exercise) = set
            .exercises
            .iter_mut()
            .find(|exercise| *exercise.id() == task)
        else {
            continue;
        };
        let cases = Arc::make_mut(&mut exercise.task).cases.iter_mut();
        for (case, (start, goal)) in cases.zip(goals) {
            if case.start == start {
                case.goal = Some(Arc::new(goal));
            }
        }
        own.lift_pens();
        own.change_to(set);
        let words = text!(
            "The goals now show the worlds as the solution leaves them.",
            "Die Ziele zeigen jetzt die Welten so, wie die Lösung sie hinterlässt."
        );
        notices.write(Notice::new(words, Tone::Good));
    }
}
