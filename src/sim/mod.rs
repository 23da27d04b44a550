//! The machinery that all worlds share. It knows none of them.
//!
//! A simulation is the entities and resources that [`load`] puts into a Bevy `World`, be it the app's or a bare one.

mod dice;
pub mod edit;
mod footprints;
mod grid;
mod history;
mod intent;
mod job;
#[cfg(test)]
pub mod mangling;
mod movement;
mod occupancy;
mod outcome;
mod outside;
pub mod params;
mod piece;
mod prefetch;
mod repeats;
mod replay;
mod roster;
mod rules;
mod script;
mod setup;
mod snapshot;
mod tape;
#[cfg(test)]
pub mod testing;
mod thought;
mod tick;
mod timeline;
mod value;
mod wave;

pub(crate) use {
    dice::*, edit::Edit, footprints::*, grid::*, history::*, intent::*, job::*, movement::*, occupancy::*, outcome::*,
    outside::*, params::Param, params::Params, piece::*, prefetch::*, repeats::*, roster::*, rules::*, script::*,
    setup::*, snapshot::*, tape::*, thought::*, tick::*, timeline::*, value::*, wave::*,
};
