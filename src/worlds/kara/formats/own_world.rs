//! Finds the world that belongs to a program, among the files beside it.

use super::scenario::source_of;
use super::{greenfoot, java_world};
use crate::code::Source;
use crate::code::java::outline;
use crate::files;
use crate::worlds::kara::rules::api;
use std::path::{Path, PathBuf};

/// Of a folder, no more are looked into.
const MAX_FILES: usize = 200;

pub struct Surroundings<'a> {
    program: &'a Path,
    code: &'a Source,
    is_greenfoot: bool,
}

impl<'a> Surroundings<'a> {
    pub fn of(program: &'a Path, code: &'a Source) -> Self {
        Self {
            program,
            code,
            is_greenfoot: api::is_greenfoot(code.text()),
        }
    }

    fn extension(&self) -> &'static str {
        if self.is_greenfoot { "txt" } else { "world" }
    }

    /// By name.
    fn files_ending_in(&self, extension: &str) -> Vec<PathBuf> {
        let entries = self.program.with_file_name(".").read_dir();
        let names = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        let mut paths: Vec<_> = names
            .map(|name| self.program.with_file_name(name))
            .collect();
        paths.retain(|path| files::extension(path) == extension && path.is_file());
        paths.sort();
        paths.truncate(MAX_FILES);
        paths
    }

    /// The files that the program names, or else its scenario does. They need not be there.
    pub fn named(&self) -> Vec<PathBuf> {
        let scenario = self
            .is_greenfoot
            .then(|| source_of(&self.program.with_file_name("KaraWorld.java")));
        let own = if self.code.is_diagram() {
            ""
        } else {
            self.code.text()
        };
        let sources = [
            own,
            scenario
                .as_ref()
                .and_then(Option::as_deref)
                .unwrap_or_default(),
        ];
        let names = sources.into_iter().flat_map(outline::strings);
        names
            .filter_map(|path| path.rsplit(['/', '\\']).next())
            .filter(|name| files::extension(name.as_ref()) == self.extension())
            .map(|name| self.program.with_file_name(name))
            .collect()
    }

    /// One that is named, that has the usual name, or that is named like the program.
    pub fn world_file(&self) -> Option<PathBuf> {
        let usual = self
            .is_greenfoot
            .then(|| self.program.with_file_name("WorldSetup.txt"));
        let mut candidates = self
            .named()
            .into_iter()
            .chain(usual)
            .chain([self.program.with_extension("world")]);
        candidates.find(|path| path.is_file())
    }

    /// The classes of worlds, each with its code. First comes the one that Greenfoot has shown last,
    /// and then those that put something into the world.
    pub fn java_worlds(&self) -> Vec<(String, String)> {
        if !self.is_greenfoot {
            return Vec::new();
        }
        let project =
            source_of(&self.program.with_file_name("project.greenfoot")).unwrap_or_default();
        let shown = project
            .lines()
            .find_map(|line| line.strip_prefix("world.lastInstantiated="));
        let sources = self
            .files_ending_in("java")
            .into_iter()
            .filter_map(|path| source_of(&path));
        let mut worlds: Vec<_> = sources
            .filter_map(|code| Some((java_world::class_of(&code)?, code)))
            .collect();
        worlds.sort_by_key(|(class, code)| {
            (
                Some(class.as_str()) != shown.map(str::trim),
                !code.contains("addObject"),
                class == "KaraWorld",
            )
        });
        worlds
    }

    /// Any that the program could be meant for. Those whose name begins like its own come first.
    pub fn other_world_files(&self) -> Vec<PathBuf> {
        let has_worlds = |path: &PathBuf| {
            source_of(path)
                .is_some_and(|text| greenfoot::levels(&text).is_ok_and(|all| !all.is_empty()))
        };
        let mut paths = self.files_ending_in(self.extension());
        paths.retain(|path| !self.is_greenfoot || has_worlds(path));
        let own = files::stem(self.program).to_lowercase();
        paths.sort_by_key(|path| !files::stem(path).to_lowercase().starts_with(&own));
        paths
    }
}
