//! What a world tells of a run, for a film that directs itself.

use crate::sim::{Cell, Identity, Param, WorldType};
use crate::text::Text;
use bevy::prelude::World;

/// A world's entry in the catalogue.
pub(crate) struct Narrator {
    pub world_type: &'static WorldType,
    pub begin: fn() -> Box<dyn Narration>,
    /// What an audience would like to see moved at a stop.
    pub sliders: &'static [&'static Param],
}

/// Follows one run. Each of its sentences has to be true of the tick that it is told for.
pub(crate) trait Narration {
    /// Below the title.
    fn cast(&self, world: &World) -> Text;

    /// What the run is about, at tick 0.
    fn opening(&self, world: &World) -> Text;

    /// Whether it goes on for ever by its rules.
    fn is_endless(&self, _world: &World) -> bool {
        false
    }

    /// What is worth seeing of the tick that has just been made.
    fn observe(&mut self, world: &World) -> Vec<Happening>;

    /// For the last card, where there is more to say than the verdict or the scores.
    fn result(&self, _world: &World) -> Option<Text> {
        None
    }

    /// With hindsight, once the run is over.
    fn revise(&self, _happenings: &mut Vec<Happening>) {}
}

#[derive(Clone)]
pub(crate) struct Happening {
    pub tick: u64,
    pub sort: Sort,
    pub subject: Subject,
    pub words: Text,
}

/// A film shows each sort before it shows any twice, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sort {
    pub name: &'static str,
    pub weight: u8,
}

impl Sort {
    pub const fn new(name: &'static str, weight: u8) -> Self {
        Self { name, weight }
    }
}

/// What the camera looks at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    WholeMap,
    Place(Cell),
    /// Something small, from very near.
    Detail(Cell),
    /// With where it is then.
    Actor(Identity, Cell),
    /// From just behind it.
    Rider(Identity, Cell),
}

/// 10, 20, 50, 100 and so on: ever more seldom, so that a long run has some to its end.
pub(crate) fn is_milestone(count: u64) -> bool {
    let power = 10_u64.pow(count.max(10).ilog10());
    [power, 2 * power, 5 * power].contains(&count)
}
