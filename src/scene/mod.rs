//! Opening any source: a world, a preset or a file.

mod document;
#[cfg(test)]
mod fuzzing;
mod piece_list;
pub mod presentation;
pub mod presets;
mod rows;
mod run_file;
mod scene_file;
#[cfg(test)]
mod tests;

pub(crate) use document::{Run, SaveFormat};
pub(crate) use presentation::Presentation;

use crate::files::{self, Failure, MAX_TEXT_BYTES};
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use crate::worlds::{self, kara, robots};
use std::path::Path;
use std::sync::Arc;

/// What a source describes. It can still be changed before it is built.
#[derive(Clone)]
pub(crate) struct Scene {
    pub spec: WorldSpec,
    pub presentation: Presentation,
    /// What happened, if the source is a stored run.
    pub past: Option<run_file::Past>,
}

/// The extensions that [`Scene::read`] knows.
pub(crate) const EXTENSIONS: &[&str] = &["toml", "run", "world", "map", "scen", "txt", "java"];

impl Scene {
    pub fn new(spec: WorldSpec) -> Self {
        Self { spec, presentation: Presentation::default(), past: None }
    }

    /// A world's name, a preset's name, or a file.
    pub fn open(source: &Path) -> Result<Self, Text> {
        let name = source.to_string_lossy();
        if let Ok(rules) = worlds::named(&name) {
            return Ok(Self::new(WorldSpec::new(rules)));
        }
        if let Some(preset) = presets::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(&name)) {
            return preset.scene();
        }
        if source.exists() || source.extension().is_some() || source.components().count() > 1 {
            return Self::read(source);
        }
        let known = worlds::names().chain(presets::ALL.iter().map(|preset| preset.name));
        Err(Text::unknown(Phrase("the world, preset or file", "die Welt, Vorlage oder Datei"), &name, known))
    }

    /// `FILE#3` is the third world of a file that has several.
    pub fn read(source: &Path) -> Result<Self, Text> {
        let numbered = source.to_str().filter(|_| !source.exists()).and_then(|source| source.rsplit_once('#'));
        let (path, level) =
            numbered.and_then(|(path, level)| Some((Path::new(path), level.parse().ok()?))).unwrap_or((source, 1));
        let text = || files::read_text(path, MAX_TEXT_BYTES);
        let scene = match files::extension(path).as_str() {
            "run" => run_file::read(path),
            "toml" => text().and_then(|text| scene_file::read(&text)),
            "world" => text()
                .and_then(|text| kara::world_file::read(&text))
                .map(|(map, extras)| Self::of_kara(map, Presentation { extras, ..Presentation::default() })),
            "java" => return Self::new(WorldSpec::new(&kara::KaraWorld)).with_program(path),
            "map" => text()
                .and_then(|text| robots::moving_ai::read_map(&text))
                .map(|map| Self::new(WorldSpec::new(&robots::Robots).with_map(map))),
            "scen" => text().and_then(|text| robots::moving_ai::read_scenario(&text, path)).map(Self::new),
            "txt" => text().and_then(|text| Self::of_greenfoot(&text, path, level)),
            _ => text().and(Err(text!(
                "this kind of file is unknown. Gridarium opens .{}",
                "diese Art von Datei ist unbekannt. Gridarium öffnet .{}",
                EXTENSIONS.join(", .")
            ))),
        };
        let mut scene = scene.map_err(|problem| files::about(path, problem))?;
        if files::extension(path) != "toml" && scene.past.is_none() && scene.presentation.title.is_none() {
            scene.presentation.title = path.file_stem().map(|stem| Text::same(stem.to_string_lossy()));
        }
        Ok(scene)
    }

    fn of_kara(map: Layout, presentation: Presentation) -> Self {
        Self { presentation, ..Self::new(WorldSpec::new(&kara::KaraWorld).with_map(map)) }
    }

    fn of_greenfoot(text: &str, path: &Path, number: usize) -> Result<Self, Text> {
        let levels = kara::greenfoot::levels(text)?;
        let level = levels.get(number.wrapping_sub(1)).ok_or_else(|| match levels.len() {
            0 => text!(
                "this is no GreenfootKara text, which has a line `World:` or `Level:`. A solution for the robots goes with --solution.",
                "das ist kein GreenfootKara-Text: Es fehlt eine Zeile `World:` oder `Level:`. Eine Lösung für Roboter braucht ihre Karte."
            ),
            count => text!("it has the worlds 1 to {count}, not {number}", "sie hat die Welten 1 bis {count}, nicht {number}"),
        })?;
        let sibling = |(level, number): (&kara::greenfoot::Level, usize)| {
            (level.name.into(), format!("{}#{number}", path.display()).into())
        };
        let siblings = levels.iter().zip(1..).map(sibling).collect();
        Ok(Self::of_kara(
            level.layout()?,
            Presentation { title: Some(Text::same(level.name)), siblings, ..Presentation::default() },
        ))
    }

    /// The same world, with Kara steered by the program in a file. Its faults show when it runs.
    pub fn with_program(mut self, path: &Path) -> Result<Self, Text> {
        let source = files::read_text(path, crate::code::java::MAX_BYTES as u64)
            .map_err(|problem| files::about(path, problem))?;
        self.spec.set(kara::params::SOURCE.key, &Value::Name(source))?;
        Ok(Self { past: None, ..self })
    }

    /// The same world, with the robots moving as another solver's solution says.
    pub fn with_solution(mut self, path: &Path) -> Result<Self, Text> {
        let read =
            files::read_text(path, MAX_TEXT_BYTES).and_then(|text| robots::solution::read(&text, &mut self.spec));
        let past = run_file::Past::of_tape(read.map_err(|problem| files::about(path, problem))?);
        Ok(Self { past: Some(past), presentation: Presentation { cues: Vec::new(), ..self.presentation }, ..self })
    }

    pub fn build(self) -> Result<Run, Text> {
        self.presentation.check(&self.spec.params)?;
        let mut log = RunLog::new(self.spec.build()?);
        log.planned = self.presentation.planned_edits();
        if let Some(past) = self.past {
            past.fill(&mut log);
        }
        Ok(Run { presentation: Arc::new(self.presentation), log })
    }
}

fn check_version(version: i64, known: i64) -> Result<(), Text> {
    match version {
        ..1 => Err(text!("`version` starts at 1", "`version` beginnt bei 1")),
        _ if version > known => Err(text!(
            "the file is from a newer version of Gridarium (format {version}; this one reads up to {known}). Update Gridarium.",
            "die Datei stammt von einer neueren Gridarium-Version (Format {version}; diese liest bis {known}). Bitte aktualisieren."
        )),
        _ => Ok(()),
    }
}
