//! What the buttons of the page ask for.

use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::plan::Fixture;
use bevy::prelude::*;
use std::path::PathBuf;

#[derive(Message, Clone)]
pub(super) enum Action {
    Open(PathBuf),
    ShowFinal,
    /// For these bots.
    Trials(Vec<Player>),
    /// One game of all, live.
    Exhibition,
    NewTournament,
    GoOnWithLeague,
    PlayAndWatch(Fixture),
    PlayKnockout,
}
