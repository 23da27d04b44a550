//! The block of meadow: its lawn, soil, trees and flowers.

use crate::sim::{Occupancy, Size};
use crate::view::chance::chance;
use crate::view::chance::noise;
use crate::view::diorama::ground::Spot;
use crate::view::diorama::model::{Detail, Model, Paint, linear};
use crate::view::diorama::relief::{Bulk, Relief};
use crate::view::diorama::shapes::Shape;
use crate::view::diorama::site::{Prop, SitePlan};
use crate::view::theme::Theme;
use bevy::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Of grass round the cells.
const VERGE: f32 = 0.5;
const GREENS: [u32; 4] = [0x4fae5a, 0x3f9f5e, 0x63b84f, 0x38965a];

/// On a larger map the trees alone would be too much for a laptop.
const MOST_CELLS: usize = 12_000;

fn depth(top: Rect) -> f32 {
    (0.075 * top.size().max_element()).clamp(0.7, 4.0)
}

pub(crate) fn bulk(map: Size) -> Option<Bulk> {
    let relief = Relief::level(map);
    let depth = depth(relief.map.inflate(VERGE));
    (map.area() <= MOST_CELLS).then_some(Bulk {
        relief,
        verge: VERGE,
        depth,
        has_upright_terrain: true,
    })
}

pub(crate) fn site(occupancy: &Occupancy, bulk: Bulk, theme: Theme) -> SitePlan {
    let map = bulk.relief.map;
    let area = map.inflate(VERGE);
    let trees = occupancy
        .size()
        .cells()
        .filter(|cell| !occupancy.is_walkable(*cell));
    let trees = trees.map(|cell| Prop {
        area: Rect::from_center_size(ivec2(cell.x, cell.y).as_vec2(), Vec2::ONE),
        build: tree,
    });
    SitePlan {
        area,
        land: Box::new(move |place| lawn(map, place, theme)),
        has_shore: false,
        chequer: if theme == Theme::Dark { 0.045 } else { 0.028 },
        base: vec![
            Prop { area, build: soil },
            Prop {
                area,
                build: flowers,
            },
        ],
        props: trees.collect(),
        beyond: theme.pick(0xd5ebf5, 0x141a2b),
    }
}

fn lawn(map: Rect, place: Vec2, theme: Theme) -> Spot {
    let (color, offshore) = match (theme, map.contains(place)) {
        (Theme::Light, true) => (0xc9e690, 0.0),
        (Theme::Light, false) => (0x9fd067, 0.05),
        (Theme::Dark, true) => (0x80a07c, 0.0),
        (Theme::Dark, false) => (0x649466, 0.05),
    };
    let mottling = 0.93 + 0.08 * noise(0.7 * place) + 0.05 * noise(9.0 * place);
    Spot {
        offshore,
        ..Spot::level(linear(color) * mottling)
    }
}

/// The block below the grass, in layers.
fn soil(top: Rect, _: Detail) -> Model {
    let depth = depth(top);
    let mut model = Model::default();
    let corners = [
        top.min,
        vec2(top.max.x, top.min.y),
        top.max,
        vec2(top.min.x, top.max.y),
    ];
    let layers = [
        (0x7cbc50, 0.13),
        (0x7a5236, 0.42),
        (0x96683f, 0.72),
        (0xb48a58, 1.0),
    ];
    for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
        let steps = (3.0 * from.distance(to)).min(120.0) as usize;
        let outward = -(to - from).normalize().perp();
        let normal = vec3(outward.x, 0.0, outward.y);
        let edge = |layer: usize, step: usize| {
            let place = from.lerp(to, step as f32 / steps as f32);
            let wave = noise(place * 1.6 / depth + 17.0 * layer as f32) - 0.5;
            let share = match layer {
                0 => 0.0,
                4 => 1.0,
                _ => layers[layer - 1].1 + 0.13 * wave,
            };
            vec3(place.x, -depth * share, place.y)
        };
        for (layer, (color, _)) in layers.into_iter().enumerate() {
            let band = Shape {
                points: (0..=steps)
                    .flat_map(|step| [edge(layer, step), edge(layer + 1, step)])
                    .collect(),
                normals: vec![normal; 2 * steps + 2],
                triangles: (0..steps as u32)
                    .flat_map(|step| {
                        [[0, 2, 1], [2, 3, 1]]
                            .map(|corners| corners.map(|corner| 2 * step + corner))
                    })
                    .collect(),
            };
            model.add(band, Paint::of(color).shaded(1.25));
        }
        for step in
            (1..steps).filter(|step| chance((step, from.to_array().map(f32::to_bits))) < 0.2)
        {
            let place = edge(0, step).with_y(-depth * (0.35 + 0.5 * chance((step, 1))));
            let size = depth * (0.035 + 0.04 * chance((step, 2)));
            model.add(
                Shape::ball(6).sized(vec3(1.3, 0.9, 1.3) * size).at(place),
                Paint::of(0xcbbfae),
            );
        }
    }
    model
}

/// Low enough to see Kara behind it. No two cells get quite the same.
fn tree(area: Rect, detail: Detail) -> Model {
    let cell = area.center().round().as_ivec2();
    let lot = |number: u32| chance((cell, number));
    let green = Paint::of(GREENS[(lot(0) * 4.0) as usize]);
    let foliage = |point: Vec3| {
        green
            .mixed(0xb5dc5e, 1.1 * (point.y - 0.45))
            .shaded((0.35 + 1.5 * point.y).min(1.0))
            .glowing(0.16 * (point.y - 0.3).max(0.0))
    };
    let height = 0.44 + 0.07 * lot(1);
    let mut model = Model::default();
    if detail > Detail::Speck {
        let trunk = [(Vec3::Y * 0.3, 0.07), (Vec3::ZERO, 0.11)];
        model.add(
            Shape::tube(&trunk, detail.pick(4, 4, 8)),
            Paint::of(0x8a5a38),
        );
    }
    let lumpy =
        |point: Vec3| point * (0.92 + 0.16 * noise(2.0 * point.xz() + point.y + 50.0 * lot(2)));
    let (sides, radius) = detail.pick((5, 0.5), (10, 0.35), (18, 0.35));
    let crown = Shape::cap(2.5, sides)
        .bent(lumpy)
        .rotated(Quat::from_rotation_y(TAU * lot(3)));
    model.add_graded(
        crown.sized(vec3(radius, 0.31, radius)).at(Vec3::Y * height),
        foliage,
    );
    if detail > Detail::Speck {
        for lobe in 0..5 {
            let round = 0.25 * Vec2::from_angle(TAU * (lot(4) + lobe as f32 / 5.0));
            let place = vec3(round.x, height - 0.1 + 0.12 * lot(10 + lobe), round.y);
            let size = 0.17 + 0.06 * lot(20 + lobe);
            model.add_graded(
                Shape::cap(detail.pick(2.3, 2.3, 3.1), detail.pick(8, 8, 14))
                    .sized(Vec3::splat(size))
                    .at(place),
                foliage,
            );
        }
    }
    // Neighbours touch, so that a row reads as a wall.
    let width = detail.pick(1.0, 1.14, 1.14);
    model.moved(
        Transform::from_xyz(area.center().x, 0.0, area.center().y)
            .with_scale(vec3(width, 1.0, width)),
    )
}

/// On the verge of the meadow that has this top.
fn flowers(top: Rect, _: Detail) -> Model {
    let mut model = Model::default();
    let spots = (top.size() / VERGE).round().as_ivec2();
    let is_on_verge = |spot: &IVec2| spot.min_element() == 0 || (spots - *spot).min_element() == 1;
    let all = (0..spots.y).flat_map(|y| (0..spots.x).map(move |x| ivec2(x, y)));
    for spot in all.filter(is_on_verge) {
        if spot == IVec2::ZERO || chance((spot, 0)) < 0.4 {
            let within = 0.3 + 0.4 * vec2(chance((spot, 1)), chance((spot, 2)));
            let place = top.min + VERGE * (spot.as_vec2() + within);
            model.add_model(&flower(spot), Transform::from_xyz(place.x, 0.0, place.y));
        }
    }
    model
}

fn flower(seed: IVec2) -> Model {
    let color = [0xffffff, 0xffd84d, 0xf7a8d0][(3.0 * chance((seed, 7))) as usize];
    let petals = (0..10).map(|step| {
        let round =
            Vec2::from_angle(TAU * step as f32 / 10.0) * if step % 2 == 0 { 0.08 } else { 0.045 };
        vec3(round.x, 0.012, round.y)
    });
    let mut model = Model::default();
    model.add(
        Shape::fan(petals).at(Vec3::Y * 0.05),
        Paint::of(color).glowing(0.55),
    );
    model.add(
        Shape::cap(FRAC_PI_2, 5)
            .sized(Vec3::splat(0.026))
            .at(Vec3::Y * 0.055),
        Paint::of(0xffa91f).glowing(1.0),
    );
    model
}
