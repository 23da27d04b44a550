//! Gathers the figures and marks of a diorama's shot.

use super::anchor::Anchor;
use super::diorama::lens::Lens;
use super::diorama::marks::Marks;
use super::diorama::model::{Detail, Mould};
use super::diorama::shot::{Form, Shared, Shot, Troupe, dress};
use super::diorama::site::{Plot, Site};
use super::theme::Theme;
use crate::sim::{Cell, Size};
use bevy::math::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use bevy::prelude::Transform;
use egui::{Color32, ColorImage, Pos2, Rect};
use std::sync::Arc;

/// A model on the map. At size 1 it is about a cell wide.
#[derive(Clone, Copy)]
pub(crate) struct Posed {
    mould: Mould,
    anchor: Anchor,
    size: f32,
    scale: Vec3,
    /// Clockwise from north, nose up, and right side down.
    angles: Vec3,
    color: Color32,
    stride: f32,
}

impl Posed {
    /// `size` decides its detail, so what grows or varies is [`Posed::scaled`].
    pub fn new(mould: Mould, anchor: impl Into<Anchor>, size: f32) -> Self {
        Self {
            mould,
            anchor: anchor.into(),
            size,
            scale: Vec3::ONE,
            angles: Vec3::ZERO,
            color: Color32::WHITE,
            stride: 0.0,
        }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self {
            angles: self.angles.with_x(angle),
            ..self
        }
    }

    pub fn tipped(self, nose_up: f32, right_down: f32) -> Self {
        Self {
            angles: vec3(self.angles.x, nose_up, right_down),
            ..self
        }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self {
            scale: self.scale * factor,
            ..self
        }
    }

    /// Lower and wider above 0, taller and thinner below.
    pub fn squashed(self, share: f32) -> Self {
        let wider = 1.0 + 0.5 * share;
        Self {
            scale: self.scale * vec3(wider, 1.0 - share, wider),
            ..self
        }
    }

    /// One of so many in view. The more they are, the sooner each becomes simpler.
    pub fn among(self, count: usize) -> Self {
        const FEW: f32 = 300.0;
        let factor = (count as f32 / FEW).sqrt().clamp(1.0, 2.0);
        Self {
            size: self.size / factor,
            ..self.scaled(factor)
        }
    }

    /// For the parts that the model leaves to it.
    pub fn tinted(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    /// From 0 to 1, for its legs or its cloth.
    pub fn striding(self, stride: f32) -> Self {
        Self { stride, ..self }
    }
}

/// An overlay, as an image of the map with a clear texel all round.
pub(super) struct Tint {
    pub version: u64,
    pub image: Arc<ColorImage>,
}

pub(super) struct Staging {
    lens: Lens,
    viewport: Rect,
    pixels_a_point: f32,
    troupes: Vec<Troupe>,
    pub marks: Marks,
    pub tints: Vec<Tint>,
    /// Nothing shows on a cell that has a colour here.
    pub veil: Option<(Size, Arc<[Color32]>)>,
}

impl Staging {
    pub fn new(lens: Lens, viewport: Rect, pixels_a_point: f32) -> Self {
        Self {
            lens,
            viewport,
            pixels_a_point,
            troupes: Vec::new(),
            marks: Marks::default(),
            tints: Vec::new(),
            veil: None,
        }
    }

    pub fn is_veiled(&self, place: Pos2) -> bool {
        self.veil.as_ref().is_some_and(|(map, colors)| {
            let cell = Cell::new(place.x.round() as i32, place.y.round() as i32);
            map.contains(cell) && colors[map.index(cell)] != Color32::TRANSPARENT
        })
    }

    /// What is aside on the screen is beside and above the place here.
    fn point(&self, anchor: Anchor) -> Vec3 {
        let height = (anchor.height - anchor.aside.y).max(0.0);
        self.lens.ground(anchor.place) + self.lens.eye.right() * anchor.aside.x + Vec3::Y * height
    }

    /// The point and the pixels a cell there, if something of this size shows.
    fn seen(&self, anchor: Anchor, size: f32) -> Option<(Vec3, f32)> {
        let point = self.point(anchor);
        let (on_screen, scale) = self.lens.project(point)?;
        let shows = self.viewport.expand(1.6 * size * scale).contains(on_screen);
        (shows && !self.is_veiled(anchor.place)).then_some((point, scale * self.pixels_a_point))
    }

    pub fn pose(&mut self, posed: Posed) {
        let scale = posed.size * posed.scale;
        let seen = self.seen(posed.anchor, scale.max_element());
        let Some((translation, pixels)) = seen.filter(|_| scale.min_element() > 1e-3) else {
            return;
        };
        let [turn, nose_up, right_down] = posed.angles.to_array();
        let rotation = Quat::from_euler(EulerRot::YXZ, -turn, nose_up, -right_down);
        let pose = (
            Transform {
                translation,
                rotation,
                scale,
            },
            dress(posed.color, posed.stride),
        );
        let (form, detail) = (Form::Figure(posed.mould), Detail::of(posed.size * pixels));
        let key = form.key(detail);
        match self.troupes.iter_mut().find(|troupe| troupe.key() == key) {
            Some(troupe) => troupe.poses.push(pose),
            None => self.troupes.push(Troupe {
                form,
                detail,
                poses: vec![pose],
            }),
        }
    }

    /// For one of a big crowd: a diamond that faces the viewer.
    pub fn speck(&mut self, place: Pos2, size: f32, color: Color32) {
        if let Some((foot, _)) = self.seen(place.into(), size) {
            let [right, up] =
                [self.lens.eye.right(), self.lens.eye.up()].map(|way| way * 0.62 * size);
            let middle = foot + Vec3::Y * 0.4 * size;
            let corners = [up, right, -up, -right].map(|way| (middle + way, color));
            self.marks.add(corners, [[0, 1, 2], [0, 2, 3]]);
        }
    }

    /// A soft spot on the ground. `shares` are those of its colour, from the middle out.
    pub fn patch(&mut self, place: Pos2, radius: f32, color: Color32, shares: &[f32]) {
        let Some((middle, pixels)) = self.seen(place.into(), radius) else {
            return;
        };
        match radius * pixels {
            ..3.0 => {}
            ..16.0 => self
                .marks
                .add_patch(middle, 1.1 * radius, color, 6, &shares[..1]),
            _ => self.marks.add_patch(middle, radius, color, 14, shares),
        }
    }

    /// `mesh` is on the ground, with `scale` of its units to a cell. It is cut off at `bounds`.
    pub fn lay(&mut self, mesh: &egui::Mesh, scale: f32, bounds: Rect) {
        let place = |vertex: &egui::epaint::Vertex| bounds.clamp(vertex.pos / scale);
        let triangles = mesh.indices.as_chunks::<3>().0.iter().copied();
        let shown: Vec<_> = triangles
            .filter(|corners| !self.is_veiled(place(&mesh.vertices[corners[0] as usize])))
            .collect();
        let points = mesh
            .vertices
            .iter()
            .map(|vertex| (self.lens.ground(place(vertex)), vertex.color));
        self.marks.add(points, shown);
    }

    fn troupe_of(&self, plot: &Arc<Plot>) -> Troupe {
        let eye = self.lens.eye.translation;
        let nearest = eye.xz().clamp(plot.area.min, plot.area.max);
        let scale = self
            .lens
            .scale_at(eye.distance(vec3(nearest.x, 0.0, nearest.y)));
        Troupe {
            form: Form::Plot(plot.clone()),
            // There is much more scenery than there are figures.
            detail: match scale * self.pixels_a_point {
                ..16.0 => Detail::Speck,
                ..120.0 => Detail::Plain,
                _ => Detail::Fine,
            },
            poses: vec![Default::default()],
        }
    }

    pub fn into_shot(
        mut self,
        site: Arc<Site>,
        tint: Option<Arc<ColorImage>>,
        swell: f32,
        watched: Option<Vec2>,
    ) -> Shot {
        // A plot cannot be veiled in part.
        let is_shown = |plot: &&Arc<Plot>| {
            self.veil.is_none() || !self.lens.bulk.relief.map.contains(plot.area.center())
        };
        let scenery: Vec<_> = site
            .plots
            .iter()
            .filter(is_shown)
            .map(|plot| self.troupe_of(plot))
            .collect();
        self.troupes.extend(scenery);
        let Lens {
            bulk,
            eye,
            distance,
            ..
        } = self.lens;
        if bulk.depth > 0.0 {
            let shade = Color32::from_rgba_unmultiplied(16, 24, 44, 130);
            self.marks
                .add_skirt(bulk.relief.map.inflate(bulk.verge), bulk.depth, shade);
        }
        let clear = 2.0 * distance + 0.7 * bulk.relief.map.size().length();
        let [haze, sky] = sky(site.theme);
        self.marks
            .add_horizon(eye.translation, -bulk.depth, clear, haze, sky);
        Shot {
            lens: self.lens,
            opening: self.lens.opening(self.viewport),
            site: Shared(site),
            troupes: self.troupes,
            marks: self.marks,
            tint: tint.map(Shared),
            swell,
            watched,
        }
    }
}

/// At the horizon, and above.
fn sky(theme: Theme) -> [Color32; 2] {
    [
        theme.pick(0xf6f3ea, 0x34406b),
        theme.pick(0x9fd0f2, 0x0d1226),
    ]
}
