//! In a depot, endless mode sends each robot to a shelf for a parcel, and with that to a station.
//!
//! A barrier at the left or right edge is a station, and any other is a shelf. A robot's `Amount` is
//! 1 while it carries a parcel.

use super::floor::Floor;
use super::params::{ENDLESS, Landscape, TERRAIN};
use crate::sim::{Cell, Layer, Occupancy, Params, SimRng, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A robot that finds every bay taken waits this near a station, in cells.
const QUEUE_REACH: i32 = 5;
const TRIES: usize = 64;

pub(crate) fn has_parcels(params: &Params) -> bool {
    params.flag(&ENDLESS) && params.choice::<Landscape>(&TERRAIN) == Landscape::Depot
}

/// For a cell with a barrier.
pub(crate) fn is_station(map: Size, cell: Cell) -> bool {
    cell.x == 0 || cell.x == map.width - 1
}

fn barriers_beside(occupancy: &Occupancy, cell: Cell) -> impl Iterator<Item = Cell> {
    let straight = cell.neighbours().step_by(2);
    straight.filter(|near| occupancy.has(Layer::Terrain, *near))
}

/// Where a parcel is handed over.
pub(crate) fn is_bay(occupancy: &Occupancy, cell: Cell) -> bool {
    occupancy.is_walkable(cell) && station_beside(occupancy, cell).is_some()
}

pub(crate) fn station_beside(occupancy: &Occupancy, cell: Cell) -> Option<Cell> {
    barriers_beside(occupancy, cell).find(|near| is_station(occupancy.size(), *near))
}

pub(crate) fn is_at_shelf(occupancy: &Occupancy, cell: Cell) -> bool {
    occupancy.is_walkable(cell)
        && barriers_beside(occupancy, cell).any(|near| !is_station(occupancy.size(), near))
}

pub(crate) fn bays(occupancy: &Occupancy) -> Vec<Cell> {
    let Size { width, height } = occupancy.size();
    let columns = (0..width).filter(|x| *x < 2 || *x >= width - 2);
    let cells = columns.flat_map(|x| (0..height).map(move |y| Cell::new(x, y)));
    cells.filter(|cell| is_bay(occupancy, *cell)).collect()
}

pub(super) struct Depot<'a> {
    pub occupancy: &'a Occupancy,
    pub floor: &'a Floor,
    pub bays: &'a [Cell],
}

impl Depot<'_> {
    /// `None` if no fitting cell is soon found.
    pub fn next_stop(&self, from: Cell, has_parcel: bool, rng: &mut SimRng) -> Option<Cell> {
        let Self {
            occupancy,
            floor,
            bays,
        } = self;
        let is_open = |cell: &Cell| {
            *cell != from
                && occupancy.is_walkable(*cell)
                && !occupancy.has(Layer::Ground, *cell)
                && floor.connects(floor.node(from), floor.node(*cell))
        };
        let size = occupancy.size();
        if !has_parcel {
            let anywhere = || {
                Cell::new(
                    rng.random_range(0..size.width),
                    rng.random_range(0..size.height),
                )
            };
            let mut draws = std::iter::repeat_with(anywhere).take(TRIES);
            return draws.find(|cell| is_open(cell) && is_at_shelf(occupancy, *cell));
        }
        let walk = |cell: &Cell| cell.x.abs_diff(from.x) + cell.y.abs_diff(from.y);
        let free_bay = bays.iter().copied().filter(is_open).min_by_key(walk);
        free_bay.or_else(|| {
            let near_station = || {
                let bay = bays.choose(rng)?;
                let [x, y] =
                    [bay.x, bay.y].map(|at| at + rng.random_range(-QUEUE_REACH..=QUEUE_REACH));
                Some(Cell::new(x, y))
            };
            std::iter::from_fn(near_station).take(TRIES).find(is_open)
        })
    }
}
