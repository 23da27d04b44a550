//! The worlds. Each is one folder with one plugin, which registers all that it has. None knows
//! another.

pub mod ants;
pub mod kara;
pub mod robots;
#[cfg(test)]
mod tests;

use crate::{film, lessons, study};
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    // In the order of their tabs.
    app.add_plugins(robots::plugin);
    app.add_plugins(kara::plugin);
    app.add_plugins(ants::plugin);
}

/// All that the features and the worlds register, for commands that open no window.
pub(crate) fn registry() -> World {
    let mut app = App::empty();
    app.add_plugins((film::register, study::register, lessons::register, plugin));
    std::mem::take(app.world_mut())
}
