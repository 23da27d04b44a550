//! The machinery that all worlds share. It knows none of them.
//!
//! A simulation is the entities and resources that [`load`] puts into a Bevy `World`, be it the app's or a bare one.

pub mod edit;
mod footprints;
mod grid;
mod history;
mod intent;
mod rng;

mod bfs;
#[cfg(test)]
pub mod mangling;
mod move_log;
mod movement;
mod occupancy;
mod outcome;
mod outside;
pub mod params;
mod piece;
mod plan_task;
mod prefetch;
mod repeats;
mod replay;
mod roster;
mod rules;
mod run_log;
mod snapshot;
mod spec;
#[cfg(test)]
pub mod testing;
mod tick;
mod timeline;
mod value;

pub(crate) use {
    bfs::*, edit::Edit, footprints::*, grid::*, history::*, intent::*, move_log::*, movement::*, occupancy::*,
    outcome::*, outside::*, params::Param, params::Params, piece::*, plan_task::*, prefetch::*, repeats::*, rng::*,
    roster::*, rules::*, run_log::*, snapshot::*, spec::*, tick::*, timeline::*, value::*,
};

pub(crate) use crate::digest::Digest;
pub(crate) use crate::jobs::*;
