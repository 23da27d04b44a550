//! What a road builder sees. It asks the map only for cells within its view range, and only for the
//! few that it needs, so a large colony costs little.

use crate::sim::{Cell, Layer, Occupancy, Size, Step};
use crate::worlds::ants::rules::map::{self, Sight};

/// The side of a block, in cells.
const BLOCK: i32 = 4;

/// The blocks of the map from which a pile or a hill may be in view.
#[derive(Default)]
pub(crate) struct Landmarks {
    blocks: Size,
    is_in_view: Vec<bool>,
}

impl Landmarks {
    pub fn note(&mut self, map: Size, range: i32, cells: impl Iterator<Item = Cell>) {
        self.blocks = Size::new(map.width / BLOCK + 1, map.height / BLOCK + 1);
        self.is_in_view.clear();
        self.is_in_view.resize(self.blocks.area(), false);
        let span =
            |at: i32, side: i32| (at - range).max(0) / BLOCK..=(at + range).min(side) / BLOCK;
        for cell in cells {
            for y in span(cell.y, map.height) {
                for x in span(cell.x, map.width) {
                    self.is_in_view[self.blocks.index(Cell::new(x, y))] = true;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lookout<'a> {
    pub occupancy: &'a Occupancy,
    pub landmarks: &'a Landmarks,
    pub colony: u32,
    pub range: i32,
}

impl Lookout<'_> {
    #[inline]
    pub(super) fn is_dry(&self, from: Cell, step: Step) -> bool {
        self.occupancy.is_walkable(from + step)
    }

    /// As `show_area` has it, except that any ant counts as a friend.
    #[inline]
    pub(super) fn shows(&self, cell: Cell, wanted: Sight) -> bool {
        self.occupancy.has(Layer::Ground, cell) && {
            let ants = u16::from(self.occupancy.has(Layer::Actors, cell)) << self.colony;
            map::sight(self.occupancy, cell, self.colony, ants) == wanted
        }
    }

    #[inline]
    pub(super) fn may_see_landmark(&self, from: Cell) -> bool {
        let Landmarks { blocks, is_in_view } = self.landmarks;
        is_in_view[blocks.index(Cell::new(from.x / BLOCK, from.y / BLOCK))]
    }

    /// A dry step toward the nearest one in view.
    pub(super) fn toward(&self, from: Cell, wanted: Sight) -> Option<Step> {
        let seen = from
            .around(self.range)
            .filter(|cell| self.shows(*cell, wanted));
        let nearest = seen.min_by_key(|cell| cell.distance(from))?;
        Some(from.step_toward(nearest)).filter(|step| self.is_dry(from, *step))
    }
}
