//! Reads what a class has delivered, in folders and zips, into memory. Nothing in it is trusted.

use super::names::without_extension;
use crate::code::{self, Source};
use crate::document::catalog;
use crate::document::catalog::Catalog;
use crate::document::formats::scene_file;
use crate::files;
use crate::lessons::course::Courses;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::hand_in::{self, HandIn};
use crate::lessons::formats::{exercise_file, set_file};
use crate::lessons::task_note;
use crate::lessons::workbook::library::time_of;
use crate::sim::TaskId;
use crate::text::{Text, text};
use chrono::{DateTime, Local, NaiveDate, Utc};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 12;
/// Of a zip within the class.
const MAX_ZIP_BYTES: u64 = 64 << 20;
/// Of all that is read, after unpacking.
const MAX_TOTAL_BYTES: u64 = 512 << 20;
pub(crate) const ZIP: &str = "zip";
/// It marks a folder as one pupil's project.
const PROJECT_FILE: &str = "project.greenfoot";

/// A file or a program that is not marked, and why.
pub(crate) type LeftOut = (PathBuf, Text);

pub(crate) struct Submission {
    /// Inside a zip, it goes on from the zip's own path.
    pub file: PathBuf,
    pub saved: DateTime<Utc>,
    pub contents: Contents,
}

pub(crate) enum Contents {
    HandIn(Result<HandIn, Text>),
    Code {
        /// The one that it names.
        task: Option<TaskId>,
        code: Result<Source, Text>,
        /// Otherwise it is a class that a program may use.
        is_program: bool,
    },
}

/// A zip is one too.
#[derive(Default)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub name: String,
    pub files: Vec<Submission>,
    pub folders: Vec<Folder>,
    pub is_project: bool,
}

/// What was named for marking, as the contents of one folder.
pub(crate) struct Delivery {
    pub named: Folder,
    pub left_out: Vec<LeftOut>,
}

impl Folder {
    fn at(path: &Path, name: &str) -> Self {
        Self {
            path: path.into(),
            name: name.into(),
            ..Self::default()
        }
    }

    /// Makes those on the way that are missing.
    fn below(&mut self, names: &[&str]) -> &mut Self {
        let [name, rest @ ..] = names else {
            return self;
        };
        let place = self
            .folders
            .iter()
            .rposition(|folder| folder.name == *name)
            .unwrap_or_else(|| {
                self.folders.push(Self::at(&self.path.join(name), name));
                self.folders.len() - 1
            });
        self.folders[place].below(rest)
    }

    /// Also those in its folders.
    pub fn all_files(&self) -> Vec<&Submission> {
        self.files
            .iter()
            .chain(self.folders.iter().flat_map(Self::all_files))
            .collect()
    }

    pub fn into_files(self) -> Vec<Submission> {
        self.files
            .into_iter()
            .chain(self.folders.into_iter().flat_map(Self::into_files))
            .collect()
    }
}

impl Delivery {
    /// A file that is named itself counts whatever its name.
    pub fn read(paths: &[PathBuf], catalog: &Catalog) -> Result<Self, Text> {
        let mut reader = Reader {
            catalog,
            left_out: Vec::new(),
            files: 0,
            bytes: 0,
        };
        let mut named = Folder::default();
        for path in paths {
            let about = |problem| files::about(path, problem);
            let name = files::file_name(&path.canonicalize().unwrap_or_else(|_| path.clone())).en;
            if path.is_dir() {
                named
                    .folders
                    .push(reader.folder(path, &name, 0).map_err(about)?);
            } else if kind_of(path) == ZIP {
                let file =
                    std::fs::File::open(path).map_err(|error| about(files::cause(&error)))?;
                let archive = ZipArchive::new(file).map_err(|error| about(damaged_zip(&error)))?;
                named
                    .folders
                    .push(reader.zip(path, archive, 0).map_err(about)?);
            } else {
                let bytes = files::read_bytes(path, limit_for(path));
                reader
                    .take(&mut named, path, time_of(path), bytes, 0)
                    .map_err(about)?;
            }
        }
        Ok(Self {
            named,
            left_out: reader.left_out,
        })
    }
}

/// Its errors are limits that the whole class has passed.
struct Reader<'a> {
    catalog: &'a Catalog,
    left_out: Vec<LeftOut>,
    files: usize,
    bytes: u64,
}

impl Reader<'_> {
    fn count_file(&mut self) -> Result<(), Text> {
        self.files += 1;
        match self.files > MAX_FILES {
            true => Err(text!(
                "there are more than {MAX_FILES} files",
                "dort liegen mehr als {MAX_FILES} Dateien"
            )),
            false => Ok(()),
        }
    }

    fn folder(&mut self, path: &Path, name: &str, depth: usize) -> Result<Folder, Text> {
        let mut folder = Folder::at(path, name);
        let entries = match path.read_dir() {
            Ok(entries) => entries.flatten().take(MAX_FILES + 1),
            Err(error) => {
                self.left_out.push((path.into(), files::cause(&error)));
                return Ok(folder);
            }
        };
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            self.count_file()?;
            let name = files::file_name(&path).en;
            folder.is_project |= name == PROJECT_FILE;
            let refusal = match () {
                // A link might lead to the teacher's own files, or to another pupil's.
                () if path.is_symlink() => Some(is_a_link()),
                () if path.is_dir() => why_not_looked_into(&name, depth),
                () if path.is_file() => self.why_not_read(&path, depth),
                () => Some(text!(
                    "it is no ordinary file",
                    "das ist keine gewöhnliche Datei"
                )),
            };
            match refusal {
                Some(reason) => self.left_out.push((path, reason)),
                None if path.is_dir() => {
                    folder.folders.push(self.folder(&path, &name, depth + 1)?)
                }
                None => {
                    let bytes = files::read_bytes(&path, limit_for(&path));
                    self.take(&mut folder, &path, time_of(&path), bytes, depth)?;
                }
            }
        }
        Ok(folder)
    }

    fn zip(
        &mut self,
        path: &Path,
        mut archive: ZipArchive<impl Read + Seek>,
        depth: usize,
    ) -> Result<Folder, Text> {
        let mut root = Folder::at(path, without_extension(&files::file_name(path).en));
        for number in 0..archive.len() {
            self.count_file()?;
            let Ok(entry) = archive.by_index_raw(number) else {
                self.left_out
                    .push((path.into(), damaged_zip(&format_args!("entry {number}"))));
                continue;
            };
            // macOS writes UTF-8 without saying so.
            let whole =
                str::from_utf8(entry.name_raw()).map_or_else(|_| name_of(&entry), String::from);
            let names: Vec<&str> = whole
                .split(['/', '\\'])
                .filter(|name| !["", ".", ".."].contains(name))
                .collect();
            let [folders @ .., name] = &names[..] else {
                continue;
            };
            let file = names
                .iter()
                .fold(path.to_owned(), |file, name| file.join(name));
            let depth = depth + folders.len();
            let refusal = match folders
                .iter()
                .find_map(|name| why_not_looked_into(name, depth))
            {
                _ if entry.is_dir() || whole.ends_with('\\') => continue,
                None if entry.is_symlink() => Some(is_a_link()),
                None => {
                    root.below(folders).is_project |= *name == PROJECT_FILE;
                    self.why_not_read(&file, depth)
                }
                refusal => refusal,
            };
            if let Some(reason) = refusal {
                self.left_out.push((file, reason));
                continue;
            }
            let saved = entry
                .last_modified()
                .and_then(moment_of)
                .unwrap_or_default();
            drop(entry);
            let most = limit_for(&file);
            let bytes = archive
                .by_index(number)
                .map_err(|error| damaged_zip(&error))
                .and_then(|entry| {
                    let bytes =
                        files::read_at_most(entry, most).map_err(|error| damaged_zip(&error))?;
                    bytes.ok_or_else(|| files::too_large(most))
                });
            // What is refused for its size has been unpacked too.
            self.bytes += if bytes.is_err() { most } else { 0 };
            self.take(root.below(folders), &file, saved, bytes, depth)?;
        }
        Ok(root)
    }

    fn take(
        &mut self,
        folder: &mut Folder,
        file: &Path,
        saved: DateTime<Utc>,
        bytes: Result<Vec<u8>, Text>,
        depth: usize,
    ) -> Result<(), Text> {
        self.bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(files::too_large(MAX_TOTAL_BYTES));
        }
        if kind_of(file) == ZIP {
            let archive = bytes.and_then(|bytes| {
                ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged_zip(&error))
            });
            match archive {
                Ok(archive) => {
                    folder
                        .folders
                        .push(self.zip(file, archive, depth + MAX_DEPTH / 4)?)
                }
                Err(problem) => self.left_out.push((file.into(), problem)),
            }
            return Ok(());
        }
        match self.contents_of(file, bytes.and_then(|bytes| files::decode(&bytes))) {
            Ok(contents) => folder.files.push(Submission {
                file: file.into(),
                saved,
                contents,
            }),
            Err(reason) => self.left_out.push((file.into(), reason)),
        }
        Ok(())
    }

    fn contents_of(&self, file: &Path, text: Result<String, Text>) -> Result<Contents, Text> {
        Ok(match kind_of(file).as_str() {
            hand_in::EXTENSION => Contents::HandIn(text.and_then(|text| HandIn::parse(&text))),
            exercise_file::EXTENSION => {
                match text.and_then(|text| scene_file::read(&text, self.catalog)) {
                    Ok(scene) => program_of(&scene)?,
                    Err(problem) => Contents::Code {
                        task: None,
                        code: Err(problem),
                        is_program: false,
                    },
                }
            }
            _ => {
                let is_program = |code: &Source| {
                    self.catalog
                        .courses()
                        .any(|course| (course.is_program)(code))
                };
                let task = text.as_deref().ok().and_then(task_note::task_in);
                let code = text.map(|text| Source::of_file(&kind_of(file), &text));
                Contents::Code {
                    task,
                    is_program: code.as_ref().map_or(true, is_program),
                    code,
                }
            }
        })
    }

    fn why_not_read(&self, file: &Path, depth: usize) -> Option<Text> {
        let name = files::file_name(file).en;
        let kind = kind_of(file);
        let mut formats = self.catalog.formats();
        let is_program = formats.any(|format| {
            format.contents == catalog::Contents::Program && format.extension == kind
        });
        match kind.as_str() {
            _ if name.starts_with('.') => Some(is_hidden()),
            ZIP => why_not_looked_into(&name, depth),
            hand_in::EXTENSION | exercise_file::EXTENSION => None,
            _ if is_program => None,
            // It might be a pupil's own edition, with easier worlds.
            set_file::EXTENSION => Some(text!(
                "these are exercises, and no hand-in",
                "das sind Aufgaben, keine Abgabe"
            )),
            _ => Some(text!(
                "it is neither a hand-in nor a program",
                "das ist weder eine Abgabe noch ein Programm"
            )),
        }
    }
}

fn name_of(entry: &zip::read::ZipFile<impl Read>) -> String {
    entry.name().map(String::from).unwrap_or_default()
}

fn program_of(scene: &crate::document::scene::Scene) -> Result<Contents, Text> {
    let spec = &scene.spec;
    let is_starter =
        |own: &Source| Exercise::of_scene(scene).is_some_and(|exercise| exercise.is_starter(own));
    let Some(own) = spec.own_source().filter(|own| !is_starter(own)) else {
        return Err(text!(
            "this scene holds no program of its own",
            "diese Szene enthält kein eigenes Programm"
        ));
    };
    Ok(Contents::Code {
        task: spec.task.as_ref().map(|task| task.id.clone()),
        code: Ok(own.clone()),
        is_program: true,
    })
}

fn why_not_looked_into(name: &str, depth: usize) -> Option<Text> {
    if name.starts_with('.') || name == "__MACOSX" {
        return Some(is_hidden());
    }
    (depth >= MAX_DEPTH).then(|| text!("it lies too deep", "das liegt zu tief"))
}

/// Mail programs add `.txt`.
fn kind_of(file: &Path) -> String {
    let name = files::file_name(file).en.to_lowercase();
    files::extension(name.trim_end_matches(".txt").as_ref())
}

fn limit_for(file: &Path) -> u64 {
    match kind_of(file).as_str() {
        ZIP => MAX_ZIP_BYTES,
        hand_in::EXTENSION | exercise_file::EXTENSION => hand_in::MAX_BYTES,
        _ => code::MAX_BYTES as u64,
    }
}

/// A zip notes the local time.
fn moment_of(time: zip::DateTime) -> Option<DateTime<Utc>> {
    let day = NaiveDate::from_ymd_opt(time.year().into(), time.month().into(), time.day().into())?;
    let moment = day.and_hms_opt(
        time.hour().into(),
        time.minute().into(),
        time.second().into(),
    )?;
    Some(moment.and_local_timezone(Local).earliest()?.to_utc())
}

fn is_a_link() -> Text {
    text!("it is a link", "das ist eine Verknüpfung")
}

fn is_hidden() -> Text {
    text!("it is hidden", "das ist versteckt")
}

fn damaged_zip(cause: &dyn std::fmt::Display) -> Text {
    text!(
        "this zip cannot be read ({cause}). Unpack it first",
        "diese Zip-Datei lässt sich nicht lesen. Entpacke sie zuerst"
    )
}
