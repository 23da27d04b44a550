//! Where movers have been, for the overlays. No rule reads this, and a run without a viewer does
//! not keep it.

use super::grid::Size;
use super::grid::{Cell, Step};
use super::intent::Intent;
use super::occupancy::Occupancy;
use super::saved::Saved;
use super::schedules::{Phase, Tick};
use super::snapshot_registry::SnapshotAppExt;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.snapshot_resource::<Heat>()
        .snapshot_mover_component::<Trail>()
        .add_systems(
            Tick,
            leave_footprints
                .run_if(resource_exists::<Heat>)
                .in_set(Phase::Log),
        );
}

/// A mover's latest steps, five bits each, newest lowest.
#[derive(Component, Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Trail(u128);

impl Saved for Trail {
    #[cfg(test)]
    const IS_STATE: bool = false;
}

impl Trail {
    pub const LENGTH: usize = 25;

    /// Newest first.
    pub fn steps(self) -> impl Iterator<Item = Step> {
        (0..Self::LENGTH).map_while(move |age| {
            ((self.0 >> (5 * age)) as u8 & 31)
                .checked_sub(1)
                .map(Step::from_code)
        })
    }
}

#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct CellCounts {
    pub visits: u16,
    /// Ticks that movers have waited here. The world says what counts as waiting.
    pub waits: u16,
}

/// The counts of each cell, row by row. Footprints are kept while this resource exists.
#[derive(Resource, Clone, Default, Hash)]
pub(crate) struct Heat(pub Vec<CellCounts>);

impl Heat {
    pub fn cells_mut(&mut self, size: Size) -> &mut [CellCounts] {
        self.0.resize(size.area(), CellCounts::default());
        &mut self.0
    }
}

impl Saved for Heat {
    #[cfg(test)]
    const IS_STATE: bool = false;

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

fn leave_footprints(
    occupancy: Res<Occupancy>,
    mut heat: ResMut<Heat>,
    mut movers: Query<(&Cell, &Intent, &mut Trail)>,
) {
    let size = occupancy.size();
    let cells = heat.cells_mut(size);
    for (cell, intent, mut trail) in &mut movers {
        if intent.granted {
            let counts = &mut cells[size.index(*cell)];
            trail.0 = trail.0 << 5 | u128::from(intent.steps[0].code() + 1);
            counts.visits = counts.visits.saturating_add(1);
        }
    }
}
