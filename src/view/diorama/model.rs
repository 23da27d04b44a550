//! A model: painted shapes, gathered into one mesh. A cell is 1 wide, and a figure looks toward −z.

use super::shapes::Shape;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use std::sync::LazyLock;

/// How large a figure is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    Speck,
    Plain,
    Fine,
}

impl Detail {
    /// For something that is so many pixels wide.
    pub fn of(pixels: f32) -> Self {
        match pixels {
            ..15.0 => Self::Speck,
            ..52.0 => Self::Plain,
            _ => Self::Fine,
        }
    }

    pub fn pick<T>(self, speck: T, plain: T, fine: T) -> T {
        match self {
            Self::Speck => speck,
            Self::Plain => plain,
            Self::Fine => fine,
        }
    }
}

/// Makes the model of a figure. Figures from the same one are drawn in one go.
pub(crate) type Mould = fn(Detail) -> Model;

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    color: Vec3,
    /// 1 where the figure's own colour multiplies it.
    own: f32,
    gloss: f32,
    /// How far it shines by itself, also at night.
    glow: f32,
}

pub(crate) fn linear(hex: u32) -> Vec3 {
    // The ground asks for this at each texel.
    static CHANNELS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|value| Srgba::gamma_function(value as f32 / 255.0)));
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
        .map(|value| CHANNELS[usize::from(value)])
        .into()
}

impl Paint {
    /// The colour that each figure is given.
    pub const OWN: Self = Self {
        color: Vec3::ONE,
        own: 1.0,
        gloss: 0.0,
        glow: 0.0,
    };

    pub fn of(hex: u32) -> Self {
        Self {
            color: linear(hex),
            own: 0.0,
            ..Self::OWN
        }
    }

    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn shaded(self, factor: f32) -> Self {
        Self {
            color: self.color * factor,
            ..self
        }
    }

    pub fn mixed(self, hex: u32, share: f32) -> Self {
        Self {
            color: self.color.lerp(linear(hex), share.clamp(0.0, 1.0)),
            ..self
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Model {
    shape: Shape,
    paints: Vec<Paint>,
    /// How far each point goes forward in a stride. Those of opposite signs take turns.
    swings: Vec<f32>,
}

impl Model {
    pub fn add(&mut self, shape: Shape, paint: Paint) {
        self.add_graded(shape, |_| paint);
    }

    pub fn add_graded(&mut self, shape: Shape, paint: impl Fn(Vec3) -> Paint) {
        self.paints
            .extend(shape.points.iter().map(|point| paint(*point)));
        self.swings.resize(self.paints.len(), 0.0);
        self.append(shape);
    }

    pub fn add_swinging(&mut self, shape: Shape, paint: Paint, swing: impl Fn(Vec3) -> f32) {
        self.swings
            .extend(shape.points.iter().map(|point| swing(*point)));
        self.paints.resize(self.swings.len(), paint);
        self.append(shape);
    }

    pub fn add_model(&mut self, other: &Self, at: Transform) {
        self.paints.extend(&other.paints);
        self.swings.extend(&other.swings);
        self.append(other.shape.clone().moved(at));
    }

    fn append(&mut self, shape: Shape) {
        let first = self.shape.points.len() as u32;
        let shifted = |corners: [u32; 3]| corners.map(|corner| first + corner);
        self.shape
            .triangles
            .extend(shape.triangles.into_iter().map(shifted));
        self.shape.points.extend(shape.points);
        self.shape.normals.extend(shape.normals);
    }

    pub fn moved(mut self, by: Transform) -> Self {
        self.shape = self.shape.moved(by);
        self
    }

    pub(super) fn count_points(&self) -> usize {
        self.paints.len()
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        let Shape {
            points, triangles, ..
        } = &self.shape;
        triangles
            .iter()
            .map(|corners| corners.map(|corner| points[corner as usize]))
    }

    pub fn into_mesh(self) -> Mesh {
        let colors: Vec<_> = self
            .paints
            .iter()
            .map(|paint| paint.color.extend(paint.own))
            .collect();
        let finishes: Vec<_> = self
            .paints
            .iter()
            .map(|paint| [paint.gloss, paint.glow])
            .collect();
        let swings: Vec<_> = self.swings.iter().map(|swing| [*swing, 0.0]).collect();
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.shape.points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.shape.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, finishes)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, swings)
        .with_inserted_indices(Indices::U32(self.shape.triangles.into_flattened()))
    }
}
