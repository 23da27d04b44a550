//! The island: a beach, gentle relief, and water that gets deeper away from it.

use super::shore;
use crate::sim::{Cell, Occupancy, Size};
use crate::view::chance::{chance, noise};
use crate::view::diorama::field::Field;
use crate::view::diorama::ground::{Land, Spot};
use crate::view::diorama::material::Light;
use crate::view::diorama::model::linear;
use crate::view::diorama::relief::{Bulk, Relief, area_of};
use crate::view::diorama::site::{Prop, SitePlan};
use crate::view::theme::Theme;
use bevy::prelude::*;
use egui::Color32;

const MOST_CELLS: usize = 100_000;

/// In cells. Larger maps get broader features.
fn unit(map: Rect) -> f32 {
    (map.size().max_element() / 45.0).max(1.0)
}

pub(crate) fn bulk(map: Size) -> Option<Bulk> {
    let area = area_of(map);
    let relief = Relief {
        map: area,
        height: 0.9 * unit(area).sqrt(),
        width: 5.0 * unit(area),
    };
    (map.area() <= MOST_CELLS).then_some(Bulk {
        relief,
        verge: -0.7 * unit(area).min(0.05 * area.size().min_element()),
        depth: 0.0,
        has_upright_terrain: false,
    })
}

pub(crate) fn site(occupancy: &Occupancy, bulk: Bulk, theme: Theme) -> SitePlan {
    let (map, relief) = (occupancy.size(), bulk.relief);
    let island = Island {
        map,
        relief,
        is_dry: map
            .cells()
            .map(|cell| occupancy.is_walkable(cell))
            .collect(),
        theme,
    };
    let open_sea = Spot::level(island.deep_water()).lit(&Light::of(theme), 0.0, 0.0);
    SitePlan {
        area: relief.map.inflate((6.5 * unit(relief.map)).ceil()),
        has_shore: true,
        chequer: 0.014,
        base: Vec::new(),
        props: island.props(),
        beyond: Color32::from_rgb(open_sea[0], open_sea[1], open_sea[2]),
        land: Box::new(island),
    }
}

struct Island {
    map: Size,
    relief: Relief,
    is_dry: Vec<bool>,
    theme: Theme,
}

impl Island {
    fn is_dry(&self, cell: Cell) -> bool {
        self.map.contains(cell) && self.is_dry[self.map.index(cell)]
    }

    fn deep_water(&self) -> Vec3 {
        linear(if self.theme == Theme::Dark {
            0x12364a
        } else {
            0x35a1d8
        })
    }

    /// Off the sides of the map, where no ant can get. Each with its radius.
    fn islets(&self) -> [(Vec2, f32); 3] {
        let (map, unit) = (self.relief.map, unit(self.relief.map));
        let places = [(0.0, 0.16, -1.0), (0.0, 0.45, -1.2), (1.0, 0.1, 1.0)];
        places.map(|(x, y, out)| {
            (
                map.min + vec2(x, y) * map.size() + Vec2::X * out * 2.0 * unit,
                1.15 * unit,
            )
        })
    }

    fn props(&self) -> Vec<Prop> {
        let unit = unit(self.relief.map);
        let square = |middle: Vec2, side: f32| Rect::from_center_size(middle, Vec2::splat(side));
        let mut props = Vec::new();
        for cell in self
            .map
            .cells()
            .filter(|cell| chance((cell, 0)) < 0.2 / (unit * unit))
        {
            let lot = |number: u32| chance((cell, number));
            let middle = ivec2(cell.x, cell.y).as_vec2() + 0.4 * (vec2(lot(1), lot(2)) - 0.5);
            let is_coast = cell
                .neighbours()
                .any(|near| self.is_dry(near) != self.is_dry(cell));
            let build = match (self.is_dry(cell), is_coast) {
                (true, false) if lot(3) < 1.2 * grassiness(middle, unit) + 0.03 => shore::tuft,
                (true, true) if lot(3) < 0.12 => shore::starfish,
                (false, true) if lot(3) < 0.3 => shore::rock,
                _ => continue,
            };
            props.push(Prop {
                area: square(middle, (0.7 + 0.4 * lot(4)) * unit.sqrt()),
                build,
            });
        }
        for (middle, radius) in self.islets() {
            props.push(Prop {
                area: square(middle - 0.2 * radius, 2.1 * radius),
                build: shore::palm,
            });
            props.push(Prop {
                area: square(middle + 0.3 * radius, 1.4 * radius),
                build: shore::palm,
            });
        }
        props
    }

    /// `coast` and `inland` are the shares of land close by, and further round.
    fn spot(&self, place: Vec2, coast: &Field, inland: &Field) -> Spot {
        let unit = unit(self.relief.map);
        let (near, far) = (coast.at(place), inland.at(place));
        // Over two texels, or the shore would be jagged.
        let beyond = |share: f32| (0.5 + 0.55 * coast.density * (near - share)).clamp(0.0, 1.0);
        let land = beyond(0.5);
        let offshore = (1.0 - 0.4 * near - 1.05 * far.min(0.5).sqrt()).clamp(0.03, 1.0);
        let shallow = linear(if self.theme == Theme::Dark {
            0x2f8f96
        } else {
            0x8fe6df
        });
        let water = shallow.lerp(self.deep_water(), offshore.sqrt());
        let foamy = water.lerp(Vec3::ONE, 0.8 * beyond(0.38));
        if land == 0.0 {
            return Spot {
                offshore,
                ..Spot::level(foamy)
            };
        }
        let step = 0.3 * unit;
        let height = |place| self.relief.at(place) + 0.6 * unit * coast.at(place).powi(2);
        let slope = |way: Vec2| height(place - step * way) - height(place + step * way);
        let grain = 0.95 + 0.05 * noise(4.0 * place / unit);
        // Yellow sand would be grey in the blue of the night.
        let [wet, dry, grass] = match self.theme {
            Theme::Light => [0xd6b781, 0xf1dca9, 0xbdd383],
            Theme::Dark => [0xd8c0a4, 0xd0ac98, 0x93ab7c],
        }
        .map(linear);
        let dry = dry.lerp(
            grass,
            grassiness(place, unit) * (4.0 * far - 2.4).clamp(0.0, 1.0),
        ) * grain;
        let sand = wet.lerp(dry, (4.0 * (near - 0.62)).clamp(0.0, 1.0));
        Spot {
            color: foamy.lerp(sand, land),
            normal: Vec3::Y
                .lerp(vec3(slope(Vec2::X), 1.3 * step, slope(Vec2::Y)), land)
                .normalize(),
            offshore: offshore * (1.0 - land),
        }
    }
}

fn grassiness(place: Vec2, unit: f32) -> f32 {
    let patches = noise(place / (5.0 * unit) + 40.0) + 0.1 * noise(place / unit);
    (40.0 * (patches - 0.72)).clamp(0.0, 0.6)
}

impl Land for Island {
    fn spots(&self, blank: &Field) -> Box<dyn Fn(Vec2) -> Spot + '_> {
        let islets = self.islets();
        let land = blank.clone().filled(|place| {
            // The shore wavers, but by less than half a cell, so that no cell changes sides.
            let place = place + 0.7 * (vec2(noise(0.45 * place), noise(0.45 * place + 31.0)) - 0.5);
            let cell = (place + 1.5).as_ivec2() - 1;
            let is_on_islet = || {
                islets
                    .iter()
                    .any(|(middle, radius)| middle.distance_squared(place) < radius * radius)
            };
            f32::from(self.is_dry(Cell::new(cell.x, cell.y)) || is_on_islet())
        });
        // Any more, and a ditch that is one cell wide would silt up.
        let coast = land.clone().blurred(0.55);
        let inland = land.blurred(2.6 * unit(self.relief.map));
        Box::new(move |place| self.spot(place, &coast, &inland))
    }
}
