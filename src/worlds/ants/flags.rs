//! `--bot`

use super::rules::ANT_WORLD;
use super::rules::params::COLONIES;
use super::rules::seating::Player;
use crate::document::scene::Scene;
use crate::sim::Value;
use crate::subcommand::sources::{FlagAppExt, SourceOptions, WorldFlag};
use crate::text::{Text, text};
use bevy::prelude::*;
use std::path::Path;

pub(super) fn plugin(app: &mut App) {
    app.add_flag(&BOT_FLAG);
}

static BOT_FLAG: WorldFlag = WorldFlag {
    world_type: &ANT_WORLD,
    name: "bot",
    describe: |flag| {
        let help = "A bot for the ants, one a colony, in order: forager, trail, raider, random, roads, code:FILE, tcp:HOST:PORT, cmd:COMMAND or file:PATH; NAME= before one of the last four names it";
        flag.value_name("SPEC")
            .action(clap::ArgAction::Append)
            .help(help)
    },
    open: None,
    set_defaults: Some(one_colony_a_bot),
    apply: seat_bots,
};

/// The bots, and the other options, for a command that does its own seating.
pub(super) fn take_bots(options: &SourceOptions) -> (Vec<String>, SourceOptions) {
    let mut others = options.clone();
    others.flags.0.remove_many::<String>("bot");
    (bots(options), others)
}

fn bots(options: &SourceOptions) -> Vec<String> {
    options
        .flags
        .0
        .get_many::<String>("bot")
        .into_iter()
        .flatten()
        .cloned()
        .collect()
}

fn one_colony_a_bot(scene: &mut Scene, source: &Path, options: &SourceOptions) -> Result<(), Text> {
    match bots(options).len() {
        count @ 2.. if source == Path::new(ANT_WORLD.name) => {
            scene.spec.set(COLONIES.key, &Value::Number(count as i64))
        }
        _ => Ok(()),
    }
}

fn seat_bots(scene: &mut Scene, _: &Path, options: &SourceOptions) -> Result<(), Text> {
    let bots = bots(options);
    let count = bots.len();
    let colonies = scene.spec.params.number(&COLONIES) as usize;
    if count > colonies {
        return Err(text!(
            "{count} bots are too many for {colonies} colonies. Add --set colonies={count}.",
            "{count} Bots sind zu viele für {colonies} Völker. Ergänze --set colonies={count}."
        ));
    }
    for (colony, bot) in bots.iter().enumerate() {
        Player::parse(bot)?.take_seat(&mut scene.spec, colony)?;
    }
    Ok(())
}
