//! Kara's tasks as a course for pupils, and how a program is marked on them.

use super::formats::{read_code, scenario};
use super::rules::KARA_WORLD;
use super::rules::params::{CORRIDORS, TASK, WIDTH};
use super::rules::runner::Runner;
use super::rules::tasks::TaskKind;
use crate::document::exercises::course::{BuiltInTask, Course, Limits};
use crate::sim::params::Choice;
use crate::text::Phrase;

pub(super) static COURSE: Course = Course {
    world_type: &KARA_WORLD,
    title: Phrase("Kara", "Kara"),
    task: &TASK,
    tasks: || EASIEST_FIRST.map(built_in).into(),
    vary: |params, number| {
        params.follow(&WIDTH, 3 + number / 7);
        params.follow(&CORRIDORS, 1 + number % 5);
    },
    // Far more than any sensible program needs on worlds of these sizes.
    limits: Limits {
        ticks: 20_000,
        steps_a_world: 10_000_000,
        steps: 200_000_000,
        gives_up: true,
    },
    steps: |world| world.resource::<Runner>().steps,
    scoring: None,
    has_goals: true,
    blank_rows: &[
        ".........",
        ".........",
        ".>.......",
        ".........",
        ".........",
    ],
    read_program: |path| {
        read_code(path).map(|code| scenario::with_other_classes(path, &code).unwrap_or(code))
    },
};

const EASIEST_FIRST: [TaskKind; 8] = [
    TaskKind::Leaves,
    TaskKind::Tunnel,
    TaskKind::Trees,
    TaskKind::Trail,
    TaskKind::Wall,
    TaskKind::Labyrinth,
    TaskKind::Mushrooms,
    TaskKind::Invert,
];

fn built_in(task: TaskKind) -> BuiltInTask {
    BuiltInTask {
        name: TaskKind::OPTIONS[task as usize].name,
        text: task.words(),
        solution: task.solution(),
    }
}
