//! A colony's own map: what its ants have seen, the ways to things on it, and its scent.

pub mod scent;
pub mod ways;

use super::map::Sight;
use super::visibility::{ColonyPositions, VisibilityGrid};
use crate::sim::{Cell, Occupancy, Size, prefetch};

pub(crate) use scent::DROP_OF_SCENT;
pub(super) use ways::Destination;

/// Cells of route-finding that each round and each ant pay for. A small map is renewed every round.
const WORK_A_ROUND: usize = 1500;
const WORK_AN_ANT: usize = 4;

const NO_WAY: u16 = u16::MAX;

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) enum Known {
    #[default]
    Nothing,
    Water,
    Ground,
    Food,
    Home,
    Hill,
}

/// The bot is not told how big the map is, so its own grows with what it sees.
#[derive(Clone, Default, Hash)]
pub(crate) struct ColonyMap {
    corner: Cell,
    size: Size,
    /// The lists below have an entry for each cell, with rows and columns rounded up to whole
    /// blocks of eight.
    stride: usize,
    known: Vec<Known>,
    /// The round in which a cell was last seen, wrapping.
    seen: Vec<u16>,
    /// The walk from a cell, for each [`Destination`].
    walks: [Vec<u16>; 4],
    scent: Vec<u16>,
    round: u16,
    work: usize,
}

impl ColonyMap {
    pub fn bytes(&self) -> usize {
        self.known.len() * (size_of::<Known>() + size_of::<u16>() * (2 + self.walks.len()))
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y) as usize * self.stride + (cell.x - self.corner.x) as usize
    }

    /// `None` beyond the atlas.
    fn entry<T: Copy>(&self, list: &[T], cell: Cell) -> Option<T> {
        self.size
            .contains(Cell::new(cell.x - self.corner.x, cell.y - self.corner.y))
            .then(|| list[self.index(cell)])
    }

    pub fn known(&self, cell: Cell) -> Known {
        self.entry(&self.known, cell).unwrap_or_default()
    }

    /// Makes room for the square round `centre`. The outermost cells stay unseen, so no seen one
    /// lacks a neighbour.
    #[inline]
    fn cover(&mut self, centre: Cell, range: i32) {
        let low = Cell::new(centre.x - range - 1, centre.y - range - 1);
        let high = Cell::new(centre.x + range + 2, centre.y + range + 2);
        let (old_low, old_high) = match self.stride {
            0 => (centre, centre),
            _ => (
                self.corner,
                Cell::new(
                    self.corner.x + self.size.width,
                    self.corner.y + self.size.height,
                ),
            ),
        };
        if low.x >= old_low.x && low.y >= old_low.y && high.x <= old_high.x && high.y <= old_high.y
        {
            return;
        }
        let spare = 2 + self.size.width.max(self.size.height) / 8;
        let lower = |wanted: i32, old: i32| if wanted < old { wanted - spare } else { old };
        let raise = |wanted: i32, old: i32| if wanted > old { wanted + spare } else { old };
        let corner = Cell::new(lower(low.x, old_low.x), lower(low.y, old_low.y));
        self.widen(
            corner,
            Size::new(
                raise(high.x, old_high.x) - corner.x,
                raise(high.y, old_high.y) - corner.y,
            ),
        );
    }

    #[cold]
    fn widen(&mut self, corner: Cell, size: Size) {
        let [stride, rows] =
            [size.width, size.height].map(|side| (side as usize).next_multiple_of(8));
        let length = stride * rows;
        let mut wider = Self {
            corner,
            size,
            stride,
            known: vec![Known::Nothing; length],
            seen: vec![0; length],
            walks: [(); 4].map(|()| vec![NO_WAY; length]),
            scent: vec![0; length],
            ..*self
        };
        for start in Size::new(1, self.size.height).cells_from(self.corner) {
            let [old, new] =
                [self.index(start), wider.index(start)].map(|at| at..at + self.size.width as usize);
            wider.known[new.clone()].copy_from_slice(&self.known[old.clone()]);
            let numbers = [&mut wider.seen, &mut wider.scent]
                .into_iter()
                .chain(&mut wider.walks);
            for (to, from) in numbers.zip([&self.seen, &self.scent].into_iter().chain(&self.walks))
            {
                to[new.clone()].copy_from_slice(&from[old.clone()]);
            }
        }
        *self = wider;
    }

    fn work_with(&self, ants: usize) -> usize {
        self.work + WORK_A_ROUND + WORK_AN_ANT * ants
    }

    /// Whether the coming round renews the ways.
    pub(super) fn is_due(&self, ants: usize) -> bool {
        self.work_with(ants) >= self.size.area()
    }

    pub(super) fn begin_round(&mut self, ants: usize, destinations: &[Destination]) {
        self.round = self.round.wrapping_add(1);
        if self.is_due(ants) {
            self.work = 0;
            self.find_ways(destinations);
        } else {
            self.work = self.work_with(ants);
        }
    }

    /// Prepares for the turn of an ant on this cell.
    #[inline]
    pub(super) fn expect(&self, cell: Cell, has_food: bool) {
        let here = self.index(cell);
        let walks = &self.walks[if has_food {
            Destination::Home
        } else {
            Destination::Food
        } as usize];
        for row in [here - self.stride, here, here + self.stride] {
            prefetch(walks, row);
            prefetch(&self.walks[Destination::Explore as usize], row);
        }
    }

    /// Notes what the ants see. Each comes with whether it has food.
    pub(super) fn look(
        &mut self,
        visibility: &mut VisibilityGrid,
        (occupancy, positions): (&Occupancy, &ColonyPositions),
        colony: u32,
        ants: impl Iterator<Item = (Cell, bool)> + Clone,
    ) {
        for (cell, _) in ants.clone() {
            self.cover(cell, positions.range);
        }
        visibility.look(
            (occupancy, positions),
            colony,
            ants.clone().map(|(cell, _)| cell),
            |cell, sight| {
                let index = self.index(cell);
                self.seen[index] = self.round;
                self.known[index] = self.known[index].after(sight);
            },
        );
        for (cell, has_food) in ants {
            // If there were food, it would have taken some.
            let underfoot = self.index(cell);
            if (self.known[underfoot] == Known::Food) & !has_food {
                self.known[underfoot] = Known::Ground;
            }
        }
    }
}

impl Known {
    #[inline]
    fn after(self, sight: Sight) -> Self {
        use Known::*;
        // By sight, without a branch. An ant hides the food under it.
        static BY_SIGHT: [[Known; 7]; 2] = [
            [Water, Home, Hill, Ground, Ground, Food, Ground],
            [Water, Home, Hill, Food, Food, Food, Ground],
        ];
        BY_SIGHT[usize::from(self == Food)][sight as usize]
    }

    fn is_passable(self) -> bool {
        !matches!(self, Self::Nothing | Self::Water)
    }
}
