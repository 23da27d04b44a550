mod cues;
mod diorama;
mod effects;
mod events;
mod film;
mod frames;
mod fuzzing;
mod lessons;
mod pictures;
mod scenes;
mod tuning;

use crate::document::catalog::Catalog;
use crate::document::formats::scene_file;
use crate::document::scene::Scene;
use crate::text::Text;

fn catalog() -> Catalog {
    super::registry().resource::<Catalog>().clone()
}

fn read_scene(text: &str) -> Result<Scene, Text> {
    scene_file::read(text, &catalog())
}
