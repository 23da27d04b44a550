//! The moving camera, and where an actor is between two ticks.

use super::pace::{PlayTime, Playback};
use crate::document::entity::Shown;
use crate::document::presentation::CameraView;
use crate::sim::{Cell, Identity, Occupancy, Pose, Roster, Simulation, Size, Step, clock};
use bevy::prelude::*;
use egui::{Pos2, Vec2, pos2, vec2};
use std::f32::consts::FRAC_PI_4;

/// How quickly the camera closes in on where it should be, a second.
const EASING: f64 = 4.0;

/// An actor's place in cells and its clockwise angle from north, `glide` of the way through the
/// latest tick.
pub(crate) fn placement(cell: Cell, pose: &Pose, tick: u64, glide: f32) -> (Pos2, f32) {
    let left = if pose.is_from(tick) { 1.0 - glide } else { 0.0 };
    let eighths = (pose.facing as i32 - pose.faced as i32 + 4).rem_euclid(8) - 4;
    // One who walks has turned within the first part of the step.
    let turn_left = if pose.step == Step::STAY {
        left
    } else {
        (left * 2.5 - 1.5).max(0.0)
    };
    let back = vec2(pose.step.x.into(), pose.step.y.into()) * left;
    (
        pos2(cell.x as f32, cell.y as f32) - back,
        (pose.facing as i32 as f32 - eighths as f32 * turn_left) * FRAC_PI_4,
    )
}

pub(super) fn ease_camera(
    time: Res<PlayTime>,
    run: Single<(&Simulation, &Playback, &mut CameraRig), With<Shown>>,
) {
    let (simulation, playback, mut camera) = run.into_inner();
    camera.advance(
        simulation.world(),
        playback.glide(simulation.world()),
        time.seconds,
    );
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct CameraRig {
    now: CameraView,
    /// Where the camera is easing to.
    goal: CameraView,
    pub followed: Option<Identity>,
}

impl CameraRig {
    pub fn zoom(&self) -> f32 {
        self.now.zoom
    }

    /// In cells, where a whole number is the middle of a cell.
    pub fn centre(&self, map: Size) -> Pos2 {
        centre(self.now, map)
    }

    pub fn is_fitted(&self) -> bool {
        self.now == CameraView::default()
    }

    pub fn is_moving(&self) -> bool {
        self.now != self.goal
    }

    pub fn glide_to(&mut self, camera: CameraView) {
        self.goal = camera;
        self.followed = None;
    }

    /// Follows a mover, near enough to see what is round it; or, with `None`, stops following.
    pub fn follow(&mut self, mover: Option<Identity>, world: &World) {
        const CELLS_IN_VIEW: f32 = 16.0;
        let map = world.resource::<Occupancy>().size();
        self.followed = mover;
        if mover.is_some() {
            self.goal.zoom = self
                .zoom()
                .max(map.width.min(map.height) as f32 / CELLS_IN_VIEW);
        }
    }

    pub fn pan(&mut self, cells: Vec2, map: Size) {
        self.followed = None;
        self.jump_to(self.centre(map) + cells, self.zoom(), map);
    }

    /// Zooms so that `anchor` stays where it is in the picture.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f32, map: Size) {
        let zoom =
            (self.zoom() * factor).clamp(0.5, (map.width.max(map.height) as f32 / 2.0).max(2.0));
        let anchor = if self.followed.is_some() {
            self.centre(map)
        } else {
            anchor
        };
        self.jump_to(
            anchor + (self.centre(map) - anchor) * (self.zoom() / zoom),
            zoom,
            map,
        );
    }

    fn jump_to(&mut self, centre: Pos2, zoom: f32, map: Size) {
        let centre = centre.clamp(
            Pos2::ZERO,
            pos2(map.width as f32 - 1.0, map.height as f32 - 1.0),
        );
        self.now = CameraView {
            x: Some(centre.x),
            y: Some(centre.y),
            zoom,
        };
        self.goal = self.now;
    }

    /// Ends the easing at once.
    pub fn arrive(&mut self, world: &World) {
        self.advance(world, 1.0, f64::INFINITY);
    }

    fn advance(&mut self, world: &World, glide: f32, seconds: f64) {
        let followed = self
            .followed
            .and_then(|identity| world.resource::<Roster>().find(identity));
        if let Some(Ok((cell, pose))) =
            followed.map(|entity| world.entity(entity).get_components::<(&Cell, &Pose)>())
        {
            let (place, _) = placement(*cell, pose, clock(world).tick, glide);
            self.goal.x = Some(place.x);
            self.goal.y = Some(place.y);
        }
        let map = world.resource::<Occupancy>().size();
        let from = self.centre(map);
        let to = centre(self.goal, map);
        let ratio = self.goal.zoom / self.zoom();
        if from.distance(to) < 0.005 && (ratio - 1.0).abs() < 0.001 {
            self.now = self.goal;
            return;
        }
        let share = 1.0 - (-EASING * seconds).exp() as f32;
        let centre = from.lerp(to, share);
        self.now = CameraView {
            x: Some(centre.x),
            y: Some(centre.y),
            zoom: self.zoom() * ratio.powf(share),
        };
    }
}

fn centre(camera: CameraView, map: Size) -> Pos2 {
    let middle = |side: i32| (side as f32 - 1.0) / 2.0;
    pos2(
        camera.x.unwrap_or(middle(map.width)),
        camera.y.unwrap_or(middle(map.height)),
    )
}
