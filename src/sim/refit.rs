//! Backups of version 0.1.0 hold edits but no moves. Where a brain has changed since, the run goes
//! another way, and its edits have to be fitted to that.

use super::editing::draggable;
use super::{Cell, Edit, Occupancy, Roster, RunLog, Simulation};
use bevy::prelude::*;

/// An edit waits for this many beats at most for a mover to get out of its way.
const LONGEST_DELAY: u64 = 30;

impl RunLog {
    /// With every edit at a beat that today's run reaches, and at which it can be made.
    pub fn refitted(self) -> Self {
        let has_late_edits = self.own_edits().any(|dated| dated.at.beat > 0);
        if !self.start.spec.world_type.has_new_brains || self.logged_beats > 0 || !has_late_edits {
            return self;
        }
        let mut simulation = Simulation::start(Self::new(self.start.clone()), None);
        for dated in &self.edits {
            simulation.run_to_beat(dated.at.beat);
            let edit = aimed_anew(&dated.edit, simulation.world());
            for _ in 0..LONGEST_DELAY {
                if simulation.edit(edit.clone()).is_ok() || self.is_planned(dated) {
                    break;
                }
                simulation.run_to_beat(simulation.clock().beat + 1);
            }
        }
        simulation.run_to_beat(self.end.beat);
        Self {
            planned: self.planned,
            ..simulation.log().clone()
        }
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
