//! Giving a colony its bot.

use super::code_bots::seats;
use super::params::{BOTS, MAX_COLONIES, SOURCES};
use crate::code::outside::{Bot, tidy_name};
use crate::code::{self, Form, Source};
use crate::files;
use crate::sim::{Value, WorldSpec};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::path::Path;

const CODE: &str = "code:";

/// Who steers a colony.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Player {
    Outside(Bot),
    /// It runs on the built-in machine. `address` says where the code was read from.
    Written {
        label: String,
        address: String,
        code: Source,
    },
    BuiltIn {
        built_in: String,
    },
}

impl Player {
    pub fn written(name: &str, file: &Path, code: Source) -> Self {
        Self::Written {
            label: tidy_name(name),
            address: format!("{CODE}{}", file.display()),
            code,
        }
    }

    /// With the files that it imports. It is named after the file, unless `name` says otherwise.
    pub fn read(name: &str, file: &Path) -> Result<Self, Text> {
        let form = Form::of_extension(&files::extension(file));
        let form = form.ok_or_else(|| {
            text!(
                "a bot's code is a .py or a .java file",
                "der Code eines Bots ist eine .py- oder eine .java-Datei"
            )
        })?;
        let code = Source::new(form, &files::read_text(file, code::MAX_BYTES as u64)?);
        let name = if name.trim().is_empty() {
            &files::stem(file)
        } else {
            name
        };
        Ok(Self::written(
            name,
            file,
            code.with_imports_beside(file).unwrap_or(code),
        ))
    }

    /// From a built-in bot's name, from `code:FILE`, or as in [`Bot::parse`].
    pub fn parse(typed: &str) -> Result<Self, Text> {
        let unnamed = typed.strip_prefix(CODE).map(|file| ("", file));
        let named = typed
            .split_once('=')
            .and_then(|(name, address)| Some((name, address.strip_prefix(CODE)?)));
        if let Some((name, file)) = unnamed.or(named) {
            return Self::read(name, file.as_ref())
                .map_err(|problem| files::about(file.as_ref(), problem));
        }
        match Bot::parse(typed) {
            Some(bot) => bot.map(Self::Outside),
            None => BOTS[0]
                .accept(&Value::Name(typed.into()))
                .map(|kind| Self::built_in(&kind)),
        }
    }

    fn built_in(kind: &Value) -> Self {
        Self::BuiltIn {
            built_in: kind.to_string(),
        }
    }

    pub fn outside(&self) -> Option<&Bot> {
        match self {
            Self::Outside(bot) => Some(bot),
            Self::Written { .. } | Self::BuiltIn { .. } => None,
        }
    }

    /// `None` for a built-in bot.
    pub fn own_name(&self) -> Option<&str> {
        match self {
            Self::Outside(Bot { name, .. }) | Self::Written { label: name, .. } => Some(name),
            Self::BuiltIn { .. } => None,
        }
    }

    pub fn rename(&mut self, new: String) {
        if let Self::Outside(Bot { name, .. }) | Self::Written { label: name, .. } = self {
            *name = new;
        }
    }

    /// Short, for a list. `None` for a built-in bot.
    pub fn origin(&self) -> Option<String> {
        match self {
            Self::Written { address, .. } => {
                Some(files::file_name(address.trim_start_matches(CODE).as_ref()).en)
            }
            _ => self.outside().map(Bot::origin),
        }
    }

    pub fn name(&self) -> Text {
        match self {
            Self::Outside(Bot { name, .. }) | Self::Written { label: name, .. } => Text::same(name),
            Self::BuiltIn { built_in } => BOTS[0].show(&Value::Name(built_in.clone())),
        }
    }

    /// As `--bot` takes it.
    pub fn typed(&self) -> &str {
        match self {
            Self::Outside(Bot { address, .. }) | Self::Written { address, .. } => address,
            Self::BuiltIn { built_in } => built_in,
        }
    }

    pub fn take_seat(&self, spec: &mut WorldSpec, colony: usize) -> Result<(), Text> {
        let param = BOTS.get(colony).ok_or_else(|| {
            text!(
                "there are at most {MAX_COLONIES} colonies",
                "es gibt höchstens {MAX_COLONIES} Völker"
            )
        })?;
        spec.external_bots
            .0
            .retain(|(seat, _)| *seat as usize != colony);
        match self {
            Self::Written { label, code, .. } => {
                spec.set(SOURCES[colony].key, &seats::named(code, label).into())?
            }
            Self::Outside(bot) => spec.external_bots.0.push((colony as u32, bot.clone())),
            Self::BuiltIn { built_in } => spec.set(param.key, &Value::Name(built_in.clone()))?,
        }
        Ok(())
    }
}
