//! The pupil's page: the exercises in order, with a tick on those that are passed, and handing in.

use super::card::{Card, CardGrid};
use super::page::{GalleryPage, TurnPage};
use super::pictures::{Pictures, Source, Subject};
use crate::document::catalog::Catalog;
use crate::document::exercises::hand_in::{self, HandIn, HandedProgram};
use crate::document::exercises::workbook::{Answer, Library, SetOrigin, Workbook};
use crate::document::exercises::{Exercise, ExerciseSet};
use crate::document::notice::Notice;
use crate::document::requests::OpenRequest;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::sim::{TaskId, Tone};
use crate::text::{Language, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::file_picker::{FilePicked, FilePicker, PickFile, Purpose};
use crate::ui::screen::Screen;
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::Style;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Button, Color32, Rect, TextEdit, Ui, vec2};
use std::collections::HashMap;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KnownExercises>()
        .add_panel(Slot::Gallery, show)
        .add_systems(
            OnEnter(Screen::Gallery),
            |mut known: ResMut<KnownExercises>| known.forget(),
        )
        .add_systems(
            HandleRequests,
            write_hand_in.in_set(RequestSystems::Commands),
        );
}

const HAND_IN: Purpose = Purpose::Other("hand-in", hand_in::EXTENSION);

/// What the workbook held when it was last read.
#[derive(Resource, Default)]
pub(super) struct KnownExercises(Option<Shelf>);

pub(super) struct Shelf {
    pub library: Library,
    answers: HashMap<TaskId, Answer>,
}

impl KnownExercises {
    pub fn forget(&mut self) {
        self.0 = None;
    }

    pub fn read(&mut self, workbook: &Workbook, catalog: &Catalog) -> &Shelf {
        self.0.get_or_insert_with(|| Shelf::of(workbook, catalog))
    }
}

impl Shelf {
    fn of(workbook: &Workbook, catalog: &Catalog) -> Self {
        let mut library = workbook.library(catalog);
        let mut answers = HashMap::new();
        let mut problems = Vec::new();
        for exercise in library.exercises() {
            match workbook.answer(exercise.id()) {
                Ok(answer) => answers.extend(
                    answer
                        .filter(|answer| answer.source != exercise.starter())
                        .map(|answer| (exercise.id().clone(), answer)),
                ),
                Err(problem) => problems.push(problem),
            }
        }
        library.problems.extend(problems);
        Self { library, answers }
    }

    fn has_passed(&self, exercise: &Exercise) -> bool {
        self.answers
            .get(exercise.id())
            .is_some_and(|answer| answer.has_passed)
    }

    fn programs(&self, language: Language) -> Vec<HandedProgram> {
        let handed = |exercise: &Exercise| {
            let source = self.answers.get(exercise.id())?.source.clone();
            Some(HandedProgram {
                task: exercise.id().clone(),
                title: exercise.title.get(language).into(),
                source,
            })
        };
        self.library
            .exercises()
            .into_iter()
            .filter_map(handed)
            .collect()
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    page: Res<GalleryPage>,
    (workbook, catalog): (Res<Workbook>, Res<Catalog>),
    mut known: ResMut<KnownExercises>,
    mut pictures: ResMut<Pictures>,
    mut settings: ResMut<Settings>,
    mut picker: ResMut<FilePicker>,
) {
    if *page != GalleryPage::Exercises {
        return;
    }
    pictures.begin_pass(ui.ctx(), panel.theme());
    let shelf = known.read(&workbook, &catalog);
    let mut is_outdated = false;
    let wanted = page.show(ui, *panel.style, |ui| {
        ui.add_space(4.0);
        hand_in_row(ui, &mut panel, shelf, &mut settings.pupil, &mut picker);
        for problem in &shelf.library.problems {
            widgets::prose(
                ui,
                problem.get(panel.language()),
                panel.theme().tone(Tone::Bad),
            );
        }
        for (number, (origin, set)) in shelf.library.sets.iter().enumerate() {
            ui.add_space(8.0);
            ui.push_id(number, |ui| {
                is_outdated |= set_heading(ui, &mut panel, shelf, origin, set);
                let numbered: Vec<_> = set.exercises.iter().zip(1..).collect();
                CardGrid::new(ui, 200.0, 6).show(ui, &numbered, |ui, numbered, width| {
                    card(ui, &mut panel, shelf, &mut pictures, *numbered, width)
                });
            });
        }
    });
    if is_outdated {
        known.forget();
    }
    if wanted != *page {
        panel.send(TurnPage(wanted));
    }
}

fn hand_in_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    shelf: &Shelf,
    name: &mut String,
    picker: &mut FilePicker,
) {
    widgets::wrapped_row(ui, |ui| {
        if ui
            .button(panel.say("Open exercises…", "Aufgaben öffnen…"))
            .tip(panel.say("A file from your teacher", "Eine Datei deiner Lehrkraft"))
            .clicked()
        {
            panel.send(UiCommand::Open);
        }
        ui.add_space(24.0);
        let label = ui.label(panel.say("Your name", "Dein Name"));
        ui.add(
            TextEdit::singleline(name)
                .char_limit(80)
                .desired_width(180.0),
        )
        .labelled_by(label.id);
        let count = shelf.answers.len();
        let remark = match count {
            0 => text!(
                "You have not written a program yet.",
                "Du hast noch kein Programm geschrieben."
            ),
            _ if name.trim().is_empty() => {
                text!("Type your name first.", "Trag zuerst deinen Namen ein.")
            }
            1 => text!(
                "One file with your program.",
                "Eine Datei mit deinem Programm."
            ),
            _ => text!(
                "One file with your {count} programs.",
                "Eine Datei mit deinen {count} Programmen."
            ),
        };
        if ui
            .add_enabled(
                count > 0 && !name.trim().is_empty(),
                Button::new(panel.say("Hand in…", "Abgeben…")),
            )
            .clicked()
        {
            picker.suggest(name);
            panel.send(PickFile(HAND_IN));
        }
        ui.weak(remark.get(panel.language()));
    });
}

/// True if the set has been removed.
fn set_heading(
    ui: &mut Ui,
    panel: &mut PanelContext,
    shelf: &Shelf,
    origin: &SetOrigin,
    set: &ExerciseSet,
) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.heading(match origin {
            SetOrigin::Own => panel.say("Your own exercises", "Deine eigenen Aufgaben"),
            _ => set.title.get(panel.language()),
        });
        let passed = set
            .exercises
            .iter()
            .filter(|exercise| shelf.has_passed(exercise))
            .count();
        ui.weak(
            text!(
                "{passed} of {} passed",
                "{passed} von {} bestanden",
                set.exercises.len()
            )
            .get(panel.language()),
        );
        let SetOrigin::Kept(file) = origin else {
            return false;
        };
        let mut is_removed = false;
        widgets::icon_menu(
            ui,
            Sprite::MORE,
            panel.say("More for this set", "Mehr zu dieser Sammlung"),
            false,
            |ui| {
                if ui
                    .button(panel.say("Copy into my own exercises", "In meine Aufgaben kopieren"))
                    .clicked()
                {
                    panel.send(super::authoring::CopyExercises(set.exercises.clone()));
                }
                if ui
                    .button(panel.say(
                        "Remove from here (your programs stay)",
                        "Hier entfernen (deine Programme bleiben)",
                    ))
                    .clicked()
                {
                    is_removed = true;
                    if let Err(error) = std::fs::remove_file(file) {
                        panel.send(Notice::refusal(files::about(file, files::cause(&error))));
                    }
                }
            },
        );
        is_removed
    });
    row.inner
}

fn card(
    ui: &mut Ui,
    panel: &mut PanelContext,
    shelf: &Shelf,
    pictures: &mut Pictures,
    (exercise, number): (&Exercise, usize),
    width: f32,
) {
    let language = panel.language();
    let picture = pictures.get(Subject::Exercise(exercise.id().clone()), || {
        Source::Exercise(Box::new(exercise.clone()))
    });
    let card = Card {
        title: &format!("{number}. {}", exercise.title.get(language)),
        about: &exercise.task.text.get(language).replace('`', ""),
        picture: picture.and_then(|picture| picture.texture.as_ref()),
        text_height: 104.0,
    };
    let response = card.show(ui, width, panel.theme());
    let corner = Rect::from_min_size(
        response.rect.right_top() + vec2(-38.0, 6.0),
        vec2(32.0, 32.0),
    );
    if shelf.has_passed(exercise) {
        Sprite::CHECK.paint(ui.painter(), corner, Color32::WHITE);
    } else if shelf.answers.contains_key(exercise.id()) {
        ui.painter()
            .circle_filled(corner.center(), 14.0, panel.theme().panel());
        Sprite::CODE.paint(ui.painter(), corner.shrink(7.0), panel.theme().accent());
    }
    if response.clicked() {
        panel.send(OpenRequest::Exercise(Box::new(exercise.clone())));
    }
}

fn write_hand_in(
    mut picked: MessageReader<FilePicked>,
    workbook: Res<Workbook>,
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    style: Res<Style>,
    mut notices: MessageWriter<Notice>,
) {
    for FilePicked { path, .. } in picked.read().filter(|picked| picked.purpose == HAND_IN) {
        let hand_in = HandIn::new(
            settings.pupil.trim().into(),
            Shelf::of(&workbook, &catalog).programs(style.language),
        );
        notices.write(Notice::of_saving(
            path,
            files::save(path, hand_in.to_text()),
        ));
    }
}
