//! The round of asking each colony's bot for its moves.

use super::outlook::{Census, Outlook};
use super::{atlas::Atlas, tactics::Temper, *};
use std::sync::Mutex;

/// What each colony's bot remembers.
#[derive(Resource, Clone, Hash)]
pub(crate) struct Memories(pub Vec<Atlas>);

impl Saved for Memories {
    fn heap_bytes(&self) -> usize {
        self.0.iter().map(Atlas::bytes).sum()
    }
}

/// From this many ants on, a round is long enough to be worth starting threads for.
const CROWD: usize = 5000;

#[derive(Clone, Copy, Default)]
struct Marcher {
    cell: Cell,
    colony: u32,
    has_food: bool,
    step: Step,
}

/// Kept from round to round only to save allocations.
#[derive(Default)]
pub(super) struct Scratch {
    /// The ants in the order of their turns, and each one's place there by the index of its entity.
    parade: Vec<Marcher>,
    places: Vec<u32>,
    census: Census,
    /// One a thread.
    outlooks: Vec<Outlook>,
}

/// One colony's part of a round. It shares nothing that changes with another, so any thread may take it.
struct Turn<'a> {
    colony: u32,
    kind: BotKind,
    /// The moves of an outside bot, whose atlas only serves the view through its eyes.
    told: Option<&'a [u8]>,
    dice: Dice,
    atlas: &'a mut Atlas,
    ants: &'a mut [Marcher],
}

impl Turn<'_> {
    fn take(&mut self, temper: Temper, outlook: &mut Outlook, map: (&Occupancy, &Census)) {
        let Self { colony, kind, told, dice, atlas, ants } = self;
        atlas.begin_round(ants.len(), if told.is_some() { &[] } else { kind.errands() });
        if *kind == BotKind::Trail {
            atlas.weather(temper.evaporation, temper.spread);
        }
        atlas.look(outlook, map, *colony, ants.iter().map(|ant| (ant.cell, ant.has_food)));
        for number in 0..ants.len() {
            if let Some(coming) = ants.get(number + LOOK_AHEAD) {
                outlook.expect(coming.cell);
                atlas.expect(coming.cell, coming.has_food);
            }
            let view = outlook.view(ants[number].cell, ants[number].has_food);
            ants[number].step = match told {
                Some(moves) => moves.get(number).copied().map_or(Step::STAY, guests::step_of),
                None => tactics::steer(*kind, temper, atlas, number, &view, dice),
            };
        }
    }
}

pub(super) fn decide(
    (params, seed, clock, reply): (Res<Params>, Res<Seed>, Res<Clock>, Res<Reply>),
    (occupancy, roster): (Res<Occupancy>, Res<Roster>),
    mut memories: ResMut<Memories>,
    mut ants: Query<(Entity, &Identity, &Cell, &Amount, &mut Intent)>,
    mut scratch: Local<Scratch>,
) {
    let (Scratch { parade, places, census, outlooks }, occupancy) = (&mut *scratch, &*occupancy);
    for (entity, place) in roster.entities().zip(0..) {
        places.resize(places.len().max(entity.index_u32() as usize + 1), 0);
        places[entity.index_u32() as usize] = place;
    }
    let place = |entity: Entity| places[entity.index_u32() as usize] as usize;
    parade.resize(roster.count(), Marcher::default());
    ants.iter().for_each(|(entity, ant, &cell, load, _)| {
        parade[place(entity)] = Marcher { cell, colony: ant.tag, has_food: load.0 > 0, step: Step::STAY };
    });
    census.take(occupancy.size(), params.number(&VIEW_RANGE) as i32, parade.iter().map(|ant| (ant.colony, ant.cell)));

    let (answers, temper, mut waiting) = (guests::answers(&reply), Temper::of(&params), &mut parade[..]);
    let mut turns = Vec::new();
    for (atlas, colony) in memories.0.iter_mut().zip(0..) {
        let answer = answers.iter().find(|answer| answer.colony == colony);
        turns.push(Turn {
            colony,
            kind: params.choice(&BOTS[colony as usize]),
            told: answer.map(|answer| answer.moves.as_deref().unwrap_or_default().as_bytes()),
            dice: seed.dice(Stream::Brain(colony), clock.tick),
            atlas,
            ants: waiting.split_off_mut(..roster.tagged(colony).len()).unwrap_or_default(),
        });
    }
    outlooks.resize_with(if roster.count() < CROWD { 1 } else { all_cores().min(turns.len()) }, Outlook::default);
    // The long turns first, so that the threads finish together.
    turns.sort_by_key(|turn| !turn.atlas.is_due(turn.ants.len()));
    let queue = Mutex::new(turns.into_iter());
    on_threads(outlooks.iter_mut(), |outlook| {
        std::iter::from_fn(|| queue.lock().ok()?.next())
            .for_each(|mut turn| turn.take(temper, outlook, (occupancy, census)));
    });

    ants.iter_mut().for_each(|(entity, .., mut intent)| {
        *intent.bypass_change_detection() = Intent::step(parade[place(entity)].step);
    });
}
