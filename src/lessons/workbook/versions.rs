//! A text with its past: a folder with one file a version, named after its time.
//!
//! A file is never changed, and only the [`Pen`] that wrote it removes it. So windows need no lock
//! to keep each other's work.

use crate::digest::Digest;
use crate::files::{self, LateFiles};
use crate::text::Text;
use chrono::{DateTime, TimeDelta, Utc};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const EXTENSION: &str = "toml";
/// A version is kept when so many of its letters have gone: somewhat more than one command.
const LOSS_WORTH_A_VERSION: usize = 20;
/// And after so much work in any case.
const TIME_WORTH_A_VERSION: TimeDelta = TimeDelta::minutes(3);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub written: DateTime<Utc>,
    pub(super) file: PathBuf,
}

impl Version {
    /// It stands for the moment and the text, in whichever workbook.
    pub fn file_name(&self) -> Option<&std::ffi::OsStr> {
        self.file.file_name()
    }

    /// Equal texts of one moment are one file, so adding a version twice does no harm.
    pub(super) fn name(written: DateTime<Utc>, text: &str, extension: &str) -> String {
        let moment = written.timestamp_millis().max(0);
        format!("{moment}-{:08x}.{extension}", Digest::of(&text) as u32)
    }

    pub(super) fn of(file: &Path) -> Option<Self> {
        let moment = files::stem(file).split_once('-')?.0.parse().ok()?;
        Some(Self {
            written: DateTime::from_timestamp_millis(moment)?,
            file: file.into(),
        })
    }
}

#[derive(Clone)]
pub(crate) struct Versions {
    pub(super) files: LateFiles,
    pub(super) folder: PathBuf,
}

/// The newest version that can be read.
pub(crate) struct Latest<T> {
    pub found: Option<(Version, T)>,
    /// Of the newer ones that cannot.
    pub problems: Vec<Text>,
}

impl Versions {
    /// The newest first.
    pub fn list(&self) -> Vec<Version> {
        let paths = self.files.list(&self.folder).into_iter();
        let ours = paths.filter(|path| files::extension(path) == EXTENSION);
        let mut versions: Vec<Version> = ours.filter_map(|path| Version::of(&path)).collect();
        versions.sort_by(|first, second| second.cmp(first));
        versions
    }

    pub fn newest(&self) -> Option<Version> {
        self.list().into_iter().next()
    }

    /// `None` if its pen has replaced it since it was listed.
    pub fn read<T>(
        &self,
        version: &Version,
        parse: impl Fn(&str) -> Result<T, Text>,
    ) -> Result<Option<T>, Text> {
        let text = self.files.read(&version.file);
        text.and_then(|text| text.as_deref().map(parse).transpose())
            .map_err(|problem| files::about(&version.file, problem))
    }

    pub fn latest<T>(&self, parse: impl Fn(&str) -> Result<T, Text>) -> Latest<T> {
        let mut tried = Vec::new();
        let mut problems = Vec::new();
        // Listed anew each time, since another window may just have written a newer one.
        while let Some(version) = self
            .list()
            .into_iter()
            .find(|version| !tried.contains(version))
        {
            match self.read(&version, &parse) {
                Ok(Some(contents)) => {
                    return Latest {
                        found: Some((version, contents)),
                        problems,
                    };
                }
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
            tried.push(version);
        }
        Latest {
            found: None,
            problems,
        }
    }

    pub fn add(&self, written: DateTime<Utc>, text: &str) -> Version {
        let file = self.folder.join(Version::name(written, text, EXTENSION));
        self.files.write(&file, text);
        Version::of(&file).unwrap_or(Version { written, file })
    }

    pub fn remove_all(&self) {
        for version in self.list() {
            self.files.remove(&version.file);
        }
    }

    pub fn pen(&self) -> Pen {
        Pen {
            newest: self.newest(),
            versions: self.clone(),
            text: String::new(),
            fullest: None,
            shortened: None,
            begun: Utc::now(),
        }
    }
}

/// Now, or after this version if the clock of some computer was ahead.
fn moment_after(version: Option<&Version>) -> DateTime<Utc> {
    let earliest = version.and_then(|version| {
        version
            .written
            .checked_add_signed(TimeDelta::milliseconds(1))
    });
    Utc::now().max(earliest.unwrap_or_default())
}

/// Writes each change at once, and takes back those of its own versions that later ones contain.
pub(crate) struct Pen {
    versions: Versions,
    /// The newest version that this pen knows of.
    newest: Option<Version>,
    /// What it has written last.
    text: String,
    /// Its last version that added something, with the text.
    fullest: Option<(Version, String)>,
    /// A later one that only takes away.
    shortened: Option<Version>,
    /// When it last left a version standing.
    begun: DateTime<Utc>,
}

impl Pen {
    pub fn write(&mut self, text: String) {
        let has_lost =
            |(_, fullest): &(Version, String)| letters_lost(fullest, &text) >= LOSS_WORTH_A_VERSION;
        if self.fullest.as_ref().is_some_and(has_lost)
            || Utc::now() - self.begun >= TIME_WORTH_A_VERSION
        {
            self.fullest = None;
            self.begun = Utc::now();
        }
        let version = self.versions.add(moment_after(self.newest.as_ref()), &text);
        let mut replaced = Vec::from_iter(self.shortened.take());
        if letters_lost(&text, &self.text) > 0 {
            let earlier = self.fullest.replace((version.clone(), text.clone()));
            replaced.extend(earlier.map(|(version, _)| version));
        } else {
            self.shortened = Some(version.clone());
        }
        for version in replaced {
            self.versions.files.remove(&version.file);
        }
        self.newest = Some(version);
        self.text = text;
    }

    /// What it has written so far stays.
    pub fn lift(&mut self) {
        self.fullest = None;
        self.shortened = None;
        self.begun = Utc::now();
    }

    /// Whether somebody else has written a version since it last wrote or looked.
    pub fn is_overtaken(&mut self) -> bool {
        let newest = self.versions.newest();
        if newest == self.newest {
            return false;
        }
        self.lift();
        self.newest = newest;
        true
    }
}

/// How much of `before` is not in `after`, leaving aside indentation and lines that have only moved.
fn letters_lost(before: &str, after: &str) -> usize {
    let [gone, come] =
        [(before, after), (after, before)].map(|(text, other)| lines_not_in(text, other));
    let same_start = gone
        .iter()
        .zip(&come)
        .take_while(|(old, new)| old == new)
        .count();
    let [gone, come] = [&gone[same_start..], &come[same_start..]];
    let pairs = gone.iter().rev().zip(come.iter().rev());
    gone.len() - pairs.take_while(|(old, new)| old == new).count()
}

fn lines_not_in(text: &str, other: &str) -> Vec<char> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for line in other.lines() {
        *counts.entry(line.trim()).or_default() += 1;
    }
    let mut letters = Vec::new();
    for line in text.lines().map(str::trim) {
        match counts.get_mut(line) {
            Some(count @ 1..) => *count -= 1,
            _ => letters.extend(line.chars()),
        }
    }
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept_after(texts: impl IntoIterator<Item = String>) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let versions = Versions {
            files: LateFiles::default(),
            folder: folder.path().into(),
        };
        let mut pen = versions.pen();
        for text in texts {
            pen.write(text);
        }
        let read = |version: &Version| {
            versions
                .read(version, |text| Ok(text.to_owned()))
                .unwrap()
                .unwrap()
        };
        versions.list().iter().rev().map(read).collect()
    }

    const PROGRAM: &str = "while (true) {\n  go();\n  turnAround();\n  pickUpTheLeaf();\n}";

    fn typing(text: &'static str) -> impl DoubleEndedIterator<Item = String> {
        (1..=text.len()).map(move |length| text[..length].to_owned())
    }

    #[test]
    fn typing_makes_one_version() {
        assert_eq!(kept_after(typing(PROGRAM)), [PROGRAM]);
    }

    #[test]
    fn a_program_that_is_deleted_key_by_key_stays_whole() {
        let keys = typing(PROGRAM)
            .chain(typing(PROGRAM).rev())
            .chain(typing("wait();"));
        assert_eq!(kept_after(keys), [PROGRAM, "wait();"]);
    }

    #[test]
    fn a_program_that_is_pasted_over_stays() {
        let longer = "somethingElse();\n".repeat(9);
        assert_eq!(
            kept_after([PROGRAM.into(), longer.clone()]),
            [PROGRAM, &longer]
        );
    }

    #[test]
    fn a_new_version_is_the_newest_although_a_clock_was_ahead() {
        let folder = tempfile::tempdir().unwrap();
        let versions = Versions {
            files: LateFiles::default(),
            folder: folder.path().into(),
        };
        versions.add(Utc::now() + TimeDelta::days(400), "from the future");
        versions.pen().write("today".into());
        assert_eq!(
            versions.latest(|text| Ok(text.to_owned())).found.unwrap().1,
            "today"
        );
    }
}
