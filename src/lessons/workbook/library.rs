//! The exercises that this computer knows: sets that were opened once, the teacher's own, and the
//! built-in ones.

use super::Workbook;
use super::pupils::Name;
use super::versions::Version;
use crate::document::catalog::Catalog;
use crate::files;
use crate::lessons::course::Courses;
use crate::lessons::exercise::{Exercise, ExerciseSet};
use crate::lessons::formats::set_file;
use crate::sim::TaskId;
use crate::text::Text;
use chrono::{DateTime, TimeDelta, Utc};
use std::path::{Path, PathBuf};

#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    /// Opened once, and kept in this file.
    Kept(Version),
    /// Those that the user has made.
    Own,
    BuiltIn,
}

#[derive(Clone, Default)]
pub(crate) struct Library {
    pub sets: Vec<(Origin, ExerciseSet)>,
    /// Of files in the workbook that cannot be read.
    pub problems: Vec<Text>,
}

impl Library {
    pub fn built_in(catalog: &Catalog) -> Self {
        let mut library = Self::default();
        for course in catalog.courses() {
            match course.first_steps.map(|text| set_file::read(text, catalog)) {
                Some(Ok(set)) => library.sets.push((Origin::BuiltIn, set)),
                Some(Err(problem)) => library.problems.push(problem),
                None => {}
            }
            library.sets.extend(
                course
                    .generated
                    .is_some()
                    .then(|| (Origin::BuiltIn, course.exercises())),
            );
        }
        library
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
        self.sets.iter().find_map(|(_, set)| set.find(id))
    }

    /// The one that follows in its set. A world's built-in sets follow each other.
    pub fn after(&self, id: &TaskId) -> Option<&Exercise> {
        let place = self
            .sets
            .iter()
            .position(|(_, set)| set.find(id).is_some())?;
        let count = if self.sets[place].0 == Origin::BuiltIn {
            2
        } else {
            1
        };
        let exercises = self.sets[place..]
            .iter()
            .take(count)
            .flat_map(|(_, set)| &set.exercises);
        let mut from_there = exercises.skip_while(|exercise| exercise.id() != id);
        let (present, next) = (from_there.next()?, from_there.next()?);
        (count == 1 || next.world_type() == present.world_type()).then_some(next)
    }

    /// What a hand-in needs, to be worked on elsewhere.
    pub fn sets_to_take_along(&self) -> impl Iterator<Item = ExerciseSet> {
        let sets = self
            .sets
            .iter()
            .filter(|(origin, _)| *origin != Origin::BuiltIn);
        sets.map(|(_, set)| set.map(Exercise::without_hidden_worlds))
    }

    /// Of a set only the latest edition, and no secret of the teacher's.
    fn for_pupils(self) -> Self {
        let mut sets: Vec<(Origin, ExerciseSet)> = Vec::new();
        for (number, (origin, set)) in self.sets.iter().enumerate() {
            let shown = match origin {
                Origin::Kept(_) if self.is_outdated(number) => continue,
                Origin::Kept(_) => set.clone(),
                Origin::Own => set.map(|own| own.without_hidden_worlds().without_solution()),
                Origin::BuiltIn => set.map(|built_in| {
                    let mut kept = self
                        .sets
                        .iter()
                        .filter(|(origin, _)| matches!(origin, Origin::Kept(_)));
                    match kept.find_map(|(_, set)| set.find(built_in.id())) {
                        Some(handed_out) if !handed_out.has_solution() => {
                            built_in.without_solution()
                        }
                        _ => built_in.clone(),
                    }
                }),
            };
            sets.push((origin.clone(), shown));
        }
        Self { sets, ..self }
    }

    /// Whether a later set of the same title has all its exercises.
    fn is_outdated(&self, number: usize) -> bool {
        let set = &self.sets[number].1;
        let kept = self
            .sets
            .iter()
            .enumerate()
            .filter(|(_, (origin, _))| matches!(origin, Origin::Kept(_)));
        let is_later = |place: usize, other: &ExerciseSet| match (other.written, set.written) {
            (Some(theirs), Some(own)) if theirs != own => theirs > own,
            _ => place < number,
        };
        kept.into_iter().any(|(place, (_, other))| {
            is_later(place, other)
                && other.title == set.title
                && set
                    .exercises
                    .iter()
                    .all(|exercise| other.find(exercise.id()).is_some())
        })
    }
}

impl Workbook {
    /// A set that has come inside a hand-in is that pupil's alone, and nobody is marked on it.
    fn sets_folder(&self, owner: Option<&Name>) -> PathBuf {
        owner
            .map_or(self.folder.clone(), |name| self.folder_of(name))
            .join("sets")
    }

    /// The one that was opened last comes first.
    fn kept_sets(&self, folder: &Path, catalog: &Catalog) -> Library {
        let mut library = Library::default();
        for file in self.files.list(folder) {
            if files::extension(&file) != set_file::EXTENSION {
                continue;
            }
            let text = self.files.read(&file);
            match text.and_then(|text| text.map(|text| set_file::read(&text, catalog)).transpose())
            {
                Ok(set) => library
                    .sets
                    .extend(set.map(|set| (Origin::Kept(version_of(file)), set))),
                Err(problem) => library.problems.push(files::about(&file, problem)),
            }
        }
        library.sort_kept();
        library
    }

    /// Everything, as the teacher marks with it.
    pub fn whole_library(&self, catalog: &Catalog) -> Library {
        let mut library = self.kept_sets(&self.sets_folder(None), catalog);
        let (own, problems) = self.own_set(catalog);
        library.problems.extend(problems);
        if !own.exercises.is_empty() {
            library.sets.push((Origin::Own, own));
        }
        library.append(Library::built_in(catalog));
        library
    }

    /// As a pupil sees it.
    pub fn library(&self, name: Option<&Name>, catalog: &Catalog) -> Library {
        let mut library = self.whole_library(catalog);
        if name.is_some() {
            library.append(self.kept_sets(&self.sets_folder(name), catalog));
            library.sort_kept();
        }
        library.for_pupils()
    }

    /// It never takes the place of a set that differs from it.
    pub fn keep(&self, owner: Option<&Name>, set: &ExerciseSet, catalog: &Catalog) {
        let folder = self.sets_folder(owner);
        let kept = self.kept_sets(&folder, catalog);
        if kept.sets.first().is_some_and(|(_, latest)| latest == set) {
            return;
        }
        let mut opened = Utc::now();
        let mut copies = Vec::new();
        for (origin, other) in &kept.sets {
            let Origin::Kept(version) = origin else {
                continue;
            };
            opened = opened.max(version.written + TimeDelta::milliseconds(1));
            copies.extend((other == set).then_some(&version.file));
        }
        let text = set_file::write(set);
        self.files.write(
            &folder.join(Version::name(opened, &text, set_file::EXTENSION)),
            &text,
        );
        for copy in copies {
            self.files.remove(copy);
        }
    }

    /// With its earlier editions, which would come to light again.
    pub fn remove_set(&self, name: Option<&Name>, set: &ExerciseSet, catalog: &Catalog) {
        for owner in [None, name] {
            for (origin, other) in self.kept_sets(&self.sets_folder(owner), catalog).sets {
                let is_edition = other.title == set.title
                    && other
                        .exercises
                        .iter()
                        .all(|exercise| set.find(exercise.id()).is_some());
                if let (Origin::Kept(version), true) = (origin, is_edition) {
                    self.files.remove(&version.file);
                }
            }
        }
    }
}

impl Library {
    fn append(&mut self, other: Self) {
        self.sets.extend(other.sets);
        self.problems.extend(other.problems);
    }

    fn sort_kept(&mut self) {
        self.sets.sort_by_key(|(origin, _)| match origin {
            Origin::Kept(version) => std::cmp::Reverse(Some(version.written)),
            _ => std::cmp::Reverse(None),
        });
    }
}

/// At version 1 a set's file had no time in its name.
fn version_of(file: PathBuf) -> Version {
    Version::of(&file).unwrap_or_else(|| Version {
        written: time_of(&file),
        file,
    })
}

pub(crate) fn time_of(file: &Path) -> DateTime<Utc> {
    let modified = file.metadata().and_then(|file| file.modified());
    modified.map_or_else(|_| Utc::now(), DateTime::from)
}
