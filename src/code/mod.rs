//! Programs that can pause and be copied. This room knows no world: a world hands it an [`Api`].

mod api;
mod compiling;
mod fault;
pub mod java;
mod language;
mod machine;
mod notation;
pub mod outside;
pub mod python;
mod showing;
pub mod sketch;
mod source;
mod vocabulary;

pub(crate) use api::{Api, Call, Command, Datum, DatumKind};
pub(crate) use fault::Fault;
pub(crate) use language::{Member, MemberKind, ProgrammingLanguage};
pub(crate) use machine::{Machine, Program, RunningCall, Stop};
pub(crate) use notation::{Notation, Token};
pub(crate) use source::{Form, Source};
pub(crate) use vocabulary::Vocabulary;

/// Every world that can be programmed runs all of these. A stored program that names none is in the
/// first.
pub(crate) static LANGUAGES: &[&ProgrammingLanguage] = &[&java::LANGUAGE, &python::LANGUAGE];

/// Of a program's text.
pub(crate) const MAX_BYTES: usize = 1 << 20;
