//! The moving camera, and where an actor is between two ticks.

use super::moment::Moment;
use crate::document::viewing::CameraView;
use crate::sim::{Cell, Identity, Occupancy, Pose, Roster, Size, Step, clock};
use bevy::math::Vec3;
use bevy::prelude::{Component, Curve, EaseFunction, World};
use egui::{Pos2, Vec2, pos2, vec2};
use std::f32::consts::FRAC_PI_4;

/// The camera hangs on a critically damped spring of this angular frequency, a second. So it eases
/// in and out, also when its goal moves, and gets there in about a second.
const STIFFNESS: f32 = 6.0;

/// In cells.
pub(crate) fn displacement(step: Step) -> Vec2 {
    vec2(step.x.into(), step.y.into())
}

/// An actor's place in cells and its clockwise angle from north.
pub(crate) fn placement(cell: Cell, pose: &Pose, moment: Moment) -> (Pos2, f32) {
    let done = match pose.is_from(moment.tick) {
        true => moment.glide(),
        false => 1.0,
    };
    let eighths = (pose.facing as i32 - pose.faced as i32 + 4).rem_euclid(8) - 4;
    // One who walks has turned within the first part of the step.
    let turning = if pose.step == Step::STAY { 1.0 } else { 0.5 };
    let turn_left = 1.0 - EaseFunction::SmoothStep.sample_clamped(done / turning);
    let back = displacement(pose.step) * (1.0 - done);
    (
        pos2(cell.x as f32, cell.y as f32) - back,
        (pose.facing as i32 as f32 - eighths as f32 * turn_left) * FRAC_PI_4,
    )
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct CameraRig {
    now: CameraView,
    /// Where the camera is easing to.
    goal: CameraView,
    /// Of its [`position`], a second.
    velocity: Vec3,
    /// In place of the spring, for a move that takes a given time.
    timed: Option<TimedGlide>,
    /// The user has moved it since the last cue did.
    is_steered: bool,
    pub followed: Option<Identity>,
}

#[derive(Clone, Copy, Debug)]
struct TimedGlide {
    from: Vec3,
    elapsed: f32,
    seconds: f32,
}

impl CameraRig {
    pub fn zoom(&self) -> f32 {
        self.now.zoom
    }

    /// In cells, where a whole number is the middle of a cell.
    pub fn centre(&self, map: Size) -> Pos2 {
        let position = position(self.now, map);
        pos2(position.x, position.y)
    }

    pub fn is_moving(&self) -> bool {
        self.now != self.goal
    }

    pub fn glide_to(&mut self, camera: CameraView) {
        self.goal = camera;
        self.followed = None;
        self.timed = None;
        self.is_steered = true;
    }

    pub(super) fn take_cue(
        &mut self,
        view: Option<CameraView>,
        followed: Option<Identity>,
        seconds: Option<f64>,
        map: Size,
    ) {
        self.goal = view.unwrap_or(self.goal);
        self.followed = followed;
        self.is_steered = false;
        self.timed = seconds.map(|seconds| TimedGlide {
            from: position(self.now, map),
            elapsed: 0.0,
            seconds: seconds as f32,
        });
    }

    pub fn is_cued(&self) -> bool {
        !self.is_steered
    }

    /// Where it is going, as a cue would say it.
    pub fn destination(&self) -> CameraView {
        let tidy = |number: f32| (number * 100.0).round() / 100.0;
        let along = |place: Option<f32>| place.filter(|_| self.followed.is_none()).map(tidy);
        CameraView {
            x: along(self.goal.x),
            y: along(self.goal.y),
            zoom: tidy(self.goal.zoom),
        }
    }

    /// The time that its present move takes; `None` where the spring decides that.
    pub fn glide_seconds(&self) -> Option<f64> {
        self.timed
            .map(|timed| timed.seconds.into())
            .or((!self.is_moving()).then_some(0.0))
    }

    /// Follows a mover, near enough to see what is round it; or, with `None`, stops following.
    pub fn follow(&mut self, mover: Option<Identity>, world: &World) {
        const CELLS_IN_VIEW: f32 = 16.0;
        let map = world.resource::<Occupancy>().size();
        self.followed = mover;
        self.timed = None;
        self.is_steered = true;
        if mover.is_some() {
            self.goal.zoom = self
                .zoom()
                .max(map.width.min(map.height) as f32 / CELLS_IN_VIEW);
        }
    }

    pub fn pan_to(&mut self, centre: Pos2) {
        self.followed = None;
        self.jump_to(centre, self.zoom());
    }

    /// Zooms so that `anchor` stays where it is in a picture that has `centre` in its middle.
    pub fn zoom_at(&mut self, centre: Pos2, anchor: Pos2, factor: f32, map: Size) {
        let closest = (map.width.max(map.height) as f32 / 2.0).max(2.0);
        let zoom = (self.zoom() * factor).clamp(0.5, closest);
        let anchor = self.followed.map_or(anchor, |_| centre);
        self.jump_to(anchor + (centre - anchor) * (self.zoom() / zoom), zoom);
    }

    fn jump_to(&mut self, centre: Pos2, zoom: f32) {
        self.goal = CameraView {
            x: Some(centre.x),
            y: Some(centre.y),
            zoom,
        };
        self.is_steered = true;
        self.stop_at_goal();
    }

    /// Ends the easing at once.
    pub fn arrive(&mut self, world: &World) {
        let tick = clock(world).tick;
        self.aim(world, Moment { tick, since: 0.0 });
        self.stop_at_goal();
    }

    fn stop_at_goal(&mut self) {
        self.now = self.goal;
        self.velocity = Vec3::ZERO;
        self.timed = None;
    }

    pub(super) fn aim(&mut self, world: &World, moment: Moment) {
        let followed = self
            .followed
            .and_then(|identity| world.resource::<Roster>().find(identity))
            .map(|entity| world.entity(entity).get_components::<(&Cell, &Pose)>());
        if let Some(Ok((cell, pose))) = followed {
            let (place, _) = placement(*cell, pose, moment);
            self.goal.x = Some(place.x);
            self.goal.y = Some(place.y);
        }
    }

    /// Along an exact path, so that the frame rate does not change it.
    pub(super) fn swing(&mut self, map: Size, seconds: f32) {
        let goal = position(self.goal, map);
        let next = match &mut self.timed {
            Some(timed) => {
                timed.elapsed += seconds;
                let share = EaseFunction::SmoothStep.sample_clamped(timed.elapsed / timed.seconds);
                (timed.elapsed < timed.seconds).then(|| timed.from.lerp(goal, share))
            }
            None => self.spring(goal, position(self.now, map) - goal, seconds),
        };
        match next {
            Some(next) => self.now = CameraView::near(next.x, next.y, next.z.exp()),
            None => self.stop_at_goal(),
        }
    }

    /// `None` once it has come to rest.
    fn spring(&mut self, goal: Vec3, offset: Vec3, seconds: f32) -> Option<Vec3> {
        let pull = self.velocity + STIFFNESS * offset;
        let decay = (-STIFFNESS * seconds).exp();
        let offset = (offset + pull * seconds) * decay;
        self.velocity = (self.velocity - STIFFNESS * pull * seconds) * decay;
        (offset.length() >= 0.002 || self.velocity.length() >= 0.05).then_some(goal + offset)
    }
}

/// A cell of the map, and the logarithm of the zoom.
fn position(camera: CameraView, map: Size) -> Vec3 {
    let along = |wanted: Option<f32>, side: i32| {
        let last = (side - 1).max(0) as f32;
        wanted.map_or(last / 2.0, |wanted| wanted.clamp(0.0, last))
    };
    Vec3::new(
        along(camera.x, map.width),
        along(camera.y, map.height),
        camera.zoom.ln(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Size = Size::new(101, 101);

    fn path(frames_a_second: usize) -> Vec<f32> {
        let mut camera = CameraRig::default();
        camera.glide_to(CameraView {
            x: Some(90.0),
            y: None,
            zoom: 4.0,
        });
        let mut path = vec![camera.centre(MAP).x];
        for _ in 0..3 * frames_a_second {
            camera.swing(MAP, 1.0 / frames_a_second as f32);
            path.push(camera.centre(MAP).x);
        }
        assert!(!camera.is_moving());
        path
    }

    #[test]
    fn the_camera_eases_in_and_out_at_any_frame_rate() {
        let fine = path(240);
        let steps: Vec<f32> = fine.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let fastest = steps.iter().copied().fold(0.0, f32::max);
        assert!(steps.iter().all(|step| *step >= 0.0), "it never overshoots");
        assert!(steps[0] < fastest / 10.0 && steps[300] < fastest / 10.0);
        for (coarse, fine) in path(10).into_iter().zip(fine.into_iter().step_by(24)) {
            assert!((coarse - fine).abs() < 0.01);
        }
    }
}
