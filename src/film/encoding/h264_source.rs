//! What the encoder is given to see, so that it leaves no specks.
//!
//! OpenH264 skips a block unexamined when its error is below that of its neighbours. Beside fine
//! detail, which never comes out exact, that leaves the remains of what has moved on. So where the
//! picture stands still the encoder gets its own decoded picture back. The error there is nil, and
//! it looks at every block beside it.

use std::ops::Range;

use crate::view::offscreen::picture::PictureSize;

/// Luma, blue and red.
pub(super) type Planes = [Vec<u8>; 3];

const BLOCK: usize = 16;
/// A block with a speck is offered for up to this many frames after it has changed.
const MAX_TRIES: u8 = 12;
/// A square of this side is flat if its values differ by no more than `FLAT`, and has a speck if
/// one is off by more than its plane's `SPECK`.
const SQUARE: usize = 4;
const FLAT: u8 = 8;
const SPECK: [u8; 3] = [4, 3, 3];

pub(super) struct EncoderSource {
    size: PictureSize,
    pub planes: Planes,
    /// The true picture of the frame before.
    previous: Planes,
    /// For each block, the frames for which it may still be offered.
    tries: Vec<u8>,
}

pub(super) fn blank_planes(size: PictureSize) -> Planes {
    let area = size.width as usize * size.height as usize;
    [area, area / 4, area / 4].map(|length| vec![0; length])
}

/// The part of a plane that a macroblock covers.
struct Block {
    plane: usize,
    width: usize,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Block {
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows
            .clone()
            .map(|row| row * self.width + self.columns.start..row * self.width + self.columns.end)
    }

    fn differs(&self, a: &Planes, b: &Planes) -> bool {
        // Lines this short are compared sooner than `memcmp` is called.
        self.lines().any(|line| {
            let pairs = a[self.plane][line.clone()].iter().zip(&b[self.plane][line]);
            pairs.fold(0, |bits, (a, b)| bits | (a ^ b)) != 0
        })
    }

    fn copy(&self, from: &Planes, to: &mut Planes) {
        for line in self.lines() {
            to[self.plane][line.clone()].copy_from_slice(&from[self.plane][line]);
        }
    }

    /// Doubles the error, since the encoder rounds a faint one away.
    fn overstate(&self, truth: &Planes, decoded: &mut Planes) {
        for at in self.lines().flatten() {
            let value = &mut decoded[self.plane][at];
            *value = (2 * i16::from(truth[self.plane][at]) - i16::from(*value)).clamp(0, 255) as u8;
        }
    }

    fn has_speck(&self, truth: &Planes, decoded: &Planes) -> bool {
        let is_speck = |left: usize, top: usize| {
            let mut range = (u8::MAX, 0);
            let mut error = 0;
            for row in top..(top + SQUARE).min(self.rows.end) {
                for at in row * self.width + left
                    ..row * self.width + (left + SQUARE).min(self.columns.end)
                {
                    let value = truth[self.plane][at];
                    range = (range.0.min(value), range.1.max(value));
                    error = error.max(value.abs_diff(decoded[self.plane][at]));
                }
            }
            range.1 - range.0 <= FLAT && error > SPECK[self.plane]
        };
        self.rows.clone().step_by(SQUARE).any(|top| {
            self.columns
                .clone()
                .step_by(SQUARE)
                .any(|left| is_speck(left, top))
        })
    }
}

impl EncoderSource {
    pub fn new(size: PictureSize) -> Self {
        let blocks = (size.width as usize).div_ceil(BLOCK) * (size.height as usize).div_ceil(BLOCK);
        Self {
            size,
            planes: blank_planes(size),
            previous: blank_planes(size),
            tries: vec![0; blocks],
        }
    }

    /// For a keyframe, which starts afresh.
    pub fn show_all(&mut self, truth: &Planes) {
        self.planes.clone_from(truth);
        self.previous.clone_from(truth);
        self.tries.fill(0);
    }

    /// Call it with the decoded picture in `planes`. Returns the share of blocks that have changed.
    pub fn show_changes(&mut self, truth: &Planes) -> f32 {
        let width = self.size.width as usize;
        let height = self.size.height as usize;
        let across = width.div_ceil(BLOCK);
        for (number, tries) in self.tries.iter_mut().enumerate() {
            let left = number % across * BLOCK;
            let top = number / across * BLOCK;
            let parts = [(0, 1), (1, 2), (2, 2)].map(|(plane, shrink)| Block {
                plane,
                width: width / shrink,
                columns: left / shrink..(left + BLOCK).min(width) / shrink,
                rows: top / shrink..(top + BLOCK).min(height) / shrink,
            });
            if parts.iter().any(|part| part.differs(truth, &self.previous)) {
                *tries = MAX_TRIES;
            } else if *tries == MAX_TRIES
                || (*tries > 0 && parts.iter().any(|part| part.has_speck(truth, &self.planes)))
            {
                *tries -= 1;
            } else {
                *tries = 0;
                continue;
            }
            let insists = *tries < MAX_TRIES - 1 && tries.is_multiple_of(2);
            for part in &parts {
                if insists {
                    part.overstate(truth, &mut self.planes);
                } else {
                    part.copy(truth, &mut self.planes);
                }
                part.copy(truth, &mut self.previous);
            }
        }
        let changed = self
            .tries
            .iter()
            .filter(|tries| **tries == MAX_TRIES)
            .count();
        changed as f32 / self.tries.len() as f32
    }
}
