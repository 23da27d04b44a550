//! Writing a bot: its file, and its course.

use super::rules::ANT_WORLD;
use super::rules::code_bots::api::is_bot;
use super::rules::code_bots::{Brains, seats};
use super::rules::params::SOURCES;
use crate::code::Source;
use crate::document::catalog::{CatalogAppExt, Contents, FileFormat, Opening};
use crate::document::scene::{Run, Scene};
use crate::files::Failure;
use crate::lessons::course::{Course, Limits};
use crate::lessons::task_note;
use crate::sim::{ExternalBots, WorldSpec};
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::path::Path;
use std::sync::LazyLock;

pub(super) fn plugin(app: &mut App) {
    for format in &*BOT_FILES {
        app.add_choosy_format(format);
    }
    app.add_entry(&COURSE);
}

static COURSE: Course = Course {
    world_type: &ANT_WORLD,
    title: Phrase("Ants", "Ameisen"),
    place: 3,
    first_steps: Some(include_str!("../../../assets/exercises/ants.tasks")),
    generated: None,
    limits: Limits {
        ticks: 2000,
        steps_a_world: 1_000_000_000,
        steps: 3_000_000_000,
        gives_up: true,
    },
    steps: |world| world.resource::<Brains>().work,
    scoring: None,
    fixed_goal: Some(Phrase(
        "A single colony has to bring all food home. Among several, red has to win.",
        "Ein einzelnes Volk muss alle Nahrung heimbringen. Unter mehreren muss Rot gewinnen.",
    )),
    blank_rows: &[
        "#########",
        "#.......#",
        "#.......#",
        "#.A...*.#",
        "#.......#",
        "#.......#",
        "#########",
    ],
    is_program: is_bot,
    assemble: |source, beside| {
        source
            .with_imports(beside)
            .unwrap_or_else(|| source.clone())
    },
    in_print: |source, _| source.text().into(),
    essence: Source::essence,
};

static BOT_FILES: LazyLock<Vec<FileFormat>> = LazyLock::new(|| {
    let format = FileFormat {
        world_type: &ANT_WORLD,
        extension: "",
        read: |file| is_bot(&file.source()).then(|| open_bot(file)),
        write: Some(write_bot),
        contents: Contents::Program,
        export: None,
    };
    format.in_each_language()
});

/// It steers the first colony of the game on screen. Code that is put together from several files
/// is saved to none of them.
fn open_bot(file: &Opening) -> Result<Scene, Text> {
    let mut scene = file
        .shown_scene(&ANT_WORLD)
        .unwrap_or_else(|| Scene::new(WorldSpec::new(&ANT_WORLD)));
    let whole = file.source().with_imports_beside(file.path);
    scene.spec.external_bots = ExternalBots::default();
    scene.program_file = whole.is_none().then(|| file.path.into());
    scene.spec.set(
        SOURCES[0].key,
        &whole.unwrap_or_else(|| file.source()).into(),
    )?;
    Ok(scene)
}

fn write_bot(run: &Run, path: &Path) -> Result<(), Failure> {
    let spec = run.log.amended_start(u64::MAX).spec;
    task_note::save_with_note(&seats::edited(&spec.params), &spec, path)
}
