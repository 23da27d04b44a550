//! From seed, parameters and map to a world at tick 0.

use super::params::Effect;
use super::*;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::sync::Arc;

/// A map with everything on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    pub size: Size,
    pub pieces: Vec<Piece>,
    /// Pieces that a file lists for later, such as the further robots of a benchmark.
    pub reserve: Arc<[Piece]>,
}

impl Layout {
    pub fn new(size: Size, pieces: Vec<Piece>) -> Self {
        Self { size, pieces, reserve: Arc::default() }
    }

    pub fn of(world: &World) -> Self {
        let pieces = pieces::<()>(world).into_iter().map(|(_, piece)| piece).collect();
        Self::new(world.resource::<Occupancy>().size(), pieces)
    }

    pub fn all(&self, kind: &Kind) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.kind == kind)
    }

    pub fn without(&self, unwanted: impl Fn(&Piece) -> bool) -> Self {
        Self::new(self.size, self.pieces.iter().filter(|piece| !unwanted(piece)).copied().collect())
    }

    /// Checks that all pieces are inside, off the terrain, and alone on their layer unless they may `stack`.
    pub fn check(&self, stack: bool) -> Result<(), Text> {
        if self.pieces.iter().filter(|piece| piece.kind.role == Role::Mover).count() > MAX_ACTORS as usize {
            return Err(too_many_actors());
        }
        let mut taken = vec![0u8; self.size.area()];
        for piece in &self.pieces {
            let layer = piece.kind.layer();
            let rivals = match layer {
                Layer::Terrain => u8::MAX,
                Layer::Actors if stack => Layer::Terrain.bit(),
                _ => Layer::Terrain.bit() | layer.bit(),
            };
            for cell in piece.cells() {
                let problem = if !self.size.contains(cell) {
                    text!("on {cell} is outside the map", "auf {cell} liegt außerhalb der Karte")
                } else if taken[self.size.index(cell)] & rivals != 0 {
                    text!(
                        "on {cell} has no room: the cell is taken",
                        "auf {cell} hat keinen Platz: das Feld ist belegt"
                    )
                } else {
                    taken[self.size.index(cell)] |= layer.bit();
                    continue;
                };
                return Err(Text::from(piece.kind.label).join(" ", problem));
            }
        }
        Ok(())
    }

    /// Ids follow this order, so the same picture gives the same run however it was listed.
    fn sort(&mut self) {
        self.pieces.sort_by_key(|piece| {
            (piece.kind.layer(), piece.kind.name, piece.tag, piece.cell.y, piece.cell.x, piece.amount)
        });
    }
}

pub(crate) fn too_many_actors() -> Text {
    text!("a world holds at most {MAX_ACTORS} actors", "eine Welt fasst höchstens {MAX_ACTORS} Figuren")
}

/// A wish for a world. It may turn out to be impossible.
#[derive(Clone)]
pub(crate) struct WorldSpec {
    pub rules: &'static dyn Rules,
    pub seed: Seed,
    pub params: Params,
    /// Without one, the map is generated.
    pub map: Option<Arc<Layout>>,
    pub external_bots: ExternalBots,
}

impl WorldSpec {
    pub fn new(rules: &'static dyn Rules) -> Self {
        Self { rules, seed: Seed::default(), params: rules.params(), map: None, external_bots: ExternalBots::default() }
    }

    pub fn with_map(mut self, map: Layout) -> Self {
        self.rules.adopt(&map, &mut self.params);
        self.map = Some(Arc::new(map));
        self
    }

    /// A parameter that shapes the map takes the place of a given one.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), Text> {
        let before = self.params.clone();
        let param = self.params.set(key, value)?;
        self.rules.follow_up(param, &mut self.params);
        if param.effect == Effect::Rebuild && self.params != before {
            self.map = self.map.take().and_then(|map| self.rules.keep(&map, Some(param))).map(Arc::new);
        }
        Ok(())
    }

    /// A map that the old seed generated is generated anew; of any other, the world keeps what it can.
    pub fn reseed(&mut self, seed: Seed) {
        if let Some(map) = self.map.take() {
            let generated = self.clone().build().is_ok_and(|built| built.layout == map);
            self.map = if generated { None } else { self.rules.keep(&map, None).map(Arc::new) };
        }
        self.seed = seed;
    }

    pub fn build(self) -> Result<BuiltWorld, Text> {
        let mut layout = self.rules.lay_out(&self.params, self.seed, self.map.as_deref())?;
        layout.sort();
        Ok(BuiltWorld { spec: self, layout: Arc::new(layout) })
    }
}

/// A recipe that has worked out. Loading it cannot fail, so a bad wish never costs the world on screen.
#[derive(Clone)]
pub(crate) struct BuiltWorld {
    pub spec: WorldSpec,
    pub layout: Arc<Layout>,
}

impl WorldSpec {
    /// The world as it stands, as the start of a new run.
    pub fn of(world: &World) -> Self {
        let (rules, seed, params) = (rules(world), *world.resource(), world.resource::<Params>().clone());
        Self {
            rules,
            seed,
            params,
            map: Some(Arc::new(Layout::of(world))),
            external_bots: world.resource::<ExternalBots>().clone(),
        }
    }
}

/// Replaces whatever simulation `world` holds.
pub(crate) fn load(world: &mut World, built: &BuiltWorld) {
    let WorldSpec { rules, seed, params, external_bots, .. } = built.spec.clone();
    clear(world, rules, built.layout.size);
    world.insert_resource(seed);
    world.insert_resource(external_bots);
    world.insert_resource(params);
    world.insert_resource(Clock::default());
    world.insert_resource(Outcome::default());
    world.insert_resource(NextId::default());
    world.insert_resource(SeenStates::default());
    if let Some(mut heat) = world.get_resource_mut::<Heat>() {
        heat.0.clear();
    }
    for piece in &built.layout.pieces {
        spawn(world, *piece);
    }
    rules.start(world, built);
    rules.settle(world, None);
}

/// Leaves an empty map under `rules`.
pub(super) fn clear(world: &mut World, rules: &'static dyn Rules, size: Size) {
    let previous = world.get_resource::<ActiveRules>().map(|active| active.0);
    if let Some(previous) = previous {
        previous.interrupt(world);
        previous.leave(world);
    }
    let entities: Vec<_> = world.query_filtered::<Entity, With<Identity>>().iter(world).collect();
    for entity in entities {
        world.despawn(entity);
    }
    if previous.is_none_or(|previous| previous.name() != rules.name()) {
        world.register_component::<Terrain>();
        world.register_bundle::<(Identity, Cell, Size, Amount, Pose, Intent, Trail)>();
        world.insert_resource(ActiveRules(rules));
        world.insert_resource(TickSchedule::new(rules));
        world.insert_resource(Registry::new(rules));
    }
    world.insert_resource(Occupancy::new(size, rules.wraps()));
    world.insert_resource(Roster::default());
    world.insert_resource(Reply::default());
    world.insert_resource(TickReport::default());
}
