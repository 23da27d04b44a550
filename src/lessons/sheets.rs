//! Ties the documents in which a pupil works on an exercise to that pupil's workbook.

use super::exercise::Exercise;
use super::formats::exercise_file::Yardstick;
use super::task_note;
use super::workbook::Workbook;
use super::workbook::answers::{Answer, Role};
use super::workbook::pupils::Name;
use super::workbook::versions::Pen;
use crate::code::Source;
use crate::code::{Form, python};
use crate::document::backup::Backup;
use crate::document::catalog::Catalog;
use crate::document::change_queue::ChangeQueue;
use crate::document::entity::{Breakpoints, Closing, Document, ProgramFile, Shown};
use crate::document::notice::Notice;
use crate::document::presentation::Presentation;
use crate::document::requests::{Change, OpenRequest, TabRequest};
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::{Ending, Simulation, TaskId, Tone, verdict};
use crate::text::{Language, text};
use crate::ui::screen::{Screen, StaysInGallery};
use crate::ui::settings::Settings;
use crate::view::Style;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::collections::HashSet;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pupil>()
        .add_message::<OpenExercise>()
        .add_message::<ChooseName>()
        .add_message::<MakeAnswer>()
        .add_message::<Checked>()
        .add_systems(
            HandleRequests,
            (
                (store, make_answer, follow_other_windows, change_name)
                    .chain()
                    .in_set(RequestSystems::Save),
                (attach, close_superseded, open_exercises)
                    .chain()
                    .in_set(RequestSystems::React)
                    .in_set(SheetSystems),
            ),
        );
}

/// Those that give a new document its sheet.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SheetSystems;

/// How often a window that is awake looks for another's work.
pub(super) const LOOK_EVERY: Duration = Duration::from_millis(500);

/// Who is at this window. Each window asks anew, since the login may be shared.
#[derive(Resource, Default)]
pub(crate) struct Pupil(pub Option<Name>);

/// With the pupil's answer, or else its starter.
#[derive(Message)]
pub(crate) struct OpenExercise(pub Exercise);

#[derive(Message)]
pub(crate) enum ChooseName {
    /// Another pupil takes over.
    Switch(Name),
    /// The present work gets this name.
    Rename(Name),
}

/// The shown document becomes the answer to its exercise.
#[derive(Message)]
pub(crate) struct MakeAnswer;

/// Check has tried the pupil's own program.
#[derive(Message)]
pub(crate) struct Checked {
    pub task: TaskId,
    pub edition: Yardstick,
    pub source: Source,
    pub has_passed: bool,
}

/// On a document whose program goes into the workbook with each key.
#[derive(Component)]
pub(crate) struct Sheet {
    pub exercise: Exercise,
    pub role: Role,
    pub name: Name,
    edition: Yardstick,
    /// As the workbook has it, or as it was opened.
    stored: Answer,
    /// The programs that have passed on this edition, so that going back to one brings its tick back.
    passed: HashSet<Source>,
    pen: Pen,
}

/// On a document that gets no sheet, and closes as soon as another is shown.
#[derive(Component)]
pub(super) struct Superseded;

impl Sheet {
    fn new(
        exercise: Exercise,
        role: Role,
        name: &Name,
        stored: Answer,
        workbook: &Workbook,
    ) -> Self {
        let edition = Yardstick::for_pupils(&exercise);
        let history = workbook
            .history(name, exercise.id())
            .into_iter()
            .map(|(_, answer)| answer);
        let passed = history.filter(|answer| answer.has_passed(edition));
        Self {
            passed: passed.map(|answer| answer.source).collect(),
            pen: workbook.versions(name, exercise.id(), role).pen(),
            name: name.clone(),
            exercise,
            role,
            edition,
            stored,
        }
    }

    pub fn source(&self) -> &Source {
        &self.stored.source
    }

    pub fn has_passed(&self) -> bool {
        self.passed.contains(&self.stored.source)
    }

    /// The present program stays among the earlier versions, whatever comes next.
    pub fn keep_version(&mut self) {
        self.pen.lift();
    }

    /// At once, where a change in the editor is stored in the next frame.
    pub fn go_back_to(&mut self, answer: Answer) {
        self.pen.lift();
        self.pen.write(answer.to_text());
        if answer.has_passed(self.edition) {
            self.passed.insert(answer.source.clone());
        }
        self.stored = answer;
    }

    fn write(
        &mut self,
        source: &Source,
        breakpoints: &Breakpoints,
        workbook: &Workbook,
        language: Language,
    ) {
        let has_passed = self.passed.contains(source);
        let title = self.exercise.title.get(language).into();
        self.stored =
            Answer::new(title, source.clone()).with_pass(has_passed.then_some(self.edition));
        self.stored.breakpoints.clone_from(&breakpoints.0);
        workbook.enrol(&self.name);
        self.pen.write(self.stored.to_text());
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct OpenDocument {
    entity: Entity,
    document: &'static mut Document,
    simulation: &'static Simulation,
    presentation: &'static Presentation,
    program_file: &'static ProgramFile,
    typed: &'static TypedCode,
    breakpoints: &'static mut Breakpoints,
    changes: &'static mut ChangeQueue,
    work: &'static mut Work,
}

impl OpenDocumentItem<'_, '_> {
    /// What stands in the editor, or behind a sample that is shown there.
    fn source(&self) -> Source {
        self.typed
            .or_own(self.simulation)
            .cloned()
            .unwrap_or_default()
    }

    fn exercise(&self) -> Option<Exercise> {
        Exercise::of(
            &self.simulation.log().start.spec,
            self.presentation.title.clone(),
        )
    }
}

fn store(
    mut checks: MessageReader<Checked>,
    mut documents: Query<(OpenDocument, &mut Sheet)>,
    workbook: Res<Workbook>,
    style: Res<Style>,
) {
    let checks: Vec<&Checked> = checks.read().collect();
    for (mut open, mut sheet) in &mut documents {
        let edition = sheet.edition;
        let checks: Vec<_> = checks
            .iter()
            .filter(|check| check.task == *sheet.exercise.id() && check.edition == edition)
            .collect();
        for check in &checks {
            match check.has_passed {
                true => sheet.passed.insert(check.source.clone()),
                false => sheet.passed.remove(&check.source),
            };
        }
        if open.typed.source().is_none() && !open.changes.is_empty() {
            // The world still has the program from before that change.
            continue;
        }
        let source = open.source();
        if source != sheet.stored.source
            || open.breakpoints.0 != sheet.stored.breakpoints
            || sheet.has_passed() != sheet.stored.has_passed(edition)
        {
            sheet.write(&source, &open.breakpoints, &workbook, style.language);
        }
        let is_solved = open.typed.source().is_none()
            && verdict(open.simulation.world())
                .is_some_and(|verdict| verdict.ending == Ending::Solved);
        if is_solved || !checks.is_empty() {
            sheet.keep_version();
        }
        if open.document.file.is_none() {
            // The workbook has the program and the exercise the rest, but for a painting or a film.
            let Work { present, saved, .. } = &mut *open.work;
            saved.program = present.program;
            saved.seed = present.seed;
            if !open.presentation.is_scripted() {
                saved.parameters = present.parameters;
            }
        }
    }
}

fn make_answer(
    mut requests: MessageReader<MakeAnswer>,
    shown: Single<(OpenDocument, Option<&Sheet>), With<Shown>>,
    sheets: Query<(Entity, &Sheet), Without<Shown>>,
    (pupil, workbook, style): (Res<Pupil>, Res<Workbook>, Res<Style>),
    mut commands: Commands,
) {
    let (open, draft) = &*shown;
    let (Some(_), Some(name)) = (requests.read().last(), &pupil.0) else {
        return;
    };
    let Some(exercise) = draft
        .map(|draft| draft.exercise.clone())
        .or(open.exercise())
    else {
        return;
    };
    for (other, sheet) in &sheets {
        if sheet.role == Role::Answer && sheet.exercise.id() == exercise.id() {
            supersede(other, &mut commands);
        }
    }
    let blank = Answer::new(String::new(), Source::default());
    let mut sheet = Sheet::new(exercise, Role::Answer, name, blank, &workbook);
    sheet.write(&open.source(), &open.breakpoints, &workbook, style.language);
    commands
        .entity(open.entity)
        .remove::<Superseded>()
        .insert(sheet);
    let words = text!(
        "This is your answer now. What you had before is under “Earlier versions”.",
        "Das ist jetzt deine Lösung. Was du vorher hattest, steht unter „Frühere Fassungen“."
    );
    commands.write_message(Notice::new(words, Tone::Good));
}

/// So that every window shows the answer that would be handed in.
fn follow_other_windows(
    time: Res<Time<Real>>,
    mut next_look: Local<Duration>,
    mut documents: Query<(OpenDocument, &mut Sheet), Without<Closing>>,
    workbook: Res<Workbook>,
    mut notices: MessageWriter<Notice>,
) {
    if time.elapsed() < *next_look {
        return;
    }
    *next_look = time.elapsed() + LOOK_EVERY;
    for (mut open, mut sheet) in &mut documents {
        if sheet.role != Role::Answer || !sheet.pen.is_overtaken() {
            continue;
        }
        let Some((_, theirs)) = workbook.answer(&sheet.name, sheet.exercise.id()).found else {
            continue;
        };
        if open.typed.source().is_some() || !open.changes.is_empty() {
            // The pupil is at work here, so this one is the newer.
            let text = sheet.stored.to_text();
            sheet.pen.write(text);
            continue;
        }
        if theirs.has_passed(sheet.edition) {
            sheet.passed.insert(theirs.source.clone());
        } else {
            sheet.passed.remove(&theirs.source);
        }
        if theirs.source != open.source() {
            open.changes
                .push(Change::Reload(theirs.source.clone()).into());
            let words = text!(
                "A newer program has come from another window or a hand-in. The one from before is under “Earlier versions”.",
                "Aus einem anderen Fenster oder einer Abgabe ist ein neueres Programm gekommen. Das bisherige steht unter „Frühere Fassungen“."
            );
            let title = sheet.exercise.title.clone();
            notices.write(Notice::new(title.join(": ", words), Tone::Warning).lasting());
        }
        open.breakpoints.0.clone_from(&theirs.breakpoints);
        sheet.stored = theirs;
    }
}

fn change_name(
    mut choices: MessageReader<ChooseName>,
    sheets: Query<(Entity, &Sheet, Has<Shown>)>,
    workbook: Res<Workbook>,
    screen: Res<State<Screen>>,
    mut pupil: ResMut<Pupil>,
    mut settings: ResMut<Settings>,
    mut stays: ResMut<StaysInGallery>,
    mut commands: Commands,
) {
    for choice in choices.read() {
        let (ChooseName::Switch(name) | ChooseName::Rename(name)) = choice;
        if let (ChooseName::Rename(_), Some(earlier)) = (choice, &pupil.0) {
            workbook.rename(earlier, name);
        }
        settings.pupil = name.as_str().into();
        pupil.0 = Some(name.clone());
        for (entity, sheet, is_shown) in sheets.iter().filter(|(_, sheet, _)| sheet.name != *name) {
            supersede(entity, &mut commands);
            if is_shown {
                stays.0 = *screen == Screen::Gallery;
                commands.write_message(OpenExercise(sheet.exercise.clone()));
            }
        }
    }
}

fn supersede(document: Entity, commands: &mut Commands) {
    commands
        .entity(document)
        .remove::<Sheet>()
        .insert(Superseded);
}

/// Whether a document is an exercise as it was handed out, which the pupil is about to work on.
pub(super) fn is_fresh(
    document: &Document,
    program_file: &ProgramFile,
    source: &Source,
    exercise: &Exercise,
) -> bool {
    document.parent.is_none() && program_file.file.is_none() && exercise.is_starter(source)
}

/// An exercise opens with the pupil's answer. A program that comes from elsewhere is a draft.
fn attach(
    mut documents: Query<OpenDocument, (Without<Sheet>, Without<Superseded>, Without<Closing>)>,
    sheets: Query<(Entity, &Sheet)>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    mut commands: Commands,
) {
    let Some(name) = &pupil.0 else { return };
    for mut open in documents.iter_mut().filter(|open| !open.document.is_apart) {
        let Some(brought) = open.exercise() else {
            continue;
        };
        let source = open.source();
        let is_fresh = is_fresh(&open.document, open.program_file, &source, &brought);
        let latest = workbook.answer(name, brought.id());
        if let Some(problem) = latest.problems.first() {
            commands.write_message(Notice::new(problem.clone(), Tone::Warning).lasting());
        }
        let (role, stored) = match latest.found.map(|(_, answer)| answer) {
            Some(answer)
                if open.document.parent.is_none()
                    && task_note::are_alike(&answer.source, &source) =>
            {
                open.breakpoints.0.clone_from(&answer.breakpoints);
                let mut answer = answer;
                answer.source = source;
                (Role::Answer, answer)
            }
            Some(_) if is_fresh => {
                supersede(open.entity, &mut commands);
                commands.write_message(OpenExercise(brought));
                continue;
            }
            None if is_fresh => (Role::Answer, Answer::new(String::new(), source)),
            // What only this document holds has to be written.
            _ if open.work.has_unsaved_program() => {
                (Role::Draft, Answer::new(String::new(), Source::default()))
            }
            _ => (Role::Draft, Answer::new(String::new(), source)),
        };
        if role == Role::Answer {
            if !open.presentation.is_scripted() {
                // A new edition of the teacher's file must not reload over the pupil's program.
                open.document.file = None;
            }
            if open.program_file.file.is_none() && open.document.file.is_none() {
                open.document.name = brought.title.clone();
            }
            for (older, sheet) in &sheets {
                if sheet.role == Role::Answer && sheet.exercise.id() == brought.id() {
                    supersede(older, &mut commands);
                }
            }
        }
        let exercise = as_handed_out(brought, name, &workbook, &catalog);
        commands
            .entity(open.entity)
            .insert(Sheet::new(exercise, role, name, stored, &workbook));
    }
}

/// A saved scene has lost the solution, and has the parameters of the world that it was on.
fn as_handed_out(
    brought: Exercise,
    name: &Name,
    workbook: &Workbook,
    catalog: &Catalog,
) -> Exercise {
    let library = workbook.library(Some(name), catalog);
    let shown = |exercise: &Exercise| exercise.without_hidden_worlds().without_solution().task;
    let known = library
        .sets
        .iter()
        .filter_map(|(_, set)| set.find(brought.id()));
    let mut alike = known.filter(|known| shown(known) == shown(&brought));
    let same = alike.clone().find(|known| **known == brought);
    same.or(alike.next()).cloned().unwrap_or(brought)
}

/// One whose backup has failed cannot close until there is room for that.
fn close_superseded(
    documents: Query<(Entity, &Backup), (With<Superseded>, Without<Shown>, Without<Closing>)>,
    mut requests: MessageWriter<TabRequest>,
) {
    for (document, backup) in &documents {
        if backup.problem().is_none() {
            requests.write(TabRequest::Close(document));
        }
    }
}

/// What a pupil begins an exercise in: the language that they chose last.
pub(super) fn first_form(exercise: &Exercise, settings: &Settings) -> Form {
    let starter = exercise.starter();
    match settings.writes_python && !starter.is_diagram() {
        true => Form::Code(&python::LANGUAGE),
        false => starter.form(),
    }
}

fn open_exercises(
    mut requests: MessageReader<OpenExercise>,
    (pupil, workbook, settings): (Res<Pupil>, Res<Workbook>, Res<Settings>),
    mut commands: Commands,
) {
    for OpenExercise(exercise) in requests.read() {
        let answer = pupil
            .0
            .as_ref()
            .and_then(|name| workbook.answer(name, exercise.id()).found);
        let starter = || exercise.starter_in(first_form(exercise, &settings));
        let code = answer.map_or_else(starter, |(_, answer)| answer.source);
        match exercise.scene_with(&code) {
            Ok(scene) => _ = commands.write_message(OpenRequest::Scene(Box::new(scene))),
            Err(problem) => _ = commands.write_message(Notice::refusal(problem).lasting()),
        }
    }
}
