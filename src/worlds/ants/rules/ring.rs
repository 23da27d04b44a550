//! The eight neighbours of a cell in a flat grid. They come row by row, since that is how memory
//! has them.

use crate::sim::Direction;

/// The place of each [`Direction`] among the neighbours.
const PLACES: [usize; 8] = [1, 2, 4, 7, 6, 5, 3, 0];

#[inline(always)]
pub(super) fn around<T: Copy>(grid: &[T], centre: usize, stride: usize) -> [T; 8] {
    let row = |middle: usize| &grid[middle - 1..][..3];
    let above = row(centre - stride);
    let level = row(centre);
    let below = row(centre + stride);
    [
        above[0], above[1], above[2], level[0], level[2], below[0], below[1], below[2],
    ]
}

#[inline]
pub(super) fn place(direction: Direction) -> usize {
    PLACES[direction as usize]
}

/// Eight bytes that are each 0 or 1, as eight bits.
#[inline]
pub(super) fn lowest_bits(bytes: u64) -> u8 {
    (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Of the neighbours whose bits are set, the first clockwise from the direction with the number
/// `start`.
#[inline]
pub(super) fn first_clockwise(neighbours: u8, start: u32) -> Direction {
    static BY_DIRECTION: [u8; 256] = {
        let mut table = [0; 256];
        let mut at = 0;
        while at < 256 * 8 {
            table[at / 8] |= (((at / 8) >> PLACES[at % 8]) as u8 & 1) << (at % 8);
            at += 1;
        }
        table
    };
    Direction::ALL[(start
        + BY_DIRECTION[usize::from(neighbours)]
            .rotate_right(start)
            .trailing_zeros()) as usize
        % 8]
}

#[cfg(test)]
#[test]
fn each_direction_has_the_place_of_its_step() {
    let grid: Vec<_> = crate::sim::Cell::default().around(1).collect();
    for direction in Direction::ALL {
        assert_eq!(
            around(&grid, 4, 3)[place(direction)],
            grid[4] + direction.step()
        );
        assert_eq!(
            first_clockwise(
                1 << place(direction) | 1 << place(direction.turned(-2)),
                direction.turned(-1) as u32
            ),
            direction
        );
    }
}
