//! Where the camera stands for a view, and where it shows a point.

use super::relief::Bulk;
use crate::playback::camera::{Angles, CameraRig};
use crate::sim::Size;
use bevy::camera::{CameraProjection, SubCameraView};
use bevy::prelude::*;
use egui::Pos2;
use egui::emath::TSTransform;

/// The share of the frame that a whole map takes.
const FILL: f32 = 0.975;
/// In cells.
const NEAR: f32 = 0.1;
const CLOSEST: f32 = 1.6;
const FARTHEST: f32 = 20_000.0;
/// The camera looks at an actor's body, and not at its feet.
const AIM_HEIGHT: f32 = 0.2;

pub(crate) fn to_plan(place: Pos2) -> Vec2 {
    vec2(place.x, place.y)
}

fn attitude(Angles { turn, tilt }: Angles) -> Quat {
    Quat::from_rotation_y(-turn.to_radians()) * Quat::from_rotation_x((tilt - 90.0).to_radians())
}

/// From the middle of the frame to its side, a cell of depth. A narrow view makes the world look
/// like a model. Near the ground it widens, so that there is a way ahead.
fn spread(tilt: f32) -> f32 {
    0.21 + 0.2 * EaseFunction::SmoothStep.sample_clamped((tilt - 48.0) / 24.0)
}

/// The nearest view of the map's middle that has all in the frame: the slopes by which the picture
/// has to be shifted to be centred, and the distance.
fn fitted(bulk: &Bulk, angles: Angles, room: Vec2) -> (Vec2, f32) {
    let slopes = FILL * spread(angles.tilt) * room / room.min_element();
    let middle = bulk.relief.map.center();
    let to_view = attitude(angles).inverse();
    let corners = bulk
        .corners()
        .map(|corner| to_view * (corner - vec3(middle.x, AIM_HEIGHT, middle.y)));
    let outline = |distance: f32| {
        let seen = corners
            .iter()
            .map(|corner| corner.xy() / (distance - corner.z));
        seen.fold(Rect::EMPTY, |outline, point| outline.union_point(point))
    };
    let reach = corners
        .iter()
        .fold(0.0, |reach, corner| corner.length().max(reach));
    let nearest = corners
        .iter()
        .fold(0.0, |nearest, corner| corner.z.max(nearest));
    let (mut too_near, mut far_enough) = (nearest, reach + 2.0 * reach / slopes.min_element());
    for _ in 0..20 {
        let distance = too_near.midpoint(far_enough);
        match outline(distance).half_size().cmple(slopes).all() {
            true => far_enough = distance,
            false => too_near = distance,
        }
    }
    (outline(far_enough).center(), far_enough)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub bulk: Bulk,
    pub angles: Angles,
    pub eye: Transform,
    /// To what it looks at, in cells.
    pub distance: f32,
    /// On the screen, in points: what lies straight ahead, and a cell's size at a depth of 1.
    middle: Pos2,
    focal: f32,
}

impl Lens {
    pub fn new(
        room: egui::Rect,
        bulk: Bulk,
        map: Size,
        camera: &CameraRig,
        is_sideways: bool,
    ) -> Self {
        let (mut angles, mut home) = (camera.angles(), Angles::THREE_QUARTERS);
        if is_sideways {
            home.turn += 90.0;
            angles.turn += if camera.is_riding() { 0.0 } else { 90.0 };
        }
        let size = vec2(room.width(), room.height()).max(Vec2::ONE);
        // At zoom 1 the map fits from any side. Closer in, turning must not change the distance.
        let steady = fitted(&bulk, home, size).1 * spread(home.tilt) / spread(angles.tilt);
        let closeness = EaseFunction::SmoothStep.sample_clamped((camera.zoom() - 1.0) / 1.5);
        let (shift, fitting) = fitted(&bulk, angles, size);
        let distance = (fitting.lerp(steady, closeness) / camera.zoom()).max(CLOSEST);
        let focal = 0.5 * size.min_element() / spread(angles.tilt);
        let target = bulk.relief.ground(to_plan(camera.centre(map))) + Vec3::Y * AIM_HEIGHT;
        let mut eye = target + attitude(angles) * Vec3::Z * distance;
        eye.y = eye.y.max(bulk.relief.ground(eye.xz()).y + 0.5);
        Self {
            bulk,
            angles,
            eye: Transform::from_translation(eye).with_rotation(attitude(angles)),
            distance,
            middle: room.center() - egui::vec2(shift.x, -shift.y) * focal * (1.0 - closeness),
            focal,
        }
    }

    /// Points a cell, where it looks.
    pub fn scale(&self) -> f32 {
        self.focal / self.distance
    }

    pub fn ground(&self, place: Pos2) -> Vec3 {
        self.bulk.relief.ground(to_plan(place))
    }

    /// Points a cell at this distance from the eye.
    pub fn scale_at(&self, distance: f32) -> f32 {
        self.focal / distance.max(NEAR)
    }

    /// The place on the screen, and the points a cell there. `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<(Pos2, f32)> {
        let seen = self.eye.rotation.inverse() * (point - self.eye.translation);
        let scale = self.scale_at(-seen.z);
        (-seen.z > NEAR).then(|| (self.middle + egui::vec2(seen.x, -seen.y) * scale, scale))
    }

    /// The place on the map that is seen at a point of the screen, this high above the ground.
    /// Above the horizon it is one far away.
    pub fn unproject(&self, point: Pos2, height: f32) -> Pos2 {
        let slope = (point - self.middle) / self.focal;
        let ray = self.eye.rotation * vec3(slope.x, -slope.y, -1.0);
        let eye = self.eye.translation;
        let meeting =
            |level: f32| eye.xz() + ray.xz() * (eye.y - level).max(0.0) / (-ray.y).max(1e-3);
        // The relief is gentle, so this settles quickly.
        let mut place = meeting(height);
        for _ in 0..6 {
            place = meeting(height + self.bulk.relief.at(place));
        }
        egui::pos2(place.x, place.y)
    }

    pub fn transformed(self, transform: TSTransform) -> Self {
        Self {
            middle: transform * self.middle,
            focal: transform.scaling * self.focal,
            ..self
        }
    }

    pub fn opening(&self, viewport: egui::Rect) -> Opening {
        let slope =
            |point: Pos2| vec2(point.x - self.middle.x, self.middle.y - point.y) / self.focal;
        Opening(Rect::from_corners(slope(viewport.min), slope(viewport.max)))
    }
}

/// What the camera sees at a depth of 1. It is off centre where a card covers part of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opening(Rect);

impl CameraProjection for Opening {
    fn get_clip_from_view(&self) -> Mat4 {
        let scale = self.0.half_size().recip();
        let shift = self.0.center() * scale;
        Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * scale.y,
            vec4(shift.x, shift.y, 0.0, -1.0),
            Vec4::Z * NEAR,
        )
    }

    fn get_clip_from_view_for_sub(&self, _: &SubCameraView) -> Mat4 {
        self.get_clip_from_view()
    }

    fn update(&mut self, _width: f32, _height: f32) {}

    fn far(&self) -> f32 {
        FARTHEST
    }

    fn get_frustum_corners(&self, near: f32, far: f32) -> [Vec3A; 8] {
        let Rect { min, max } = self.0;
        let corners = [min.with_x(max.x), max, min.with_y(max.y), min];
        std::array::from_fn(|number| {
            let depth = [near, far][number / 4];
            (corners[number % 4] * depth.abs()).extend(depth).into()
        })
    }
}
