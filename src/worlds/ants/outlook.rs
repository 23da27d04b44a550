//! What ants see. Each cell is worked out once a colony and round, however many of its ants look at it.

use super::map::{self, ColonySet, Sight};
use super::ring::{self, around, lowest_bits};
use crate::sim::*;
use rand::seq::IndexedRandom;

/// One ant as its bot sees it. A built-in bot gets this and nothing else of the world.
pub(super) struct AntView<'a> {
    pub cell: Cell,
    pub has_food: bool,
    pub range: i32,
    /// The neighbouring cells, as [`around`] gives them.
    near: [Sight; 8],
    /// From the top left corner of its area on, in rows `stride` apart.
    sights: &'a [Sight],
    stride: usize,
}

impl<'a> AntView<'a> {
    /// The area as `show_area` gives it, row by row.
    pub fn rows(&self) -> impl Iterator<Item = &'a [Sight]> + use<'a> {
        let side = 2 * self.range as usize + 1;
        self.sights.chunks(self.stride).take(side).map(move |row| &row[..side])
    }

    /// A bit for each neighbour that shows this.
    #[inline(always)]
    pub fn ways_to(&self, sight: Sight) -> u8 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let [a, b, c, d, e, f, g, h] = self.near;
        let differences = u64::from_le_bytes([a as u8, b as u8, c as u8, d as u8, e as u8, f as u8, g as u8, h as u8])
            ^ (ONES * sight as u64);
        let is_other = (differences + ONES * 0x7f) >> 7 & ONES;
        lowest_bits(is_other ^ ONES)
    }

    pub fn beside(&self, direction: Direction) -> Sight {
        self.near[ring::place(direction)]
    }

    pub fn random_step(&self, dice: &mut Dice) -> Step {
        let ways = Direction::ALL.choose(dice).into_iter().flat_map(|way| [*way, way.turned(4)]);
        { ways }.find(|way| self.beside(*way) != Sight::Water).map_or(Step::STAY, Direction::step)
    }
}

/// Which colonies are where, so that a tall stack is looked at as quickly as one ant.
#[derive(Default)]
pub(super) struct Census {
    range: i32,
    /// The map has a margin of `range` all round, and rows of whole bytes in a bitset. `present` and [`Sights`] have an entry for each of these cells.
    stride: usize,
    present: Vec<ColonySet>,
    occupied: Vec<u32>,
}

impl Census {
    pub fn take(&mut self, size: Size, range: i32, ants: impl Iterator<Item = (u32, Cell)>) {
        let padded = Size::new((size.width + 2 * range + 7) / 8 * 8, size.height + 2 * range);
        self.occupied.drain(..).for_each(|index| self.present[index as usize] = 0);
        self.present.resize(padded.area(), 0);
        (self.range, self.stride) = (range, padded.width as usize);
        self.occupied.extend(ants.map(|(colony, cell)| {
            let index = padded.index(Cell::new(cell.x + range, cell.y + range));
            self.present[index] |= 1 << colony;
            index as u32
        }));
    }
}

/// Working memory for one [`Outlook`] after another.
#[derive(Default)]
pub(super) struct Sights {
    cells: Vec<Sight>,
    /// A bit for each cell that the colony has seen in this round.
    seen: Vec<u8>,
}

/// What one colony sees in one round.
pub(super) struct Outlook<'a> {
    occupancy: &'a Occupancy,
    present: &'a [ColonySet],
    pub range: i32,
    stride: usize,
    colony: u32,
    sights: &'a mut [Sight],
    seen: &'a mut [u8],
}

impl<'a> Outlook<'a> {
    pub fn new(
        occupancy: &'a Occupancy,
        census: &'a Census,
        colony: u32,
        Sights { cells, seen }: &'a mut Sights,
    ) -> Self {
        let Census { range, stride, ref present, .. } = *census;
        cells.resize(present.len(), Sight::Water);
        seen.clear();
        seen.resize(present.len() / 8 + 4, 0);
        Self { occupancy, present, range, stride, colony, sights: cells, seen }
    }

    /// Prepares for a view from this cell.
    #[inline]
    pub fn expect(&self, cell: Cell) {
        let centre = (cell.y + self.range) as usize * self.stride + (cell.x + self.range) as usize;
        for row in [centre - self.stride, centre, centre + self.stride] {
            prefetch(self.sights, row);
            prefetch(self.present, row);
        }
    }

    /// Tells `discover` of each cell in view that no ant of the colony has seen in this round.
    #[inline]
    pub fn view(&mut self, cell: Cell, has_food: bool, mut discover: impl FnMut(Cell, Sight)) -> AntView<'_> {
        let (range, stride) = (self.range, self.stride);
        let (corner, side) = (cell.y as usize * stride + cell.x as usize, 2 * range as usize + 1);
        // A row is at most 21 cells, so it fits into four bytes wherever it starts.
        let (first_byte, shift) = (corner / 8, corner % 8);
        let window = ((1u32 << side) - 1) << shift;
        let mut fresh_rows = 0u64;
        for row in (0..side).rev() {
            let word = self.seen[first_byte + row * (stride / 8)..]
                .first_chunk()
                .map_or(0, |bytes| u32::from_le_bytes(*bytes));
            fresh_rows = 2 * fresh_rows + u64::from(!word & window != 0);
        }
        for row in set_bits(fresh_rows) {
            let start = corner + row * stride;
            let Some(bytes) = self.seen[start / 8..].first_chunk_mut() else { continue };
            let fresh = (!u32::from_le_bytes(*bytes) & window) >> shift;
            *bytes = (u32::from_le_bytes(*bytes) | window).to_le_bytes();
            for column in set_bits(fresh.into()) {
                let seen = Cell::new(cell.x - range + column as i32, cell.y - range + row as i32);
                let sight = map::sight(self.occupancy, seen, self.colony, self.present[start + column]);
                self.sights[start + column] = sight;
                discover(seen, sight);
            }
        }
        let near = around(self.sights, corner + range as usize * (stride + 1), stride);
        AntView { cell, has_food, range, near, sights: &self.sights[corner..], stride }
    }
}
