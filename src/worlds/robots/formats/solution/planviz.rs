//! PlanViz's plans of the plain model `MAPF`: JSON with each robot's start and actions.

use super::{Solution, no_solution, unread};
use crate::sim::{Cell, MAX_SIDE, Step};
use crate::text::{Text, text};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlanVizFile {
    action_model: Option<String>,
    /// For each robot: row, column and heading.
    #[serde(default)]
    start: Vec<Value>,
    #[serde(default)]
    actual_paths: Vec<String>,
    /// Each is a number, a row and a column.
    #[serde(default)]
    tasks: Vec<Value>,
    /// For each robot, its events. Each begins with the number of a task.
    #[serde(default)]
    events: Vec<Value>,
}

fn cell(row: &Value, column: &Value) -> Option<Cell> {
    let number = |value: &Value| {
        i32::try_from(value.as_i64()?)
            .ok()
            .filter(|number| (0..MAX_SIDE).contains(number))
    };
    Some(Cell::new(number(column)?, number(row)?))
}

/// `up` is what `U` adds to the row.
fn step(action: &str, up: i8) -> Option<Step> {
    Some(match action {
        "U" => Step::new(0, up),
        "D" => Step::new(0, -up),
        "L" => Step::new(-1, 0),
        "R" => Step::new(1, 0),
        "W" | "T" => Step::STAY,
        _ => return None,
    })
}

impl PlanVizFile {
    fn path(&self, robot: usize, up: i8) -> Result<Vec<Cell>, Text> {
        let start = &self.start[robot];
        let mut here = cell(&start[0], &start[1]).ok_or_else(|| {
            text!(
                "the `start` of agent {robot} is no row and column",
                "`start` von Agent {robot} ist keine Zeile und Spalte"
            )
        })?;
        let mut path = vec![here];
        for action in self.actual_paths[robot]
            .split(',')
            .map(str::trim)
            .filter(|action| !action.is_empty())
        {
            here = here
                + step(action, up).ok_or_else(|| {
                    text!(
                        "agent {robot} has an action other than U, D, L, R, W and T",
                        "Agent {robot} hat eine andere Aktion als U, D, L, R, W und T"
                    )
                })?;
            path.push(here);
        }
        Ok(path)
    }

    /// Each robot's last task.
    fn goals(&self) -> Option<Vec<Cell>> {
        let task = |task: &Value| Some((task[0].as_u64()?, cell(&task[1], &task[2])?));
        let tasks: std::collections::HashMap<u64, Cell> =
            self.tasks.iter().filter_map(task).collect();
        let goal = |robot: usize| match self.events.get(robot) {
            Some(events) => tasks.get(&events.as_array()?.last()?[0].as_u64()?).copied(),
            None => tasks.get(&(robot as u64)).copied(),
        };
        (0..self.actual_paths.len()).map(goal).collect()
    }
}

pub(super) fn read(text: &str) -> Result<Solution, Text> {
    let plan: PlanVizFile = serde_json::from_str(text).map_err(|error| {
        text!(
            "this is no PlanViz plan ({error})",
            "das ist kein PlanViz-Plan"
        )
        .on_line(error.line())
    })?;
    match plan.action_model.as_deref() {
        Some("MAPF") => {}
        Some("MAPF_T") => {
            return Err(unread(text!(
                "a PlanViz plan of the model `MAPF_T`, whose robots turn",
                "ein PlanViz-Plan des Modells `MAPF_T`, dessen Roboter sich drehen"
            )));
        }
        _ => return Err(no_solution()),
    }
    let starts = plan.start.len();
    let paths = plan.actual_paths.len();
    // The starts may be all of a scenario's, of which the first have a path.
    if starts < paths {
        return Err(text!(
            "`start` has {starts} entries, and `actualPaths` has {paths}",
            "`start` hat die Länge {starts}, `actualPaths` aber {paths}"
        ));
    }
    let goals = plan.goals();
    let walked = |up: i8| {
        (0..paths)
            .map(|robot| plan.path(robot, up))
            .collect::<Result<Vec<_>, _>>()
    };
    let at_home = |paths: &[Vec<Cell>]| {
        let trips = paths.iter().zip(goals.iter().flatten());
        trips
            .filter(|(path, goal)| path.last() == Some(goal))
            .count()
    };
    // `U` lowers the row in PlanViz's example, and raises it in what its converter writes.
    let lowering = walked(-1)?;
    let raising = walked(1)?;
    let paths = if at_home(&raising) > at_home(&lowering) {
        raising
    } else {
        lowering
    };
    Ok(Solution {
        goals,
        ..Solution::of_paths(&paths)?
    })
}
