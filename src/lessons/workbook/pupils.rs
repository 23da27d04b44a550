//! The names on this computer. Each has a folder of its own.

use super::Workbook;
use crate::digest::Digest;
use crate::document::formats::read_toml;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;

const VERSION: i64 = 2;
pub(crate) const MAX_NAME_LETTERS: usize = 80;

/// Two names are the same whatever their capitals, spaces and way of writing an umlaut. The empty
/// one is for work without a name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name(String);

impl Name {
    pub fn new(typed: &str) -> Self {
        let words = typed.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Self(words.join(" ").nfc().take(MAX_NAME_LETTERS).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For comparing.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }

    /// By a letter or two.
    fn may_be_correction_of(&self, earlier: &Self) -> bool {
        strsim::damerau_levenshtein(&self.key(), &earlier.key()) <= (earlier.key().len() / 5).min(2)
    }

    /// For a list, in which "Özge" comes before "Paul".
    pub fn order(&self) -> String {
        self.key().nfd().collect()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// What stands on the cover of a pupil's workbook.
#[derive(Serialize, Deserialize)]
struct Cover {
    version: i64,
    name: String,
    id: String,
}

impl Workbook {
    /// People can read it, and every file system takes it.
    pub(super) fn folder_of(&self, name: &Name) -> PathBuf {
        let letters: String = name
            .order()
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(24)
            .collect();
        let folder = format!("{letters}_{:016x}", Digest::of(&name.key()));
        self.folder.join("pupils").join(folder)
    }

    fn cover_in(&self, folder: &Path) -> Option<Cover> {
        read_toml(&self.files.read(&folder.join(COVER)).ok()??, VERSION).ok()
    }

    /// Those with answers, in alphabetical order.
    pub fn names(&self) -> Vec<Name> {
        let folders = self.files.list(&self.folder.join("pupils"));
        let covers = folders.iter().filter_map(|folder| self.cover_in(folder));
        let mut names: Vec<Name> = covers.map(|cover| Name::new(&cover.name)).collect();
        names.sort_by_key(Name::order);
        names
    }

    /// Puts the name on the list, and gives the id of its workbook.
    pub fn enrol(&self, name: &Name) -> String {
        if let Some(cover) = self.cover_in(&self.folder_of(name)) {
            return cover.id;
        }
        let id = format!("{:016x}", rand::random::<u64>());
        self.write_cover(name, &id);
        id
    }

    pub(super) fn write_cover(&self, name: &Name, id: &str) {
        let cover = Cover {
            version: VERSION,
            name: name.0.clone(),
            id: id.into(),
        };
        let text = toml::to_string(&cover).expect("a cover holds only what TOML can express");
        self.files.write(&self.folder_of(name).join(COVER), &text);
    }

    /// Moves everything, and merges it with what the new name has. A file that cannot be read stays.
    /// So does all of it, if the new name may be somebody else's.
    pub fn rename(&self, from: &Name, to: &Name) {
        let id = self.enrol(to);
        self.write_cover(to, &id);
        if from == to {
            return;
        }
        let [source, target] = [from, to].map(|name| self.folder_of(name));
        let keeps_copy = !from.is_empty() && !to.may_be_correction_of(from);
        if !keeps_copy {
            self.files.remove(&source.join(COVER));
        }
        let mut pending = self.files.list(&source);
        while let Some(path) = pending.pop() {
            if path.extension().is_none() {
                pending.extend(self.files.list(&path));
            } else if let (Ok(Some(text)), Ok(rest)) =
                (self.files.read(&path), path.strip_prefix(&source))
            {
                if rest != Path::new(COVER) {
                    self.files.write(&target.join(rest), &text);
                }
                if !keeps_copy {
                    self.files.remove(&path);
                }
            }
        }
    }
}

const COVER: &str = "name.toml";
