//! The models of barriers, which are what their terrain is called, and of the plinth.

use super::rover::parcel;
use crate::view::chance::chance;
use crate::view::diorama::model::{Detail, Model, Paint};
use crate::view::diorama::shapes::Shape;
use bevy::prelude::*;

const CARDBOARD: [u32; 5] = [0xcdb18c, 0xc2a37d, 0xd8c2a0, 0xcdb18c, 0xe0d6c2];

fn box_over(area: Rect, heights: [f32; 2], radius: f32, facets: usize) -> Shape {
    let half = vec3(area.width(), heights[1] - heights[0], area.height()) / 2.0;
    let middle = vec3(area.center().x, heights[0] + half.y, area.center().y);
    match facets {
        0 => Shape::block(half).at(middle),
        _ => Shape::cushion(half, radius, facets).at(middle),
    }
}

pub(super) fn kerb_width(floor: Rect) -> f32 {
    (0.012 * floor.size().max_element()).max(0.3)
}

/// Round the floor, with a kerb that no robot crosses.
pub(super) fn plinth(floor: Rect, _: Detail) -> Model {
    let width = kerb_width(floor);
    let outer = floor.inflate(width);
    let sides = [
        Rect::from_corners(outer.min, vec2(outer.max.x, floor.min.y)),
        Rect::from_corners(outer.min, vec2(floor.min.x, outer.max.y)),
        Rect::from_corners(outer.max, vec2(outer.min.x, floor.max.y)),
        Rect::from_corners(outer.max, vec2(floor.max.x, outer.min.y)),
    ];
    let mut model = Model::default();
    for side in sides {
        model.add(
            box_over(side, [-0.7 * width, 0.3 * width], 0.3 * width, 3),
            Paint::of(0xf2b84b).glowing(0.3),
        );
        model.add(
            box_over(
                side.inflate(-0.15 * width),
                [-3.0 * width, -0.6 * width],
                0.0,
                0,
            ),
            Paint::of(0x6d7f9c),
        );
    }
    model
}

/// Things are darker toward the ground.
fn grounded(color: u32, height: f32) -> impl Fn(Vec3) -> Paint {
    move |point| {
        Paint::of(color)
            .shaded(0.68 + 0.32 * (point.y / height).min(1.0))
            .glowing(0.05)
    }
}

/// A toy brick, with a stud for each cell that it covers.
pub(super) fn block<const COLOR: usize>(area: Rect, detail: Detail) -> Model {
    /// None is the blue, orange or green that tells how a robot fares.
    const COLORS: [u32; 4] = [0xa5b1cc, 0xb9a6dc, 0xe6cd8e, 0xdfadc2];
    /// More would be too small to tell apart, where such a block is seen whole.
    const MOST_STUDS: f32 = 160.0;
    let height = (0.3 + 0.1 * area.size().min_element()).min(0.75);
    let cells = area.size().element_product();
    let color = COLORS[COLOR % COLORS.len()];
    let mut model = Model::default();
    let body = box_over(
        area.inflate(-0.03),
        [0.0, height],
        0.09,
        detail.pick(0, 1, 3),
    );
    model.add_graded(body, grounded(color, height));
    let [middle, rim, edge, foot] =
        [(0.0, 0.14), (0.26, 0.14), (0.29, 0.11), (0.29, 0.0)].map(Vec2::from);
    let stud = match detail {
        Detail::Speck => Shape::turned(&[middle, rim, foot], 5),
        Detail::Plain => Shape::turned(&[middle, rim, rim, foot], 10),
        Detail::Fine => Shape::turned(&[middle, rim, rim, edge, foot], 22),
    };
    for cell in cells_of(area).filter(|_| cells <= MOST_STUDS) {
        let place = vec3(cell.x as f32, height, cell.y as f32);
        model.add_graded(stud.clone().at(place), |point| {
            Paint::of(color).shaded(0.72 + 2.8 * (point.y - height))
        });
    }
    model
}

pub(super) fn wall(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    model.add_graded(
        box_over(area.inflate(-0.07), [0.0, 0.5], 0.0, 0),
        grounded(0xd98568, 0.5),
    );
    model.add(
        box_over(area, [0.5, 0.62], 0.05, detail.pick(0, 1, 2)),
        Paint::of(0xe8b49a),
    );
    model
}

pub(super) fn hedge(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    model.add_graded(
        box_over(area, [0.0, 0.75], 0.28, detail.pick(1, 2, 4)),
        grounded(0x54ab58, 0.75),
    );
    for cell in cells_of(area).filter(|_| detail > Detail::Speck) {
        for tuft in 0..detail.pick(0, 1, 4) {
            let lot = |number: u32| chance((cell, tuft, number));
            let place = cell.as_vec2() + 0.5 * (vec2(lot(0), lot(1)) - 0.5);
            let leaves = Shape::cap(1.7, detail.pick(6, 6, 12))
                .sized(vec3(0.25, 0.17, 0.25) * (0.8 + 0.4 * lot(2)));
            model.add(
                leaves.at(vec3(place.x, 0.68, place.y)),
                Paint::of(0x54ab58).mixed(0x9bd35f, 0.7 * lot(3)),
            );
        }
    }
    model
}

/// A frame over a gap in a wall, which runs from north to south if `area` is thin that way.
pub(super) fn door(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    let wood = Paint::of(0x3f8f9c);
    let along = if area.width() > area.height() {
        Vec2::X
    } else {
        Vec2::Y
    };
    let facets = detail.pick(0, 0, 2);
    for side in [-1.0, 1.0] {
        let place = area.center() + side * along * (area.half_size() + 0.06);
        model.add(
            box_over(
                Rect::from_center_size(place, Vec2::splat(0.24)),
                [0.0, 1.05],
                0.04,
                facets,
            ),
            wood,
        );
    }
    let lintel = Rect::from_center_size(area.center(), area.size() + 0.5 * along);
    model.add(
        box_over(lintel, [1.02, 1.14], 0.04, facets),
        wood.glowing(0.2),
    );
    model.add(
        box_over(area.inflate(0.2), [0.0, 0.012], 0.0, 0),
        Paint::of(0xe3c7a2),
    );
    model
}

/// Where robots set their parcels down.
pub(super) fn bay(area: Rect, _: Detail) -> Model {
    let mut model = Model::default();
    model.add(
        box_over(area.inflate(-0.05), [0.0, 0.012], 0.0, 0),
        Paint::of(0xb4e8cb).glowing(0.12),
    );
    model
}

fn cells_of(area: Rect) -> impl Iterator<Item = IVec2> {
    let [first, last] = [area.min + 0.5, area.max - 0.5].map(|corner| corner.round().as_ivec2());
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

pub(super) fn shelf(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    let boards = [0.05, 0.34];
    for height in boards {
        model.add(
            box_over(area.inflate(-0.05), [height - 0.06, height], 0.0, 0),
            Paint::of(0x9ea3b0).shaded(0.5 + height),
        );
    }
    let inner = area.inflate(-0.07);
    let spans = (inner.size() / 2.5).ceil().as_ivec2();
    for post in (0..=spans.y).flat_map(|y| (0..=spans.x).map(move |x| ivec2(x, y))) {
        let place = inner.min + inner.size() * post.as_vec2() / spans.as_vec2();
        let foot = Rect::from_center_size(place, Vec2::splat(0.09));
        model.add(box_over(foot, [0.0, 0.44], 0.0, 0), Paint::of(0x4d5568));
    }
    for cell in cells_of(area) {
        for (level, height) in boards.into_iter().enumerate().skip(detail.pick(1, 0, 0)) {
            let lot = |number: u32| chance((cell, level, number));
            if lot(0) > 0.14 {
                let half = vec3(
                    0.25 + 0.12 * lot(1),
                    0.08 + 0.035 * lot(2),
                    0.25 + 0.12 * lot(3),
                );
                let place = Transform::from_xyz(cell.x as f32, height, cell.y as f32)
                    .with_rotation(Quat::from_rotation_y(0.3 * (lot(4) - 0.5)));
                model.add_model(
                    &parcel(half, CARDBOARD[(5.0 * lot(5)) as usize], detail),
                    place,
                );
            }
        }
    }
    model
}

/// A belt that carries parcels off.
pub(super) fn station(area: Rect, detail: Detail) -> Model {
    let mut model = Model::default();
    model.add(
        box_over(area.inflate(-0.02), [0.0, 0.4], 0.08, detail.pick(0, 1, 3)),
        Paint::of(0x35b585).glowing(0.4),
    );
    model.add(
        box_over(area.inflate(-0.15), [0.38, 0.42], 0.0, 0),
        Paint::of(0x343b4a),
    );
    model
}
