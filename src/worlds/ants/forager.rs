//! The forager: it maps what its ants have seen, and sends each home, to known food, or to look round.

use super::bots::AntView;
use super::map::Sight;
use crate::sim::{Cell, Dice, Direction, Size, Step};
use rand::RngExt;

/// Ground unseen for this many rounds is worth another look, as food may have grown there.
const STALE_AFTER: u16 = 40;
/// Cells of route-finding that each round and each ant pay for. A small map is renewed every round.
const WORK_A_ROUND: usize = 1500;
const WORK_AN_ANT: usize = 4;
const NO_WAY: u16 = u16::MAX;

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum Known {
    #[default]
    Nothing,
    Water,
    Ground,
    Food,
    Home,
}

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Home,
    Food,
    Explore,
}

#[derive(Clone, Copy, Hash)]
struct Spot {
    known: Known,
    /// The round in which it was last seen, wrapping.
    seen: u16,
    /// The walk from here for each [`Errand`].
    walks: [u16; 3],
}

const UNSEEN: Spot = Spot { known: Known::Nothing, seen: 0, walks: [NO_WAY; 3] };

/// The bot is not told how big the map is, so its own grows with what it sees.
#[derive(Clone, Hash)]
pub(super) struct Forager {
    corner: Cell,
    size: Size,
    spots: Vec<Spot>,
    round: u16,
    work: usize,
    scouts: u32,
}

impl Default for Forager {
    fn default() -> Self {
        Self { corner: Cell::default(), size: Size::new(0, 0), spots: Vec::new(), round: 0, work: 0, scouts: 0 }
    }
}

impl Forager {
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

    fn look(&mut self, ant: &AntView) {
        let range = ant.range();
        self.cover(ant.cell, range);
        for (row, y) in ant.area.chunks(2 * range as usize + 1).zip(ant.cell.y - range..) {
            let start = self.index(Cell::new(ant.cell.x - range, y));
            for (spot, sight) in self.spots[start..].iter_mut().zip(row) {
                spot.seen = self.round;
                spot.known = match sight {
                    Sight::Water => Known::Water,
                    Sight::Home => Known::Home,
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

    pub fn begin_round(&mut self, ants: usize, scouts: u32) {
        (self.round, self.scouts) = (self.round.wrapping_add(1), scouts);
        self.work += WORK_A_ROUND + WORK_AN_ANT * ants;
        if self.work >= self.spots.len() {
            self.work = 0;
            [Errand::Home, Errand::Food, Errand::Explore].into_iter().for_each(|errand| self.find_ways(errand));
        }
    }

    /// A step that shortens the errand, away from foes if there is a choice.
    fn step_on(&self, errand: Errand, ant: &AntView, dice: &mut Dice) -> Option<Step> {
        let walk = |step: Step| self.spots[self.index(ant.cell + step)].walks[errand as usize];
        let first = dice.random_range(0..8);
        let steps = (0..8).map(|turn| Direction::North.turned(first + turn).step());
        let onward = steps.filter(|step| ant.beside(*step) != Sight::Water && walk(*step) < walk(Step::STAY));
        onward.min_by_key(|step| (walk(*step), ant.beside(*step) == Sight::Foe))
    }

    pub fn steer(&mut self, number: usize, ant: &AntView, dice: &mut Dice) -> Step {
        self.look(ant);
        let wanted = if ant.has_food { Sight::Home } else { Sight::Food };
        if let Some(step) = Direction::ALL.map(Direction::step).into_iter().find(|step| ant.beside(*step) == wanted) {
            return step;
        }
        // Spreads the scouts evenly over the colony.
        let is_scout = (number + 1) * self.scouts as usize / 100 > number * self.scouts as usize / 100;
        let food_in_sight = self.spots[self.index(ant.cell)].walks[Errand::Food as usize] <= ant.range() as u16;
        let errands = match (ant.has_food, is_scout && !food_in_sight) {
            (true, _) => [Errand::Home, Errand::Explore],
            (false, true) => [Errand::Explore, Errand::Food],
            (false, false) => [Errand::Food, Errand::Explore],
        };
        // Explorers stray now and then, or those that start together would never part.
        let step =
            |errand| self.step_on(errand, ant, dice).filter(|_| errand != Errand::Explore || !dice.random_ratio(1, 6));
        errands.into_iter().find_map(step).unwrap_or_else(|| ant.random_step(dice))
    }
}
