//! From any source, be it a world, a preset or a file, to a scene.

use super::run_file;
use super::scene_file;
use crate::document::catalog::Catalog;
use crate::document::catalog::Contents;
use crate::document::catalog::Opening;
use crate::document::scene::Scene;
use crate::document::scene::{Run, file_and_number};
use crate::document::viewing::ViewKind;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::WorldSpec;
use crate::text::Phrase;
use crate::text::Text;
use crate::text::text;
use std::path::Path;
use std::path::PathBuf;

impl Scene {
    /// A world's name, a preset's name, or a file.
    pub fn open(source: &Path, catalog: &Catalog, beside: Option<&Run>) -> Result<Self, Text> {
        if let Some(built_in) = Self::built_in(source, catalog) {
            return built_in;
        }
        if source.exists() || source.extension().is_some() || source.components().count() > 1 {
            return Self::read(source, catalog, beside);
        }
        let worlds = catalog.worlds().iter().map(|world| world.name);
        let known = worlds.chain(catalog.presets().iter().map(|preset| preset.name));
        Err(Text::unknown(
            Phrase("the world, preset or file", "die Welt, Vorlage oder Datei"),
            &source.to_string_lossy(),
            known,
        ))
    }

    /// `None` if it is no name of a world or a preset.
    pub fn built_in(source: &Path, catalog: &Catalog) -> Option<Result<Self, Text>> {
        let name = source.to_string_lossy();
        if let Ok(world_type) = catalog.world(&name) {
            let mut scene = Self::new(WorldSpec::new(world_type));
            scene.presentation.view.kind = ViewKind::Diorama;
            return Some(Ok(scene));
        }
        let preset = catalog
            .presets()
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(&name))?;
        Some(scene_file::read(preset.text, catalog))
    }

    /// `FILE#3` is the third world of a file that has several.
    pub fn read(source: &Path, catalog: &Catalog, beside: Option<&Run>) -> Result<Self, Text> {
        if source.is_dir() {
            return Self::read_folder(source, catalog, beside);
        }
        let (path, number) = file_and_number(source);
        let scene = match files::extension(path).as_str() {
            "run" => run_file::read(path, catalog).map(|(scene, _)| scene),
            "toml" => files::read_text(path, MAX_TEXT_BYTES)
                .and_then(|text| scene_file::read(&text, catalog)),
            extension => {
                files::read_text(path, catalog.most_bytes_of(extension)).and_then(|text| {
                    Self::read_foreign(
                        &Opening {
                            path,
                            text: &text,
                            number,
                            beside,
                        },
                        catalog,
                    )
                })
            }
        };
        let mut scene = scene.map_err(|problem| files::about(path, problem))?;
        scene.presentation.find_sounds_beside(path);
        Ok(scene)
    }

    /// A project's folder opens with the first of its programs that has no fault.
    fn read_folder(folder: &Path, catalog: &Catalog, beside: Option<&Run>) -> Result<Self, Text> {
        const MAX_TRIED: usize = 100;
        let is_program = |path: &PathBuf| {
            path.is_file()
                && catalog.formats().any(|format| {
                    format.contents == Contents::Program
                        && format.extension == files::extension(path)
                })
        };
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(is_program)
            .collect();
        paths.sort();
        let is_sound = |scene: &Self| {
            scene
                .spec
                .world_type
                .program
                .is_some_and(|program| program.check(&scene.spec.params).is_ok())
        };
        let found = paths
            .iter()
            .take(MAX_TRIED)
            .filter_map(|path| Self::read(path, catalog, beside).ok())
            .find(is_sound);
        found.ok_or_else(|| files::about(folder, text!("this is a folder, and holds no program that runs. Open a file in it.", "das ist ein Ordner, und er enthält kein lauffähiges Programm. Öffne eine Datei darin.")))
    }

    fn read_foreign(opening: &Opening, catalog: &Catalog) -> Result<Self, Text> {
        let extension = files::extension(opening.path);
        if let Some(format) = catalog
            .feature_formats()
            .find(|format| format.extension == extension)
        {
            return (format.read)(opening, catalog);
        }
        let mut formats = catalog
            .formats()
            .filter(|format| format.extension == extension);
        let (format, scene) = formats
            .find_map(|format| Some((format, (format.read)(opening)?)))
            .ok_or_else(|| {
                text!(
                    "this kind of file is unknown. Gridarium opens .{}",
                    "diese Art von Datei ist unbekannt. Gridarium öffnet .{}",
                    catalog.extensions().join(", .")
                )
            })?;
        match format.contents {
            Contents::Program => scene,
            _ => Ok(scene?.titled_after(opening.path)),
        }
    }
}
