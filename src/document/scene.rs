//! From any source, be it a world, a preset or a file, to a run.

use super::catalog::Catalog;
use super::formats::run_file::Past;
use super::formats::{Contents, Opening, run_file, scene_file};
use super::presentation::Presentation;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::{RunLog, Simulation, WorldSpec, WorldType};
use crate::text::{Phrase, Text, text};
use std::path::{Path, PathBuf};

/// What a source describes. It can still be changed before it is built.
#[derive(Clone)]
pub(crate) struct Scene {
    pub spec: WorldSpec,
    pub presentation: Presentation,
    /// What happened, if the source is a stored run.
    pub past: Option<Past>,
    /// Where its program is from.
    pub program_file: Option<PathBuf>,
    /// What the user should know of how it was read.
    pub note: Option<Text>,
}

/// A run, and how to present it.
#[derive(Clone)]
pub(crate) struct Run {
    pub presentation: Presentation,
    pub log: RunLog,
}

impl Run {
    pub fn new(log: RunLog) -> Self {
        Self {
            presentation: Presentation::default(),
            log,
        }
    }

    pub fn of(simulation: &Simulation, presentation: &Presentation) -> Self {
        Self {
            presentation: presentation.clone(),
            log: simulation.log().clone(),
        }
    }

    pub fn world_type(&self) -> &'static WorldType {
        self.log.start.spec.world_type
    }

    pub fn title(&self) -> Text {
        self.presentation.title_for(self.world_type())
    }
}

impl Scene {
    pub fn new(spec: WorldSpec) -> Self {
        Self {
            spec,
            presentation: Presentation::default(),
            past: None,
            program_file: None,
            note: None,
        }
    }

    pub fn add_note(&mut self, note: Text) {
        self.note = Some(match self.note.take() {
            Some(earlier) => earlier.join(" ", note),
            None => note,
        });
    }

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
            return Some(Ok(Self::new(WorldSpec::new(world_type))));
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
            _ => files::read_text(path, MAX_TEXT_BYTES).and_then(|text| {
                Self::read_foreign(
                    &Opening {
                        path,
                        text: &text,
                        number,
                        beside,
                    },
                    catalog,
                )
            }),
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

    /// Unless it has a title.
    pub fn titled_after(mut self, file: &Path) -> Self {
        let stem = file
            .file_stem()
            .map(|stem| Text::same(stem.to_string_lossy()));
        self.presentation.title = self.presentation.title.or(stem);
        self
    }

    pub fn build(self) -> Result<Run, Text> {
        self.presentation.check(&self.spec.params)?;
        let mut log = RunLog::new(self.spec.build()?);
        log.planned = self.presentation.planned_edits();
        if let Some(past) = self.past {
            past.fill(&mut log);
            log = log.refitted();
        }
        Ok(Run {
            presentation: self.presentation,
            log,
        })
    }
}

/// `FILE#3` is the third scene in that file, and a file alone stands for its first.
pub(crate) fn file_and_number(source: &Path) -> (&Path, usize) {
    let numbered = source.to_str().and_then(|source| source.rsplit_once('#'));
    match numbered {
        Some((file, number))
            if !source.exists()
                && let Ok(number) = number.parse() =>
        {
            (Path::new(file), number)
        }
        _ => (source, 1),
    }
}
