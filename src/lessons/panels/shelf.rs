//! The workbook as the pupil's page shows it, read again whenever it may have changed.

use crate::digest::Digest;
use crate::document::catalog::Catalog;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::exercise_file::{self, Yardstick};
use crate::lessons::sheets::Pupil;
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::Answer;
use crate::lessons::workbook::library::Library;
use crate::lessons::workbook::pupils::Name;
use crate::sim::TaskId;
use crate::ui::gallery::page::ShownPage;
use crate::ui::screen::Screen;
use crate::ui::stored::DataFetched;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use std::collections::BTreeMap;

pub(super) fn plugin(app: &mut App) {
    let may_have_changed = resource_changed::<Pupil>
        .or_eager(resource_changed::<ShownPage>)
        .or_eager(state_changed::<Screen>)
        .or_eager(on_message::<DataFetched>)
        // Another window may have been at work.
        .or_eager(on_message::<WindowFocused>);
    app.init_resource::<LatestShelf>()
        .add_message::<WindowFocused>()
        .add_message::<WorkbookChanged>()
        .add_systems(
            Update,
            forget.run_if(may_have_changed.or_eager(on_message::<WorkbookChanged>)),
        );
}

#[derive(Message)]
pub(super) struct WorkbookChanged;

#[derive(Resource, Default)]
pub(super) struct LatestShelf(Option<Shelf>);

fn forget(mut latest: ResMut<LatestShelf>) {
    latest.0 = None;
}

#[derive(SystemParam)]
pub(super) struct Shelves<'w> {
    latest: ResMut<'w, LatestShelf>,
    pub pupil: Res<'w, Pupil>,
    workbook: Res<'w, Workbook>,
    catalog: Res<'w, Catalog>,
}

impl Shelves<'_> {
    pub fn present(&mut self) -> &Shelf {
        let read = || Shelf::read(self.pupil.0.clone(), &self.workbook, &self.catalog);
        self.latest.0.get_or_insert_with(read)
    }
}

pub(super) struct Shelf {
    pub name: Option<Name>,
    pub library: Library,
    /// For each set of the library, and each exercise in it.
    pub cards: Vec<Vec<CardState>>,
    pub answers: BTreeMap<TaskId, Answer>,
}

pub(super) struct CardState {
    pub progress: Progress,
    /// Tells its picture from others.
    pub digest: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Untouched,
    Begun,
    Passed,
}

impl Shelf {
    fn read(name: Option<Name>, workbook: &Workbook, catalog: &Catalog) -> Self {
        let mut library = workbook.library(name.as_ref(), catalog);
        let mut answers = BTreeMap::new();
        if let Some(name) = &name {
            for task in workbook.tasks_of(name) {
                let latest = workbook.answer(name, &task);
                library.problems.extend(latest.problems);
                answers.extend(latest.found.map(|(_, answer)| (task, answer)));
            }
        }
        let card = |exercise: &Exercise| CardState {
            digest: Digest::of(&exercise_file::write(exercise)),
            progress: match answers.get(exercise.id()) {
                Some(answer) if answer.has_passed(Yardstick::for_pupils(exercise)) => {
                    Progress::Passed
                }
                Some(answer) if !exercise.is_starter(&answer.source) => Progress::Begun,
                _ => Progress::Untouched,
            },
        };
        let sets = library.sets.iter();
        let cards = sets
            .map(|(_, set)| set.exercises.iter().map(card).collect())
            .collect();
        Self {
            name,
            library,
            cards,
            answers,
        }
    }

    /// The titles of the answers whose exercises are not on this computer.
    pub fn homeless(&self) -> Vec<&str> {
        let homeless = self
            .answers
            .iter()
            .filter(|(task, _)| self.library.find(task).is_none());
        homeless
            .map(|(task, answer)| {
                if answer.title.is_empty() {
                    task.as_str()
                } else {
                    &answer.title
                }
            })
            .collect()
    }
}
