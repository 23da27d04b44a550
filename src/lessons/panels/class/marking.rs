//! Marks the chosen class in the background. It does so anew whenever the page comes into view and
//! before each export, so no mark is older than its exercise.

use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::table::TableStyle;
use crate::files::{self, Failure};
use crate::jobs::JobControl;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::formats::set_file;
use crate::lessons::marking::class::{Assignment, Class};
use crate::lessons::marking::editions::{Edition, editions_of};
use crate::lessons::marking::feedback::Feedback;
use crate::lessons::marking::marker::KnownMarks;
use crate::lessons::marking::roll::Roll;
use crate::lessons::marking::submissions::Delivery;
use crate::lessons::marking::table;
use crate::lessons::panels::pages;
use crate::lessons::panels::pages::MarkRequest;
use crate::lessons::workbook::Workbook;
use crate::sim::{TaskId, Tone};
use crate::text::{Language, Phrase, Text, text};
use crate::ui::gallery::page::ShownPage;
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::view::look::Looks;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marking>()
        .add_message::<MarkRequest>()
        .add_message::<ClassMarked>()
        .add_systems(
            HandleRequests,
            (take_requests, start_marking, keep_result)
                .chain()
                .in_set(RequestSystems::Commands),
        );
}

/// What the teacher has chosen.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Choices {
    pub class: Option<PathBuf>,
    /// Without one, the exercises that this computer knows.
    pub exercises: Option<PathBuf>,
    /// The task of single programs that name none.
    pub fallback: Option<TaskId>,
    pub editions: HashMap<TaskId, Yardstick>,
    pub not_counted: HashSet<TaskId>,
    pub shows_hidden_worlds: bool,
}

#[derive(Resource, Default)]
pub(super) struct Marking {
    pub choices: Choices,
    pub is_wanted: bool,
    pub result: Option<Marked>,
    /// Where the latest feedback went.
    pub feedback_folder: Option<PathBuf>,
    export: Option<Export>,
    /// The choices of the latest start, and its number. An earlier one's result is dropped.
    started: (Choices, u64),
}

enum Export {
    Table(PathBuf),
    /// Into a new folder in this one.
    Feedback(PathBuf),
}

pub(super) struct Marked {
    /// `None` while an edition is still to be chosen.
    pub class: Option<Class>,
    /// For each exercise that this computer has in several.
    pub editions: Vec<Vec<Edition>>,
    /// Those that single programs may be for.
    pub exercises: Vec<Exercise>,
    known: KnownMarks,
}

#[derive(Message)]
struct ClassMarked {
    number: u64,
    marked: Marked,
    notice: Option<Notice>,
}

fn take_requests(
    mut requests: MessageReader<MarkRequest>,
    mut focus: MessageReader<WindowFocused>,
    page: Res<ShownPage>,
    screen: Res<State<Screen>>,
    mut marking: ResMut<Marking>,
) {
    for request in requests.read().cloned() {
        match request {
            MarkRequest::Class(path) => {
                let exercises = marking.choices.exercises.take();
                marking.choices = Choices {
                    class: Some(path),
                    exercises,
                    ..default()
                };
                marking.result = None;
                marking.is_wanted = true;
            }
            MarkRequest::Exercises(path) => marking.choices.exercises = Some(path),
            MarkRequest::Table(path) => marking.export = Some(Export::Table(path)),
            MarkRequest::Feedback(path) => {
                marking.feedback_folder = Some(path.clone());
                marking.export = Some(Export::Feedback(path));
            }
        }
    }
    let is_back =
        focus.read().any(|window| window.focused) || page.is_changed() || screen.is_changed();
    let is_in_view = page.is(&pages::CLASS) && *screen == Screen::Gallery;
    marking.is_wanted |= is_back && is_in_view && marking.result.is_some();
}

fn start_marking(
    mut marking: ResMut<Marking>,
    (workbook, catalog, looks): (Res<Workbook>, Res<Catalog>, Res<Looks>),
    style: Res<Style>,
    mut commands: Commands,
) {
    let export = marking.export.take();
    let is_wanted = std::mem::take(&mut marking.is_wanted)
        || export.is_some()
        || marking.choices != marking.started.0;
    let (true, Some(class)) = (is_wanted, marking.choices.class.clone()) else {
        return;
    };
    if marking.choices.exercises != marking.started.0.exercises {
        // Should the new file fail, the old marks must not stand under its name.
        marking.result = None;
    }
    let number = marking.started.1 + 1;
    marking.started = (marking.choices.clone(), number);
    let known = marking
        .result
        .as_ref()
        .map(|marked| marked.known.clone())
        .unwrap_or_default();
    let marker = Marker {
        class,
        choices: marking.choices.clone(),
        workbook: workbook.clone(),
        catalog: catalog.clone(),
        looks: looks.clone(),
        language: style.language,
    };
    let worth = if export.is_some() {
        ResultWorth::Essential
    } else {
        ResultWorth::Disposable
    };
    commands.spawn(BackgroundJob::start(
        Phrase("Marking", "Auswerten"),
        worth,
        move |control| {
            let marked = marker.mark(known, control)?;
            let notice = export.map(|export| marker.export(&export, &marked, control));
            Ok(ClassMarked {
                number,
                marked,
                notice,
            })
        },
    ));
}

fn keep_result(
    mut results: ResMut<Messages<ClassMarked>>,
    mut marking: ResMut<Marking>,
    mut notices: MessageWriter<Notice>,
) {
    for ClassMarked {
        number,
        marked,
        notice,
    } in results.drain()
    {
        notices.write_batch(notice);
        if number == marking.started.1 {
            marking.result = Some(marked);
        }
    }
}

/// What marking needs on another thread.
struct Marker {
    class: PathBuf,
    choices: Choices,
    workbook: Workbook,
    catalog: Catalog,
    looks: Looks,
    language: Language,
}

impl Marker {
    fn mark(&self, known: KnownMarks, control: &JobControl) -> Result<Marked, Text> {
        let roll = Roll::of(Delivery::read(
            std::slice::from_ref(&self.class),
            &self.catalog,
        )?);
        let mut marked = Marked {
            class: None,
            editions: Vec::new(),
            exercises: Vec::new(),
            known,
        };
        let assignment = match &self.choices.exercises {
            Some(file) => {
                marked.exercises = set_file::open(file, &self.catalog)?.exercises;
                Some(Assignment::on(marked.exercises.clone()))
            }
            None => self.assignment_from_library(&roll, &mut marked),
        };
        if let Some(mut assignment) = assignment {
            assignment.fallback = self.choices.fallback.clone().or(assignment.fallback);
            let class = Class::mark(roll, &assignment, &mut marked.known, &self.catalog, control);
            let mut class = class.ok_or_else(|| Notice::cancelled().words)?;
            class.keep_exercises(|exercise, _| !self.choices.not_counted.contains(exercise.id()));
            marked.class = Some(class);
        }
        Ok(marked)
    }

    /// `None` if the teacher has an edition to choose.
    fn assignment_from_library(&self, roll: &Roll, marked: &mut Marked) -> Option<Assignment> {
        let library = self.workbook.whole_library(&self.catalog);
        marked.exercises = library.exercises().into_iter().cloned().collect();
        let mut tasks = roll.tasks();
        tasks.extend(&self.choices.fallback);
        let mut exercises = Vec::new();
        for task in marked
            .exercises
            .iter()
            .map(Exercise::id)
            .filter(|task| tasks.contains(task))
        {
            let editions = editions_of(task, &library);
            let is_chosen = |edition: &&Edition| {
                editions.len() == 1 || self.choices.editions.get(task) == Some(&edition.yardstick)
            };
            exercises.push(
                editions
                    .iter()
                    .find(is_chosen)
                    .map(|edition| edition.exercise.clone()),
            );
            if editions.len() > 1 {
                marked.editions.push(editions);
            }
        }
        Some(Assignment {
            exercises: exercises.into_iter().collect::<Option<_>>()?,
            fallback: None,
            lists_all: false,
        })
    }

    fn export(&self, export: &Export, marked: &Marked, control: &JobControl) -> Notice {
        let Some(class) = &marked.class else {
            let words = text!(
                "Nothing has been written. Choose first which edition counts.",
                "Es wurde nichts gespeichert. Wähle zuerst, welche Fassung gilt."
            );
            return Notice::new(words, Tone::Warning).lasting();
        };
        match export {
            Export::Table(path) => {
                let table =
                    TableStyle::Spreadsheet(self.language).table(table::of(class, self.language));
                Notice::of_saving(path, files::save(path, table))
            }
            Export::Feedback(parent) => {
                let folder = self.new_folder_in(parent);
                Notice::of_saving(&folder, self.write_feedback(class, &folder, control))
            }
        }
    }

    fn new_folder_in(&self, parent: &Path) -> PathBuf {
        let name = Phrase("Feedback", "Rückmeldungen").get(self.language);
        let numbered = (2..).map(|number| parent.join(format!("{name} {number}")));
        let mut folders = [parent.join(name)].into_iter().chain(numbered);
        folders.find(|folder| !folder.exists()).unwrap_or_default()
    }

    fn write_feedback(
        &self,
        class: &Class,
        folder: &Path,
        control: &JobControl,
    ) -> Result<(), Failure> {
        let feedback = Feedback {
            catalog: &self.catalog,
            looks: &self.looks,
            language: self.language,
            shows_hidden_worlds: self.choices.shows_hidden_worlds,
        };
        feedback.write(
            class,
            |row| self.workbook.comments(&self.class, &row.key),
            folder,
            control,
        )?;
        match control.is_cancelled() {
            true => Err(files::about(
                folder,
                text!(
                    "cancelled, so some pages are missing",
                    "abgebrochen, darum fehlen Seiten"
                ),
            )
            .into()),
            false => Ok(()),
        }
    }
}
