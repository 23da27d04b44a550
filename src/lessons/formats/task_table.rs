//! A scene's `[task]`, which makes it an exercise.

use crate::code::{Source, python};
use crate::digest::Digest;
use crate::document::catalog::Catalog;
use crate::document::catalog::{SceneTable, TypedTable};
use crate::document::formats::read_table;
use crate::document::formats::rows::{self, Keys, Listed, TypedMap, TypedPiece};
use crate::document::presentation::Presentation;
use crate::lessons::course::{Course, Courses};
use crate::lessons::exercise::{on_case, starter_of};
use crate::sim::{
    BuiltWorld, Layout, Params, PythonEdition, Size, Task, TaskCase, TaskId, Value, WorldSpec,
    WorldType, looks_alike,
};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use toml::Spanned;

/// Scenes and runs get passed round, so they hold neither the solution nor a hidden world.
pub(super) static TABLE: SceneTable = SceneTable {
    name: "task",
    read,
    complete: add_starter,
    write: |spec, _| {
        Some(write(
            spec.world_type,
            &without_secrets(spec.task.as_ref()?),
        ))
    },
    is_whole: |spec| {
        spec.task
            .as_deref()
            .is_none_or(|task| *task == without_secrets(task))
    },
    check_saving: refuse_hidden_world,
};

fn without_secrets(task: &Task) -> Task {
    task.without_hidden_cases().without_solutions()
}

fn refuse_hidden_world(start: &BuiltWorld) -> Result<(), Text> {
    let cases = start.spec.task.iter().flat_map(|task| &task.cases);
    let alike: Vec<_> = cases
        .filter(|case| looks_alike(&case.start, &start.layout))
        .collect();
    if alike.is_empty() || alike.iter().any(|case| !case.is_hidden) {
        return Ok(());
    }
    Err(text!(
        "this world is hidden from the class, so it is not saved. Choose a world that is shown, or save the program alone.",
        "diese Welt ist vor der Klasse verborgen und wird darum nicht gespeichert. Wähle eine sichtbare Welt, oder speichere nur das Programm."
    ))
}

fn read(
    typed: TypedTable,
    spec: &mut WorldSpec,
    _: &mut Presentation,
    catalog: &Catalog,
) -> Result<(), Text> {
    let line_at = typed.line_at;
    let table: TaskTable = read_table(typed.value, line_at)?;
    let task = table.read(
        catalog.course(spec.world_type)?,
        &spec.params,
        typed.title,
        &line_at,
    )?;
    if !typed.scene_has_map
        && let Some(case) = task.shown_cases().next()
    {
        *spec = on_case(spec.clone(), case);
    }
    spec.task = Some(Arc::new(task));
    Ok(())
}

fn add_starter(spec: &mut WorldSpec, given: &[&str]) -> Result<(), Text> {
    if let Some((task, program)) = spec.task.clone().zip(spec.world_type.program)
        && program.own_source(&spec.params).is_none()
    {
        let starter = Value::from(starter_of(&task, program));
        spec.params.set(program.own_code().key, &starter)?;
        if !given.contains(&program.chooser().key) {
            spec.params.store(program.chooser(), program.own_choice());
        }
    }
    Ok(())
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct TaskTable {
    id: Option<TaskId>,
    #[serde(default)]
    text: Text,
    hint: Option<Text>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    starter: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    solution: String,
    hidden_cases_left_out: Option<u8>,
    max_steps: Option<u64>,
    max_states: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    may_change_world: bool,
    #[serde(default, skip_serializing_if = "PythonTable::is_empty")]
    python: PythonTable,
    #[serde(default, skip_serializing)]
    case: Vec<CaseTable>,
}

#[derive(Default, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
struct PythonTable {
    text: Option<Text>,
    hint: Option<Text>,
    starter: Option<String>,
    solution: Option<String>,
}

impl PythonTable {
    fn of(edition: &PythonEdition) -> Self {
        let text_of = |source: &Option<Source>| source.as_ref().map(|source| source.text().into());
        Self {
            text: edition.text.clone(),
            hint: edition.hint.clone(),
            starter: text_of(&edition.starter),
            solution: text_of(&edition.solution),
        }
    }

    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn read(self) -> PythonEdition {
        let source = |code: String| Source::code(&python::LANGUAGE, &code);
        PythonEdition {
            text: self.text,
            hint: self.hint,
            starter: self.starter.map(source),
            solution: self.solution.map(source),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseTable {
    start: Spanned<String>,
    goal: Option<Spanned<String>>,
    #[serde(default)]
    start_pieces: Vec<Spanned<TypedPiece>>,
    #[serde(default)]
    goal_pieces: Vec<Spanned<TypedPiece>>,
    #[serde(default)]
    hidden: bool,
}

impl TaskTable {
    /// `line_at` turns a position in the file into its line.
    fn read(
        self,
        course: &Course,
        params: &Params,
        title: Option<&Text>,
        line_at: &impl Fn(usize) -> usize,
    ) -> Result<Task, Text> {
        if self.case.len() > Task::MAX_CASES {
            return Err(text!(
                "a task has at most {} cases",
                "eine Aufgabe hat höchstens {} Fälle",
                Task::MAX_CASES
            ));
        }
        let cases = self
            .case
            .into_iter()
            .map(|case| case.read(course, params, line_at));
        let cases: Vec<TaskCase> = cases.collect::<Result<_, _>>()?;
        let is_built_in = |id: &TaskId| {
            course.generated.iter().any(|generated| {
                generated
                    .task
                    .accept(&Value::Name(id.as_str().into()))
                    .is_ok()
            })
        };
        if cases.iter().all(|case| case.is_hidden)
            && !(cases.is_empty() && self.id.as_ref().is_some_and(is_built_in))
        {
            return Err(text!(
                "a task needs a `[[task.case]]` that is not hidden",
                "eine Aufgabe braucht einen `[[task.case]]`, der nicht verborgen ist"
            ));
        }
        // Without an id it stays the same task while its title and its first world do.
        let first_world = cases
            .first()
            .map(|case| rows::write(course.world_type, &case.start, Keys::START));
        let id = self
            .id
            .unwrap_or_else(|| TaskId::of_number(Digest::of(&(title, first_world))));
        Ok(Task {
            id,
            text: self.text,
            hint: self.hint.unwrap_or_default(),
            withheld: self.hidden_cases_left_out.unwrap_or(0).into(),
            starter: Source::of_stored(&self.starter),
            solution: Source::of_stored(&self.solution),
            in_python: self.python.read(),
            cases,
            max_steps: self.max_steps,
            max_states: self.max_states,
            may_change_world: self.may_change_world,
        })
    }
}

impl CaseTable {
    fn read(
        self,
        course: &Course,
        params: &Params,
        line_at: &impl Fn(usize) -> usize,
    ) -> Result<TaskCase, Text> {
        let line = line_at(self.start.span().start);
        let map = |rows: Spanned<String>, pieces| -> Result<Arc<Layout>, Text> {
            let line = line_at(rows.span().start);
            let map = TypedMap { rows, pieces }.read(Listed::new(course.world_type), line_at)?;
            built(course.world_type, params, map).map_err(|problem| problem.on_line(line))
        };
        let start = map(self.start, self.start_pieces)?;
        let goal = self
            .goal
            .filter(|_| course.has_goals())
            .map(|goal| map(goal, self.goal_pieces))
            .transpose()?;
        match &goal {
            None if course.has_goals() => Err(text!(
                "this case needs a `goal`",
                "dieser Fall braucht ein `goal`"
            )
            .on_line(line)),
            Some(goal) if goal.size != start.size => Err(text!(
                "the `goal` has to be as large as the `start`",
                "`goal` muss so groß sein wie `start`"
            )
            .on_line(line)),
            _ => Ok(TaskCase {
                start,
                goal,
                is_hidden: self.hidden,
            }),
        }
    }
}

/// As a run would begin on it.
fn built(
    world_type: &'static WorldType,
    params: &Params,
    map: Layout,
) -> Result<Arc<Layout>, Text> {
    Size::checked(
        map.size.width.into(),
        map.size.height.into(),
        Task::MAX_SIDE,
    )?;
    let spec = WorldSpec {
        params: params.clone(),
        ..WorldSpec::new(world_type)
    };
    Ok(spec.with_map(map).build()?.layout)
}

/// The table with its cases, to follow the rest of a scene.
pub(super) fn write(world_type: &WorldType, task: &Task) -> String {
    #[derive(Serialize)]
    struct Written {
        task: TaskTable,
    }

    let table = TaskTable {
        id: Some(task.id.clone()),
        text: task.text.clone(),
        hint: (task.hint != Text::default()).then(|| task.hint.clone()),
        hidden_cases_left_out: (task.withheld > 0)
            .then(|| task.withheld.try_into().unwrap_or(u8::MAX)),
        starter: task.starter.iter().map(Source::stored).collect(),
        solution: task.solution.iter().map(Source::stored).collect(),
        max_steps: task.max_steps,
        max_states: task.max_states,
        may_change_world: task.may_change_world,
        python: PythonTable::of(&task.in_python),
        case: Vec::new(),
    };
    let mut text =
        toml::to_string(&Written { task: table }).expect("a task holds only what TOML can express");
    for case in &task.cases {
        text += "\n[[task.case]]\n";
        text.extend(case.is_hidden.then_some("hidden = true\n"));
        text += &rows::write(world_type, &case.start, Keys::START);
        text.extend(
            case.goal
                .iter()
                .map(|goal| rows::write(world_type, goal, Keys::GOAL)),
        );
    }
    text
}
