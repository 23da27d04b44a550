//! Kara's files: JavaKara's worlds, GreenfootKara's texts, and programs.

pub mod greenfoot;
mod java_world;
mod own_world;
pub mod scenario;
pub mod world_file;

use super::rules::KARA_WORLD;
use super::rules::api;
use super::rules::automaton;
use super::rules::params::TASK;
use super::rules::params::WIDTH;
use super::rules::params::{PROGRAM, ProgramKind, SOURCE, source};
use crate::code::{self, Form, Source};
use crate::document::catalog::CatalogAppExt;
use crate::document::catalog::{Contents, FileFormat, Opening};
use crate::document::presentation::Presentation;
use crate::document::scene::{Run, Scene};
use crate::files;
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::lessons::task_note;
use crate::sim::{Layout, Simulation, Value, WorldSpec};
use crate::subcommand::sources::{FlagAppExt, SourceOptions, WorldFlag};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use own_world::Surroundings;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(super) fn plugin(app: &mut App) {
    app.add_format(&WORLD).add_format(&GREENFOOT);
    for format in &*CODE {
        app.add_format(format);
    }
    app.add_format(&STATE_MACHINE).add_flag(&PROGRAM_FLAG);
}

/// Of the empty world that it begins with, which is a square.
const PYTHON_KARA_WIDTH: i64 = 9;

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

static STATE_MACHINE: FileFormat = FileFormat {
    extension: automaton::file::EXTENSION,
    read: |file| Some(automaton::file::read(file.text).and_then(|_| read_program(file))),
    write: Some(write_program),
    contents: Contents::Program,
    ..GREENFOOT
};

static CODE: LazyLock<Vec<FileFormat>> = LazyLock::new(|| {
    let format = FileFormat {
        read: |file| Some(read_program(file)),
        ..STATE_MACHINE
    };
    format.in_each_language()
});

static PROGRAM_FLAG: WorldFlag = WorldFlag {
    world_type: &KARA_WORLD,
    name: "program",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Kara's program: a .java, .py or .kara file, or the name of a built-in one")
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
    read_code(path)
        .and_then(|code| set_program(scene, code, path))
        .map_err(|problem| files::about(path, problem))
}

fn read_code(path: &Path) -> Result<Source, Text> {
    let extension = files::extension(path);
    let read = || files::read_text(path, code::MAX_BYTES as u64);
    let language = match extension.as_str() {
        _ if let Some(form) = Form::of_extension(&extension) => {
            return Ok(Source::new(form, &read()?));
        }

        "rb" => text!("Ruby", "Ruby"),
        "js" => text!("JavaScript", "JavaScript"),
        automaton::file::EXTENSION => {
            let xml = read()?;
            return automaton::file::read(&xml).map(|_| Source::diagram(&xml));
        }
        _ => return Ok(Source::of_file(&extension, &read()?)),
    };
    Err(text!("this is", "das ist").join(" ", language).join(
        ", ",
        text!(
            "and Kara runs only Java, Python and state machines here",
            "und Kara versteht hier nur Java, Python und Automaten"
        ),
    ))
}

/// Its faults show when it runs. Code that is put together from several files is saved to none of them.
fn set_program(scene: &mut Scene, code: Source, path: &Path) -> Result<(), Text> {
    let whole =
        scenario::with_other_classes(path, &code).or_else(|| code.with_imports_beside(path));
    scene.program_file = whole.is_none().then(|| path.into());
    scene.spec.set(SOURCE.key, &whole.unwrap_or(code).into())
}

/// A program gets its own world if it has one, and else the world on screen.
fn read_program(file: &Opening) -> Result<Scene, Text> {
    let source = file.source();
    let surroundings = Surroundings::of(file.path, &source);
    let mut scene = match surroundings.world_file() {
        Some(path) => read_world_beside(&path).map_err(|problem| files::about(&path, problem))?,
        None => match written_in_java(file, &surroundings) {
            Some(Ok(scene)) => scene,
            failed => {
                let mut scene = without_own_world(file, &surroundings)?;
                let note = failed
                    .and_then(Result::err)
                    .or_else(|| note_on_missing_world(&surroundings));
                note.into_iter().for_each(|note| scene.add_note(note));
                scene
            }
        },
    };
    set_program(&mut scene, source, file.path)?;
    Ok(scene)
}

/// `None` if no such world lies beside the program.
fn written_in_java(file: &Opening, surroundings: &Surroundings) -> Option<Result<Scene, Text>> {
    let worlds = surroundings.java_worlds();
    let (class, code) = worlds.first()?;
    let beside = |name: &str| scenario::source_of(&file.path.with_file_name(name));
    let world = match java_world::build(code, class, &beside) {
        Ok(world) => world,
        Err(problem) => {
            let words = text!(
                "The program is not in its own world, since `{class}.java` cannot be built here",
                "Das Programm steht nicht in seiner eigenen Welt, weil sich `{class}.java` hier nicht bauen lässt"
            );
            return Some(Err(words.join(": ", problem)));
        }
    };
    let mut scene = Scene::new(WorldSpec::new(&KARA_WORLD).with_map(world.layout));
    if worlds
        .iter()
        .filter(|(class, _)| class != "KaraWorld")
        .count()
        > 1
    {
        scene.add_note(text!(
            "Of the worlds beside the program, this is `{class}`.",
            "Von den Welten neben dem Programm ist dies `{class}`."
        ));
    }
    world
        .notes
        .into_iter()
        .for_each(|note| scene.add_note(note));
    Some(Ok(scene))
}

fn note_on_missing_world(surroundings: &Surroundings) -> Option<Text> {
    let name = files::file_name(surroundings.named().first()?);
    Some(text!(
        "The program names the world `{name}`, which does not lie beside it.",
        "Das Programm nennt die Welt `{name}`, die nicht neben ihm liegt."
    ))
}

/// What the user has chosen stays. In place of the labyrinth comes any world beside the program.
fn without_own_world(file: &Opening, surroundings: &Surroundings) -> Result<Scene, Text> {
    let shown = file
        .beside
        .map(|run| &run.log.start.spec)
        .filter(|spec| spec.world_type == &KARA_WORLD);
    let has_map = shown.is_some_and(|spec| spec.map.is_some());
    let mut usual = WorldSpec::new(&KARA_WORLD);
    if !has_map && api::builds_its_world(&file.source()) {
        usual.set(TASK.key, &Value::Name("none".into()))?;
        if file.source().language() == Some(&code::python::LANGUAGE) {
            usual.set(WIDTH.key, &Value::Number(PYTHON_KARA_WIDTH))?;
        }
        return Ok(Scene::new(usual));
    }
    let has_task = shown.is_some_and(|spec| spec.params.value(&TASK) != usual.params.value(&TASK));
    if !has_map && !has_task && task_note::task_in(file.text).is_none() {
        let others = surroundings.other_world_files();
        let mut opened = others
            .iter()
            .filter_map(|path| Some((files::file_name(path), read_world_beside(path).ok()?)));
        if let Some((name, mut scene)) = opened.next() {
            scene.add_note(text!(
                "The program names no world, so it is in `{name}`, which lies beside it.",
                "Das Programm nennt keine Welt und steht darum in `{name}`, das neben ihm liegt."
            ));
            return Ok(scene);
        }
    }
    Ok(file.shown_scene(&KARA_WORLD).unwrap_or(Scene::new(usual)))
}

fn read_world_beside(path: &Path) -> Result<Scene, Text> {
    let text = &files::read_text(path, files::MAX_TEXT_BYTES)?;
    let file = Opening {
        path,
        text,
        number: 1,
        beside: None,
    };
    if files::extension(path) == WORLD.extension {
        read_world(&file)
    } else {
        read_greenfoot(&file)
    }
}

/// The user's own program, even while a sample is chosen.
fn write_program(run: &Run, path: &Path) -> Result<(), Failure> {
    let spec = run.log.amended_start(u64::MAX).spec;
    let own = spec.params.program(&SOURCE).cloned();
    let mut program = own.unwrap_or_else(|| source(&spec.params));
    if program.is_diagram() && files::extension(path) == STATE_MACHINE.extension {
        // Written anew, because we read files that the original would not.
        let automaton =
            automaton::file::read(program.text()).map_err(|problem| files::about(path, problem))?;
        program = Source::diagram(&automaton::file::write(&automaton));
    }
    task_note::save_with_note(&program, &spec, path)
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
    // Each of the original's apps opens only worlds of its own version.
    let version = match source(simulation.params()).is_diagram() {
        true => automaton::file::VERSION,
        false => world_file::JAVA_VERSION,
    };
    let mut extras = run.presentation.extras.clone();
    extras.insert("version".into(), version.into());
    files::save(
        path,
        world_file::write(&Layout::of(simulation.world()), &extras),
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
