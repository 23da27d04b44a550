//! A small file of settings, in TOML or JSON, that several windows may share.

use super::{Failure, about, extension, make_folder, read_text, save};
use crate::text::{Text, text};
use bevy::prelude::Resource;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 4 << 20;

/// Its fields are the file's keys. Keys that it does not have stay as they are, so several
/// features can keep theirs in one file.
pub(crate) trait Storable:
    Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned
{
    /// For what changes with each frame of a drag, and is not worth more than a write on closing.
    const WAITS_FOR_EXIT: bool = false;

    /// Whether the user is told if its file is damaged. Mere settings go back to their defaults.
    const HOLDS_WORK: bool = false;

    /// Checks or completes what has been read from `file`.
    fn checked(self, _file: &Value) -> Result<Self, Text> {
        Ok(self)
    }

    /// What is to be written, for a list to which another window may have added.
    fn merged_with(&self, _before: &Self, _theirs: &Self) -> Self {
        self.clone()
    }
}

#[derive(Resource)]
pub(crate) struct Stored<T> {
    path: PathBuf,
    /// As this window last read or wrote it.
    known: T,
}

impl<T: Storable> Stored<T> {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            known: T::default(),
        }
    }

    /// A missing or damaged file gives the defaults.
    pub fn read_or_default(path: &Path) -> T {
        Self::at(path.into()).load().unwrap_or_default()
    }

    pub fn load(&mut self) -> Result<T, Text> {
        let (_, value) = self.read().map_err(|problem| about(&self.path, problem))?;
        self.known = value.clone();
        Ok(value)
    }

    pub fn differs_from(&self, value: &T) -> bool {
        self.known != *value
    }

    /// Writes what has changed since, so a window never undoes what another has set. A file that
    /// cannot be read is moved aside first.
    pub fn store(&mut self, value: &T) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.known, value.clone());
        let failure = |error: std::io::Error| Failure::writing(&self.path, &error);
        self.path.parent().map(make_folder).transpose()?;
        let (mut file, theirs) = match self.read() {
            Ok(found) => found,
            Err(_) => {
                let aside = self
                    .path
                    .with_extension(format!("unread.{}", extension(&self.path)));
                std::fs::rename(&self.path, aside).map_err(failure)?;
                (Value::Null, T::default())
            }
        };
        let [before, after] = [&before, &value.merged_with(&before, &theirs)]
            .map(|value| serde_json::to_value(value).unwrap_or_default());
        merge(&mut file, &before, &after);
        let text = match self.is_toml() {
            true => toml::to_string(&file).map_err(std::io::Error::other),
            false => serde_json::to_string_pretty(&file).map_err(std::io::Error::other),
        };
        save(&self.path, text.map_err(failure)?)
    }

    fn is_toml(&self) -> bool {
        extension(&self.path) == "toml"
    }

    fn read(&self) -> Result<(Value, T), Text> {
        if !self.path.exists() {
            return Ok((Value::Null, T::default()));
        }
        let damaged = |error: &dyn std::error::Error| {
            text!("it is damaged ({error})", "die Datei ist beschädigt")
        };
        let text = read_text(&self.path, MAX_BYTES)?;
        let file: Value = match self.is_toml() {
            true => toml::from_str(&text).map_err(|error| damaged(&error))?,
            false => serde_json::from_str(&text).map_err(|error| damaged(&error))?,
        };
        let value = T::deserialize(&file)
            .map_err(|error| damaged(&error))?
            .checked(&file)?;
        Ok((file, value))
    }
}

/// TOML has no null, so a key without a value is left out.
fn merge(file: &mut Value, before: &Value, after: &Value) {
    match after.as_object() {
        Some(fields) => {
            if !file.is_object() {
                *file = Value::Object(Default::default());
            }
            for (key, value) in fields {
                merge(&mut file[key], &before[key], value);
            }
            if let Some(fields) = file.as_object_mut() {
                fields.retain(|_, value| !value.is_null());
            }
        }
        None if after != before || file.is_null() => *file = after.clone(),
        None => {}
    }
}
