//! What follows when a file of a lesson has been opened, and when the workbook first is.

use super::exercise::{Audience, Exercise, ExerciseSet};
use super::formats::hand_in::{self, HandIn, HandedProgram};
use super::formats::{exercise_file, set_file};
use super::sheets::{ChooseName, Pupil, SheetSystems, Superseded};
use super::task_note;
use super::workbook::Workbook;
use super::workbook::library::{Origin, time_of};
use super::workbook::pupils::Name;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::entity::{Document, ProgramFile};
use crate::document::notice::Notice;
use crate::document::requests::OpenRequest;
use crate::document::scene::Scene;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::sim::{Simulation, Tone};
use crate::text::{Text, text};
use crate::ui::home::Home;
use crate::ui::settings::Settings;
use crate::ui::stored::DataFetched;
use bevy::prelude::*;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Doubt>()
        .add_message::<GoOnFrom>()
        .add_systems(
            HandleRequests,
            (
                (
                    upgrade.run_if(run_once.or_else(on_message::<DataFetched>)),
                    take_in_sources,
                )
                    .chain()
                    .in_set(RequestSystems::React)
                    .before(SheetSystems),
                (go_on_from_hand_in, forget_teachers_copy).in_set(RequestSystems::Commands),
            ),
        );
}

/// A file that has been opened, and that may be meant in more than one way. Until the user says
/// which, it is only looked at.
#[derive(Resource, Default)]
pub(super) enum Doubt {
    #[default]
    None,
    HandIn(GoOnFrom),
    TeachersCopy(PathBuf, ExerciseSet),
}

/// The hand-in joins the workbook of its name, and that pupil takes over.
#[derive(Message, Clone)]
pub(crate) struct GoOnFrom {
    pub file: PathBuf,
    pub hand_in: HandIn,
    /// The document in which it was looked at.
    pub document: Entity,
}

fn upgrade(
    workbook: Res<Workbook>,
    home: Res<Home>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    let name = Name::new(&Settings::load(&home).pupil);
    if let Some(problem) = workbook.upgrade(&name, &catalog).into_iter().next() {
        notices.write(Notice::new(problem, Tone::Warning).lasting());
    }
}

fn take_in_sources(
    mut documents: Query<(Entity, &mut Document, &Simulation, &ProgramFile), Added<Document>>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    mut doubt: ResMut<Doubt>,
    mut commands: Commands,
) {
    for (entity, mut document, simulation, program_file) in &mut documents {
        let Some(file) = document.source.clone() else {
            continue;
        };
        let spec = &simulation.log().start.spec;
        let code = &spec.own_source().cloned().unwrap_or_default();
        let found = match files::extension(&file).as_str() {
            hand_in::EXTENSION => HandIn::read(&file).map(|hand_in| {
                Doubt::HandIn(GoOnFrom {
                    file,
                    hand_in,
                    document: entity,
                })
            }),
            set_file::EXTENSION => set_file::open(&file, &catalog).map(|set| {
                if set.audience == Some(Audience::Teacher) {
                    return Doubt::TeachersCopy(file, set);
                }
                workbook.keep(None, &set, &catalog);
                Doubt::None
            }),
            exercise_file::EXTENSION if spec.task.is_some() => {
                keep_single(&file, code, &workbook, &catalog).map(|()| Doubt::None)
            }
            _ if program_file.file.is_some() => {
                let named = task_note::task_in(code.text())
                    .filter(|id| spec.task.as_ref().is_none_or(|task| task.id != *id));
                let exercise = named.and_then(|id| {
                    workbook
                        .library(pupil.0.as_ref(), &catalog)
                        .find(&id)
                        .cloned()
                });
                if let Some(Ok(scene)) = exercise.map(|exercise| exercise.scene_with(code)) {
                    let scene = Scene {
                        program_file: Some(file),
                        ..scene
                    };
                    commands.entity(entity).insert(Superseded);
                    commands.write_message(OpenRequest::Scene(Box::new(scene)));
                }
                continue;
            }
            _ => continue,
        };
        match found {
            Ok(Doubt::None) => {}
            Ok(question) => {
                document.is_apart = true;
                *doubt = question;
            }
            Err(problem) => {
                _ = commands.write_message(Notice::new(problem, Tone::Warning).lasting())
            }
        }
    }
}

/// Or the next pupil on this login would find it among the recent files.
fn forget_teachers_copy(doubt: Res<Doubt>, mut settings: ResMut<Settings>) {
    if let Doubt::TeachersCopy(file, _) = &*doubt
        && let Ok(file) = std::path::absolute(file)
    {
        settings.recent.retain(|recent| *recent != file);
    }
}

/// An exercise that came alone is kept as a set. A scene that was saved from a known one is not.
fn keep_single(
    file: &Path,
    code: &Source,
    workbook: &Workbook,
    catalog: &Catalog,
) -> Result<(), Text> {
    let set = set_file::open(file, catalog)?;
    let library = workbook.whole_library(catalog);
    let is_news = |exercise: &Exercise| {
        let mut holders = library
            .sets
            .iter()
            .filter(|(_, known)| known.find(exercise.id()).is_some());
        holders.all(|(origin, known)| {
            matches!(origin, Origin::Kept(_))
                && known.exercises.len() == 1
                && exercise.is_starter(code)
        })
    };
    if set.exercises.iter().all(is_news) {
        workbook.keep(None, &set, catalog);
    }
    Ok(())
}

fn go_on_from_hand_in(
    mut requests: MessageReader<GoOnFrom>,
    mut documents: Query<&mut Document>,
    workbook: Res<Workbook>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    for GoOnFrom {
        file,
        hand_in,
        document,
    } in requests.read()
    {
        let name = Name::new(&hand_in.name);
        if let Err(problem) = workbook.go_on_from(&name, hand_in, time_of(file), &catalog) {
            commands.write_message(Notice::refusal(files::about(file, problem)).lasting());
            continue;
        }
        let is_newer_here = |program: &HandedProgram| {
            let latest = workbook.answer(&name, &program.task).found;
            latest.is_some_and(|(_, answer)| answer.source != program.source)
        };
        if hand_in.programs.iter().any(is_newer_here) {
            let words = text!(
                "This computer had newer programs, which stay. Those of the hand-in are under “Earlier versions”.",
                "Auf diesem Computer lagen neuere Programme, die bleiben. Die aus der Abgabe stehen unter „Frühere Fassungen“."
            );
            commands.write_message(Notice::new(words, Tone::Warning).lasting());
        }
        if let Ok(mut document) = documents.get_mut(*document) {
            document.is_apart = false;
        }
        commands.write_message(ChooseName::Switch(name));
    }
}
