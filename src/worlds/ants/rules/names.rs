//! What a colony is called: by its outside bot's name, or else by its colour.

use super::code_bots::seats;
use super::colonies::Colonies;
use super::external_bots::answers;
use super::params::{BOTS, color};
use crate::code::outside::tidy_name;
use crate::sim::{ExternalBots, OpeningReply, Params, clock};
use crate::text::{Text, text};
use bevy::prelude::*;

/// That of the outside bot that plays the colony, or did in a saved game.
pub(crate) fn own_name(world: &World, tag: u32) -> Option<String> {
    if let Some(bot) = world.resource::<ExternalBots>().of(tag) {
        return Some(bot.name.clone());
    }
    if let Some(source) = seats::source_of(world.resource(), tag)
        && let Some(name) = seats::name_in(&source)
    {
        return Some(tidy_name(name));
    }
    if clock(world).tick > 0 {
        return world
            .resource::<Colonies>()
            .all
            .get(tag as usize)?
            .external_bot
            .clone();
    }
    let first_answers = answers(&world.resource::<OpeningReply>().0);
    first_answers
        .iter()
        .find(|answer| answer.colony == tag)
        .map(|answer| answer.name())
}

pub(crate) fn has_outside_bots(world: &World) -> bool {
    (0..world.resource::<Colonies>().all.len() as u32).any(|tag| own_name(world, tag).is_some())
}

/// Who steers a colony.
pub(crate) fn player_name(world: &World, tag: u32) -> Text {
    let param = &BOTS[tag as usize];
    own_name(world, tag).map_or_else(
        || param.show(world.resource::<Params>().value(param)),
        Text::same,
    )
}

/// At the beginning of a sentence.
pub(crate) fn subject(name: Option<&str>, tag: u32) -> Text {
    match name {
        Some(name) => Text::same(name)
            .join(" (", color(tag))
            .join("", Text::same(")")),
        None => text!("Colony", "Volk").join(" ", color(tag)),
    }
}
