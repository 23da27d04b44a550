//! Brains outside the program: who is invited, and what they have replied.

use super::saved::Saved;
use bevy::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For some tags, the address or command of an outside brain. No file holds this, so opening one
/// starts nothing.
#[derive(Resource, Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct ExternalBots(pub Vec<(u32, String)>);

impl Saved for ExternalBots {}

/// What came from outside for the coming tick. The timeline keeps it, and puts it back when that
/// tick is played again.
#[derive(Resource, Default)]
pub(crate) struct Reply(pub Option<Arc<str>>);

/// By beat.
pub(crate) type Replies = Arc<BTreeMap<u64, Arc<str>>>;

/// Somebody is there to answer a brain's question.
#[derive(Resource, Default)]
pub(crate) struct UserPresent;

/// Somebody watches the run and can stop it, so a long computation needs no limit.
#[derive(Resource, Default)]
pub(crate) struct UserCanStop;

/// A bot behind a port cannot tell two games apart, so it gets them one by one.
pub(crate) fn plays_one_game_at_a_time(address: &str) -> bool {
    address.starts_with("tcp:")
}
