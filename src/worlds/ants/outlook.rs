//! What ants see. Each cell is worked out once a colony and round, however many of its ants look at it.

use super::map::{self, ColonySet, Sight};
use crate::sim::*;
use rand::seq::IndexedRandom;

/// One ant as its bot sees it. A built-in bot gets this and nothing else of the world.
pub(super) struct AntView<'a> {
    pub cell: Cell,
    pub has_food: bool,
    pub range: i32,
    /// The neighbouring cells, in the order of [`Direction::ALL`].
    pub near: [Sight; 8],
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

    pub fn beside(&self, direction: Direction) -> Sight {
        self.near[direction as usize]
    }

    pub fn random_step(&self, dice: &mut Dice) -> Step {
        let ways = Direction::ALL.choose(dice).into_iter().flat_map(|way| [*way, way.turned(4)]);
        { ways }.find(|way| self.beside(*way) != Sight::Water).map_or(Step::STAY, Direction::step)
    }
}

#[derive(Default)]
pub(super) struct Outlook {
    range: i32,
    /// The map with a margin of `range` all round. The lists below have an entry for each of its cells.
    padded: Option<Size>,
    present: Vec<ColonySet>,
    occupied: Vec<u32>,
    colony: u32,
    sights: Vec<Sight>,
    /// A bit for each cell that the colony has seen in this round, and the bytes that hold such bits.
    seen: Vec<u8>,
    marked: Vec<u32>,
}

impl Outlook {
    /// Notes which colonies are where, so that a tall stack is looked at as quickly as one ant.
    pub fn survey(&mut self, size: Size, range: i32, ants: impl Iterator<Item = (u32, Cell)>) {
        let padded = Size::new(size.width + 2 * range, size.height + 2 * range);
        if self.padded != Some(padded) {
            let area = padded.area();
            let (present, sights, seen) = (vec![0; area], vec![Sight::Water; area], vec![0; area / 8 + 4]);
            *self = Self { padded: Some(padded), present, sights, seen, ..Self::default() };
        }
        self.range = range;
        self.occupied.drain(..).for_each(|index| self.present[index as usize] = 0);
        ants.for_each(|(colony, cell)| {
            let index = padded.index(Cell::new(cell.x + range, cell.y + range));
            self.present[index] |= 1 << colony;
            self.occupied.push(index as u32);
        });
    }

    pub fn range(&self) -> i32 {
        self.range
    }

    pub fn turn_to(&mut self, colony: u32) {
        self.colony = colony;
        self.marked.drain(..).for_each(|byte| self.seen[byte as usize..][..4].fill(0));
    }

    /// Tells `discover` of each cell in view that no ant of the colony has seen in this round.
    #[inline]
    pub fn view(
        &mut self,
        occupancy: &Occupancy,
        cell: Cell,
        has_food: bool,
        mut discover: impl FnMut(Cell, Sight),
    ) -> AntView<'_> {
        let (range, stride) = (self.range, self.padded.map_or(0, |padded| padded.width as usize));
        let (corner, side) = (cell.y as usize * stride + cell.x as usize, 2 * range as usize + 1);
        // A row is at most 21 cells, so it fits into four bytes wherever it starts.
        let window = (1u32 << side) - 1;
        for row in 0..side {
            let start = corner + row * stride;
            let Some(bytes) = self.seen[start / 8..].first_chunk_mut::<4>() else { continue };
            let known = u32::from_le_bytes(*bytes);
            let fresh = !(known >> (start % 8)) & window;
            if fresh == 0 {
                continue;
            }
            *bytes = (known | window << (start % 8)).to_le_bytes();
            self.marked.push((start / 8) as u32);
            for column in set_bits(fresh.into()) {
                let seen = Cell::new(cell.x - range + column as i32, cell.y - range + row as i32);
                let sight = map::sight(occupancy, seen, self.colony, self.present[start + column]);
                self.sights[start + column] = sight;
                discover(seen, sight);
            }
        }
        let centre = corner + range as usize * (stride + 1);
        let near = around(&self.sights, centre, stride);
        AntView { cell, has_food, range, near, sights: &self.sights[corner..], stride }
    }
}

/// The eight neighbours of an entry in a grid, in the order of [`Direction::ALL`].
#[inline]
pub(super) fn around<T: Copy>(grid: &[T], centre: usize, stride: usize) -> [T; 8] {
    let [above, level, below] = [centre - stride, centre, centre + stride].map(|middle| &grid[middle - 1..][..3]);
    [above[1], above[2], level[2], below[2], below[1], below[0], level[0], above[0]]
}
