//! A colony's own map: what its ants have seen, the ways to things on it, and its scent.

use super::bots::AntView;
use super::map::Sight;
use crate::sim::{Cell, Dice, Direction, Size, Step};
use rand::RngExt;

/// Ground unseen for this many rounds is worth another look, as food may have grown there.
const STALE_AFTER: u16 = 40;
/// Cells of route-finding that each round and each ant pay for. A small map is renewed every round.
const WORK_A_ROUND: usize = 1500;
const WORK_AN_ANT: usize = 4;
/// What an ant with food leaves on its cell.
pub(crate) const DROP_OF_SCENT: u16 = 400;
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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    Home,
    Food,
    Explore,
    Raid,
}

#[derive(Clone, Copy, Hash)]
struct Spot {
    known: Known,
    /// The round in which it was last seen, wrapping.
    seen: u16,
    /// The walk from here for each [`Errand`].
    walks: [u16; 4],
    scent: u16,
}

const UNSEEN: Spot = Spot { known: Known::Nothing, seen: 0, walks: [NO_WAY; 4], scent: 0 };

/// The bot is not told how big the map is, so its own grows with what it sees.
#[derive(Clone, Hash)]
pub(crate) struct Atlas {
    corner: Cell,
    size: Size,
    spots: Vec<Spot>,
    round: u16,
    work: usize,
}

impl Default for Atlas {
    fn default() -> Self {
        Self { corner: Cell::default(), size: Size::new(0, 0), spots: Vec::new(), round: 0, work: 0 }
    }
}

impl Atlas {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.spots[..])
    }

    fn index(&self, cell: Cell) -> usize {
        self.size.index(Cell::new(cell.x - self.corner.x, cell.y - self.corner.y))
    }

    /// Makes room for the square round `centre`. The outermost spots stay unseen, so no seen one lacks a neighbour.
    fn cover(&mut self, centre: Cell, range: i32) {
        let (low, high) = (
            Cell::new(centre.x - range - 1, centre.y - range - 1),
            Cell::new(centre.x + range + 2, centre.y + range + 2),
        );
        let (old_low, old_high) = match self.spots.len() {
            0 => (centre, centre),
            _ => (self.corner, Cell::new(self.corner.x + self.size.width, self.corner.y + self.size.height)),
        };
        if low.x >= old_low.x && low.y >= old_low.y && high.x <= old_high.x && high.y <= old_high.y {
            return;
        }
        let spare = 2 + self.size.width.max(self.size.height) / 8;
        let lower = |wanted: i32, old: i32| if wanted < old { wanted - spare } else { old };
        let raise = |wanted: i32, old: i32| if wanted > old { wanted + spare } else { old };
        let corner = Cell::new(lower(low.x, old_low.x), lower(low.y, old_low.y));
        let size = Size::new(raise(high.x, old_high.x) - corner.x, raise(high.y, old_high.y) - corner.y);
        let mut wider = Self { corner, size, spots: vec![UNSEEN; size.area()], ..*self };
        for (cell, spot) in self.size.cells_from(self.corner).zip(&self.spots) {
            let index = wider.index(cell);
            wider.spots[index] = *spot;
        }
        *self = wider;
    }

    pub(super) fn look(&mut self, ant: &AntView) {
        let range = ant.range();
        self.cover(ant.cell, range);
        for (row, y) in ant.area.chunks(2 * range as usize + 1).zip(ant.cell.y - range..) {
            let start = self.index(Cell::new(ant.cell.x - range, y));
            for (spot, sight) in self.spots[start..].iter_mut().zip(row) {
                spot.seen = self.round;
                spot.known = match sight {
                    Sight::Water => Known::Water,
                    Sight::Home => Known::Home,
                    Sight::Hill => Known::Hill,
                    // An ant hides the food under it.
                    Sight::Friend | Sight::Foe if spot.known == Known::Food => Known::Food,
                    Sight::Food => Known::Food,
                    _ => Known::Ground,
                };
            }
        }
        let underfoot = self.index(ant.cell);
        if !ant.has_food && self.spots[underfoot].known == Known::Food {
            self.spots[underfoot].known = Known::Ground;
        }
    }

    fn offsets(&self) -> [isize; 8] {
        Direction::ALL.map(|way| way.step().y as isize * self.size.width as isize + way.step().x as isize)
    }

    fn find_ways(&mut self, errand: Errand) {
        let (offsets, round, slot) = (self.offsets(), self.round, errand as usize);
        let mut queue = Vec::with_capacity(self.spots.len());
        for index in 0..self.spots.len() {
            let spot = self.spots[index];
            let borders_unknown =
                || offsets.iter().any(|offset| self.spots[index.wrapping_add_signed(*offset)].known == Known::Nothing);
            let is_goal = match errand {
                Errand::Home => spot.known == Known::Home,
                Errand::Raid => spot.known == Known::Hill,
                Errand::Food => spot.known == Known::Food,
                Errand::Explore => {
                    spot.known == Known::Ground && (round.wrapping_sub(spot.seen) > STALE_AFTER || borders_unknown())
                }
            };
            self.spots[index].walks[slot] = if is_goal { 0 } else { NO_WAY };
            queue.extend(is_goal.then_some(index));
        }
        let mut next = 0;
        while let Some(&index) = queue.get(next) {
            next += 1;
            let walk = (self.spots[index].walks[slot] + 1).min(NO_WAY - 1);
            for neighbour in offsets.map(|offset| index.wrapping_add_signed(offset)) {
                let spot = &mut self.spots[neighbour];
                if spot.walks[slot] == NO_WAY && !matches!(spot.known, Known::Nothing | Known::Water) {
                    spot.walks[slot] = walk;
                    queue.push(neighbour);
                }
            }
        }
    }

    pub(super) fn begin_round(&mut self, ants: usize, errands: &[Errand]) {
        self.round = self.round.wrapping_add(1);
        self.work += WORK_A_ROUND + WORK_AN_ANT * ants;
        if self.work >= self.spots.len() {
            self.work = 0;
            errands.iter().for_each(|errand| self.find_ways(*errand));
        }
    }

    fn spot(&self, cell: Cell) -> &Spot {
        let is_covered = self.size.contains(Cell::new(cell.x - self.corner.x, cell.y - self.corner.y));
        if is_covered { &self.spots[self.index(cell)] } else { &UNSEEN }
    }

    pub fn known(&self, cell: Cell) -> Known {
        self.spot(cell).known
    }

    pub fn scent(&self, cell: Cell) -> u16 {
        self.spot(cell).scent
    }

    pub(super) fn walk(&self, cell: Cell, errand: Errand) -> u16 {
        self.spot(cell).walks[errand as usize]
    }

    pub(super) fn lay_scent(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.spots[index].scent = self.spots[index].scent.saturating_add(DROP_OF_SCENT);
    }

    /// Both in percent.
    pub(super) fn weather(&mut self, evaporation: u32, spread: u32) {
        let scented = self.spots.iter().enumerate().filter(|(_, spot)| spot.scent > 0);
        let left: Vec<_> =
            scented.map(|(index, spot)| (index, u32::from(spot.scent) * (100 - evaporation) / 100)).collect();
        left.iter().for_each(|&(index, scent)| self.spots[index].scent = (scent * (100 - spread) / 100) as u16);
        for (index, scent) in left {
            for neighbour in self.offsets().map(|offset| index.wrapping_add_signed(offset)) {
                let spot = &mut self.spots[neighbour];
                if !matches!(spot.known, Known::Nothing | Known::Water) {
                    spot.scent = spot.scent.saturating_add((scent * spread / 800) as u16);
                }
            }
        }
    }

    /// A step that shortens the errand, away from foes if there is a choice.
    pub(super) fn step_on(&self, errand: Errand, ant: &AntView, dice: &mut Dice) -> Option<Step> {
        let walk = |step: Step| self.walk(ant.cell + step, errand);
        let first = dice.random_range(0..8);
        let steps = (0..8).map(|turn| Direction::North.turned(first + turn).step());
        let onward = steps.filter(|step| ant.beside(*step) != Sight::Water && walk(*step) < walk(Step::STAY));
        onward.min_by_key(|step| (walk(*step), ant.beside(*step) == Sight::Foe))
    }
}
