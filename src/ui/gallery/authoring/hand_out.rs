//! Writing exercises to a file: the ticked ones as a set, or one by itself.

use super::Authoring;
use crate::document::exercises::{Exercise, ExerciseSet, set_file};
use crate::document::formats::scene_file;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::sim::TaskId;
use crate::text::Text;
use crate::ui::context::PanelContext;
use crate::ui::file_picker::{FilePicked, FilePicker, PickFile, Purpose};
use crate::ui::tooltip::Tip;
use bevy::prelude::*;
use egui::{Button, Checkbox, TextEdit, Ui, WidgetInfo, WidgetType};
use std::collections::HashSet;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(HandleRequests, write_files.in_set(RequestSystems::Commands));
}

const SET: Purpose = Purpose::Other("set", set_file::EXTENSION);
pub(super) const ONE_EXERCISE: Purpose = Purpose::Other("exercise", "toml");

#[derive(Default)]
pub(super) struct HandOut {
    held_back: HashSet<TaskId>,
    has_solutions: bool,
}

impl HandOut {
    pub fn checkbox(&mut self, ui: &mut Ui, panel: &PanelContext, exercise: &Exercise) {
        let mut is_in = !self.held_back.contains(exercise.id());
        let label = panel.say("Hand this one out", "Diese mit austeilen");
        let response = ui.add(Checkbox::without_text(&mut is_in)).tip(label);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_in, label));
        if response.changed() && !self.held_back.remove(exercise.id()) {
            self.held_back.insert(exercise.id().clone());
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        set: &mut ExerciseSet,
        picker: &mut FilePicker,
    ) {
        if set.exercises.is_empty() {
            return;
        }
        ui.add_space(14.0);
        ui.heading(panel.say("For the class", "Für die Klasse"));
        ui.weak(panel.say(
            "The ticked exercises are handed out.",
            "Ausgeteilt wird, was angehakt ist.",
        ));
        let label = ui.label(panel.say("The name of the set", "Name der Sammlung"));
        let mut title = set.title.get(panel.language()).to_owned();
        if ui
            .add(TextEdit::singleline(&mut title).char_limit(80))
            .labelled_by(label.id)
            .changed()
        {
            set.title = Text::same(&title);
        }
        ui.checkbox(
            &mut self.has_solutions,
            panel.say("With the solutions", "Mit den Lösungen"),
        );
        let has_any = set
            .exercises
            .iter()
            .any(|exercise| !self.held_back.contains(exercise.id()));
        if ui
            .add_enabled(
                has_any,
                Button::new(panel.say("Hand out as one file…", "Als eine Datei austeilen…")),
            )
            .clicked()
        {
            picker.suggest(if title.trim().is_empty() {
                panel.say("exercises", "Aufgaben")
            } else {
                &title
            });
            panel.send(PickFile(SET));
        }
    }

    fn edition(&self, exercise: &Exercise) -> Exercise {
        match self.has_solutions {
            true => exercise.clone(),
            false => exercise.clone().without_solution(),
        }
    }
}

fn write_files(
    mut picked: MessageReader<FilePicked>,
    authoring: Res<Authoring>,
    mut notices: MessageWriter<Notice>,
) {
    let hand_out = &authoring.hand_out;
    for FilePicked { purpose, path } in picked.read() {
        let Some(Ok(set)) = &authoring.set else {
            continue;
        };
        let text = match set.exercises.get(authoring.chosen) {
            Some(exercise) if *purpose == ONE_EXERCISE => {
                scene_file::write_exercise(&hand_out.edition(exercise))
            }
            _ if *purpose == SET => {
                let ticked = set
                    .exercises
                    .iter()
                    .filter(|exercise| !hand_out.held_back.contains(exercise.id()));
                let stem = path.file_stem().unwrap_or_default().display();
                let title = if set.title.en.trim().is_empty() {
                    Text::same(stem)
                } else {
                    set.title.clone()
                };
                set_file::write(&ExerciseSet {
                    title,
                    exercises: ticked.map(|exercise| hand_out.edition(exercise)).collect(),
                })
            }
            _ => continue,
        };
        notices.write(Notice::of_saving(path, files::save(path, text)));
    }
}
