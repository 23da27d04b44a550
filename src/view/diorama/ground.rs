//! The ground as one picture, with the shadows of all that stands still baked into it.

use super::field::Field;
use super::material::{Light, picture};
use super::model::Model;
use super::relief::Relief;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// What the ground is like at one place. Its colour is linear.
pub(crate) struct Spot {
    pub color: Vec3,
    pub normal: Vec3,
    /// 0 on the cells, which are chequered. In water it rises to 1 away from the shore.
    pub offshore: f32,
}

impl Spot {
    pub fn level(color: Vec3) -> Self {
        Self {
            color,
            normal: Vec3::Y,
            offshore: 0.0,
        }
    }

    /// As it is shown in this light: in sRGB, and with `offshore` as its alpha.
    pub fn lit(&self, light: &Light, shadow: f32, cover: f32) -> [u8; 4] {
        let sunny = (0.85 * self.normal.dot(light.to_sun) + 0.15).max(0.0) * (1.0 - 0.9 * shadow);
        let color = self.color * (light.sun * sunny + light.sky * (1.0 - 0.55 * cover));
        // Within two steps of the exact curve, which takes most of the time.
        let root = color.min(Vec3::ONE).map(f32::sqrt);
        let encoded = root * (1.12 - 0.12 * root) + 0.015 * (1.0 - root);
        (encoded.extend(self.offshore) * 255.0 + 0.5)
            .to_array()
            .map(|channel| channel as u8)
    }
}

/// A world's ground, without what stands on it.
pub(crate) trait Land: Send + Sync {
    /// `blank` has the texels that will be asked for.
    fn spots(&self, blank: &Field) -> Box<dyn Fn(Vec2) -> Spot + '_>;
}

impl<F: Fn(Vec2) -> Spot + Send + Sync> Land for F {
    fn spots(&self, _: &Field) -> Box<dyn Fn(Vec2) -> Spot + '_> {
        Box::new(self)
    }
}

pub(crate) struct BakedGround {
    pub area: Rect,
    pub picture: Image,
}

/// Each of the `props` stands at height 0.
pub(super) fn bake(
    blank: Field,
    land: &dyn Land,
    props: impl Iterator<Item = Model>,
    light: &Light,
) -> BakedGround {
    let spot = land.spots(&blank);
    let (mut shadow, mut cover) = (blank.clone(), blank);
    let slant = light.to_sun.xz() / light.to_sun.y;
    let is_raised = |corners: &[Vec3; 3]| corners.iter().any(|corner| corner.y > 0.07);
    for prop in props {
        for corners in prop.triangles().filter(is_raised) {
            shadow.cover(corners.map(|corner| corner.xz() - slant * corner.y.max(0.0)));
            cover.cover(corners.map(|corner| corner.xz()));
        }
    }
    let (shadow, cover) = (shadow.blurred(0.07), cover.blurred(0.3));
    let shades = shadow.values.iter().zip(&cover.values);
    let texels = (shadow.places().zip(shades))
        .flat_map(|(place, (shadow, cover))| spot(place).lit(light, *shadow, *cover));
    BakedGround {
        area: shadow.area,
        picture: picture(shadow.size, texels.collect()),
    }
}

/// The mesh that carries the picture.
pub(super) fn sheet(area: Rect, relief: &Relief) -> Mesh {
    let spans = match relief.height {
        0.0 => UVec2::ONE,
        _ => (3.0 * area.size() / relief.width).ceil().as_uvec2(),
    };
    let corners = (0..=spans.y).flat_map(|row| (0..=spans.x).map(move |column| uvec2(column, row)));
    let points: Vec<_> = corners
        .map(|corner| relief.ground(area.min + area.size() * corner.as_vec2() / spans.as_vec2()))
        .collect();
    let width = spans.x + 1;
    let firsts = (0..spans.y).flat_map(|row| (0..spans.x).map(move |column| row * width + column));
    let indices =
        firsts.flat_map(|first| [0, width, 1, 1, width, width + 1].map(|corner| first + corner));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
    .with_inserted_indices(Indices::U32(indices.collect()))
}
