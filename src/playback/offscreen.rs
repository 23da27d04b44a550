//! The playback systems in an app without a window, for films and thumbnails. The caller says how
//! time passes.

use super::PlaybackSystems;
use super::annotations::Annotations;
use super::camera::CameraRig;
use super::pace::PlayTime;
use super::playhead::Playback;
use super::run_view::{RunView, RunViewItem};
use crate::document::comparison::Comparison;
use crate::document::entity::Shown;
use crate::document::former_run::FormerRun;
use crate::document::memory::{HistoryBudget, keep_budget};
use crate::document::scene::Run;
use crate::jobs::{Deadline, JobControl};
use crate::sim::Simulation;
use crate::text::Text;
use bevy::prelude::*;
use std::time::Duration;

pub(crate) struct OffscreenPlayback {
    world: World,
    run: Entity,
    view: QueryState<RunView>,
}

impl OffscreenPlayback {
    /// On its way to `tick`.
    pub fn new(run: Run, tick: u64, budget_mib: u32) -> Result<Self, Text> {
        let budget = HistoryBudget {
            mib: budget_mib,
            ..default()
        };
        let components = (
            Shown,
            Comparison::of(&run, &budget.meter)?,
            Playback::new(&run.presentation, run.world_type(), tick),
            Annotations::new(&run.presentation, &run.log.start.spec.params),
            CameraRig::default(),
            FormerRun::default(),
            Simulation::start(run.log, Some(budget.meter.clone())),
            run.presentation,
        );
        let mut app = App::empty();
        app.add_plugins(super::shared_plugin)
            .insert_resource(budget)
            .add_systems(FixedUpdate, keep_budget.after(PlaybackSystems::Picture));
        let mut world = std::mem::take(app.world_mut());
        Ok(Self {
            run: world.spawn(components).id(),
            view: world.query(),
            world,
        })
    }

    pub fn view(&self) -> RunViewItem<'_, '_> {
        self.view
            .get_manual(&self.world, self.run)
            .expect("the run was spawned with these components")
    }

    pub fn settings(
        &mut self,
    ) -> (
        Mut<'_, Playback>,
        Mut<'_, Annotations>,
        Mut<'_, CameraRig>,
        &Simulation,
    ) {
        let mut query = self
            .world
            .query::<(&mut Playback, &mut Annotations, &mut CameraRig, &Simulation)>();
        query
            .get_mut(&mut self.world, self.run)
            .expect("the run was spawned with these components")
    }

    pub fn advance(&mut self, seconds: f64, deadline: Deadline) {
        *self.world.resource_mut() = PlayTime {
            seconds,
            deadline,
            is_used_up: false,
        };
        self.world.run_schedule(FixedUpdate);
    }

    /// Finishes a seek in slices, so that a cancel is heard.
    pub fn reach_goal(&mut self, control: &JobControl) {
        while self.view().playback.is_working() && !control.is_cancelled() {
            self.advance(0.0, Deadline::after(Duration::from_millis(50)));
        }
    }
}
