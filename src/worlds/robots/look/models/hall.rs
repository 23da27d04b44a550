//! The hall on its plinth, with its barriers gathered into props.

use super::barriers;
use crate::sim::{Cell, Occupancy, Size};
use crate::view::chance::{chance, noise};
use crate::view::diorama::ground::Spot;
use crate::view::diorama::model::{Detail, Model, linear};
use crate::view::diorama::relief::{Bulk, Relief};
use crate::view::diorama::site::{Prop, SitePlan};
use crate::view::theme::Theme;
use crate::worlds::robots::rules::depot::{bays, is_station};
use crate::worlds::robots::rules::params::Landscape;
use crate::worlds::robots::rules::terrain::is_between_rooms;
use bevy::prelude::*;

const MOST_CELLS: usize = 100_000;
/// A longer wall is in several pieces, so that only a part of it gives way.
const LONGEST_RUN: i32 = 8;
const BLOCKS: [fn(Rect, Detail) -> Model; 4] = [
    barriers::block::<0>,
    barriers::block::<1>,
    barriers::block::<2>,
    barriers::block::<3>,
];

pub(crate) fn bulk(map: Size) -> Option<Bulk> {
    let relief = Relief::level(map);
    let verge = barriers::kerb_width(relief.map);
    (map.area() <= MOST_CELLS).then_some(Bulk {
        relief,
        verge,
        depth: 3.0 * verge,
        has_upright_terrain: true,
    })
}

pub(crate) fn site(
    occupancy: &Occupancy,
    landscape: Landscape,
    bulk: Bulk,
    theme: Theme,
) -> SitePlan {
    let map = occupancy.size();
    let is_barrier = |cell| !occupancy.is_walkable(cell);
    let mut props = Vec::new();
    let mut add = |areas: Vec<Rect>, build: fn(Rect, Detail) -> Model| {
        props.extend(areas.into_iter().map(|area| Prop { area, build }))
    };
    match landscape {
        Landscape::Grid | Landscape::Random => {
            let colors = block_colors(map, is_barrier);
            for (color, build) in (0..).zip(BLOCKS) {
                add(
                    rectangles(map, |cell| colors[map.index(cell)] == Some(color)),
                    build,
                );
            }
        }
        Landscape::Maze => add(runs(map, is_barrier), barriers::hedge),
        Landscape::Rooms => {
            add(runs(map, is_barrier), barriers::wall);
            add(doors(occupancy), barriers::door);
        }
        Landscape::Warehouse => add(rectangles(map, is_barrier), barriers::shelf),
        Landscape::Depot => {
            add(
                rectangles(map, |cell| is_barrier(cell) && !is_station(map, cell)),
                barriers::shelf,
            );
            add(
                rectangles(map, |cell| is_barrier(cell) && is_station(map, cell)),
                barriers::station,
            );
            add(
                bays(occupancy)
                    .into_iter()
                    .map(|bay| spanning(bay, bay))
                    .collect(),
                barriers::bay,
            );
        }
    }
    let area = bulk.relief.map;
    let floor = linear(if theme == Theme::Dark {
        0x85847f
    } else {
        0xefe9de
    });
    SitePlan {
        area,
        land: Box::new(move |place| Spot::level(floor * (0.96 + 0.04 * noise(0.3 * place)))),
        has_shore: false,
        chequer: if theme == Theme::Dark { 0.035 } else { 0.022 },
        base: vec![Prop {
            area,
            build: barriers::plinth,
        }],
        props,
        beyond: theme.pick(0xdde4ee, 0x141a2b),
    }
}

/// Barriers that touch share a colour, so that one which loses a cell still looks like itself.
/// Small ones are plain, or a stroke of the brush would flicker.
fn block_colors(map: Size, is_solid: impl Fn(Cell) -> bool) -> Vec<Option<usize>> {
    let mut colors = vec![None; map.area()];
    for first in map.cells() {
        if !is_solid(first) || colors[map.index(first)].is_some() {
            continue;
        }
        let is_thick = map.contains(Cell::new(first.x + 1, first.y + 1))
            && is_solid(Cell::new(first.x + 1, first.y + 1));
        let color = if is_thick {
            (chance(first) * BLOCKS.len() as f32) as usize % BLOCKS.len()
        } else {
            0
        };
        let mut reached = vec![first];
        while let Some(cell) = reached.pop() {
            if map.contains(cell)
                && is_solid(cell)
                && colors[map.index(cell)].replace(color).is_none()
            {
                reached.extend(
                    [(1, 0), (0, 1), (-1, 0), (0, -1)]
                        .map(|(x, y)| Cell::new(cell.x + x, cell.y + y)),
                );
            }
        }
    }
    colors
}

fn spanning(first: Cell, last: Cell) -> Rect {
    IRect::new(first.x, first.y, last.x, last.y)
        .as_rect()
        .inflate(0.5)
}

/// They cover each solid cell once, and are as wide and then as high as they can be.
fn rectangles(map: Size, is_solid: impl Fn(Cell) -> bool) -> Vec<Rect> {
    let mut left: Vec<bool> = map.cells().map(is_solid).collect();
    let mut found = Vec::new();
    for first in map.cells() {
        let is_left = |x, y| left[map.index(Cell::new(x, y))];
        let Some(right) = (first.x..map.width)
            .take_while(|x| is_left(*x, first.y))
            .last()
        else {
            continue;
        };
        let rows = (first.y..map.height).take_while(|y| (first.x..=right).all(|x| is_left(x, *y)));
        let bottom = rows.last().unwrap_or(first.y);
        for y in first.y..=bottom {
            left[map.index(Cell::new(first.x, y))..=map.index(Cell::new(right, y))].fill(false);
        }
        found.push(spanning(first, Cell::new(right, bottom)));
    }
    found
}

/// Rows and columns of solid cells. They overlap where they meet, so no seam shows.
fn runs(map: Size, is_solid: impl Fn(Cell) -> bool) -> Vec<Rect> {
    let is_solid = |cell| map.contains(cell) && is_solid(cell);
    let mut found = Vec::new();
    for first in map.cells().filter(|cell| is_solid(*cell)) {
        let mut is_alone = true;
        for (across, down) in [(1, 0), (0, 1)] {
            let along = |steps: i32| Cell::new(first.x + steps * across, first.y + steps * down);
            let length = (1..=LONGEST_RUN)
                .take_while(|steps| is_solid(along(*steps)))
                .count() as i32;
            let offset = first.x * across + first.y * down;
            let length = length.min(LONGEST_RUN - offset % LONGEST_RUN);
            if length > 0 && (!is_solid(along(-1)) || offset % LONGEST_RUN == 0) {
                found.push(spanning(first, along(length)));
            }
            is_alone &= length == 0 && !is_solid(along(-1));
        }
        if is_alone {
            found.push(spanning(first, first));
        }
    }
    found
}

/// The gaps in the walls between rooms, each as a thin strip along its wall.
fn doors(occupancy: &Occupancy) -> Vec<Rect> {
    const THICKNESS: f32 = 0.16;
    let map = occupancy.size();
    let gaps = |is_on_wall: &dyn Fn(Cell) -> bool| {
        rectangles(map, |cell| is_on_wall(cell) && occupancy.is_walkable(cell))
    };
    let upright = gaps(&|cell| is_between_rooms(cell.x, map.width))
        .into_iter()
        .map(|gap| (gap.center(), gap.size().with_x(THICKNESS)));
    let across = gaps(&|cell| is_between_rooms(cell.y, map.height))
        .into_iter()
        .map(|gap| (gap.center(), gap.size().with_y(THICKNESS)));
    upright
        .chain(across)
        .map(|(middle, size)| Rect::from_center_size(middle, size))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn props_stand_on_every_barrier_and_on_no_free_cell() {
        let map = Size::new(37, 21);
        for (seed, share) in [(0, 0.1), (1, 0.5), (2, 0.9), (3, 1.1)] {
            let is_solid = |cell: Cell| chance((cell, seed)) < share;
            let (rectangles, runs) = (rectangles(map, is_solid), runs(map, is_solid));
            for cell in map.cells() {
                let middle = ivec2(cell.x, cell.y).as_vec2();
                let count =
                    |areas: &[Rect]| areas.iter().filter(|area| area.contains(middle)).count();
                assert_eq!(count(&rectangles), usize::from(is_solid(cell)), "{cell}");
                assert_eq!(count(&runs) > 0, is_solid(cell), "{cell}");
            }
        }
    }
}
