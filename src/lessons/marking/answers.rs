//! Picks, from one pupil's files, the program that counts for each exercise.

use super::names;
use super::roll::Pupil;
use super::submissions::{Contents, LeftOut, Submission};
use crate::code::Source;
use crate::files;
use crate::lessons::course::Course;
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::hand_in::HandIn;
use crate::sim::TaskId;
use crate::text::{Text, text};
use chrono::{DateTime, Utc};
use std::path::{Path, PathBuf};

/// So many tasks are named in a remark on a hand-in.
const MAX_NAMED: usize = 5;

/// So many other versions of a failing program are tried.
const MAX_VERSIONS: usize = 6;

/// The program that counts.
pub(super) struct Answer {
    pub file: PathBuf,
    pub code: Result<Source, Text>,
    /// How many programs of the pupil's differ from it.
    pub others: usize,
    /// A few of the pupil's other versions, first those that are likeliest to pass.
    pub versions: Vec<Source>,
}

/// A program that might.
struct Candidate<'a> {
    task: &'a TaskId,
    file: &'a Path,
    code: Result<&'a Source, &'a Text>,
    is_in_hand_in: bool,
    /// It says itself that it is for this task.
    is_named: bool,
    is_program: bool,
    written: DateTime<Utc>,
}

pub(super) struct PupilsWork<'a> {
    pupil: &'a Pupil,
    candidates: Vec<Candidate<'a>>,
    /// Files that have become part of a program.
    used: Vec<&'a Path>,
    left_out: Vec<LeftOut>,
    pub unknown_exercises: Vec<&'a str>,
}

impl<'a> PupilsWork<'a> {
    /// `fallback` is the task of programs that name none.
    pub fn of(pupil: &'a Pupil, tasks: &[&TaskId], fallback: Option<&'a TaskId>) -> Self {
        let mut work = Self {
            pupil,
            candidates: Vec::new(),
            used: Vec::new(),
            left_out: Vec::new(),
            unknown_exercises: Vec::new(),
        };
        for submission in &pupil.files {
            match &submission.contents {
                Contents::HandIn(Ok(hand_in)) => work.add_hand_in(submission, hand_in, tasks),
                Contents::HandIn(Err(_)) => {}
                Contents::Code {
                    task,
                    code,
                    is_program,
                } => match task.as_ref().or(fallback) {
                    Some(wanted) if tasks.contains(&wanted) => work.candidates.push(Candidate {
                        task: wanted,
                        file: &submission.file,
                        code: code.as_ref(),
                        is_in_hand_in: false,
                        is_named: task.is_some(),
                        is_program: *is_program,
                        written: submission.saved,
                    }),
                    _ => work
                        .left_out
                        .push((submission.file.clone(), why_unmarked(task.as_ref(), code))),
                },
            }
        }
        work
    }

    fn add_hand_in(&mut self, submission: &'a Submission, hand_in: &'a HandIn, tasks: &[&TaskId]) {
        let mut others = Vec::new();
        for program in &hand_in.programs {
            if !tasks.contains(&&program.task) {
                others.push(if program.title.is_empty() {
                    program.task.as_str()
                } else {
                    &program.title
                });
                continue;
            }
            self.candidates.push(Candidate {
                task: &program.task,
                file: &submission.file,
                code: Ok(&program.source),
                is_in_hand_in: true,
                is_named: true,
                is_program: true,
                written: program.written.unwrap_or(submission.saved),
            });
        }
        if others.len() > MAX_NAMED {
            others.splice(MAX_NAMED.., ["…"]);
        }
        self.unknown_exercises.extend(&others);
        if !others.is_empty() {
            let reason = text!(
                "its programs for exercises that are not being marked: {}",
                "die Programme für Aufgaben, die hier nicht ausgewertet werden: {}",
                others.join(", ")
            );
            self.left_out
                .push((submission.file.clone(), reason.abridged()));
        }
    }

    /// The newest of those that are meant for the task.
    pub fn answer(&mut self, exercise: &Exercise, course: &Course) -> Option<Answer> {
        let mut candidates: Vec<Candidate> = self
            .candidates
            .extract_if(.., |candidate| candidate.task == exercise.id())
            .collect();
        let assembled: Vec<_> = candidates
            .iter()
            .map(|candidate| self.assemble(candidate, course))
            .collect();
        let is_helper = |candidate: &Candidate| {
            assembled
                .iter()
                .any(|(_, used)| used.contains(&candidate.file))
        };
        let versions: Vec<_> = candidates
            .iter()
            .filter_map(|candidate| names::numbered_version(candidate.file))
            .collect();
        let is_superseded = |candidate: &Candidate| {
            names::numbered_version(candidate.file).is_some_and(|(series, number)| {
                versions
                    .iter()
                    .any(|(other, later)| *other == series && *later > number)
            })
        };
        let best = (0..candidates.len()).max_by_key(|number| {
            let candidate = &candidates[*number];
            let fitness = (
                candidate.is_program,
                !self.is_guessed(candidate),
                !is_helper(candidate),
                !is_superseded(candidate),
                candidate.is_named,
            );
            (
                fitness,
                candidate.written,
                names::numbers_in(candidate.file),
                candidate.file,
            )
        })?;
        let (code, used) = assembled[best].clone();
        let chosen = candidates.remove(best);
        let mut others = 0;
        for other in candidates
            .iter()
            .filter(|other| !used.contains(&other.file))
        {
            if other.is_program && other.code != chosen.code {
                others += 1;
            }
            if other.file != chosen.file {
                let reason = match self.is_guessed(other) && !self.is_guessed(&chosen) {
                    true => text!(
                        "this pupil has a hand-in, which comes before a file that merely has the name",
                        "für diese Person liegt eine Abgabe vor; sie hat Vorrang vor einer Datei, die nur so heißt"
                    ),
                    false if other.is_program && !other.is_named && chosen.is_named => text!(
                        "it does not name its exercise, so {} counts instead",
                        "die Datei nennt ihre Aufgabe nicht, darum zählt {}",
                        files::file_name(chosen.file)
                    ),
                    false => why_passed_over(other, chosen.file),
                };
                // The hand-in's other programs may well count.
                let reason = match other.is_in_hand_in {
                    true => text!("its program for", "das Programm für")
                        .join(" ", exercise.title.clone())
                        .join(": ", reason),
                    false => reason,
                };
                self.left_out.push((other.file.into(), reason));
            }
        }
        self.used.extend(used);
        let others_code = candidates.iter().filter_map(|other| other.code.ok());
        let mut versions: Vec<Source> = Vec::new();
        for version in others_code.chain(self.earlier_versions(exercise.id())) {
            if versions.len() < MAX_VERSIONS
                && chosen.code != Ok(version)
                && !versions.contains(version)
            {
                versions.push(version.clone());
            }
        }
        Some(Answer {
            versions,
            file: chosen.file.into(),
            code,
            others,
        })
    }

    /// Those that passed the pupil's Check come first, and then the newest.
    fn earlier_versions(&self, task: &TaskId) -> impl Iterator<Item = &'a Source> {
        let hand_ins = self
            .pupil
            .files
            .iter()
            .filter_map(|file| match &file.contents {
                Contents::HandIn(Ok(hand_in)) => Some(hand_in),
                _ => None,
            });
        let earlier = hand_ins.flat_map(|hand_in| &hand_in.earlier);
        let mut programs: Vec<_> = earlier.filter(|program| program.task == *task).collect();
        programs
            .sort_by_key(|program| std::cmp::Reverse((program.passed.is_some(), program.written)));
        programs.into_iter().map(|program| &program.source)
    }

    fn is_guessed(&self, candidate: &Candidate) -> bool {
        self.pupil.guessed.iter().any(|file| file == candidate.file)
    }

    /// With the classes that it needs from the files beside it, as far as those are this pupil's.
    fn assemble(
        &self,
        candidate: &Candidate,
        course: &Course,
    ) -> (Result<Source, Text>, Vec<&'a Path>) {
        let used = std::cell::RefCell::new(Vec::new());
        let beside = |name: &str| {
            let wanted = candidate.file.with_file_name(name);
            let found = self
                .pupil
                .files
                .iter()
                .find(|other| other.file == wanted && wanted != candidate.file)?;
            let Contents::Code { code: Ok(code), .. } = &found.contents else {
                return None;
            };
            used.borrow_mut().push(found.file.as_path());
            Some(code.text().into())
        };
        let code = match candidate.code {
            Ok(code)
                if candidate.is_program
                    && !candidate.is_in_hand_in
                    && self.pupil.files.len() > 1 =>
            {
                Ok((course.assemble)(code, &beside))
            }
            Ok(code) => Ok(code.clone()),
            Err(problem) => Err(problem.clone()),
        };
        (code, used.into_inner())
    }

    pub fn into_left_out(mut self) -> Vec<LeftOut> {
        self.left_out
            .retain(|(file, _)| !self.used.contains(&file.as_path()));
        self.left_out.dedup();
        self.left_out
    }
}

fn why_unmarked(task: Option<&TaskId>, code: &Result<Source, Text>) -> Text {
    match (task.map(TaskId::as_str), code) {
        (_, Err(problem)) => problem.clone(),
        (Some(task), _) => text!(
            "the program is for another exercise, `{task}`",
            "das Programm gehört zu einer anderen Aufgabe, `{task}`"
        ),
        (None, _) => text!(
            "the program names none of the exercises",
            "das Programm nennt keine der Aufgaben"
        ),
    }
}

fn why_passed_over(candidate: &Candidate, chosen: &Path) -> Text {
    if !candidate.is_program {
        return text!(
            "it is no program, and {} does not use it",
            "das ist kein Programm, und {} braucht es nicht",
            files::file_name(chosen)
        );
    }
    let shared = chosen
        .iter()
        .zip(candidate.file)
        .take_while(|(own, other)| own == other)
        .count();
    let rest: PathBuf = chosen.iter().skip(shared).collect();
    text!(
        "the newer version {} counts instead",
        "stattdessen zählt die neuere Fassung {}",
        rest.display()
    )
}
