//! From seed, parameters and map to a starting position.

use super::layout::Layout;
use super::outside::ExternalBots;
use super::params::{Effect, Params};
use super::rng::Seed;
use super::task::{SetTask, Task};
use super::value::Value;
use super::world_type::{WorldType, world_type};
use crate::code::Source;
use crate::text::Text;
use bevy::prelude::*;
use std::sync::Arc;

/// A wish for a world. It may turn out to be impossible.
#[derive(Clone)]
pub(crate) struct WorldSpec {
    pub world_type: &'static WorldType,
    pub seed: Seed,
    pub params: Params,
    /// Without one, the map is generated.
    pub map: Option<Arc<Layout>>,
    pub external_bots: ExternalBots,
    /// For an exercise.
    pub task: Option<Arc<Task>>,
}

/// A spec that has worked out. Loading it cannot fail, so a bad wish never costs the world on
/// screen.
#[derive(Clone)]
pub(crate) struct BuiltWorld {
    pub spec: WorldSpec,
    pub layout: Arc<Layout>,
}

impl BuiltWorld {
    /// Whether the same run follows from both.
    pub fn is_like(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.spec, &other.spec);
        (own.seed, &own.params, &own.external_bots)
            == (theirs.seed, &theirs.params, &theirs.external_bots)
            && (Arc::ptr_eq(&self.layout, &other.layout) || self.layout == other.layout)
    }
}

impl WorldSpec {
    pub fn new(world_type: &'static WorldType) -> Self {
        Self {
            world_type,
            seed: Seed::default(),
            params: (world_type.params)(),
            map: None,
            external_bots: ExternalBots::default(),
            task: None,
        }
    }

    /// The world as it stands, as the start of a new run.
    pub fn of(world: &World) -> Self {
        Self {
            world_type: world_type(world),
            seed: *world.resource(),
            params: world.resource::<Params>().clone(),
            map: Some(Arc::new(Layout::of(world))),
            external_bots: world.resource::<ExternalBots>().clone(),
            task: world.resource::<SetTask>().0.clone(),
        }
    }

    /// The user's own program, also while another is chosen.
    pub fn own_source(&self) -> Option<&Source> {
        self.world_type.program?.own_source(&self.params)
    }

    pub fn with_map(mut self, map: Layout) -> Self {
        self.world_type.generator.adopt(&map, &mut self.params);
        self.map = Some(Arc::new(map));
        self
    }

    /// A parameter that shapes the map takes the place of a given one.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), Text> {
        let generator = self.world_type.generator;
        let before = self.params.clone();
        let param = self.params.set(key, value)?;
        generator.follow_up(param, &mut self.params);
        if param.effect == Effect::Rebuild && self.params != before {
            self.map = self
                .map
                .take()
                .and_then(|map| generator.keep(&map, Some(param)));
        }
        Ok(())
    }

    /// A map that the old seed generated is generated anew; of any other, the world keeps what it
    /// can. A task with cases of its own stays on its case.
    pub fn reseed(&mut self, seed: Seed) {
        let has_cases = self
            .task
            .as_ref()
            .is_some_and(|task| !task.cases.is_empty());
        if let Some(map) = self.map.take_if(|_| !has_cases) {
            let is_generated = self.clone().build().is_ok_and(|built| built.layout == map);
            self.map = self
                .world_type
                .generator
                .keep(&map, None)
                .filter(|_| !is_generated);
        }
        self.seed = seed;
    }

    pub fn build(self) -> Result<BuiltWorld, Text> {
        let mut layout =
            self.world_type
                .generator
                .lay_out(&self.params, self.seed, self.map.as_deref())?;
        layout.sort();
        Ok(BuiltWorld {
            spec: self,
            layout: Arc::new(layout),
        })
    }
}
