//! Writing exercises to a file, for the class or for the teacher. What goes to a class is checked
//! first.

use crate::code::Source;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::jobs::JobControl;
use crate::lessons::course::Courses;
use crate::lessons::exercise::{Audience, Exercise, ExerciseSet};
use crate::lessons::formats::{exercise_file, set_file};
use crate::lessons::marking::trial;
use crate::sim::{TaskId, Tone};
use crate::text::{Language, Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::ask_with;
use crate::ui::file_dialog::request::PickFile;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::Style;
use bevy::prelude::*;
use chrono::Utc;
use egui::{Button, Checkbox, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType};
use std::collections::HashSet;
use std::path::Path;
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HandOut>()
        .add_message::<PrepareParcel>()
        .add_message::<ParcelChecked>()
        .add_message::<WriteParcel>()
        .add_panel(Slot::Overlay, ask_about_faults)
        .add_systems(
            HandleRequests,
            (check_parcel, take_findings, write_parcel)
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

/// What is to be written, with all its secrets still in it.
#[derive(Clone)]
pub(super) enum Parcel {
    ForClass(ExerciseSet),
    Single(Exercise),
    ForTeacher(ExerciseSet),
}

#[derive(Message)]
pub(super) struct PrepareParcel(pub Parcel);

#[derive(Message)]
struct ParcelChecked {
    parcel: Parcel,
    faults: Vec<Text>,
}

#[derive(Message)]
struct WriteParcel(Parcel, PathBuf);

#[derive(Resource, Default)]
pub(super) struct HandOut {
    held_back: HashSet<TaskId>,
    has_solutions: bool,
    /// It waits for the teacher's word on its faults.
    doubtful: Option<ParcelChecked>,
}

impl HandOut {
    pub fn checkbox(&mut self, ui: &mut Ui, panel: &PanelContext, exercise: &Exercise) {
        let mut is_in = !self.held_back.contains(exercise.id());
        let label = panel.say(Phrase("Hand this one out", "Diese mit austeilen"));
        let response = ui.add(Checkbox::without_text(&mut is_in)).tip(label);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_in, label));
        if response.changed() && !self.held_back.remove(exercise.id()) {
            self.held_back.insert(exercise.id().clone());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext, set: &mut ExerciseSet) {
        if set.exercises.is_empty() {
            return;
        }
        ui.add_space(14.0);
        ui.heading(panel.say(Phrase("For the class", "Für die Klasse")));
        ui.weak(panel.say(Phrase(
            "The ticked exercises, without their hidden worlds.",
            "Die angehakten Aufgaben, ohne ihre verborgenen Welten.",
        )));
        let label = ui.label(panel.say(Phrase("The name of the set", "Name der Sammlung")));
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
            panel.say(Phrase("With the solutions", "Mit den Lösungen")),
        );
        let mut ticked = set.clone();
        ticked
            .exercises
            .retain(|exercise| !self.held_back.contains(exercise.id()));
        let has_any = !ticked.exercises.is_empty();
        if ui
            .add_enabled(
                has_any,
                Button::new(
                    panel.say(Phrase("Hand out as one file…", "Als eine Datei austeilen…")),
                ),
            )
            .clicked()
        {
            panel.send(PrepareParcel(Parcel::ForClass(ticked.clone())));
        }

        ui.add_space(14.0);
        ui.heading(panel.say(Phrase("For yourself", "Für dich")));
        ui.weak(panel.say(Phrase("The same with hidden worlds and solutions, to mark or edit on another computer.", "Dieselben mit verborgenen Welten und Lösungen, zum Auswerten oder Bearbeiten auf einem anderen Computer.")));
        if ui
            .add_enabled(
                has_any,
                Button::new(panel.say(Phrase(
                    "Save the teacher's copy…",
                    "Datei für die Lehrkraft speichern…",
                ))),
            )
            .clicked()
        {
            panel.send(Parcel::ForTeacher(ticked).pick_file(true, panel.language()));
        }
    }

    fn for_pupils(&self, exercise: &Exercise) -> Exercise {
        match self.has_solutions {
            true => exercise.without_hidden_worlds(),
            false => exercise.without_hidden_worlds().without_solution(),
        }
    }
}

impl Parcel {
    fn pick_file(self, has_solutions: bool, language: Language) -> PickFile {
        let title_of = |set: &ExerciseSet| match set.title.get(language).trim() {
            "" => Phrase("exercises", "Aufgaben").get(language).to_owned(),
            title => title.to_owned(),
        };
        // Or it would be taken for the file without them, and be offered to replace that.
        let suffix = match has_solutions {
            true => Phrase(" - with solutions", " - mit Lösungen").get(language),
            false => "",
        };
        let (name, extension) = match &self {
            Self::ForClass(set) => (title_of(set) + suffix, set_file::EXTENSION),
            Self::Single(exercise) => (
                exercise.title.get(language).to_owned() + suffix,
                exercise_file::EXTENSION,
            ),
            Self::ForTeacher(set) => (
                title_of(set) + Phrase(" - teacher only", " - nur Lehrkraft").get(language),
                set_file::EXTENSION,
            ),
        };
        PickFile::to_write(extension, move |path| WriteParcel(self.clone(), path)).named(&name)
    }

    fn exercises(&self) -> &[Exercise] {
        match self {
            Self::ForClass(set) | Self::ForTeacher(set) => &set.exercises,
            Self::Single(exercise) => std::slice::from_ref(exercise),
        }
    }
}

fn check_parcel(
    mut requests: MessageReader<PrepareParcel>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    for PrepareParcel(parcel) in requests.read() {
        let (parcel, catalog) = (parcel.clone(), catalog.clone());
        let label = Phrase("Checking the solutions", "Lösungen prüfen");
        commands.spawn(BackgroundJob::start(
            label,
            ResultWorth::Disposable,
            move |control| {
                let faults = parcel.exercises().iter().filter_map(|exercise| {
                    Some(
                        exercise
                            .title
                            .clone()
                            .join(": ", fault_in(exercise, &catalog, control)?),
                    )
                });
                Ok(ParcelChecked {
                    faults: faults.collect(),
                    parcel,
                })
            },
        ));
    }
}

fn fault_in(exercise: &Exercise, catalog: &Catalog, control: &JobControl) -> Option<Text> {
    let course = catalog.course(exercise.world_type()).ok()?;
    let fault_of = |code: &Source| trial::fault_of(course, exercise, code, control);
    if let Some(fault) = exercise.task.solutions().find_map(fault_of) {
        return Some(text!("The solution fails.", "Die Lösung scheitert.").join(" ", fault));
    }
    if fault_of(&exercise.starter()).is_none() {
        return Some(text!(
            "The starter passes already, so pupils have nothing to do.",
            "Schon die Vorgabe besteht, die Klasse hat also nichts zu tun."
        ));
    }
    (!exercise.has_solution()).then(|| {
        text!(
            "It has no solution, so nobody has checked that it can be solved.",
            "Ohne Musterlösung lässt sich nicht prüfen, ob die Aufgabe lösbar ist."
        )
    })
}

fn take_findings(
    mut findings: ResMut<Messages<ParcelChecked>>,
    style: Res<Style>,
    mut hand_out: ResMut<HandOut>,

    mut picks: MessageWriter<PickFile>,
) {
    for checked in findings.drain() {
        match checked.faults.is_empty() {
            true => {
                _ = picks.write(
                    checked
                        .parcel
                        .pick_file(hand_out.has_solutions, style.language),
                )
            }
            false => hand_out.doubtful = Some(checked),
        }
    }
}

fn ask_about_faults(InMut(ui): InMut<Ui>, mut panel: PanelContext, mut hand_out: ResMut<HandOut>) {
    let Some(checked) = &hand_out.doubtful else {
        return;
    };
    let language = panel.language();
    let subject = panel.say(Phrase("Before you hand out", "Bevor du austeilst"));
    let question = Phrase(
        "The check has found this:",
        "Die Prüfung hat Folgendes ergeben:",
    );
    let answers = [
        (false, Phrase("Go back", "Zurück")),
        (true, Phrase("Hand out anyway…", "Trotzdem austeilen…")),
    ];
    let details = |ui: &mut Ui| {
        ScrollArea::vertical()
            .max_height(0.4 * ui.ctx().content_rect().height())
            .show(ui, |ui| {
                for fault in &checked.faults {
                    widgets::prose(ui, fault.get(language), panel.theme().tone(Tone::Bad));
                }
            });
    };
    let Some(goes_on) = ask_with(ui.ctx(), subject, question, answers, language, details) else {
        return;
    };
    if let Some(checked) = hand_out.doubtful.take().filter(|_| goes_on) {
        panel.send(checked.parcel.pick_file(hand_out.has_solutions, language));
    }
}

fn write_parcel(
    mut requests: MessageReader<WriteParcel>,
    catalog: Res<Catalog>,
    hand_out: Res<HandOut>,
    mut notices: MessageWriter<Notice>,
) {
    for WriteParcel(parcel, path) in requests.read() {
        if let Some(problem) = clash_with_file(parcel, path, &catalog) {
            notices.write(Notice::refusal(files::about(path, problem)).lasting());
            continue;
        }
        let text = match parcel {
            Parcel::ForClass(set) => text_of(
                set.map(|exercise| hand_out.for_pupils(exercise)),
                Audience::Pupils,
                path,
            ),
            Parcel::Single(exercise) => exercise_file::write(&hand_out.for_pupils(exercise)),
            Parcel::ForTeacher(set) => text_of(set.clone(), Audience::Teacher, path),
        };
        let mut notice = Notice::of_saving(path, files::save(path, text));
        if let (Parcel::ForTeacher(_), Tone::Good) = (parcel, notice.tone) {
            let warning = text!(
                "Do not give this file to the class: it holds the hidden worlds and the solutions.",
                "Gib diese Datei nicht der Klasse: Sie enthält die verborgenen Welten und die Lösungen."
            );
            notice.words = notice.words.join("\n", warning);
        }
        notices.write(notice);
    }
}

/// One kind of copy over the other would lose the hidden worlds, or put them where the class looks.
fn clash_with_file(parcel: &Parcel, path: &Path, catalog: &Catalog) -> Option<Text> {
    let there = set_file::open(path, catalog).ok()?;
    match parcel {
        Parcel::ForTeacher(_) if there.audience == Some(Audience::Pupils) => Some(text!(
            "this is the file for the class, so it is not replaced. Choose another name for the teacher's copy.",
            "das ist die Datei für die Klasse, darum wird sie nicht ersetzt. Wähle für deine Datei einen anderen Namen."
        )),
        Parcel::ForClass(_) if there.audience == Some(Audience::Teacher) => Some(text!(
            "this is a teacher's copy, so it is not replaced. Choose another name for the class's file.",
            "das ist eine Datei für die Lehrkraft, darum wird sie nicht ersetzt. Wähle für die Klasse einen anderen Namen."
        )),
        _ => None,
    }
}

fn text_of(mut set: ExerciseSet, audience: Audience, path: &Path) -> String {
    if set.title.en.trim().is_empty() {
        set.title = Text::same(files::stem(path));
    }
    set.audience = Some(audience);
    set.written = Some(Utc::now());
    set_file::write(&set)
}
