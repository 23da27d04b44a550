//! What a bot is told each round, and the round of asking them all.

use super::map::{ColonySet, Sight};
use super::{atlas::Atlas, *};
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
pub(crate) struct Memories(pub Vec<Atlas>);

impl Saved for Memories {
    fn heap_bytes(&self) -> usize {
        self.0.iter().map(Atlas::bytes).sum()
    }
}

/// Works out what ants see. Knowing ahead which colonies are where, it looks at a tall stack as quickly as at one ant.
#[derive(Default)]
pub(super) struct Outlook {
    present: Vec<ColonySet>,
    occupied: Vec<usize>,
    range: i32,
    area: Vec<Sight>,
}

impl Outlook {
    pub fn survey(&mut self, size: Size, params: &Params, ants: impl Iterator<Item = (u32, Cell)>) {
        self.occupied.drain(..).for_each(|index| self.present[index] = 0);
        self.present.resize(size.area(), 0);
        self.range = params.number(&VIEW_RANGE) as i32;
        for (colony, cell) in ants {
            self.present[size.index(cell)] |= 1 << colony;
            self.occupied.push(size.index(cell));
        }
    }

    pub fn view(&mut self, occupancy: &Occupancy, colony: u32, cell: Cell, load: u8) -> AntView<'_> {
        let ants = |cell| self.present[occupancy.size().index(cell)];
        self.area.clear();
        cell.around(self.range).for_each(|seen| self.area.push(map::sight(occupancy, seen, colony, ants)));
        AntView { cell, has_food: load > 0, area: &self.area }
    }
}

pub(super) fn decide(
    (params, seed, clock, reply): (Res<Params>, Res<Seed>, Res<Clock>, Res<Reply>),
    (occupancy, roster): (Res<Occupancy>, Res<Roster>),
    mut memories: ResMut<Memories>,
    mut ants: Query<(&Identity, &Cell, &Amount, &mut Intent)>,
    mut outlook: Local<Outlook>,
) {
    outlook.survey(occupancy.size(), &params, ants.iter().map(|(ant, cell, ..)| (ant.tag, *cell)));
    let (answers, temper) = (guests::answers(&reply), tactics::Temper::of(&params));
    for (atlas, colony) in memories.0.iter_mut().zip(0..) {
        let (mut dice, kind) =
            (seed.dice(Stream::Brain(colony), clock.tick), params.choice::<BotKind>(&BOTS[colony as usize]));
        let told = answers
            .iter()
            .find(|answer| answer.colony == colony)
            .map(|answer| answer.moves.as_deref().unwrap_or_default().as_bytes());
        atlas.begin_round(roster.tagged(colony).len(), if told.is_some() { &[] } else { kind.errands() });
        if kind == BotKind::Trail {
            atlas.weather(temper.evaporation, temper.spread);
        }
        for (number, entity) in roster.tagged(colony).enumerate() {
            let Ok((_, &cell, amount, mut intent)) = ants.get_mut(entity) else { continue };
            let view = outlook.view(&occupancy, colony, cell, amount.0);
            *intent = Intent::step(match told {
                Some(moves) => {
                    // Only for the view through its eyes.
                    atlas.look(&view);
                    moves.get(number).copied().map_or(Step::STAY, guests::step_of)
                }
                None => tactics::steer(kind, temper, atlas, number, &view, &mut dice),
            });
        }
    }
}
