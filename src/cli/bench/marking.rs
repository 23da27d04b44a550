//! Marking a class of 30 pupils on Kara's 8 tasks.

use super::Measurement;
use super::gauges::seconds;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::files::{self, Failure};
use crate::jobs::JobControl;
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::hand_in::{HandIn, HandedProgram};
use crate::lessons::marking::class::{Assignment, Class};
use crate::lessons::marking::mark::Mark;
use crate::lessons::marking::marker::KnownMarks;
use crate::lessons::marking::roll::Roll;
use crate::lessons::marking::submissions::Delivery;
use crate::worlds;
use crate::worlds::kara::rules::KARA_WORLD;

const PUPILS: usize = 30;

/// Of ten programs, one is for another task, one never ends and one does not compile.
fn program(exercises: &[Exercise], pupil: usize, task: usize) -> Source {
    let solution = exercises[task].solution();
    let another = exercises[(task + 1) % exercises.len()].solution();
    let code = match (pupil + task) % 10 {
        0 => another.text(),
        1 => "for (long n = 0; true; n++) kara.turnLeft();",
        2 => "kara.mvoe();",
        _ => solution.text(),
    };
    // No two are the same, so each is compiled.
    solution.with_text(&format!("{code}\n// Pupil {pupil}\n"))
}

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    let registry = worlds::registry();
    let catalog = registry.resource::<Catalog>();
    let exercises = catalog.course(&KARA_WORLD)?.exercises().exercises;
    let folder =
        tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
    for pupil in 0..PUPILS {
        let handed = |(task, exercise): (usize, &Exercise)| {
            HandedProgram::new(exercise.id().clone(), program(&exercises, pupil, task))
        };
        let hand_in = HandIn::new(
            format!("Pupil {pupil}"),
            exercises.iter().enumerate().map(handed).collect(),
        );
        files::save(
            &folder.path().join(format!("{pupil}.handin")),
            hand_in.into_text()?,
        )?;
    }

    let one_pupil = seconds(|| {
        for exercise in &exercises {
            Mark::of(exercise, &exercise.solution(), catalog);
        }
    });
    let assignment = Assignment::on(exercises);
    let class = seconds(|| {
        if let Ok(delivery) = Delivery::read(&[folder.path().into()], catalog) {
            let known = &mut KnownMarks::default();
            Class::mark(
                Roll::of(delivery),
                &assignment,
                known,
                catalog,
                &JobControl::default(),
            );
        }
    });
    Ok(vec![Measurement::new(
        "marking 30 pupils on 8 tasks",
        (class, "s"),
        (one_pupil, "the 8 solutions on one core"),
    )])
}
