//! Backups of version 0.1.0 hold edits but no moves. Where a brain has changed since, the run goes
//! another way, and its edits have to be fitted to that.

use crate::sim::editing::draggable;
use crate::sim::{Cell, Edit, Occupancy, Roster, RunLog, Simulation};
use bevy::prelude::*;

/// An edit waits for this many beats at most for a mover to get out of its way.
const LONGEST_DELAY: u64 = 30;

/// With every edit at a beat that today's run reaches, and at which it can be made.
pub(crate) fn refitted(log: RunLog) -> RunLog {
    let has_late_edits = log.own_edits().any(|dated| dated.at.beat > 0);
    if !log.start.spec.world_type.has_new_brains || log.logged_beats > 0 || !has_late_edits {
        return log;
    }
    let mut simulation = Simulation::start(RunLog::new(log.start.clone()), None);
    for dated in &log.edits {
        simulation.run_to_beat(dated.at.beat);
        let edit = aimed_anew(&dated.edit, simulation.world());
        for _ in 0..LONGEST_DELAY {
            if simulation.edit(edit.clone()).is_ok() || log.is_planned(dated) {
                break;
            }
            simulation.run_to_beat(simulation.clock().beat + 1);
        }
    }
    simulation.run_to_beat(log.end.beat);
    RunLog {
        planned: log.planned,
        ..simulation.log().clone()
    }
}

/// What was erased or dragged, and is not there now, was a mover: most likely the nearest.
fn aimed_anew(edit: &Edit, world: &World) -> Edit {
    let occupancy = world.resource::<Occupancy>();
    let nearest_mover = |cell: Cell| {
        let movers = world.resource::<Roster>().entities();
        let cells = movers.filter_map(|mover| world.get::<Cell>(mover).copied());
        cells
            .min_by_key(|other| other.distance(cell))
            .unwrap_or(cell)
    };
    match *edit {
        Edit::Erase { cell } if occupancy.top_down(cell).next().is_none() => Edit::Erase {
            cell: nearest_mover(cell),
        },
        Edit::Drag { from, to } if draggable(occupancy, from).is_none() => Edit::Drag {
            from: nearest_mover(from),
            to,
        },
        _ => edit.clone(),
    }
}
