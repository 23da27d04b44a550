//! The walks to home, food, unknown ground and foreign hills, and the step that shortens one.

use super::{ColonyMap, Known, NO_WAY};
use crate::sim::{BitBfs, Blocks, Cell, Front, SimRng, Size, Step, set_bits};
use crate::worlds::ants::rules::map::Sight;
use crate::worlds::ants::rules::ring::{around, first_clockwise, lowest_bits};
use crate::worlds::ants::rules::visibility::AntView;
use rand::RngExt;
use std::hint::select_unpredictable;

/// Ground unseen for this many rounds is worth another look, as food may have grown there.
const STALE_AFTER: u16 = 40;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Home,
    Food,
    Explore,
    Raid,
}

fn front(cells: &[u64]) -> Front {
    (0..)
        .zip(cells.iter().copied())
        .filter(|(_, cells)| *cells != 0)
        .collect()
}

/// The atlas in blocks, as a [`BitBfs`] sees it.
struct Survey {
    blocks: Blocks,
    /// The blocks that lie on the atlas, row by row, and for every block the index of its first
    /// cell.
    inner: Vec<usize>,
    starts: Vec<usize>,
    stride: usize,
}

impl Survey {
    fn of(colony_map: &ColonyMap) -> Self {
        let blocks = Blocks::over(colony_map.size);
        let across = colony_map.stride / 8;
        let mut inner = Vec::new();
        let mut starts = vec![0; blocks.count()];
        for Cell { x, y } in Size::new(across as i32, (colony_map.size.height + 7) / 8).cells() {
            let (block, _) = blocks.place(Cell::new(8 * x, 8 * y));
            starts[block] = 8 * (y as usize * colony_map.stride + x as usize);
            inner.push(block);
        }
        Self {
            blocks,
            inner,
            starts,
            stride: colony_map.stride,
        }
    }

    /// For each block, the cells whose entry in `list` passes the test.
    fn select<T: Copy>(&self, list: &[T], test: impl Fn(T) -> bool) -> Vec<u64> {
        let passed: Vec<u8> = list.iter().map(|entry| u8::from(test(*entry))).collect();
        let rows = passed.as_chunks::<8>().0;
        let mut selected = vec![0; self.blocks.count()];
        for &block in &self.inner {
            let row =
                |row: usize| u64::from_le_bytes(rows[(self.starts[block] + row * self.stride) / 8]);
            selected[block] = u64::from_le_bytes(std::array::from_fn(|at| lowest_bits(row(at))));
        }
        selected
    }
}

impl ColonyMap {
    fn goals(&self, destination: Destination, survey: &Survey, bfs: &mut BitBfs) -> Vec<u64> {
        let all = |wanted: Known| survey.select(&self.known, |known| known == wanted);
        match destination {
            Destination::Home => all(Known::Home),
            Destination::Food => all(Known::Food),
            Destination::Raid => all(Known::Hill),
            Destination::Explore => {
                let mut goals = survey.select(&self.seen, |seen| {
                    self.round.wrapping_sub(seen) > STALE_AFTER
                });
                bfs.advance(
                    &mut front(&all(Known::Nothing)),
                    true,
                    |block, bordering| {
                        goals[block] |= bordering;
                        0
                    },
                );
                goals
                    .into_iter()
                    .zip(all(Known::Ground))
                    .map(|(goals, ground)| goals & ground)
                    .collect()
            }
        }
    }

    pub(super) fn find_ways(&mut self, destinations: &[Destination]) {
        if destinations.is_empty() {
            return;
        }
        let survey = Survey::of(self);
        let mut bfs = BitBfs::new(survey.blocks);
        let passable = survey.select(&self.known, Known::is_passable);
        for &destination in destinations {
            let mut front = front(&self.goals(destination, &survey, &mut bfs));
            let mut open = passable.clone();
            for &(block, goals) in front.iter() {
                open[block as usize] &= !goals;
            }
            let walks = &mut self.walks[destination as usize];
            let mut walk = 0;
            walks.fill(NO_WAY);
            while !front.is_empty() {
                for &(block, cells) in &front {
                    let start = survey.starts[block as usize];
                    for bit in set_bits(cells) {
                        walks[start + bit / 8 * survey.stride + bit % 8] = walk;
                    }
                }
                walk = (walk + 1).min(NO_WAY - 1);
                bfs.advance(&mut front, true, |block, reached| {
                    let fresh = reached & open[block];
                    open[block] ^= fresh;
                    fresh
                });
            }
        }
    }

    #[inline]
    pub fn walk(&self, cell: Cell, destination: Destination) -> u16 {
        self.entry(&self.walks[destination as usize], cell)
            .unwrap_or(NO_WAY)
    }

    /// A step that shortens the errand, away from foes if there is a choice, and else by lot.
    #[inline]
    pub(in crate::worlds::ants::rules) fn step_on(
        &self,
        destination: Destination,
        ant: &AntView,
        rng: &mut SimRng,
    ) -> Option<Step> {
        let walks = &self.walks[destination as usize];
        let here = self.index(ant.cell);
        let first = rng.random_range(0..8) as u32;
        let onward = around(walks, here, self.stride);
        let walk = walks[here];
        let shorter = onward
            .iter()
            .rev()
            .fold(0u8, |ways, other| 2 * ways + u8::from(*other < walk));
        let mut best = shorter & !ant.ways_to(Sight::Water);
        if best == 0 {
            return None;
        }
        // On a known way, every shorter walk is shorter by one.
        if walk == NO_WAY {
            best = shortest(best, &onward);
        }
        let safe = best & !ant.ways_to(Sight::Foe);
        Some(first_clockwise(select_unpredictable(safe == 0, best, safe), first).step())
    }
}

/// Those of the `ways` from which the walk is shortest.
#[cold]
fn shortest(ways: u8, onward: &[u16; 8]) -> u8 {
    let least = set_bits(ways.into()).map(|way| onward[way]).min();
    set_bits(ways.into())
        .filter(|way| Some(onward[*way]) == least)
        .map(|way| 1 << way)
        .sum()
}
