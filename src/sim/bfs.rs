//! A breadth-first search that fills blocks of 8 × 8 cells with one word operation. It is for
//! brains' own tables.

use super::grid::{Cell, Size};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Blocks, each with a bit for some of its cells, row by row from the lowest.
pub(crate) type Front = Vec<(u32, u64)>;

/// A grid in blocks. A ring of empty ones lies round it, so that a search needs no bounds check.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    across: usize,
    down: usize,
}

impl Blocks {
    pub fn over(size: Size) -> Self {
        Self {
            across: (size.width as usize).div_ceil(8) + 2,
            down: (size.height as usize).div_ceil(8) + 2,
        }
    }

    pub fn count(self) -> usize {
        self.across * self.down
    }

    /// A cell's block, and its bit there.
    pub fn place(self, cell: Cell) -> (usize, usize) {
        let x = cell.x as usize;
        let y = cell.y as usize;
        ((y / 8 + 1) * self.across + x / 8 + 1, y % 8 * 8 + x % 8)
    }
}

/// Working memory that serves many searches on one grid.
pub(crate) struct BitBfs {
    across: usize,
    /// What a step spills into each block, and the blocks concerned.
    spill_food: Vec<u64>,
    touched: Vec<u32>,
}

impl BitBfs {
    pub fn new(blocks: Blocks) -> Self {
        Self {
            across: blocks.across,
            spill_food: vec![0; blocks.count()],
            touched: vec![0; blocks.count() + 1],
        }
    }

    /// Moves the front one step on, and returns how many blocks it touched.
    ///
    /// `admit` gets each of these with the cells reached in it, and returns those that are open and
    /// new.
    #[inline]
    pub fn advance(
        &mut self,
        front: &mut Front,
        diagonal: bool,
        mut admit: impl FnMut(usize, u64) -> u64,
    ) -> usize {
        let Self {
            across,
            spill_food,
            touched,
        } = self;
        let mut count = 0;
        let mut pour = |block: usize, cells: u64| {
            touched[count] = block as u32;
            count += usize::from((spill_food[block] == 0) & (cells != 0));
            spill_food[block] |= cells;
        };
        for &(block, cells) in &*front {
            let block = block as usize;
            let west = (cells & LEFT_COLUMN) << 7;
            let east = (cells & RIGHT_COLUMN) >> 7;
            let sideways = (cells & !LEFT_COLUMN) >> 1 | (cells & !RIGHT_COLUMN) << 1;
            if diagonal {
                for (block, row) in [
                    (block - 1, west),
                    (block, cells | sideways),
                    (block + 1, east),
                ] {
                    pour(block, row | row << 8 | row >> 8);
                    pour(block - *across, row << 56);
                    pour(block + *across, row >> 56);
                }
            } else {
                pour(block, sideways | cells << 8 | cells >> 8);
                pour(block - 1, west);
                pour(block + 1, east);
                pour(block - *across, cells << 56);
                pour(block + *across, cells >> 56);
            }
        }
        front.resize(count, (0, 0));
        let mut kept = 0;
        for &block in &touched[..count] {
            let fresh = admit(
                block as usize,
                std::mem::take(&mut spill_food[block as usize]),
            );
            front[kept] = (block, fresh);
            kept += usize::from(fresh != 0);
        }
        front.truncate(kept);
        count
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit as usize)
    })
}
