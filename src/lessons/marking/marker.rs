//! Tries many programs on all cores, and each only once.

use super::mark::Mark;
use crate::code::Source;
use crate::digest::Digest;
use crate::document::catalog::Catalog;
use crate::jobs::{JobControl, all_cores};
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file;
use crate::study::batch::run_batch;
use std::collections::HashMap;
use std::sync::Arc;

/// The marks that have been given, so that marking again only tries what has changed.
#[derive(Clone, Default)]
pub(crate) struct KnownMarks(HashMap<(u64, Source), Arc<Mark>>);

pub(super) struct Marker<'a> {
    exercises: &'a [Exercise],
    /// A digest of each.
    editions: Vec<u64>,
    known: &'a mut KnownMarks,
    catalog: &'a Catalog,
    control: &'a JobControl,
}

impl<'a> Marker<'a> {
    pub fn new(
        exercises: &'a [Exercise],
        known: &'a mut KnownMarks,
        catalog: &'a Catalog,
        control: &'a JobControl,
    ) -> Self {
        let edition = |exercise| Digest::of(&exercise_file::write(exercise));
        Self {
            editions: exercises.iter().map(edition).collect(),
            exercises,
            known,
            catalog,
            control,
        }
    }

    /// Each comes with the number of its exercise.
    pub fn try_all<'p>(&mut self, programs: impl Iterator<Item = (usize, &'p Source)>) {
        let keyed = programs
            .map(|(exercise, program)| ((self.editions[exercise], program.clone()), exercise));
        let new: HashMap<_, _> = keyed
            .filter(|(key, _)| !self.known.0.contains_key(key))
            .collect();
        let new: Vec<_> = new.into_iter().collect();
        let Ok(()) = run_batch(
            0..new.len() as u64,
            all_cores(),
            self.control,
            |number| {
                let ((_, program), exercise) = &new[number as usize];
                Mark::of(&self.exercises[*exercise], program, self.catalog)
            },
            |number, mark| {
                self.known
                    .0
                    .insert(new[number as usize].0.clone(), Arc::new(mark));
                Ok::<(), std::convert::Infallible>(())
            },
        );
    }

    /// `None` for one that has not been tried.
    pub fn mark(&self, exercise: usize, program: &Source) -> Option<Arc<Mark>> {
        self.known
            .0
            .get(&(self.editions[exercise], program.clone()))
            .cloned()
    }
}
