//! Why a bot was put out.

use crate::text::Text;
use bevy::prelude::*;
use serde::Deserialize;
use serde::Serialize;

/// Why a bot was put out.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Expulsion {
    pub reason: Text,
    pub request: String,
    pub answer: String,
    pub error_output: String,
}

impl Expulsion {
    pub fn for_reason(reason: Text) -> Self {
        Self {
            reason,
            request: String::new(),
            answer: String::new(),
            error_output: String::new(),
        }
    }

    /// With the last line of the error output, where a traceback names the error.
    pub fn in_brief(&self) -> Text {
        const MAX_LETTERS: usize = 160;
        let last_line = self.error_output.lines().last().unwrap_or_default().trim();
        match last_line
            .chars()
            .take(MAX_LETTERS)
            .collect::<String>()
            .replace('`', "'")
        {
            words if words.is_empty() => self.reason.clone(),
            words => self
                .reason
                .clone()
                .join(". ", Text::same(format!("`{words}`"))),
        }
    }
}
