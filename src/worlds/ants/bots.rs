//! What a bot is told each round, and the round of asking them all.

use super::map::{ColonySet, Sight};
use super::{forager::Forager, *};
use rand::seq::IndexedRandom;

/// One ant as its bot sees it. A built-in bot gets this and nothing else of the world.
pub(super) struct AntView<'a> {
    pub cell: Cell,
    pub has_food: bool,
    /// As `show_area` gives it.
    pub area: &'a [Sight],
}

impl AntView<'_> {
    pub fn range(&self) -> i32 {
        self.area.len().isqrt() as i32 / 2
    }

    pub fn beside(&self, step: Step) -> Sight {
        let range = self.range();
        self.area[((range + i32::from(step.y)) * (2 * range + 1) + range + i32::from(step.x)) as usize]
    }

    pub fn random_step(&self, dice: &mut Dice) -> Step {
        let step = Direction::ALL.choose(dice).map_or(Step::STAY, |direction| direction.step());
        [step, step.reversed()].into_iter().find(|step| self.beside(*step) != Sight::Water).unwrap_or(Step::STAY)
    }
}

/// What each colony's bot remembers.
#[derive(Resource, Clone, Hash)]
pub(super) struct Memories(pub Vec<Forager>);

impl Saved for Memories {
    fn heap_bytes(&self) -> usize {
        self.0.iter().map(Forager::bytes).sum()
    }
}

pub(super) fn decide(
    (params, seed, clock): (Res<Params>, Res<Seed>, Res<Clock>),
    (occupancy, roster): (Res<Occupancy>, Res<Roster>),
    mut memories: ResMut<Memories>,
    mut ants: Query<(&Identity, &Cell, &Amount, &mut Intent)>,
    mut present: Local<Vec<ColonySet>>,
) {
    let (size, range) = (occupancy.size(), params.number(&VIEW_RANGE) as i32);
    // Worked out once, so that looking at a tall stack costs no more than looking at one ant.
    present.resize(size.area(), 0);
    ants.iter().for_each(|(ant, cell, ..)| present[size.index(*cell)] |= 1 << ant.tag);
    let mut area = Vec::new();
    for (memory, colony) in memories.0.iter_mut().zip(0..) {
        let mut dice = seed.dice(Stream::Brain(colony), clock.tick);
        let kind = params.choice(&BOTS[colony as usize]);
        if kind == BotKind::Forager {
            memory.begin_round(roster.tagged(colony).len(), params.number(&SCOUTS));
        }
        for (number, entity) in roster.tagged(colony).enumerate() {
            let Ok((_, &cell, amount, mut intent)) = ants.get_mut(entity) else { continue };
            area.clear();
            cell.around(range)
                .for_each(|seen| area.push(map::sight(&occupancy, seen, colony, |cell| present[size.index(cell)])));
            let view = AntView { cell, has_food: amount.0 > 0, area: &area };
            *intent = Intent::step(match kind {
                BotKind::Random => view.random_step(&mut dice),
                BotKind::Forager => memory.steer(number, &view, &mut dice),
            });
        }
    }
    ants.iter().for_each(|(_, cell, ..)| present[size.index(*cell)] = 0);
}
