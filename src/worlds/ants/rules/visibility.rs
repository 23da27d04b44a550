//! What ants see. Each cell is worked out once a colony and round, however many of its ants look at
//! it.

use super::map::{ColonySet, Sight};
use super::ring::{around, lowest_bits};
use super::{map, ring};
use crate::sim::{Cell, Direction, Occupancy, SimRng, Size, Step, prefetch, set_bits};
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
        self.sights
            .chunks(self.stride)
            .take(side)
            .map(move |row| &row[..side])
    }

    /// A bit for each neighbour that shows this.
    #[inline(always)]
    pub fn ways_to(&self, sight: Sight) -> u8 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let [a, b, c, d, e, f, g, h] = self.near;
        let differences = u64::from_le_bytes([
            a as u8, b as u8, c as u8, d as u8, e as u8, f as u8, g as u8, h as u8,
        ]) ^ (ONES * sight as u64);
        let is_other = (differences + ONES * 0x7f) >> 7 & ONES;
        lowest_bits(is_other ^ ONES)
    }

    pub fn beside(&self, direction: Direction) -> Sight {
        self.near[ring::place(direction)]
    }

    pub fn random_step(&self, rng: &mut SimRng) -> Step {
        let ways = Direction::ALL
            .choose(rng)
            .into_iter()
            .flat_map(|way| [*way, way.turned(4)]);
        { ways }
            .find(|way| self.beside(*way) != Sight::Water)
            .map_or(Step::STAY, Direction::step)
    }
}

/// Which colonies are where, so that a tall stack is looked at as quickly as one ant.
#[derive(Default)]
pub(super) struct ColonyPositions {
    pub range: i32,
    /// The map has a margin of `range` all round, and rows of whole words in a bitset.
    /// `present` and a [`VisibilityGrid`] have an entry for each of these cells.
    stride: usize,
    present: Vec<ColonySet>,
    occupied: Vec<u32>,
}

impl ColonyPositions {
    pub fn take(&mut self, size: Size, range: i32, ants: impl Iterator<Item = (u32, Cell)>) {
        let padded = Size::new(
            (size.width + 2 * range + 63) / 64 * 64,
            size.height + 2 * range,
        );
        for index in self.occupied.drain(..) {
            self.present[index as usize] = 0;
        }
        self.present.resize(padded.area(), 0);
        self.range = range;
        self.stride = padded.width as usize;
        self.occupied.extend(ants.map(|(colony, cell)| {
            let index = padded.index(Cell::new(cell.x + range, cell.y + range));
            self.present[index] |= 1 << colony;
            index as u32
        }));
    }
}

/// What one colony sees in one round. It is working memory, and serves one colony after another.
#[derive(Default)]
pub(super) struct VisibilityGrid {
    range: i32,
    stride: usize,
    sights: Vec<Sight>,
    /// A bit for each cell on which an ant stands, at the top left corner of its area.
    corners: Vec<u64>,
}

impl VisibilityGrid {
    /// Looks round from each of the `ants`, and tells `discover` of every cell in view, once and
    /// row by row.
    #[inline]
    pub fn look(
        &mut self,
        (occupancy, positions): (&Occupancy, &ColonyPositions),
        colony: u32,
        ants: impl Iterator<Item = Cell>,
        mut discover: impl FnMut(Cell, Sight),
    ) {
        let ColonyPositions {
            range,
            stride,
            ref present,
            ..
        } = *positions;
        let words = stride / 64;
        let side = 2 * range as usize + 1;
        let corners = &mut self.corners;
        self.range = range;
        self.stride = stride;
        self.sights.resize(present.len(), Sight::Water);
        corners.clear();
        corners.resize(present.len() / 64, 0);
        for ant in ants {
            corners[ant.y as usize * words + ant.x as usize / 64] |= 1 << (ant.x % 64);
        }
        let mut reaching = vec![0; words];
        for (y, (sights, present)) in self
            .sights
            .chunks_mut(stride)
            .zip(present.chunks(stride))
            .enumerate()
        {
            reaching.fill(0u64);
            for row in corners[(y + 1).saturating_sub(side) * words..(y + 1) * words].chunks(words)
            {
                for (reaching, corners) in reaching.iter_mut().zip(row) {
                    *reaching |= corners;
                }
            }
            let mut carried = 0;
            for (word, &corners) in reaching.iter().enumerate() {
                let seen = widened(corners, side) | carried;
                carried = seen >> 64;
                for x in set_bits(seen as u64).map(|bit| 64 * word + bit) {
                    let cell = Cell::new(x as i32 - range, y as i32 - range);
                    sights[x] = map::sight(occupancy, cell, colony, present[x]);
                    discover(cell, sights[x]);
                }
            }
        }
    }

    /// Prepares for a view from this cell.
    #[inline]
    pub fn expect(&self, cell: Cell) {
        let centre = (cell.y + self.range) as usize * self.stride + (cell.x + self.range) as usize;
        for row in [centre - self.stride, centre, centre + self.stride] {
            prefetch(&self.sights, row);
        }
    }

    /// For one of the ants that have looked.
    #[inline]
    pub fn view(&self, cell: Cell, has_food: bool) -> AntView<'_> {
        let Self { range, stride, .. } = *self;
        let corner = cell.y as usize * stride + cell.x as usize;
        let near = around(&self.sights, corner + range as usize * (stride + 1), stride);
        AntView {
            cell,
            has_food,
            range,
            near,
            sights: &self.sights[corner..],
            stride,
        }
    }
}

/// Each bit as a run of `length` bits, upward from it.
#[inline]
fn widened(bits: u64, length: usize) -> u128 {
    if bits == 0 {
        0
    } else {
        (1..length).fold(u128::from(bits), |run, _| run | run << 1)
    }
}
