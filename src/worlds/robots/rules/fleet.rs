//! What is counted for all robots together.

use crate::sim::Saved;
use bevy::prelude::*;

/// Running totals over all robots.
#[derive(Resource, Clone, Default, Hash)]
pub(crate) struct Fleet {
    pub arrived: u32,
    pub moves: u64,
    /// How often targets were drawn on demand, so that each draw is a new one.
    pub draws: u64,
    /// Targets reached in endless mode; in a depot, the parcels that have reached a station.
    pub deliveries: u64,
    /// Arrivals in any mode: in all, and in each of the latest ticks.
    pub arrivals: u64,
    pub recent: std::collections::VecDeque<u32>,
}

impl Fleet {
    /// The ticks over which the throughput is taken.
    pub const WINDOW: usize = 50;

    /// Arrivals a tick.
    pub fn throughput(&self) -> f32 {
        self.recent.iter().sum::<u32>() as f32 / self.recent.len().max(1) as f32
    }
}

impl Saved for Fleet {}
