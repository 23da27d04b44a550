//! The file formats: scenes and runs, which every world has, and those that a world registers.

pub mod piece_list;
pub mod rows;
pub mod run_file;
pub mod scene_file;
pub mod sources;
mod toml_errors;

use super::catalog::{Contents, FileFormat};
pub(crate) use toml_errors::{read_table, read_toml};

use super::catalog::Catalog;
use super::scene::Run;
use crate::files;
use crate::files::{Failure, MAX_TEXT_BYTES};
use crate::jobs::JobControl;
use crate::sim::{Simulation, WorldType};
use crate::text::{Text, text};
use std::path::Path;

#[derive(Clone, Copy)]
pub(crate) enum SaveFormat {
    /// The start, with the edits worked in.
    Scene,
    /// All that happened.
    Run,
    OfWorld(&'static FileFormat),
}

impl SaveFormat {
    /// By the file's extension.
    pub fn of(path: &Path, world_type: &WorldType, catalog: &Catalog) -> Result<Self, Text> {
        let extension = files::extension(path);
        let writable = || catalog.formats().filter(|format| format.write.is_some());
        let own = || writable().filter(|format| format.world_type == world_type);
        match extension.as_str() {
            "toml" => Ok(Self::Scene),
            "run" => Ok(Self::Run),
            _ if let Some(format) = own().find(|format| format.extension == extension) => {
                Ok(Self::OfWorld(format))
            }
            _ if let Some(format) = writable().find(|format| format.extension == extension) => {
                let owner = format.world_type.name;
                let given = world_type.name;
                Err(files::about(
                    path,
                    text!(
                        "only `{owner}` is saved as .{extension}, and this world is `{given}`",
                        "nur `{owner}` wird als .{extension} gespeichert, diese Welt ist `{given}`"
                    ),
                ))
            }
            _ => {
                let others: String = own()
                    .map(|format| format!(", .{}", format.extension))
                    .collect();
                Err(files::about(
                    path,
                    text!(
                        "end the name in one of .toml (a scene), .run (a run){others}",
                        "der Name braucht eine dieser Endungen: .toml (Szene), .run (Lauf){others}"
                    ),
                ))
            }
        }
    }

    pub fn contents(self) -> Contents {
        match self {
            Self::Scene | Self::Run => Contents::Everything,
            Self::OfWorld(format) => format.contents,
        }
    }

    /// Returns the edits that the file has no room for.
    pub fn write(
        self,
        run: &Run,
        path: &Path,
        catalog: &Catalog,
        control: &JobControl,
    ) -> Result<Vec<Text>, Failure> {
        if self.contents() != Contents::Program {
            for table in catalog.scene_tables() {
                (table.check_saving)(&run.log.start)
                    .map_err(|problem| files::about(path, problem))?;
            }
        }
        let presentation = run.presentation.for_file(path);
        match self {
            Self::Scene => {
                let start = run.log.amended_start(u64::MAX);
                let scene = scene_file::write_within(
                    &start.spec.build()?,
                    &presentation,
                    catalog,
                    MAX_TEXT_BYTES,
                );
                files::save(path, scene.map_err(|problem| files::about(path, problem))?)?;
                return Ok(start.left_out);
            }
            Self::Run => {
                let log =
                    Simulation::record_moves(&run.log, run_file::MAX_BYTES as usize + 1, control)
                        .ok_or_else(|| {
                        text!("Saving was cancelled.", "Das Speichern wurde abgebrochen.")
                    })?;
                run_file::write(path, &Run { presentation, log }, None, catalog)?;
            }
            Self::OfWorld(format) => format.write.map_or(Ok(()), |write| write(run, path))?,
        }
        Ok(Vec::new())
    }
}

pub(crate) fn check_version(version: i64, known: i64) -> Result<(), Text> {
    match version {
        ..1 => Err(text!("`version` starts at 1", "`version` beginnt bei 1")),
        _ if version > known => Err(text!(
            "the file is from a newer version of Gridarium (format {version}; this one reads up to {known}). Update Gridarium.",
            "die Datei stammt von einer neueren Gridarium-Version (Format {version}; diese liest bis {known}). Bitte aktualisieren."
        )),
        _ => Ok(()),
    }
}

/// Whether a file is a scene or a run, which hold a whole document with its program.
pub(crate) fn holds_everything(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "toml" | "run")
}
