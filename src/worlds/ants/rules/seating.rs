//! Giving a colony its bot.

use super::params::{BOTS, MAX_COLONIES};
use crate::code::outside::Bot;
use crate::sim::{Value, WorldSpec};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};

/// Who steers a colony.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Player {
    Outside(Bot),
    BuiltIn { built_in: String },
}

impl Player {
    /// From a built-in bot's name, or as in [`Bot::parse`].
    pub fn parse(typed: &str) -> Result<Self, Text> {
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
            Self::BuiltIn { .. } => None,
        }
    }

    pub fn name(&self) -> Text {
        match self {
            Self::Outside(bot) => Text::same(&bot.name),
            Self::BuiltIn { built_in } => BOTS[0].show(&Value::Name(built_in.clone())),
        }
    }

    /// As `--bot` takes it.
    pub fn typed(&self) -> &str {
        match self {
            Self::Outside(bot) => &bot.address,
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
            Self::Outside(bot) => spec.external_bots.0.push((colony as u32, bot.clone())),
            Self::BuiltIn { built_in } => spec.set(param.key, &Value::Name(built_in.clone()))?,
        }
        Ok(())
    }
}
