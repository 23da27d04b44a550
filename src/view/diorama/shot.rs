//! One picture of a diorama, as plain data.

use super::lens::{Lens, Opening};
use super::marks::Marks;
use super::model::{Detail, Mould};
use super::site::{Plot, Site};
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use egui::epaint::Primitive;
use egui::{Color32, ColorImage};
use std::ops::Deref;
use std::sync::Arc;

/// Equal only to its own copies, which is quick to find out.
pub(crate) struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone)]
pub(crate) enum Form {
    Figure(Mould),
    Plot(Arc<Plot>),
}

/// Tells meshes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MeshKey(u64, Detail);

impl Form {
    pub fn key(&self, detail: Detail) -> MeshKey {
        match self {
            Self::Figure(mould) => MeshKey(*mould as usize as u64, detail),
            Self::Plot(plot) => MeshKey(plot.digest, detail),
        }
    }
}

/// A figure's own colour, and where its legs are. Only that differs among those of a troupe, so they
/// share a material. `stride` goes from 0 to 1.
pub(crate) fn dress(color: Color32, stride: f32) -> MeshTag {
    let [red, green, blue, _] = color.to_array();
    MeshTag(u32::from_le_bytes([
        red,
        green,
        blue,
        (stride * 255.0) as u8,
    ]))
}

/// All that have the same mesh.
pub(crate) struct Troupe {
    pub form: Form,
    pub detail: Detail,
    pub poses: Vec<(Transform, MeshTag)>,
}

impl Troupe {
    pub fn key(&self) -> MeshKey {
        self.form.key(self.detail)
    }
}

impl PartialEq for Troupe {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.poses == other.poses
    }
}

#[derive(PartialEq)]
pub(crate) struct Shot {
    pub lens: Lens,
    pub opening: Opening,
    pub site: Shared<Site>,
    pub troupes: Vec<Troupe>,
    pub marks: Marks,
    /// The overlays, as one image of the map with a clear texel all round.
    pub tint: Option<Shared<ColorImage>>,
    /// From 0 to 1 and round again, for the waves.
    pub swell: f32,
    /// The place of the actor whom nothing may hide.
    pub watched: Option<Vec2>,
}

impl Shot {
    /// It travels among a picture's triangles, and so has its place in their order.
    pub fn to_shape(self: Arc<Self>, rect: egui::Rect) -> egui::Shape {
        egui::PaintCallback {
            rect,
            callback: self,
        }
        .into()
    }

    pub fn within(primitive: &Primitive) -> Option<(egui::Rect, Arc<Self>)> {
        match primitive {
            Primitive::Callback(found) => {
                Some((found.rect, found.callback.clone().downcast().ok()?))
            }
            Primitive::Mesh(_) => None,
        }
    }
}

/// How well a shot is drawn. Each has all that the one before has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Finish {
    Plain,
    /// With four samples a pixel.
    Smooth,
    /// Figures cast shadows of their own shape.
    Shadowed,
}
