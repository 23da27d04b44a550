//! The machinery that all worlds share. It knows none of them.
//!
//! A simulation is the entities and resources that [`load`] puts into a Bevy `World`, be it the app's or a bare one.

mod dice;
pub mod edit;
mod footprints;
mod grid;
mod history;
mod job;
mod movement;
mod occupancy;
mod outcome;
mod outside;
pub mod params;
mod piece;
mod repeats;
mod rules;
mod setup;
mod snapshot;
mod tape;
#[cfg(test)]
pub mod testing;
mod thought;
mod tick;
mod timeline;

pub(crate) use {
    dice::*, edit::Edit, footprints::*, grid::*, history::*, job::*, movement::*, occupancy::*, outcome::*, outside::*,
    params::Param, params::Params, params::Value, piece::*, repeats::*, rules::*, setup::*, snapshot::*, tape::*,
    thought::*, tick::*, timeline::*,
};
