//! The files of path-finding research: maps, scenarios and solutions.

pub mod moving_ai;
pub mod solution;
#[cfg(test)]
mod tests;

use super::rules::ROBOT_WORLD;
use crate::console::sources::{FlagAppExt, WorldFlag};
use crate::document::catalog::CatalogAppExt;
use crate::document::formats::{Contents, FileFormat, Opening};
use crate::document::scene::Scene;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::WorldSpec;
use crate::text::Text;
use bevy::prelude::*;
use moving_ai::{read_map, read_scenario};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.add_format(&MAP)
        .add_format(&SCENARIO)
        .add_format(&SOLUTION)
        .add_flag(&SOLUTION_FLAG);
}

static MAP: FileFormat = FileFormat {
    world_type: &ROBOT_WORLD,
    extension: "map",
    read: |file| {
        Some(read_map(file.text).map(|map| Scene::new(WorldSpec::new(&ROBOT_WORLD).with_map(map))))
    },
    write: None,
    contents: Contents::Other,
    export: None,
};

static SCENARIO: FileFormat = FileFormat {
    extension: "scen",
    read: |file| Some(read_scenario(file.text, file.path).map(Scene::new)),
    ..MAP
};

static SOLUTION: FileFormat = FileFormat {
    extension: "txt",
    read: read_solution,
    write: Some(solution::save),
    ..MAP
};

/// In the window, a solution joins the robots on screen.
fn read_solution(file: &Opening) -> Option<Result<Scene, Text>> {
    let mut scene = solution::is_solution(file.text).then(|| file.shown_scene(&ROBOT_WORLD))??;
    Some(solution::follow(&mut scene, file.text).map(|()| scene))
}

static SOLUTION_FLAG: WorldFlag = WorldFlag {
    world_type: &ROBOT_WORLD,
    name: "solution",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Let the robots play a solution in the format of mapf-visualizer")
    },
    set_defaults: None,
    apply: |scene, options| {
        let Some(path) = options.flags.0.get_one::<PathBuf>("solution") else {
            return Ok(());
        };
        let text = files::read_text(path, MAX_TEXT_BYTES);
        text.and_then(|text| solution::follow(scene, &text))
            .map_err(|problem| files::about(path, problem))
    },
};
