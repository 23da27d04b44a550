//! Finds the pupils' programs in files and folders. Nothing in them is trusted.

use crate::code::java;
use crate::document::catalog::Catalog;
use crate::document::exercises::hand_in::{self, HandIn};
use crate::document::exercises::{set_file, task_note};
use crate::document::formats;
use crate::document::scene::Scene;
use crate::files;
use crate::sim::TaskId;
use crate::text::{Text, text};
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 5000;
const MAX_DEPTH: usize = 8;
const MAX_SCENE_BYTES: u64 = 8 << 20;
const MAX_NAME_LETTERS: usize = 80;

/// One file.
pub(crate) struct Submission {
    pub file: PathBuf,
    pub pupil: String,
    pub contents: Contents,
}

pub(crate) enum Contents {
    HandIn(Result<HandIn, Text>),
    /// A single program, with the task that it names.
    Program(Option<TaskId>, Code),
}

pub(crate) enum Code {
    /// Its course knows how to read it.
    InFile,
    Read(Result<String, Text>),
}

/// A file or a program that is not marked, and why.
pub(crate) type LeftOut = (PathBuf, Text);

#[derive(Default)]
pub(crate) struct Submissions {
    pub all: Vec<Submission>,
    pub left_out: Vec<LeftOut>,
}

impl Submissions {
    /// A file that is named itself counts whatever its name.
    pub fn collect(paths: &[PathBuf], catalog: &Catalog) -> Result<Self, Text> {
        let mut found = Self::default();
        for path in paths {
            match path.is_dir() {
                true => found.look_into(path, None, 0, catalog)?,
                false => found.all.push(Submission::read(path, None, catalog)),
            }
        }
        Ok(found)
    }

    /// `pupil` is the folder below the class's own that this one lies in.
    fn look_into(
        &mut self,
        folder: &Path,
        pupil: Option<&str>,
        depth: usize,
        catalog: &Catalog,
    ) -> Result<(), Text> {
        let entries = match folder.read_dir() {
            Ok(entries) => entries.flatten().take(MAX_FILES + 1),
            Err(error) => {
                self.left_out.push((folder.into(), files::cause(&error)));
                return Ok(());
            }
        };
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            if self.all.len() + self.left_out.len() >= MAX_FILES {
                let problem = text!(
                    "there are more than {MAX_FILES} files",
                    "dort liegen mehr als {MAX_FILES} Dateien"
                );
                return Err(files::about(folder, problem));
            }
            let name = files::file_name(&path).en;
            match why_not(&path, &name, depth, catalog) {
                Some(reason) => self.left_out.push((path, reason)),
                None if path.is_dir() => {
                    self.look_into(&path, pupil.or(Some(&name)), depth + 1, catalog)?
                }
                None => self.all.push(Submission::read(&path, pupil, catalog)),
            }
        }
        Ok(())
    }
}

/// Mail programs add `.txt`.
fn kind_of(name: &str) -> String {
    files::extension(name.to_lowercase().trim_end_matches(".txt").as_ref())
}

fn why_not(path: &Path, name: &str, depth: usize, catalog: &Catalog) -> Option<Text> {
    let kind = kind_of(name);
    let is_program = catalog
        .formats()
        .any(|format| format.contents == formats::Contents::Program && format.extension == kind);
    Some(match path {
        _ if name.starts_with('.') => text!("it is hidden", "die Datei ist versteckt"),
        // A link might lead to the teacher's own files, or to another pupil's.
        _ if path.is_symlink() => text!("it is a link", "das ist eine Verknüpfung"),
        _ if path.is_dir() && depth < MAX_DEPTH => return None,
        _ if path.is_dir() => text!("it lies too deep", "der Ordner liegt zu tief"),
        _ if !path.is_file() => text!("it is no ordinary file", "das ist keine gewöhnliche Datei"),
        _ if is_program || [hand_in::EXTENSION, "toml"].contains(&kind.as_str()) => return None,
        // It might be a pupil's own edition, with easier worlds.
        _ if kind == set_file::EXTENSION => text!(
            "these are exercises, and no hand-in. To mark on them, open the file once",
            "das sind Aufgaben, keine Abgabe. Um nach ihnen auszuwerten, öffne die Datei einmal"
        ),
        _ if kind == "zip" => text!("unpack it first", "entpacke die Datei zuerst"),
        _ => text!(
            "it is neither a hand-in nor a program",
            "das ist weder eine Abgabe noch ein Programm"
        ),
    })
}

impl Submission {
    fn read(file: &Path, folder: Option<&str>, catalog: &Catalog) -> Self {
        let name = files::file_name(file).en;
        let stem = name.split('.').next().unwrap_or_default();
        let contents = match kind_of(&name).as_str() {
            hand_in::EXTENSION => Contents::HandIn(HandIn::read(file)),
            "toml" => match program_of_scene(file, catalog) {
                Ok((task, code)) => Contents::Program(task, Code::Read(Ok(code))),
                Err(problem) => Contents::Program(None, Code::Read(Err(problem))),
            },
            _ => {
                let code = files::read_text(file, java::MAX_BYTES as u64).ok();
                Contents::Program(
                    code.and_then(|code| task_note::task_in(&code)),
                    Code::InFile,
                )
            }
        };
        let pupil = match &contents {
            Contents::HandIn(Ok(hand_in)) if !hand_in.name.trim().is_empty() => hand_in.name.trim(),
            _ => folder.unwrap_or(stem),
        };
        let pupil = pupil
            .chars()
            .filter(|letter| !letter.is_control())
            .take(MAX_NAME_LETTERS)
            .collect();
        Self {
            file: file.into(),
            pupil,
            contents,
        }
    }
}

fn program_of_scene(file: &Path, catalog: &Catalog) -> Result<(Option<TaskId>, String), Text> {
    if file
        .metadata()
        .is_ok_and(|file| file.len() > MAX_SCENE_BYTES)
    {
        return Err(files::too_large(MAX_SCENE_BYTES));
    }
    let spec = Scene::read(file, catalog, None)?.spec;
    let own = spec
        .world_type
        .program
        .map(|program| spec.params.text(program.own_code()));
    let own = own.filter(|code| !code.is_empty()).ok_or_else(|| {
        text!(
            "this scene holds no program of its own",
            "diese Szene enthält kein eigenes Programm"
        )
    })?;
    Ok((spec.task.as_ref().map(|task| task.id.clone()), own.into()))
}
