//! The folder in which this computer's user keeps exercises and answers.

use super::{Exercise, ExerciseSet, set_file, starter_of, task_note};
use crate::digest::Digest;
use crate::document::catalog::Catalog;
use crate::document::formats::read_toml;
use crate::document::scene::Scene;
use crate::files::{self, Failure, MAX_TEXT_BYTES};
use crate::sim::{TaskId, Value};
use crate::text::Text;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const VERSION: i64 = 1;

#[derive(Resource, Clone)]
pub(crate) struct Workbook(pub PathBuf);

/// A pupil's work on one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    version: i64,
    pub source: String,
    pub breakpoints: BTreeSet<u32>,
    /// Whether this very program has passed Check.
    pub has_passed: bool,
}

impl Answer {
    pub fn new(source: String) -> Self {
        Self {
            version: VERSION,
            source,
            breakpoints: BTreeSet::new(),
            has_passed: false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum SetOrigin {
    /// Those that the user has made.
    Own,
    /// Opened once, and kept in this file.
    Kept(PathBuf),
    BuiltIn,
}

/// All exercises that this computer knows, the user's own first.
#[derive(Clone, Default)]
pub(crate) struct Library {
    pub sets: Vec<(SetOrigin, ExerciseSet)>,
    /// Of files in the workbook that cannot be read.
    pub problems: Vec<Text>,
}

impl Library {
    pub fn built_in(catalog: &Catalog) -> Self {
        let sets = catalog
            .courses()
            .map(|course| (SetOrigin::BuiltIn, course.exercises()));
        Self {
            sets: sets.collect(),
            problems: Vec::new(),
        }
    }

    /// Each once, though it may be in several sets.
    pub fn exercises(&self) -> Vec<&Exercise> {
        let mut all: Vec<&Exercise> = Vec::new();
        for exercise in self.sets.iter().flat_map(|(_, set)| &set.exercises) {
            if all.iter().all(|earlier| earlier.id() != exercise.id()) {
                all.push(exercise);
            }
        }
        all
    }

    pub fn find(&self, id: &TaskId) -> Option<&Exercise> {
        self.exercises()
            .into_iter()
            .find(|exercise| exercise.id() == id)
    }

    /// The one that follows in its set.
    pub fn after(&self, id: &TaskId) -> Option<&Exercise> {
        let mut pairs = self
            .sets
            .iter()
            .flat_map(|(_, set)| set.exercises.windows(2));
        pairs.find(|pair| pair[0].id() == id).map(|pair| &pair[1])
    }
}

fn save(path: &Path, text: String) -> Result<(), Failure> {
    path.parent().map(files::make_folder).transpose()?;
    files::save(path, text)
}

/// `None` if there is no such file.
fn read_if_there<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, Text>,
) -> Result<Option<T>, Text> {
    let contents = path
        .exists()
        .then(|| read(&files::read_text(path, MAX_TEXT_BYTES)?));
    contents
        .transpose()
        .map_err(|problem| files::about(path, problem))
}

impl Workbook {
    fn answer_file(&self, id: &TaskId) -> PathBuf {
        self.0
            .join("answers")
            .join(id.as_str())
            .with_extension("toml")
    }

    fn own_file(&self) -> PathBuf {
        self.0.join("own").with_extension(set_file::EXTENSION)
    }

    pub fn answer(&self, id: &TaskId) -> Result<Option<Answer>, Text> {
        read_if_there(&self.answer_file(id), |text| read_toml(text, VERSION))
    }

    pub fn store(&self, id: &TaskId, answer: &Answer) -> Result<(), Failure> {
        save(
            &self.answer_file(id),
            toml::to_string(answer).expect("an answer holds only what TOML can express"),
        )
    }

    pub fn own_set(&self, catalog: &Catalog) -> Result<ExerciseSet, Text> {
        read_if_there(&self.own_file(), |text| set_file::read(text, catalog))
            .map(Option::unwrap_or_default)
    }

    pub fn store_own_set(&self, set: &ExerciseSet) -> Result<(), Failure> {
        save(&self.own_file(), set_file::write(set))
    }

    /// It takes the place of an earlier edition, which has the same title and first exercise.
    pub fn keep(&self, set: &ExerciseSet) -> Result<(), Failure> {
        let edition = Digest::of(&(&set.title, set.exercises.first().map(Exercise::id)));
        let name = format!("{edition:016x}.{}", set_file::EXTENSION);
        save(&self.0.join("sets").join(name), set_file::write(set))
    }

    pub fn library(&self, catalog: &Catalog) -> Library {
        let entries = self
            .0
            .join("sets")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let mut kept: Vec<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(|path| files::extension(path) == set_file::EXTENSION)
            .collect();
        kept.sort_by_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        let kept = kept
            .into_iter()
            .map(|path| (SetOrigin::Kept(path.clone()), path));

        let mut library = Library::default();
        for (origin, path) in [(SetOrigin::Own, self.own_file())].into_iter().chain(kept) {
            match read_if_there(&path, |text| set_file::read(text, catalog)) {
                Ok(set) => library.sets.extend(
                    set.filter(|set| !set.exercises.is_empty())
                        .map(|set| (origin, set)),
                ),
                Err(problem) => library.problems.push(problem),
            }
        }
        library.sets.extend(Library::built_in(catalog).sets);
        library
    }

    /// Brings an exercise that is being opened together with the user's work on it. Gives the answer
    /// that the document is to keep up to date, unless it brings a different program of its own.
    pub fn join(
        &self,
        scene: &mut Scene,
        source: &Path,
        catalog: &Catalog,
    ) -> Result<Option<Answer>, Text> {
        self.find_task_of_program(scene, source, catalog)?;
        let Some(exercise) = Exercise::of_scene(scene).filter(|_| scene.past.is_none()) else {
            return Ok(None);
        };
        self.keep_source(&exercise, source, catalog)?;

        let own_code = exercise.program().own_code();
        let brought = scene.spec.params.text(own_code).to_owned();
        let Some(stored) = self.answer(exercise.id())? else {
            return Ok(Some(Answer::new(exercise.starter())));
        };
        if brought == starter_of(&exercise.task, exercise.program()) && scene.program_file.is_none()
        {
            scene
                .spec
                .set(own_code.key, &Value::Name(stored.source.clone()))?;
        } else if !task_note::are_alike(&brought, &stored.source) {
            return Ok(None);
        }
        Ok(Some(stored))
    }

    /// A program that names its task opens in that exercise.
    fn find_task_of_program(
        &self,
        scene: &mut Scene,
        source: &Path,
        catalog: &Catalog,
    ) -> Result<(), Text> {
        let is_program = scene.program_file.as_deref() == Some(source);
        let Some(program) = scene.spec.world_type.program.filter(|_| is_program) else {
            return Ok(());
        };
        let code = scene.spec.params.text(program.own_code());
        if let Some(exercise) =
            task_note::task_in(code).and_then(|id| self.library(catalog).find(&id).cloned())
        {
            *scene = Scene {
                program_file: scene.program_file.clone(),
                ..exercise.scene_with(code)?
            };
        }
        Ok(())
    }

    /// So that what was handed out is in the gallery next week too.
    fn keep_source(
        &self,
        exercise: &Exercise,
        source: &Path,
        catalog: &Catalog,
    ) -> Result<(), Text> {
        let set = match files::extension(source).as_str() {
            set_file::EXTENSION => read_if_there(source, |text| set_file::read(text, catalog))?,
            "toml" => {
                let library = self.library(catalog);
                // One that came alone is kept in its latest edition.
                let is_in_a_set = library.sets.iter().any(|(origin, set)| {
                    let is_alone = matches!(origin, SetOrigin::Kept(_)) && set.exercises.len() == 1;
                    !is_alone
                        && set
                            .exercises
                            .iter()
                            .any(|known| known.id() == exercise.id())
                });
                (!is_in_a_set).then(|| ExerciseSet {
                    title: exercise.title.clone(),
                    exercises: vec![exercise.clone()],
                })
            }
            _ => None,
        };
        set.map_or(Ok(()), |set| self.keep(&set).map_err(Failure::words))
    }
}
