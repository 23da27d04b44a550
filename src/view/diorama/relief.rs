//! The height of the ground. A place on the map is x and z, and y is up.

use crate::sim::Size;
use crate::view::chance::noise;
use bevy::prelude::*;

/// All cells of a map, where a whole number is the middle of a cell.
pub(crate) fn area_of(map: Size) -> Rect {
    Rect::new(-0.5, -0.5, map.width as f32 - 0.5, map.height as f32 - 0.5)
}

/// Swells that run out toward the edge of the map. They follow from the place alone, so that
/// pointing and drawing need no table of heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Relief {
    pub map: Rect,
    pub height: f32,
    /// Of one swell, in cells.
    pub width: f32,
}

impl Relief {
    pub fn level(map: Size) -> Self {
        Self {
            map: area_of(map),
            height: 0.0,
            width: 1.0,
        }
    }

    pub fn at(&self, place: Vec2) -> f32 {
        let inland = (place - self.map.min)
            .min(self.map.max - place)
            .min_element();
        if self.height == 0.0 || inland <= 0.0 {
            return 0.0;
        }
        let rise = (inland / self.width).min(1.0);
        self.height * rise * (2.0 - rise) * noise(place / self.width)
    }

    pub fn ground(&self, place: Vec2) -> Vec3 {
        vec3(place.x, self.at(place), place.y)
    }
}

/// The room that a diorama takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bulk {
    pub relief: Relief,
    /// What has to be in the frame round the map, and below it, in cells.
    pub verge: f32,
    pub depth: f32,
    /// As walls are, and water is not.
    pub has_upright_terrain: bool,
}

impl Bulk {
    /// Of what stands on the ground.
    const HEIGHT: f32 = 0.7;

    pub fn corners(&self) -> [Vec3; 8] {
        let Rect { min, max } = self.relief.map.inflate(self.verge);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let heights = [Self::HEIGHT, -self.depth];
        std::array::from_fn(|number| {
            vec3(
                corners[number / 2].x,
                heights[number % 2],
                corners[number / 2].y,
            )
        })
    }
}
