//! A road builder's two scents on each cell, and how they spread and fade.

use super::heading::{self, Heading};
use crate::sim::{Cell, Size};

/// What a scent leads to. An ant lays the one of the place that it comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scent {
    Home,
    Food,
}

/// Scent spreads over the cells that are up to this far away.
const SPREAD_REACH: usize = 4;
const SPREAD_SIDE: usize = 2 * SPREAD_REACH + 1;
/// Round the map, so that no ant smells beyond the list. It exceeds the longest view range.
const MARGIN: i32 = 12;
const SCENTS: usize = 2;

#[derive(Clone, Default, Hash)]
pub(super) struct Scents {
    size: Size,
    /// The entries of a row.
    stride: usize,
    /// Row by row, with a cell's scents side by side.
    strengths: Vec<u16>,
}

/// For each heading, how far ahead in the list an ant smells.
pub(super) struct Feelers([isize; heading::COUNT]);

impl Scents {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.strengths[..])
    }

    pub fn cover(&mut self, size: Size) {
        if self.size != size {
            let padded = Size::new(size.width + 2 * MARGIN, size.height + 2 * MARGIN);
            *self = Self {
                size,
                stride: SCENTS * padded.width as usize,
                strengths: vec![0; SCENTS * padded.area()],
            };
        }
    }

    #[inline]
    fn index(&self, cell: Cell, scent: Scent) -> usize {
        (cell.y + MARGIN) as usize * self.stride
            + SCENTS * (cell.x + MARGIN) as usize
            + scent as usize
    }

    pub fn at(&self, cell: Cell, scent: Scent) -> u16 {
        match self.size.contains(cell) {
            true => self.strengths[self.index(cell, scent)],
            false => 0,
        }
    }

    #[inline]
    pub fn lay(&mut self, cell: Cell, scent: Scent, strength: u16) {
        let index = self.index(cell, scent);
        self.strengths[index] = self.strengths[index].saturating_add(strength);
    }

    pub fn feelers(&self, length: i32) -> Feelers {
        Feelers(std::array::from_fn(|number| {
            let [x, y] = Heading::of(number as u32).ahead(length.min(MARGIN));
            y as isize * self.stride as isize + (SCENTS as i32 * x) as isize
        }))
    }

    #[inline]
    pub fn smell(&self, cell: Cell, scent: Scent, feelers: &Feelers, heading: Heading) -> u16 {
        self.strengths[self
            .index(cell, scent)
            .wrapping_add_signed(feelers.0[heading.index()])]
    }

    /// Prepares for an ant that is to lay and smell here.
    #[inline]
    pub fn expect(&self, cell: Cell, feelers: &Feelers, headings: [Heading; 3]) {
        let here = self.index(cell, Scent::Home);
        crate::sim::prefetch(&self.strengths, here);
        for heading in headings {
            crate::sim::prefetch(
                &self.strengths,
                here.wrapping_add_signed(feelers.0[heading.index()]),
            );
        }
    }

    /// Both in percent. What spreads is shared out evenly over the square round its cell.
    pub fn weather(&mut self, evaporation: u32, spread: u32) {
        let stride = self.stride;
        let left = (100 - evaporation) as f32 / 100.0;
        let stays = left * (100 - spread) as f32 / 100.0;
        let comes = left * spread as f32 / (100 * SPREAD_SIDE * SPREAD_SIDE) as f32;
        let margin = MARGIN as usize;
        let inner = SCENTS * margin..stride - SCENTS * margin;
        // The sums of the rows within reach, and what the rows above were before this pass.
        let mut columns = vec![0i32; stride];
        let mut former = vec![0u16; stride * (SPREAD_REACH + 1)];
        let mut threes = vec![0i32; stride];
        for row in margin - SPREAD_REACH..margin + self.size.height as usize {
            let former = &mut former[row % (SPREAD_REACH + 1) * stride..][..stride];
            let coming = &self.strengths[(row + SPREAD_REACH) * stride..][..stride];
            for ((sum, coming), leaving) in columns.iter_mut().zip(coming).zip(&*former) {
                *sum += i32::from(*coming) - i32::from(*leaving);
            }
            let strengths = &mut self.strengths[row * stride..][..stride];
            former.copy_from_slice(strengths);
            if row < margin {
                continue;
            }
            for (three, sum) in threes.iter_mut().zip(sums_of_three(&columns, SCENTS)) {
                *three = sum;
            }
            let squares = sums_of_three(&threes[inner.start - SCENTS * SPREAD_REACH..], 3 * SCENTS);
            for (strength, square) in strengths[inner.clone()].iter_mut().zip(squares) {
                *strength = rounded_down(f32::from(*strength) * stays + square as f32 * comes);
            }
        }
    }
}

/// A cast checks its range, which keeps the loop from being vectorised. Above 2²³ a float has no
/// fraction, so its low bits are the number.
#[inline]
fn rounded_down(strength: f32) -> u16 {
    const WHOLE: f32 = 1.5 * (1 << 23) as f32;
    (strength - 0.499 + WHOLE).to_bits() as u16
}

/// For each entry, its sum with the next two that lie `apart`.
#[inline]
fn sums_of_three(list: &[i32], apart: usize) -> impl Iterator<Item = i32> {
    let pairs = list.iter().zip(&list[apart..]);
    pairs
        .zip(&list[2 * apart..])
        .map(|((first, second), third)| first + second + third)
}

#[cfg(test)]
#[test]
fn weather_agrees_with_a_plain_sum_over_each_square() {
    use crate::digest::Digest;
    let size = Size::new(23, 17);
    let mut scents = Scents::default();
    scents.cover(size);
    for cell in size
        .cells()
        .filter(|cell| Digest::of(cell).is_multiple_of(5))
    {
        scents.lay(cell, Scent::Food, Digest::of(&(cell, 1)) as u16);
    }
    let before = scents.clone();
    scents.weather(20, 30);
    for cell in size.cells() {
        let square: f64 = cell
            .around(4)
            .map(|near| f64::from(before.at(near, Scent::Food)))
            .sum();
        let expected = 0.8 * (0.7 * f64::from(before.at(cell, Scent::Food)) + 0.3 * square / 81.0);
        assert!(
            (f64::from(scents.at(cell, Scent::Food)) - expected).abs() < 1.1,
            "{cell}"
        );
        assert_eq!(scents.at(cell, Scent::Home), 0);
    }
}
