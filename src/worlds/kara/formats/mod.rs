//! Kara's files: JavaKara's worlds, GreenfootKara's texts, and programs.

pub mod greenfoot;
pub mod world_file;

use super::rules::KARA_WORLD;
use super::rules::params::{PROGRAM, ProgramKind, SOURCE, source};
use crate::code::java;
use crate::console::sources::{FlagAppExt, SourceOptions, WorldFlag};
use crate::document::catalog::CatalogAppExt;
use crate::document::formats::{Contents, FileFormat, Opening};
use crate::document::presentation::Presentation;
use crate::document::scene::{Run, Scene};
use crate::files;
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::sim::{Layout, Simulation, Value, WorldSpec};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_format(&WORLD)
        .add_format(&GREENFOOT)
        .add_format(&JAVA)
        .add_flag(&PROGRAM_FLAG);
}

static WORLD: FileFormat = FileFormat {
    world_type: &KARA_WORLD,
    extension: "world",
    read: |file| Some(read_world(file)),
    write: Some(write_world),
    contents: Contents::Map,
    export: Some(Phrase(
        "Export as JavaKara world…",
        "Als JavaKara-Welt exportieren…",
    )),
};

static GREENFOOT: FileFormat = FileFormat {
    world_type: &KARA_WORLD,
    extension: "txt",
    read: |file| Some(read_greenfoot(file)),
    write: None,
    contents: Contents::Other,
    export: None,
};

static JAVA: FileFormat = FileFormat {
    extension: "java",
    read: |file| Some(read_program(file)),
    write: Some(write_program),
    contents: Contents::Program,
    ..GREENFOOT
};

static PROGRAM_FLAG: WorldFlag = WorldFlag {
    world_type: &KARA_WORLD,
    name: "program",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Kara's program: a Java file, or the name of a built-in one")
    },
    open: None,
    set_defaults: None,
    apply: choose_program,
};

fn choose_program(scene: &mut Scene, _: &Path, options: &SourceOptions) -> Result<(), Text> {
    let Some(path) = options.flags.0.get_one::<PathBuf>("program") else {
        return Ok(());
    };
    if path.extension().is_none() && !path.exists() {
        return scene
            .spec
            .set(PROGRAM.key, &Value::Name(path.to_string_lossy().into()));
    }
    let code = files::read_text(path, java::MAX_BYTES as u64);
    code.and_then(|code| set_program(scene, code, path))
        .map_err(|problem| files::about(path, problem))
}

/// Its faults show when it runs.
fn set_program(scene: &mut Scene, code: String, path: &Path) -> Result<(), Text> {
    scene.program_file = Some(path.into());
    scene.spec.set(SOURCE.key, &Value::Name(code))
}

/// In the window, a program gets the world on screen.
fn read_program(file: &Opening) -> Result<Scene, Text> {
    let mut scene = file
        .shown_scene(&KARA_WORLD)
        .unwrap_or_else(|| Scene::new(WorldSpec::new(&KARA_WORLD)));
    set_program(&mut scene, file.text.into(), file.path)?;
    Ok(scene)
}

/// The user's own program, even while a sample is chosen.
fn write_program(run: &Run, path: &Path) -> Result<(), Failure> {
    let params = run.log.amended_start(u64::MAX).spec.params;
    let own = params.text(&SOURCE);
    files::save(path, if own.is_empty() { source(&params) } else { own })
}

/// In the window, a world gets the user's program on screen.
fn scene_of(map: Layout, presentation: Presentation, file: &Opening) -> Result<Scene, Text> {
    let mut spec = WorldSpec::new(&KARA_WORLD).with_map(map);
    let shown = file.shown_scene(&KARA_WORLD).map(|scene| scene.spec.params);
    if let Some(params) =
        shown.filter(|params| params.choice::<ProgramKind>(&PROGRAM) == ProgramKind::Own)
    {
        spec.set(SOURCE.key, params.value(&SOURCE))?;
    }
    Ok(Scene {
        presentation,
        ..Scene::new(spec)
    })
}

fn read_world(file: &Opening) -> Result<Scene, Text> {
    let (map, extras) = world_file::read(file.text)?;
    scene_of(
        map,
        Presentation {
            extras,
            ..default()
        },
        file,
    )
}

/// As the run leaves it.
fn write_world(run: &Run, path: &Path) -> Result<(), Failure> {
    let mut simulation = Simulation::start(run.log.clone(), None);
    simulation.seek(run.log.end.tick, Deadline::Never);
    files::save(
        path,
        world_file::write(&Layout::of(simulation.world()), &run.presentation.extras),
    )
}

fn read_greenfoot(file: &Opening) -> Result<Scene, Text> {
    let levels = greenfoot::levels(file.text)?;
    let wanted = file.number;
    let level = levels.get(wanted.wrapping_sub(1)).ok_or_else(|| match levels.len() {
        0 => text!(
            "this is no GreenfootKara text, which has a line `World:` or `Level:`. A solver's solution needs its map, and goes with --solution.",
            "das ist kein GreenfootKara-Text: Es fehlt eine Zeile `World:` oder `Level:`. Eine Lösung aus einem Planer braucht ihre Karte."
        ),
        count => text!("it has the worlds 1 to {count}, not {wanted}", "sie hat die Welten 1 bis {count}, nicht {wanted}"),
    })?;
    let source = |number: usize| format!("{}#{number}", file.path.display()).into();
    let siblings = levels
        .iter()
        .zip(1..)
        .map(|(level, number)| (level.name.into(), source(number)))
        .collect();
    scene_of(
        level.layout()?,
        Presentation {
            title: Some(Text::same(level.name)),
            siblings,
            ..default()
        },
        file,
    )
}
