//! The round of asking each colony's bot for its moves.

use super::{atlas::Atlas, outlook::Outlook, *};

/// What each colony's bot remembers.
#[derive(Resource, Clone, Hash)]
pub(crate) struct Memories(pub Vec<Atlas>);

impl Saved for Memories {
    fn heap_bytes(&self) -> usize {
        self.0.iter().map(Atlas::bytes).sum()
    }
}

pub(super) fn decide(
    (params, seed, clock, reply): (Res<Params>, Res<Seed>, Res<Clock>, Res<Reply>),
    (occupancy, roster): (Res<Occupancy>, Res<Roster>),
    mut memories: ResMut<Memories>,
    mut ants: Query<(&Identity, &Cell, &Amount, &mut Intent)>,
    mut outlook: Local<Outlook>,
) {
    let outlook = &mut *outlook;
    let (occupancy, range) = (&*occupancy, params.number(&VIEW_RANGE) as i32);
    outlook.survey(occupancy.size(), range, ants.iter().map(|(ant, cell, ..)| (ant.tag, *cell)));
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
        outlook.turn_to(colony);
        for (number, entity) in roster.tagged(colony).enumerate() {
            let Ok((_, &cell, amount, mut intent)) = ants.get_mut(entity) else { continue };
            // An outside bot's atlas only serves the view through its eyes.
            let view = atlas.look(outlook, occupancy, cell, amount.0 > 0);
            *intent.bypass_change_detection() = Intent::step(match told {
                Some(moves) => moves.get(number).copied().map_or(Step::STAY, guests::step_of),
                None => tactics::steer(kind, temper, atlas, number, &view, &mut dice),
            });
        }
    }
}
