//! Tries a program on all worlds of its task.

use crate::code::Source;
use crate::jobs::{Deadline, JobControl};
use crate::lessons::course::Course;
use crate::lessons::exercise::{Exercise, on_case};
use crate::sim::{
    BuiltWorld, Ending, Layout, Seed, Task, TickResult, Value, WorldSpec, clock, empty_world, load,
    tick, verdict,
};
use crate::text::{Text, text};
use bevy::prelude::World;
use std::sync::Arc;

/// For a task without cases of its own.
pub(crate) const GENERATED_WORLDS: usize = 100;

pub(crate) struct Marks {
    pub passed: usize,
    pub worlds: usize,
    pub failure: Option<FailedWorld>,
    /// The first thing in the program that is most likely a slip.
    pub warning: Option<Text>,
    /// So many of so many, in a course with a scoring.
    pub share: Option<[u64; 2]>,
}

/// The smallest on which the program fails; a hidden one only if there is no other.
pub(crate) struct FailedWorld {
    pub start: BuiltWorld,
    pub reason: Text,
    pub is_hidden: bool,
    /// Among the task's worlds, from 1.
    pub number: usize,
}

impl FailedWorld {
    fn rank(&self) -> (bool, usize) {
        (self.is_hidden, self.start.layout.size.area())
    }
}

pub(crate) fn world_count(task: Option<&Task>) -> usize {
    task.map(|task| task.cases.len())
        .filter(|count| *count > 0)
        .unwrap_or(GENERATED_WORLDS)
}

/// `spec` gives the program and the task. A fault that is found before any run is the error.
pub(crate) fn mark(course: &Course, spec: &WorldSpec, control: &JobControl) -> Result<Marks, Text> {
    let warning = course
        .world_type
        .program
        .map(|program| program.check(&spec.params))
        .transpose()?;
    let mut marks = Marks {
        passed: 0,
        worlds: world_count(spec.task.as_deref()),
        failure: None,
        warning: warning.flatten(),
        share: None,
    };
    let mut world = empty_world(course.world_type);
    let mut steps = 0;
    for number in (0..marks.worlds).take_while(|_| !control.is_cancelled()) {
        control.report(number as u64, marks.worlds as u64);
        let (trial, is_hidden) = trial(course, spec, number)?;
        let mut start = trial.build()?;
        play_out(course, &mut world, &start);
        if let Some(scoring) = &course.scoring {
            let ([done, all], [more_done, more]) =
                (marks.share.unwrap_or_default(), (scoring.share)(&world));
            marks.share = Some([done + more_done, all + more]);
        }
        steps += (course.steps)(&world);
        let is_too_slow = steps > course.limits.steps;
        let reason = match verdict(&world) {
            Some(verdict) if verdict.ending != Ending::Solved => verdict.words.clone(),
            Some(_) if !is_too_slow => {
                marks.passed += 1;
                continue;
            }
            Some(_) => text!(
                "The program computes for too long.",
                "Das Programm rechnet zu lange."
            ),
            None => endless(),
        };
        start.spec.task.clone_from(&spec.task);
        let failure = FailedWorld {
            start,
            reason,
            is_hidden,
            number: number + 1,
        };
        marks.failure = marks
            .failure
            .into_iter()
            .chain([failure])
            .min_by_key(FailedWorld::rank);
        // Each further world would take as long to give up on.
        if is_too_slow || (verdict(&world).is_none() && course.limits.gives_up) {
            break;
        }
    }
    Ok(marks)
}

fn endless() -> Text {
    text!(
        "The program does not come to an end.",
        "Das Programm kommt nicht zum Ende."
    )
}

/// The world with this number, and whether it is hidden.
fn trial(course: &Course, spec: &WorldSpec, number: usize) -> Result<(WorldSpec, bool), Text> {
    let mut spec = spec.clone();
    if let Some(task) = spec.task.clone()
        && let Some(case) = task.cases.get(number)
    {
        // Alone, or an earlier case with the same start would give the goal.
        spec.task = Some(Arc::new(Task {
            cases: vec![case.clone()],
            ..Task::clone(&task)
        }));
        return Ok((on_case(spec, case), case.is_hidden));
    }
    let generated = course
        .generated
        .as_ref()
        .ok_or_else(|| text!("This world has no task.", "Diese Welt hat keine Aufgabe."))?;
    if let Some(task) = &spec.task {
        spec.params
            .set(generated.task.key, &Value::Name(task.id.as_str().into()))?;
    }
    spec.map = None;
    spec.seed = Seed(number as u64);
    (generated.vary)(&mut spec.params, number);
    Ok((spec, false))
}

fn play_out(course: &Course, world: &mut World, start: &BuiltWorld) {
    let allowed = start
        .spec
        .task
        .as_ref()
        .and_then(|task| task.max_steps)
        .unwrap_or(0);
    let ticks = course
        .limits
        .ticks
        .max(allowed.min(10 * course.limits.ticks) + 1);
    load(world, start);
    while clock(world).tick < ticks
        && (course.steps)(world) < course.limits.steps_a_world
        && tick(world, Deadline::Never) == TickResult::Ticked
    {}
}

/// How the built-in programs fare on the same worlds: the name and share of each.
pub(crate) fn rivals(
    course: &Course,
    spec: &WorldSpec,
    control: &JobControl,
) -> Vec<(Text, [u64; 2])> {
    let Some((scoring, program)) = course.scoring.as_ref().zip(course.world_type.program) else {
        return Vec::new();
    };
    let fare = |name: &&str| {
        let name = Value::Name((*name).into());
        let mut spec = spec.clone();
        spec.params.set(program.chooser().key, &name).ok()?;
        Some((
            program.chooser().show(&name),
            mark(course, &spec, control).ok()?.share?,
        ))
    };
    scoring.rivals.iter().filter_map(fare).collect()
}

/// Such as "Classic 260, Sidestep 480".
pub(crate) fn rivals_in_words(rivals: Vec<(Text, [u64; 2])>) -> Option<Text> {
    let each = rivals
        .into_iter()
        .map(|(name, [done, _])| name.join(" ", Text::same(done)));
    let list = each.reduce(|list, rival| list.join(", ", rival))?;
    Some(
        text!(
            "The built-in strategies reach:",
            "Die eingebauten Strategien schaffen:"
        )
        .join(" ", list)
        .join("", Text::same('.')),
    )
}

impl Marks {
    /// Such as "Robots home: 412 of 550."
    pub fn share_in_words(&self, course: &Course) -> Option<Text> {
        let [done, all] = self.share?;
        Some(
            Text::from(course.scoring.as_ref()?.label)
                .join(": ", text!("{done} of {all}.", "{done} von {all}.")),
        )
    }
}

/// How the program leaves each case of its task.
pub(crate) fn endings(course: &Course, spec: &WorldSpec) -> Result<Vec<Layout>, Text> {
    let mut world = empty_world(course.world_type);
    let ending = |number: usize| {
        play_out(course, &mut world, &trial(course, spec, number)?.0.build()?);
        let problem = match verdict(&world) {
            Some(verdict)
                if matches!(
                    verdict.ending,
                    Ending::Solved | Ending::Failed | Ending::Finished
                ) =>
            {
                return Ok(Layout::of(&world));
            }
            Some(verdict) => verdict.words.clone(),
            None => endless(),
        };
        Err(text!("World {}", "Welt {}", number + 1).join(": ", problem))
    };
    (0..spec.task.as_ref().map_or(0, |task| task.cases.len()))
        .map(ending)
        .collect()
}

/// The tick at which the program ends on this world, or is given up on.
pub(crate) fn last_tick(course: &Course, start: &BuiltWorld) -> u64 {
    let mut world = empty_world(course.world_type);
    play_out(course, &mut world, start);
    clock(&world).tick
}

/// Why this program does not pass the exercise, for its author. `None` if it does.
pub(crate) fn fault_of(
    course: &Course,
    exercise: &Exercise,
    code: &Source,
    control: &JobControl,
) -> Option<Text> {
    match exercise
        .spec_with(code)
        .and_then(|spec| mark(course, &spec, control))
    {
        Ok(marks) => marks
            .failure
            .map(|failure| text!("World {}", "Welt {}", failure.number).join(": ", failure.reason)),
        Err(fault) => Some(fault),
    }
}
