//! The run as it was before the latest change, for the chart to show beside the new one.
//!
//! A small one plays on in the background, so there is an old future even when the change was made
//! at the newest tick.

use super::entity::Shown;
use super::{HandleRequests, RequestSystems};
use crate::jobs::{Deadline, Job, JobControl};
use crate::sim::{MemoryMeter, Occupancy, Roster, Series, Simulation, Timeline};
use bevy::prelude::*;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(HandleRequests, play_on.in_set(RequestSystems::Follow));
}

const MAX_ROWS: u64 = 600;
/// A larger run would take too much from the one on screen.
const MAX_MOVERS: usize = 2000;
const MAX_CELLS: usize = 256 * 256;
/// The ticks by which it keeps ahead of the shown run.
const LEAD: u64 = 100;

/// A tick, and the value of each series.
type Row = (u64, Vec<f32>);

/// It is empty while there has been no change.
#[derive(Component, Default)]
pub(crate) struct FormerRun {
    pub series: Vec<Series>,
    pub rows: Vec<Row>,
    /// How far it had been played when the change came.
    pub played_to: u64,
    /// In a film: the first of the planned edits that it is without.
    pub lacks_from: Option<usize>,
    continuation: Continuation,
}

#[derive(Default)]
enum Continuation {
    #[default]
    Over,
    NotStarted(Box<Timeline>),
    Playing(Job<(Vec<Row>, Option<Box<Simulation>>)>),
    Ahead(Box<Simulation>),
}

impl FormerRun {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let world = simulation.world();
        let log = simulation.log();
        let Some(history) = simulation.history() else {
            return Self::default();
        };
        let rows = history.rows(log.end.tick, MAX_ROWS / 2);
        Self {
            series: simulation.world_type().report.series(world),
            rows: rows.map(|(tick, values)| (tick, values.into())).collect(),
            played_to: log.end.tick,
            lacks_from: None,
            continuation: match can_play_on(simulation) {
                true => Continuation::NotStarted(Box::new(simulation.timeline().clone())),
                false => Continuation::Over,
            },
        }
    }

    /// The run as it would go without the planned edits from this one on.
    pub fn without_planned(simulation: &Simulation, first: usize) -> Self {
        let log = simulation.log();
        let mut former = Self {
            lacks_from: Some(first),
            ..default()
        };
        if can_play_on(simulation) && log.own_edits().next().is_none() {
            let old = Simulation::start(log.replanned(log.planned[..first].into(), u64::MAX), None);
            former.series = simulation.world_type().report.series(old.world());
            former.played_to = log.planned[first].tick;
            former.continuation = Continuation::Ahead(Box::new(old));
        }
        former
    }

    /// For an export, which cannot leave it to the background.
    pub fn catch_up(&mut self, tick: u64) {
        let from = self.last_tick();
        self.continuation = match std::mem::take(&mut self.continuation) {
            Continuation::Ahead(old) if from < tick + LEAD => {
                let (rows, old) = play(old, from, tick + 2 * LEAD, &JobControl::default());
                self.append(rows);
                old.map_or(Continuation::Over, Continuation::Ahead)
            }
            unchanged => unchanged,
        };
    }

    pub fn last_tick(&self) -> u64 {
        self.rows.last().map_or(0, |(tick, _)| *tick)
    }

    pub fn is_working(&self) -> bool {
        matches!(
            self.continuation,
            Continuation::NotStarted(_) | Continuation::Playing(_)
        )
    }

    /// Keeps the rows evenly spread, however long the run gets.
    fn append(&mut self, rows: Vec<Row>) {
        self.rows.extend(rows);
        let last = self.last_tick();
        let stride = (last / MAX_ROWS).next_power_of_two();
        self.rows.dedup_by(|(tick, _), (earlier, _)| {
            *tick != last && *tick / stride == *earlier / stride
        });
    }
}

/// Outside bots cannot play two games at once.
fn can_play_on(simulation: &Simulation) -> bool {
    let world = simulation.world();
    simulation.log().start.spec.external_bots.0.is_empty()
        && world.resource::<Roster>().count() <= MAX_MOVERS
        && world.resource::<Occupancy>().size().area() <= MAX_CELLS
}

fn play_on(shown: Single<(&Simulation, &mut FormerRun), With<Shown>>) {
    let (simulation, mut former) = shown.into_inner();
    let from = former.last_tick();
    let wanted = simulation.log().end.tick + LEAD;
    let to = wanted.max(from) + LEAD.max(wanted / 4);
    former.continuation = match std::mem::take(&mut former.continuation) {
        Continuation::NotStarted(timeline) => Continuation::Playing(Job::start(move |control| {
            let resumed = Simulation::resume(*timeline, from, MemoryMeter::default());
            play(Box::new(resumed), from, to, control)
        })),
        Continuation::Ahead(old) if from < wanted => {
            Continuation::Playing(Job::start(move |control| play(old, from, to, control)))
        }
        Continuation::Playing(mut job) => match job.poll() {
            None => Continuation::Playing(job),
            Some(result) => {
                let (rows, old) = result.unwrap_or_default();
                former.append(rows);
                old.map_or(Continuation::Over, Continuation::Ahead)
            }
        },
        unchanged => unchanged,
    };
}

/// The rows after tick `from`, and the simulation unless its run has ended.
fn play(
    mut simulation: Box<Simulation>,
    from: u64,
    to: u64,
    control: &JobControl,
) -> (Vec<Row>, Option<Box<Simulation>>) {
    const SLICE: Duration = Duration::from_millis(50);
    let stride = ((to - from) / MAX_ROWS).max(1);
    let mut rows = Vec::new();
    for tick in (from + stride..=to).step_by(stride as usize) {
        while !control.is_cancelled() && !simulation.run_to(tick, Deadline::after(SLICE)) {}
        simulation.trim_past(0);
        let reached = simulation.clock().tick;
        let mut values = Vec::new();
        let report = simulation.world_type().report;
        report.sample(simulation.world(), &mut values);
        rows.push((reached, values));
        if reached < tick {
            return (rows, None);
        }
    }
    (rows, Some(simulation))
}
