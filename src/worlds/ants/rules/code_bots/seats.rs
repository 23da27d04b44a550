//! Which program steers a colony, and what it is called.

use super::api::EMPTY_BOT;
use crate::code::{Source, java};
use crate::sim::Params;
use crate::worlds::ants::rules::params::{BOTS, BotKind, COLONIES, SOURCES};

/// In a comment at the end of a program, before its name. So a scene or a run holds both.
const NOTE: &str = "Gridarium bot: ";

fn is_written(params: &Params, colony: u32) -> bool {
    colony < params.number(&COLONIES)
        && params.choice::<BotKind>(&BOTS[colony as usize]) == BotKind::Own
}

/// Whether it runs the editor's program, which is that of the first colony.
pub(crate) fn runs_edited(params: &Params, colony: u32) -> bool {
    is_written(params, colony)
        && (colony == 0 || params.program(&SOURCES[colony as usize]).is_none())
}

pub(crate) fn edited(params: &Params) -> Source {
    params
        .program(&SOURCES[0])
        .cloned()
        .unwrap_or_else(|| Source::code(&java::LANGUAGE, EMPTY_BOT))
}

/// `None` for a built-in bot.
pub(crate) fn source_of(params: &Params, colony: u32) -> Option<Source> {
    is_written(params, colony).then(|| {
        params
            .program(&SOURCES[colony as usize])
            .cloned()
            .unwrap_or_else(|| edited(params))
    })
}

pub(crate) fn named(source: &Source, name: &str) -> Source {
    let sign = source.form().notation().line_comment.unwrap_or_default();
    // Java would read an escape even in a comment.
    let name = name.replace('\\', "/");
    source.with_text(&format!(
        "{}\n\n{sign} {NOTE}{name}\n",
        source.text().trim_end()
    ))
}

/// `None` for a program that has not been entered under a name.
pub(crate) fn name_in(source: &Source) -> Option<&str> {
    let (_, name) = source
        .text()
        .trim_end()
        .rsplit('\n')
        .next()?
        .split_once(NOTE)?;
    Some(name)
}
