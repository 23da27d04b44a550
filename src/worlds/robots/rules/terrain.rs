//! The barriers: the exercise's grid, and four terrains known from path-finding research.

use super::floor::Floor;
use super::params::{
    BARRIER_COLS, BARRIER_ROWS, DENSITY, HEIGHT, Landscape, PASSAGE, TERRAIN, WIDTH,
};
use super::pieces::BARRIER;
use crate::sim::{Cell, Layout, Params, Piece, Seed, SimRng, Size, Stream};
use crate::text::{Text, text};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The inner side of a room.
const ROOM: i32 = 8;
/// From one station of a depot to the next, in cells.
const STATION_PITCH: i32 = 5;
const SHELF: Size = Size::new(10, 2);

pub(super) fn generate(params: &Params, seed: Seed) -> Result<Layout, Text> {
    let size = Size::new(params.number(&WIDTH) as i32, params.number(&HEIGHT) as i32);
    let passage = params.number(&PASSAGE) as i32;
    let mut rng = seed.rng(Stream::Map, 0);
    let walls: Vec<bool> = match params.choice(&TERRAIN) {
        Landscape::Grid => return barrier_grid(params),
        Landscape::Random => size
            .cells()
            .map(|_| rng.random_ratio(params.number(&DENSITY), 100))
            .collect(),
        Landscape::Rooms => chambers(size, ROOM, passage, 60, &mut rng),
        Landscape::Maze => chambers(size, passage, passage, 0, &mut rng),
        Landscape::Warehouse => warehouse(size, passage),
        Landscape::Depot => depot(size, passage),
    };
    // Pockets that nobody could reach are filled in.
    let mut blocked = vec![true; size.area()];
    for cell in Floor::new(size, |cell| !walls[size.index(cell)], false).largest_part() {
        blocked[size.index(cell)] = false;
    }
    Ok(Layout::new(size, rectangles(size, &blocked)))
}

fn chamber_count(length: i32, side: i32) -> i32 {
    ((length + 1) / (side + 1)).max(1)
}

/// Along one axis of the map. The last chamber takes what is left over.
fn is_wall(at: i32, length: i32, side: i32) -> bool {
    at % (side + 1) == side && at / (side + 1) < chamber_count(length, side) - 1
}

/// Whether the rooms have a wall, or a door in one, at this place along a side of the map.
pub(crate) fn is_between_rooms(at: i32, length: i32) -> bool {
    is_wall(at, length, ROOM)
}

/// Square chambers between thin walls. A random walk opens doors until all are joined; `extra`
/// percent of the other walls get one too.
fn chambers(size: Size, side: i32, door: i32, extra: u32, rng: &mut SimRng) -> Vec<bool> {
    let pitch = side + 1;
    let plan = Size::new(
        chamber_count(size.width, side),
        chamber_count(size.height, side),
    );
    let mut walls: Vec<bool> = size
        .cells()
        .map(|cell| is_wall(cell.x, size.width, side) || is_wall(cell.y, size.height, side))
        .collect();
    let mut open_door = |a: Cell, b: Cell, rng: &mut SimRng| {
        let corner = Cell::new(a.x.min(b.x) * pitch, a.y.min(b.y) * pitch);
        let shift = rng.random_range(0..=side - door);
        for along in shift..shift + door {
            let cell = if a.y == b.y {
                Cell::new(corner.x + side, corner.y + along)
            } else {
                Cell::new(corner.x + along, corner.y + side)
            };
            let nearest = Cell::new(cell.x.min(size.width - 1), cell.y.min(size.height - 1));
            walls[size.index(nearest)] = false;
        }
    };
    let mut joined = vec![false; plan.area()];
    let mut walk = vec![Cell::default()];
    while let Some(&here) = walk.last() {
        joined[plan.index(here)] = true;
        let fresh: Vec<Cell> = here
            .neighbours()
            .step_by(2)
            .filter(|next| plan.contains(*next) && !joined[plan.index(*next)])
            .collect();
        let Some(&next) = fresh.choose(rng) else {
            walk.pop();
            continue;
        };
        for other in fresh {
            if other == next || rng.random_ratio(extra, 100) {
                open_door(here, other, rng);
            }
        }
        walk.push(next);
    }
    walls
}

/// Rows of shelves in the middle, with open floor at both ends.
fn warehouse(size: Size, aisle: i32) -> Vec<bool> {
    let is_shelf = |at: i32, side: i32, length: i32, margin: i32| {
        let count = (side - 2 * margin + aisle) / (length + aisle);
        let within = at - (side - (count * (length + aisle) - aisle)) / 2;
        (0..count * (length + aisle)).contains(&within) && within % (length + aisle) < length
    };
    let length = SHELF.width.min((size.width / 3).max(1));
    size.cells()
        .map(|cell| {
            is_shelf(cell.x, size.width, length, aisle.max(size.width / 8))
                && is_shelf(cell.y, size.height, SHELF.height, aisle)
        })
        .collect()
}

/// A warehouse with a row of stations along its left edge.
fn depot(size: Size, aisle: i32) -> Vec<bool> {
    let mut walls = warehouse(size, aisle);
    let count = (size.height / STATION_PITCH).max(1);
    for station in 0..count {
        let middle = size.height * (2 * station + 1) / (2 * count);
        for y in (middle - 1).max(0)..=middle {
            walls[size.index(Cell::new(0, y))] = true;
        }
    }
    walls
}

fn barrier_grid(params: &Params) -> Result<Layout, Text> {
    let [width, height, rows, columns] =
        [&WIDTH, &HEIGHT, &BARRIER_ROWS, &BARRIER_COLS].map(|param| params.number(param) as i32);
    let mut layout = Layout::new(Size::new(width, height), Vec::new());
    if rows == 0 || columns == 0 {
        return Ok(layout);
    }
    let extent = Size::new((width - 1) / columns / 2, (height - 1) / rows / 2);
    if extent.area() == 0 {
        let most_rows = (height - 1) / 2;
        let most_columns = (width - 1) / 2;
        return Err(text!(
            "{rows} rows and {columns} columns of barriers do not fit a field of {width} × {height}. It takes at most \
             {most_rows} rows and {most_columns} columns.",
            "{rows} × {columns} Hindernisse (Reihen × Spalten) passen nicht auf {width} × {height} Felder. Es gehen \
             höchstens {most_rows} × {most_columns}."
        ));
    }
    layout
        .pieces
        .extend(Size::new(columns, rows).cells().map(|place| {
            let corner = Cell::new(
                extent.width / 2 + place.x * 2 * extent.width,
                extent.height / 2 + place.y * 2 * extent.height,
            );
            Piece {
                extent,
                ..Piece::new(&BARRIER, corner)
            }
        }));
    Ok(layout)
}

/// Covers the blocked cells with few barriers. A free-standing rectangle becomes one.
pub(crate) fn rectangles(size: Size, blocked: &[bool]) -> Vec<Piece> {
    let mut left = blocked.to_vec();
    let mut barriers = Vec::new();
    for corner in size.cells() {
        let is_left = |x: i32, y: i32| left[size.index(Cell::new(x, y))];
        let width = (corner.x..size.width)
            .take_while(|x| is_left(*x, corner.y))
            .count() as i32;
        if width > 0 {
            let height = (corner.y..size.height)
                .take_while(|y| (corner.x..corner.x + width).all(|x| is_left(x, *y)))
                .count();
            let barrier = Piece {
                extent: Size::new(width, height as i32),
                ..Piece::new(&BARRIER, corner)
            };
            for cell in barrier.cells() {
                left[size.index(cell)] = false;
            }
            barriers.push(barrier);
        }
    }
    barriers
}
