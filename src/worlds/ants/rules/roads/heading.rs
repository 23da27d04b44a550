//! The 64 directions in which a road builder can head. Whole numbers keep a run the same everywhere.

use crate::sim::Step;

/// A 64th of a turn each, clockwise from east. It wraps.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Heading(u8);

pub(super) const COUNT: usize = 64;
/// A cell has this many parts each way.
const PARTS: i32 = 64;

/// A thousand times the sine of each heading in the first quarter.
const SINES: [i32; 17] = [
    0, 98, 195, 290, 383, 471, 556, 634, 707, 773, 831, 882, 924, 957, 981, 995, 1000,
];

const fn sine(heading: usize) -> i32 {
    let within_half = heading % 32;
    let size = SINES[if within_half > 16 {
        32 - within_half
    } else {
        within_half
    }];
    if heading % COUNT < 32 { size } else { -size }
}

const fn rounded(numerator: i32, denominator: i32) -> i32 {
    (2 * numerator + numerator.signum() * denominator) / (2 * denominator)
}

/// In parts of a cell. The longer side is a whole cell, so an ant steps in every round.
static STRIDES: [[i8; 2]; COUNT] = {
    let mut strides = [[0; 2]; COUNT];
    let mut heading = 0;
    while heading < COUNT {
        let (x, y) = (sine(heading + 16), sine(heading));
        let longer = if x.abs() > y.abs() { x.abs() } else { y.abs() };
        strides[heading] = [
            rounded(PARTS * x, longer) as i8,
            rounded(PARTS * y, longer) as i8,
        ];
        heading += 1;
    }
    strides
};

/// How far an ant is from the middle of its cell, in parts. It lets eight steps add up to any
/// heading.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Drift([i8; 2]);

impl Heading {
    pub const ABOUT_TURN: i8 = 32;

    pub fn of(number: u32) -> Self {
        Self(number as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % COUNT
    }

    #[inline]
    pub fn turned(self, clockwise: i8) -> Self {
        Self(self.0.wrapping_add_signed(clockwise))
    }

    /// The cell that lies so far ahead, as columns and rows.
    pub fn ahead(self, distance: i32) -> [i32; 2] {
        [sine(self.index() + 16), sine(self.index())].map(|sine| rounded(distance * sine, 1000))
    }

    #[inline]
    pub fn step(self, Drift(drift): Drift) -> (Step, Drift) {
        let along = |axis: usize| {
            let parts = i32::from(drift[axis]) + i32::from(STRIDES[self.index()][axis]);
            let cells = (parts + PARTS / 2).div_euclid(PARTS);
            (cells as i8, (parts - cells * PARTS) as i8)
        };
        let ((x, rest_x), (y, rest_y)) = (along(0), along(1));
        (Step::new(x, y), Drift([rest_x, rest_y]))
    }
}

#[cfg(test)]
#[test]
fn the_steps_of_each_heading_add_up_to_its_angle() {
    for number in 0..COUNT as u32 {
        let (mut drift, mut x, mut y) = (Drift::default(), 0.0f64, 0.0f64);
        for _ in 0..200 {
            let step;
            (step, drift) = Heading::of(number).step(drift);
            assert_eq!(step.reach(), 1);
            (x, y) = (x + f64::from(step.x), y + f64::from(step.y));
        }
        let turns = y.atan2(x) / std::f64::consts::TAU - f64::from(number) / 64.0;
        assert!((turns - turns.round()).abs() < 0.002, "{number}");
    }
}
