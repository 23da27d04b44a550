//! Solutions as mapf-visualizer reads them and LaCAM writes them: a line a tick, such as
//! `0:(5,16),(21,29),`, with x first.

use super::{Solution, bracketed, no_solution};
use crate::document::scene::Run;
use crate::files;
use crate::files::{Failure, PendingFile};
use crate::jobs::Deadline;
use crate::sim::{Cell, Roster, Simulation};
use crate::text::{Text, text};
use std::io::Write;
use std::path::Path;

pub(super) fn is_tick(line: &str) -> bool {
    line.split_once(':').is_some_and(|(tick, cells)| {
        tick.trim().bytes().all(|byte| byte.is_ascii_digit()) && cells.trim_start().starts_with('(')
    })
}

fn cells(list: &str) -> Option<Vec<Cell>> {
    let pairs = bracketed(list.trim_end_matches([',', ' ', '\t']), ",")?;
    Some(pairs.into_iter().map(|[x, y]| Cell::new(x, y)).collect())
}

pub(super) fn read(text: &str) -> Result<Solution, Text> {
    let mut places = Vec::new();
    let mut robots = None;
    let mut goals = None;
    for (number, line) in (1..).zip(text.lines()) {
        if let Some((key, list)) = line.split_once('=')
            && key.trim() == "goals"
        {
            goals = cells(list);
        }
        let Some((_, list)) = line
            .split_once(':')
            .filter(|(_, list)| list.trim_start().starts_with('('))
        else {
            continue;
        };
        let cells = cells(list).ok_or_else(|| {
            text!(
                "a tick is written as 0:(x,y),(x,y),",
                "ein Takt wird als 0:(x,y),(x,y), geschrieben"
            )
            .on_line(number)
        })?;
        let here = cells.len();
        let first = *robots.get_or_insert(here);
        if here != first {
            let problem = text!(
                "this tick has {here} robots, the first has {first}",
                "dieser Takt hat {here} Roboter, der erste hat {first}"
            );
            return Err(problem.on_line(number));
        }
        places.extend(cells);
    }
    Ok(Solution {
        robots: robots.ok_or_else(no_solution)?,
        places,
        goals,
    })
}

pub(crate) fn save(Run { log, .. }: &Run, path: &Path) -> Result<(), Failure> {
    let unwritable = |error| Failure::writing(path, &error);
    let mut file = PendingFile::of(path).map_err(unwritable)?;
    let mut simulation = Simulation::start(log.clone(), None);
    let count = simulation.world().resource::<Roster>().count();
    for tick in 0..=log.end.tick {
        simulation.seek(tick, Deadline::Never);
        let world = simulation.world();
        let roster = world.resource::<Roster>();
        if roster.count() != count {
            let problem = text!(
                "a solution holds the same robots throughout. Save a .run.",
                "eine Lösung enthält immer dieselben Roboter. Speichere als .run."
            );
            return Err(files::about(path, problem).into());
        }
        let cells = roster
            .entities()
            .filter_map(|robot| world.get::<Cell>(robot));
        let cells: String = cells.map(|Cell { x, y }| format!("({x},{y}),")).collect();
        writeln!(file, "{tick}:{cells}").map_err(unwritable)?;
    }
    file.commit().map_err(unwritable)
}
