//! The files of path-finding research: maps, scenarios and solutions.

pub mod moving_ai;
mod problems;
pub mod solution;
#[cfg(test)]
mod tests;
mod trips;

use super::rules::{ROBOT_WORLD, field};
use crate::document::catalog::CatalogAppExt;
use crate::document::catalog::{Contents, FileFormat, Opening};
use crate::document::scene::Scene;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::{Layout, WorldSpec};
use crate::subcommand::sources::{FlagAppExt, SourceOptions, WorldFlag};
use crate::text::{Text, text};
use bevy::prelude::*;
use clap::{ArgAction, value_parser};
use moving_ai::{find_map, map_named_in, read_map, read_map_file, read_scenario};
use solution::AtFault;
use std::path::{Path, PathBuf};
use trips::adopt_benchmark_rules;

pub(super) fn plugin(app: &mut App) {
    app.add_format(&MAP)
        .add_format(&SCENARIO)
        .add_format(&SOLUTION)
        .add_format(&PROBLEM)
        .add_format(&YAML)
        .add_format(&YML)
        .add_format(&PLANVIZ)
        .add_flag(&MAP_FLAG)
        .add_flag(&SOLUTION_FLAG)
        .add_flag(&PLAY_ON_FLAG);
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
    read: |file| Some(read_scenario(file.text, file.path, None)),
    ..MAP
};

static SOLUTION: FileFormat = FileFormat {
    extension: "txt",
    read: read_solution,
    write: Some(solution::save),
    ..MAP
};

static PROBLEM: FileFormat = FileFormat {
    extension: "txt",
    read: |file| {
        problems::course::read(file.text)
            .or_else(|| problems::pibt::read(file.text, file.path, None))
    },
    ..MAP
};

static YAML: FileFormat = FileFormat {
    extension: "yaml",
    read: |file| Some(problems::yaml::read(file.text)),
    ..MAP
};

static YML: FileFormat = FileFormat {
    extension: "yml",
    ..YAML
};

static PLANVIZ: FileFormat = FileFormat {
    extension: "json",
    read: read_solution,
    ..MAP
};

fn on_map(map: Layout) -> Scene {
    let mut spec = WorldSpec::new(&ROBOT_WORLD).with_map(map);
    adopt_benchmark_rules(&mut spec);
    Scene::new(spec)
}

fn read_solution(file: &Opening) -> Option<Result<Scene, Text>> {
    solution::is_solution(file.text).then(|| {
        solution::check_format(file.text)?;
        let mut scene = world_of_solution(file)?;
        // The window has no `--play-on`.
        let at_fault = match file.beside {
            Some(_) => AtFault::PlayOn,
            None => AtFault::Stop,
        };
        solution::follow(&mut scene, file.text, at_fault).map(|()| scene)
    })
}

/// The map that it names. In the window, a map or robots that the user has opened come first.
fn world_of_solution(file: &Opening) -> Result<Scene, Text> {
    let opened = file.beside.and_then(|run| run.log.start.spec.map.as_ref());
    let named = map_named_in(file.text).map(|name| find_map(name, file.path));
    let mut scene = match (file.shown_scene(&ROBOT_WORLD), named) {
        (Some(_), Some(Ok(map))) if opened.is_none() => return read_map_file(&map).map(on_map),
        (Some(scene), _) => scene,
        (None, Some(map)) => return read_map_file(&map?).map(on_map),
        (None, None) => {
            return Err(text!(
                "a solution needs its map. Open the map or the scenario first, or give it with `--map`.",
                "eine Lösung braucht ihre Karte. Öffne zuerst die Karte oder das Szenario, oder nenne sie mit `--map`."
            ));
        }
    };
    // Robots that were only drawn at random for a bare map give way to the solution's.
    if let (Some(map), Some(opened)) = (
        &mut scene.spec.map,
        opened.filter(|map| field::is_bare(map)),
    ) {
        map.clone_from(opened);
        adopt_benchmark_rules(&mut scene.spec);
    }
    Ok(scene)
}

fn path<'a>(options: &'a SourceOptions, flag: &WorldFlag) -> Option<&'a PathBuf> {
    options.flags.0.get_one(flag.name)
}

static MAP_FLAG: WorldFlag = WorldFlag {
    world_type: &ROBOT_WORLD,
    name: "map",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("The map of a scenario or a solution, where it is not found by itself")
    },
    open: Some(open_on_map),
    set_defaults: None,
    apply: follow_source,
};

/// If the source is a solution.
fn follow_source(scene: &mut Scene, source: &Path, options: &SourceOptions) -> Result<(), Text> {
    let may_be_one = !["scen", "run", "toml"].contains(&files::extension(source).as_str());
    match may_be_one
        && files::read_text(source, MAX_TEXT_BYTES).is_ok_and(|text| solution::is_solution(&text))
    {
        true => follow(scene, source, options),
        false => Ok(()),
    }
}

/// The source is a scenario, or a solution that is followed once the other options are in.
fn open_on_map(source: &Path, options: &SourceOptions) -> Result<Scene, Text> {
    let map = path(options, &MAP_FLAG)
        .map(|path| read_map_file(path))
        .transpose()?;
    let text = files::read_text(source, MAX_TEXT_BYTES);
    let scene = match (files::extension(source).as_str(), text, map) {
        ("scen", text, map) => text.and_then(|text| read_scenario(&text, source, map)),
        (_, Ok(text), Some(map)) if solution::is_solution(&text) => Ok(on_map(map)),
        (_, Ok(text), map)
            if let Some(scene) = problems::pibt::read(&text, source, map.clone()) =>
        {
            scene
        }
        (_, Err(problem), _) if source.extension().is_some() => Err(problem),
        _ => Err(text!(
            "--map goes with a scenario or a solution",
            "--map gehört zu einem Szenario oder einer Lösung"
        )),
    };
    scene
        .map(|scene| scene.titled_after(source))
        .map_err(|problem| files::about(source, problem))
}

static SOLUTION_FLAG: WorldFlag = WorldFlag {
    world_type: &ROBOT_WORLD,
    name: "solution",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help(
                "Let the robots play another solver's solution: LaCAM, EECBS, MAPF-LNS2 or PlanViz",
            )
    },
    open: None,
    set_defaults: Some(|scene, source, _| {
        if files::extension(source) == "map" {
            adopt_benchmark_rules(&mut scene.spec);
        }
        Ok(())
    }),
    apply: |scene, _, options| {
        path(options, &SOLUTION_FLAG).map_or(Ok(()), |path| follow(scene, path, options))
    },
};

static PLAY_ON_FLAG: WorldFlag = WorldFlag {
    world_type: &ROBOT_WORLD,
    name: "play-on",
    describe: |flag| {
        flag.action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("")
            .help("Play a solution on past its illegal moves")
    },
    open: None,
    set_defaults: None,
    apply: |scene, source, options| {
        if scene.past.is_none() {
            follow_source(scene, source, options)?;
        }
        match scene.past {
            Some(_) => Ok(()),
            None => Err(text!(
                "--play-on goes with a solution",
                "--play-on gehört zu einer Lösung"
            )),
        }
    },
};

fn follow(scene: &mut Scene, path: &Path, options: &SourceOptions) -> Result<(), Text> {
    let plays_on = options.flags.0.contains_id(PLAY_ON_FLAG.name);
    let at_fault = if plays_on {
        AtFault::PlayOn
    } else {
        AtFault::Stop
    };
    let text = files::read_text(path, MAX_TEXT_BYTES);
    text.and_then(|text| solution::follow(scene, &text, at_fault))
        .map_err(|problem| files::about(path, problem))
}
