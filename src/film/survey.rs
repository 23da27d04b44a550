//! Plays a run without pictures, to learn where it ends and so how long its film is.

use crate::document::comparison::Comparison;
use crate::document::scene::Run;
use crate::jobs::{Deadline, JobControl};
use crate::playback::timetable::RunEnd;
use crate::sim::{MemoryMeter, Simulation, verdict};

pub(crate) struct Survey {
    sides: Vec<Simulation>,
    last_tick: u64,
}

impl Survey {
    /// `None` for a run with outside bots, which would play another game.
    pub fn new(run: &Run, last_tick: u64) -> Option<Self> {
        if !run.log.start.spec.external_bots.0.is_empty() {
            return None;
        }
        let second = Comparison::of(run, &MemoryMeter::default()).ok()?.0;
        let logs = [
            Some(run.log.clone()),
            second.map(|second| second.log().clone()),
        ];
        let sides = logs
            .into_iter()
            .flatten()
            .map(|log| Simulation::start(log, None));
        Some(Self {
            sides: sides.collect(),
            last_tick,
        })
    }

    /// Goes on to `tick`, unless the run ends before.
    pub fn play_to(&mut self, tick: u64, control: &JobControl) {
        for side in &mut self.sides {
            side.run_until_cancelled(tick.min(self.last_tick), control);
        }
    }

    /// `None` if the end is not found in time.
    pub fn finish(&mut self, deadline: Deadline) -> Option<RunEnd> {
        for side in &mut self.sides {
            if !side.run_to(self.last_tick, deadline) {
                return None;
            }
        }
        Some(end_of(&self.sides.iter().collect::<Vec<_>>()))
    }
}

/// Of a run, or of both sides of a comparison, that has been played as far as it is filmed.
pub(super) fn end_of(sides: &[&Simulation]) -> RunEnd {
    let tick = sides
        .iter()
        .map(|side| side.clock().tick)
        .max()
        .unwrap_or(0);
    match sides.iter().all(|side| verdict(side.world()).is_some()) {
        true => RunEnd::Over(tick),
        false => RunEnd::Cut(tick),
    }
}
