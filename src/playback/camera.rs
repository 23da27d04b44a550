//! The moving camera.

use super::moment::Moment;
use super::placement::placement;
use crate::document::viewing::CameraView;
use crate::sim::{Cell, Identity, Pose, Roster, Size, clock};
use bevy::math::{Vec3, vec3};
use bevy::prelude::{Component, Curve, EaseFunction, World};
use egui::{Pos2, pos2};

/// The camera hangs on a critically damped spring of this angular frequency, a second. So it eases
/// in and out, also when its goal moves, and gets there in about a second.
const STIFFNESS: f32 = 6.0;
/// It comes round behind a rider more gently, so that a quick turn and back hardly shows.
const RIDING_STIFFNESS: f32 = 2.2;
const RIDING_TILT: f32 = 60.0;
/// Across the short side of the picture.
const CELLS_WHEN_FOLLOWING: f32 = 16.0;
const CELLS_WHEN_RIDING: f32 = 4.5;

/// In degrees: clockwise from north, and from straight down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Angles {
    pub turn: f32,
    pub tilt: f32,
}

impl Angles {
    pub const THREE_QUARTERS: Self = Self {
        turn: -9.0,
        tilt: 40.0,
    };

    fn of(view: CameraView) -> Self {
        Self {
            turn: view.turn.unwrap_or(Self::THREE_QUARTERS.turn),
            tilt: view.tilt.unwrap_or(Self::THREE_QUARTERS.tilt),
        }
    }
}

/// The angle of the same direction that is nearest to `near`.
pub(crate) fn nearest_lap(degrees: f32, near: f32) -> f32 {
    degrees + 360.0 * ((near - degrees) / 360.0).round()
}

/// A cell with the logarithm of the zoom, and the angles in radians.
type Position = [Vec3; 2];

#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct CameraRig {
    now: CameraView,
    /// Where the camera is easing to.
    goal: CameraView,
    /// A second.
    velocity: Position,
    /// In place of the spring, for a move that takes a given time.
    timed: Option<TimedGlide>,
    /// The user has moved it since the last cue did.
    is_steered: bool,
    followed: Option<Identity>,
    ride: Option<Ride>,
}

#[derive(Clone, Copy, Debug)]
struct TimedGlide {
    from: Position,
    elapsed: f32,
    seconds: f32,
}

/// The direction from which a riding camera's turn counts, in degrees.
#[derive(Clone, Copy, Debug)]
struct Ride {
    heading: f32,
    goal: f32,
    velocity: Vec3,
}

impl CameraRig {
    pub fn zoom(&self) -> f32 {
        self.now.zoom
    }

    /// In cells, where a whole number is the middle of a cell.
    pub fn centre(&self, map: Size) -> Pos2 {
        let [place, _] = position(self.now, map);
        pos2(place.x, place.y)
    }

    pub fn angles(&self) -> Angles {
        let mut angles = Angles::of(self.now);
        angles.turn += self.ride.map_or(0.0, |ride| ride.heading);
        angles
    }

    pub fn followed(&self) -> Option<Identity> {
        self.followed
    }

    pub fn is_riding(&self) -> bool {
        self.ride.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.now != self.goal || self.ride.is_some_and(|ride| ride.heading != ride.goal)
    }

    pub fn glide_to(&mut self, camera: CameraView) {
        self.let_go();
        self.steer(camera);
    }

    fn steer(&mut self, goal: CameraView) {
        self.goal = goal;
        self.timed = None;
        self.is_steered = true;
    }

    /// Back to the opening view, the short way round.
    pub fn fit(&mut self) {
        self.let_go();
        let home = Angles::THREE_QUARTERS.turn;
        let turn = nearest_lap(home, self.angles().turn);
        self.steer(CameraView {
            turn: (turn != home).then_some(turn),
            ..CameraView::WHOLE_MAP
        });
    }

    /// It stays where it is, and follows nobody.
    pub fn let_go(&mut self) {
        self.followed = None;
        if self.ride.is_some() {
            let turn = Some(nearest_lap(self.angles().turn, 0.0));
            (self.now.turn, self.goal.turn, self.ride) = (turn, turn, None);
        }
    }

    /// Without a view, the camera keeps its own, or takes a rider's.
    pub(super) fn take_cue(
        &mut self,
        view: Option<CameraView>,
        followed: Option<Identity>,
        rides: bool,
        seconds: Option<f64>,
        map: Size,
    ) {
        let rides = rides && followed.is_some();
        if !rides {
            self.let_go();
        }
        self.goal = view.unwrap_or(self.goal);
        self.followed = followed;
        if rides {
            self.mount(view.unwrap_or(CameraView {
                zoom: riding_zoom(map),
                ..CameraView::WHOLE_MAP
            }));
        }
        self.is_steered = false;
        self.timed = seconds.map(|seconds| TimedGlide {
            from: position(self.now, map),
            elapsed: 0.0,
            seconds: seconds as f32,
        });
    }

    fn mount(&mut self, view: CameraView) {
        if self.ride.is_none() {
            let heading = self.angles().turn;
            self.ride = Some(Ride {
                heading,
                goal: heading,
                velocity: Vec3::ZERO,
            });
            self.now.turn = Some(0.0);
        }
        self.goal = CameraView {
            turn: view.turn.or(Some(0.0)),
            tilt: view.tilt.or(Some(RIDING_TILT)),
            ..view
        };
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
            turn: self.goal.turn.map(tidy),
            tilt: self.goal.tilt.map(tidy),
        }
    }

    /// The time that its present move takes; `None` where the spring decides that.
    pub fn glide_seconds(&self) -> Option<f64> {
        self.timed
            .map(|timed| timed.seconds.into())
            .or((!self.is_moving()).then_some(0.0))
    }

    /// Follows a mover, near enough to see what is round it; or, with `None`, stops following.
    pub fn follow(&mut self, mover: Option<Identity>, map: Size) {
        self.let_go();
        self.followed = mover;
        let zoom = match mover {
            Some(_) => self
                .zoom()
                .max(map.width.min(map.height) as f32 / CELLS_WHEN_FOLLOWING),
            None => self.goal.zoom,
        };
        self.steer(CameraView { zoom, ..self.goal });
    }

    pub fn ride_with(&mut self, mover: Identity, map: Size) {
        self.followed = Some(mover);
        self.mount(CameraView {
            zoom: riding_zoom(map),
            ..CameraView::WHOLE_MAP
        });
        self.steer(self.goal);
    }

    pub fn pan_to(&mut self, centre: Pos2) {
        self.let_go();
        self.jump_to(centre, self.zoom());
    }

    /// Zooms so that `anchor` stays where it is in a picture that has `centre` in its middle.
    pub fn zoom_at(&mut self, centre: Pos2, anchor: Pos2, factor: f32, map: Size) {
        let zoom = within_reach(self.zoom() * factor, map);
        let anchor = self.followed.map_or(anchor, |_| centre);
        self.jump_to(anchor + (centre - anchor) * (self.zoom() / zoom), zoom);
    }

    /// By these angles, at once.
    pub fn orbit(&mut self, by: Angles) {
        self.now = turned(self.now, by);
        self.steer(CameraView {
            turn: self.now.turn,
            tilt: self.now.tilt,
            ..self.goal
        });
    }

    /// Eases on from where it was going.
    pub fn nudge(&mut self, nudge: Nudge, map: Size) {
        let goal = match nudge {
            Nudge::Pan(cells) => {
                self.let_go();
                let [place, _] = position(self.goal, map);
                CameraView {
                    x: Some(place.x + cells.x),
                    y: Some(place.y + cells.y),
                    ..self.goal
                }
            }
            Nudge::Zoom(factor) => CameraView {
                zoom: within_reach(self.goal.zoom * factor, map),
                ..self.goal
            },
            Nudge::Orbit(by) => turned(self.goal, by),
        };
        self.steer(goal);
    }

    fn jump_to(&mut self, centre: Pos2, zoom: f32) {
        self.steer(CameraView {
            x: Some(centre.x),
            y: Some(centre.y),
            zoom,
            ..self.goal
        });
        self.stop_at_goal();
    }

    /// Ends the easing at once.
    pub fn arrive(&mut self, world: &World) {
        let tick = clock(world).tick;
        self.aim(world, Moment { tick, since: 0.0 });
        self.stop_at_goal();
        if let Some(ride) = &mut self.ride {
            ride.heading = ride.goal;
        }
    }

    fn stop_at_goal(&mut self) {
        self.now = self.goal;
        self.velocity = Position::default();
        self.timed = None;
    }

    pub(super) fn aim(&mut self, world: &World, moment: Moment) {
        let followed = self
            .followed
            .and_then(|identity| world.resource::<Roster>().find(identity))
            .map(|entity| world.entity(entity).get_components::<(&Cell, &Pose)>());
        if let Some(Ok((cell, pose))) = followed {
            let (place, angle) = placement(*cell, pose, moment);
            self.goal.x = Some(place.x);
            self.goal.y = Some(place.y);
            if let Some(ride) = &mut self.ride {
                ride.goal = nearest_lap(angle.to_degrees(), ride.heading);
            }
        }
    }

    /// Along an exact path, so that the frame rate does not change it.
    pub(super) fn swing(&mut self, map: Size, seconds: f32) {
        let is_cut = self.timed.is_some_and(|timed| timed.seconds == 0.0);
        if let Some(ride) = &mut self.ride {
            let offset = Vec3::X * (ride.heading - ride.goal);
            let offset = spring(offset, &mut ride.velocity, RIDING_STIFFNESS, seconds).x;
            ride.heading = if is_cut || offset.abs() < 0.05 {
                ride.goal
            } else {
                ride.goal + offset
            };
        }
        let goal = position(self.goal, map);
        let next = match &mut self.timed {
            Some(timed) => {
                timed.elapsed += seconds;
                let share = EaseFunction::SmoothStep.sample_clamped(timed.elapsed / timed.seconds);
                (timed.elapsed < timed.seconds)
                    .then(|| [0, 1].map(|part| timed.from[part].lerp(goal[part], share)))
            }
            None => self.spring_toward(goal, position(self.now, map), seconds),
        };
        match next {
            Some([place, angles]) => {
                self.now = CameraView {
                    turn: Some(angles.x.to_degrees()),
                    tilt: Some(angles.y.to_degrees().clamp(0.0, CameraView::MOST_TILT)),
                    ..CameraView::near(place.x, place.y, place.z.exp())
                }
            }
            None => self.stop_at_goal(),
        }
    }

    /// `None` once it has come to rest.
    fn spring_toward(&mut self, goal: Position, now: Position, seconds: f32) -> Option<Position> {
        let offsets = [0, 1].map(|part| {
            spring(
                now[part] - goal[part],
                &mut self.velocity[part],
                STIFFNESS,
                seconds,
            )
        });
        let is_moving =
            |part: usize| offsets[part].length() >= 0.002 || self.velocity[part].length() >= 0.05;
        (is_moving(0) || is_moving(1)).then(|| [0, 1].map(|part| goal[part] + offsets[part]))
    }
}

/// One step of a key.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Nudge {
    Pan(egui::Vec2),
    Zoom(f32),
    Orbit(Angles),
}

/// The offset from the goal after so many seconds.
fn spring(offset: Vec3, velocity: &mut Vec3, stiffness: f32, seconds: f32) -> Vec3 {
    let pull = *velocity + stiffness * offset;
    let decay = (-stiffness * seconds).exp();
    *velocity = (*velocity - stiffness * pull * seconds) * decay;
    (offset + pull * seconds) * decay
}

fn turned(view: CameraView, by: Angles) -> CameraView {
    let Angles { turn, tilt } = Angles::of(view);
    CameraView {
        turn: Some(turn + by.turn),
        tilt: Some((tilt + by.tilt).clamp(0.0, CameraView::MOST_TILT)),
        ..view
    }
}

fn within_reach(zoom: f32, map: Size) -> f32 {
    zoom.clamp(0.5, (map.width.max(map.height) as f32 / 1.5).max(3.0))
}

/// From top to bottom, when the whole map shows. A wide map fits by its width.
pub(crate) fn cells_in_view(map: Size) -> f32 {
    (map.height as f32).max(0.6 * map.width as f32)
}

fn riding_zoom(map: Size) -> f32 {
    (cells_in_view(map) / CELLS_WHEN_RIDING).max(1.5)
}

fn position(camera: CameraView, map: Size) -> Position {
    let along = |wanted: Option<f32>, side: i32| {
        let last = (side - 1).max(0) as f32;
        wanted.map_or(last / 2.0, |wanted| wanted.clamp(0.0, last))
    };
    let Angles { turn, tilt } = Angles::of(camera);
    [
        vec3(
            along(camera.x, map.width),
            along(camera.y, map.height),
            camera.zoom.ln(),
        ),
        vec3(turn.to_radians(), tilt.to_radians(), 0.0),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Size = Size::new(101, 101);

    fn path(frames_a_second: usize) -> Vec<f32> {
        let mut camera = CameraRig::default();
        camera.glide_to(CameraView {
            x: Some(90.0),
            zoom: 4.0,
            ..CameraView::WHOLE_MAP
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
