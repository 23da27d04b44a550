//! Says whose each file is.
//!
//! A folder is one pupil's, unless what is in it can only be the work of several.

use super::names::{self, author_of, without_extension, without_version};
use super::submissions::{Contents, Delivery, Folder, LeftOut, Submission};
use crate::files;
use crate::lessons::formats::hand_in::HandIn;
use crate::lessons::workbook::pupils::Name;
use crate::sim::TaskId;
use crate::text::text;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// So many folders that answer the same task are a class, and no pupil's attempts.
const SMALLEST_UNNAMED_CLASS: usize = 4;

pub(crate) struct Pupil {
    pub name: Name,
    /// With what tells them from a namesake.
    pub shown_name: String,
    /// The same whenever this class is read.
    pub key: String,
    pub files: Vec<Submission>,
    /// Whether the name is that of a folder or a hand-in, and not only of a file.
    pub is_certain: bool,
    /// Those that are taken for theirs only because of what the file is called.
    pub guessed: Vec<PathBuf>,
    place: PathBuf,
}

#[derive(Default)]
pub(crate) struct Roll {
    /// In the order of their names.
    pub pupils: Vec<Pupil>,
    pub left_out: Vec<LeftOut>,
}

impl Roll {
    pub fn of(
        Delivery {
            mut named,
            left_out,
        }: Delivery,
    ) -> Self {
        let mut roll = Self {
            pupils: Vec::new(),
            left_out,
        };
        match (&named.files[..], &mut named.folders[..]) {
            ([], [class]) if !class.is_project => {
                roll.add_group(std::mem::take(class), Path::new(""))
            }
            _ => roll.add_named(named),
        }
        roll.leave_out_others_hand_ins();
        roll.join_later_hand_ins();
        roll.join_programs_to_hand_ins();
        roll.pupils
            .sort_by_key(|pupil| (pupil.name.order(), pupil.place.clone()));
        roll.tell_namesakes_apart();
        roll
    }

    /// The ids that its files name.
    pub fn tasks(&self) -> HashSet<&TaskId> {
        let files = self.pupils.iter().flat_map(|pupil| &pupil.files);
        files.flat_map(tasks_in).flatten().collect()
    }

    /// Several paths: each folder is a pupil's or a class's.
    fn add_named(&mut self, named: Folder) {
        for file in named.files {
            let place = file.file.parent().map(PathBuf::from).unwrap_or_default();
            self.add_loose(file, &place);
        }
        let is_by_name = named.folders.iter().any(is_named_after_its_pupil);
        for folder in named.folders {
            let place = folder.path.clone();
            match is_group(&folder, true) {
                true => self.add_group(folder, &place),
                false => self.add_folder(folder, &place, is_by_name),
            }
        }
    }

    /// `place` is where the folder lies within the class.
    fn add_group(&mut self, group: Folder, place: &Path) {
        let with_work = group
            .folders
            .iter()
            .filter(|folder| !folder.all_files().is_empty());
        let is_wrapper = group.files.is_empty() && with_work.count() == 1;
        let has_pupils = names::holds_submitted_files(&group.name);
        let is_by_name = group.folders.iter().any(is_named_after_its_pupil);
        for file in group.files {
            self.add_loose(file, place);
        }
        for folder in group.folders {
            let place = place.join(&folder.name);
            if let Some((name, number)) = names::in_moodle(&folder.name) {
                let (name, key, number) = (
                    Name::new(name),
                    format!("moodle {number}"),
                    PathBuf::from(number),
                );
                self.add(name, key, &number, true, folder.into_files());
            } else if has_pupils {
                let name = Name::new(&folder.name);
                self.add(
                    name,
                    format!("folder {}", place.display()),
                    &place,
                    true,
                    folder.into_files(),
                );
            } else if names::holds_working_files(&folder.name) {
                let reason = text!(
                    "these files have not been handed in",
                    "diese Dateien wurden nicht abgegeben"
                );
                self.left_out.push((folder.path, reason));
            } else if is_group(&folder, is_wrapper) {
                self.add_group(folder, &place);
            } else {
                self.add_folder(folder, &place, is_by_name);
            }
        }
    }

    /// Where folders go by their pupils' names, a folder says more than a name that a pupil has typed.
    fn add_folder(&mut self, folder: Folder, place: &Path, is_by_name: bool) {
        let name = Name::new(author_of(&folder.name));
        let path = folder.path.clone();
        let files = folder.into_files();
        let Some(first) = files.first() else {
            let reason = text!(
                "this folder holds no hand-in and no program",
                "in diesem Ordner liegt weder eine Abgabe noch ein Programm"
            );
            return self.left_out.push((path, reason));
        };
        let key = format!("folder {}", place.with_file_name(name.key()).display());
        match signed(first).filter(|_| files.iter().all(|file| signed(file).is_some())) {
            Some((signed, _)) if is_by_name => {
                let says_more =
                    signed.key().len() > name.key().len() && !is_a_stranger(&signed, &name);
                self.add(
                    if says_more { signed } else { name },
                    key,
                    place,
                    true,
                    files,
                )
            }
            Some((name, hand_in)) => self.add(
                name.clone(),
                key_of(&name, hand_in).unwrap_or(key),
                place,
                true,
                files,
            ),
            None => self.add(name, key, place, true, files),
        }
    }

    /// A file that lies among those of other pupils.
    fn add_loose(&mut self, file: Submission, folder: &Path) {
        let file_name = files::file_name(&file.file).en;
        let place = folder.join(&file_name);
        if let Some((name, number)) = names::in_moodle(&file_name) {
            return self.add(
                Name::new(name),
                format!("moodle {number}"),
                Path::new(number),
                true,
                vec![file],
            );
        }
        if let Some((name, hand_in)) = signed(&file) {
            let key = key_of(&name, hand_in).unwrap_or(format!("file {}", place.display()));
            return self.add(name, key, &place, true, vec![file]);
        }
        let name = Name::new(author_of(without_extension(&file_name)));
        let key = format!("file {}", folder.join(name.key()).display());
        let is_hand_in = matches!(file.contents, Contents::HandIn(_));
        self.add(name, key, &place, is_hand_in, vec![file]);
    }

    fn add(
        &mut self,
        name: Name,
        key: String,
        place: &Path,
        is_certain: bool,
        files: Vec<Submission>,
    ) {
        match self.pupils.iter_mut().find(|pupil| pupil.key == key) {
            Some(pupil) => pupil.files.extend(files),
            None => self.pupils.push(Pupil {
                shown_name: name.as_str().into(),
                name,
                key,
                files,
                is_certain,
                guessed: Vec::new(),
                place: place.into(),
            }),
        }
    }

    /// On a shared login all hand-ins lie side by side, and a pupil may upload a second one by mistake.
    fn leave_out_others_hand_ins(&mut self) {
        for pupil in &mut self.pupils {
            let kinship =
                |file: &Submission| signed(file).map(|(name, _)| shared_words(&name, &pupil.name));
            let best = pupil.files.iter().filter_map(kinship).max();
            let is_anothers =
                |file: &mut Submission| kinship(file).is_some_and(|own| Some(own) < best);
            for file in pupil.files.extract_if(.., is_anothers) {
                let reason = text!(
                    "it has another name than {}, whose own hand-in counts",
                    "sie trägt einen anderen Namen als {}; es zählt die eigene Abgabe",
                    pupil.name.as_str()
                );
                self.left_out.push((file.file, reason));
            }
        }
    }

    /// A hand-in that lies loose belongs to the one folder that has another from the same workbook.
    fn join_later_hand_ins(&mut self) {
        let mut number = 0;
        while let Some(loose) = self.pupils.get(number) {
            let has_same_workbook = |pupil: &Pupil| {
                let mut hand_ins = pupil.files.iter().filter_map(signed);
                hand_ins.any(|(name, hand_in)| {
                    !is_a_stranger(&name, &pupil.name)
                        && key_of(&name, hand_in).as_ref() == Some(&loose.key)
                })
            };
            let owners: Vec<usize> = (0..self.pupils.len())
                .filter(|other| *other != number && has_same_workbook(&self.pupils[*other]))
                .collect();
            if let [owner] = owners[..] {
                let files = std::mem::take(&mut self.pupils[number].files);
                self.pupils[owner].files.extend(files);
                self.pupils.remove(number);
            } else {
                number += 1;
            }
        }
    }

    /// `anna.java` is Anna's, if she is the only one of that name and her work lies beside it.
    fn join_programs_to_hand_ins(&mut self) {
        let (certain, loose) = std::mem::take(&mut self.pupils)
            .into_iter()
            .partition(|pupil| pupil.is_certain);
        self.pupils = certain;
        let count = self.pupils.len();
        for pupil in loose as Vec<Pupil> {
            let mut namesakes = self.pupils[..count]
                .iter_mut()
                .filter(|other| other.name == pupil.name);
            match (namesakes.next(), namesakes.next()) {
                (Some(owner), None) if owner.place.parent() == pupil.place.parent() => {
                    owner
                        .guessed
                        .extend(pupil.files.iter().map(|file| file.file.clone()));
                    owner.files.extend(pupil.files)
                }
                _ => self.pupils.push(pupil),
            }
        }
    }

    /// By those parts of their places that they do not share.
    fn tell_namesakes_apart(&mut self) {
        for namesakes in self
            .pupils
            .chunk_by_mut(|first, second| first.name == second.name)
        {
            let places: Vec<PathBuf> = namesakes.iter().map(|pupil| pupil.place.clone()).collect();
            if places.len() < 2 {
                continue;
            }
            for (pupil, number) in namesakes.iter_mut().zip(1..) {
                let is_shared = |part| {
                    places
                        .iter()
                        .all(|place| place.iter().any(|other| other == part))
                };
                let own: PathBuf = pupil
                    .place
                    .iter()
                    .filter(|part| !is_shared(*part))
                    .collect();
                pupil.shown_name += &match own.as_os_str().is_empty() {
                    true => format!(" ({number})"),
                    false => format!(" ({})", own.display()),
                };
            }
        }
    }
}

/// A hand-in with a name.
fn signed(file: &Submission) -> Option<(Name, &HandIn)> {
    let Contents::HandIn(Ok(hand_in)) = &file.contents else {
        return None;
    };
    let name = Name::new(&hand_in.name);
    (!name.is_empty()).then_some((name, hand_in))
}

/// "Lea" is no stranger to "Huber, Lea".
pub(super) fn is_a_stranger(signed: &Name, owner: &Name) -> bool {
    !signed.is_empty() && signed != owner && shared_words(signed, owner) == 0
}

fn shared_words(signed: &Name, owner: &Name) -> usize {
    let (signed, owner) = (signed.key(), owner.key());
    let words = signed.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| word.len() > 1 && owner.contains(word))
        .count()
}

fn is_named_after_its_pupil(folder: &Folder) -> bool {
    let owner = Name::new(&folder.name);
    let mut hand_ins = folder.all_files().into_iter().filter_map(signed);
    hand_ins.any(|(name, _)| !is_a_stranger(&name, &owner))
}

fn key_of(name: &Name, hand_in: &HandIn) -> Option<String> {
    Some(format!(
        "workbook {} {}",
        hand_in.workbook.as_ref()?,
        name.key()
    ))
}

/// One for each program in it. `None` stands for one that names no task.
fn tasks_in(file: &Submission) -> Vec<Option<&TaskId>> {
    match &file.contents {
        Contents::HandIn(Ok(hand_in)) => hand_in
            .programs
            .iter()
            .map(|program| Some(&program.task))
            .collect(),
        Contents::Code {
            task,
            is_program: true,
            ..
        } => vec![task.as_ref()],
        _ => Vec::new(),
    }
}

/// `is_alone` says that nothing lies beside it, as with a folder that has been zipped whole.
fn is_group(folder: &Folder, is_alone: bool) -> bool {
    let names: HashSet<String> = folder
        .all_files()
        .into_iter()
        .filter_map(signed)
        .map(|(name, _)| name.key())
        .collect();
    // Classes are called "7b".
    let may_be_class = is_alone || folder.name.contains(|letter: char| letter.is_ascii_digit());
    !folder.is_project
        && (names.len() > 1
            || names::holds_late_work(&folder.name)
            || is_from_platform(folder)
            || has_rivals(folder, is_alone, may_be_class))
}

fn is_from_platform(folder: &Folder) -> bool {
    let file_names = folder
        .files
        .iter()
        .map(|file| files::file_name(&file.file).en);
    let mut inside = file_names.chain(folder.folders.iter().map(|inner| inner.name.clone()));
    names::holds_submitted_files(&folder.name)
        || inside.any(|name| names::in_moodle(&name).is_some())
        || folder.folders.iter().any(is_from_platform)
}

/// Whether it has several answers to one task that are not versions of each other.
fn has_rivals(folder: &Folder, counts_files: bool, may_be_class: bool) -> bool {
    let folders: Vec<&Folder> = folder
        .folders
        .iter()
        .filter(|inner| !inner.all_files().is_empty())
        .collect();
    if let ([], [only]) = (&folder.files[..], &folders[..]) {
        return !only.is_project
            && !without_version(&only.name).is_empty()
            && has_rivals(only, counts_files, may_be_class);
    }
    let mut answers = Vec::new();
    for inner in folders {
        let author = without_version(&inner.name).to_lowercase();
        let tasks = inner
            .all_files()
            .into_iter()
            .flat_map(tasks_in)
            .filter(|_| !author.is_empty());
        answers.extend(tasks.map(|task| (task, author.clone())));
    }
    for file in folder.files.iter().filter(|_| counts_files) {
        let author = match signed(file) {
            Some((name, hand_in)) => {
                key_of(&name, hand_in).unwrap_or(file.file.display().to_string())
            }
            None => {
                without_version(without_extension(&files::file_name(&file.file).en)).to_lowercase()
            }
        };
        answers.extend(
            tasks_in(file)
                .into_iter()
                .map(|task| (task, author.clone())),
        );
    }
    answers.sort();
    answers.dedup();
    let least = if may_be_class {
        2
    } else {
        SMALLEST_UNNAMED_CLASS
    };
    answers
        .chunk_by(|first, second| first.0 == second.0)
        .any(|authors| authors.len() >= least)
}
