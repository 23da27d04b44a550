//! Keeps the histories of all documents within one budget.

use super::comparison::Comparison;
use super::entity::Shown;
use super::undo::UndoStack;
use crate::sim::{MemoryMeter, Simulation};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HistoryBudget>()
        .add_systems(FixedPostUpdate, keep_budget);
}

pub(crate) const DEFAULT_BUDGET_MIB: u32 = 256;

#[derive(Resource, Clone)]
pub(crate) struct HistoryBudget {
    pub meter: MemoryMeter,
    pub mib: u32,
}

impl Default for HistoryBudget {
    fn default() -> Self {
        Self {
            meter: MemoryMeter::default(),
            mib: DEFAULT_BUDGET_MIB,
        }
    }
}

/// What is least likely to be looked at goes first: steps of undo, then hidden documents, then the
/// oldest ticks.
pub(crate) fn keep_budget(
    budget: Res<HistoryBudget>,
    mut undo_stacks: Query<&mut UndoStack>,
    mut documents: Query<(&mut Simulation, &mut Comparison, Has<Shown>)>,
) {
    // The meter does not see what the allocator wastes, nor the keyframe in the making.
    let bytes = ((budget.mib as usize) << 20) / 8 * 7;
    let is_over = || budget.meter.bytes() > bytes;
    if !is_over() {
        return;
    }
    for mut undo in &mut undo_stacks {
        while is_over() && undo.forget_oldest_history() {}
    }
    for shown_ones in [false, true] {
        for (simulation, comparison, _) in documents
            .iter_mut()
            .filter(|(.., is_shown)| *is_shown == shown_ones)
        {
            for simulation in [simulation.into_inner()]
                .into_iter()
                .chain(&mut comparison.into_inner().0)
            {
                if !shown_ones && is_over() {
                    simulation.trim_future();
                }
                simulation.trim_past(bytes);
            }
        }
    }
}
