//! Moves a workbook of version 1, which knew no names and no versions, into today's folders.

use super::Workbook;
use super::answers::{ANY_EDITION, Answer, Role};
use super::library::time_of;
use super::pupils::Name;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::formats::read_toml;
use crate::files;
use crate::lessons::formats::set_file;
use crate::sim::Breakpoint;
use crate::sim::TaskId;
use crate::text::Text;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Deserialize)]
struct FirstAnswer {
    source: Source,
    breakpoints: BTreeSet<Breakpoint>,
    has_passed: bool,
}

impl Workbook {
    /// The answers go to `name`, which would have stood on their hand-in. A file that cannot be read
    /// stays where it is, and its problem is returned.
    pub fn upgrade(&self, name: &Name, catalog: &Catalog) -> Vec<Text> {
        let mut problems = Vec::new();
        let mut take_over = |file: &Path, store: &dyn Fn(&str) -> Result<(), Text>| match self
            .files
            .read(file)
            .and_then(|text| text.as_deref().map(store).transpose())
        {
            Ok(Some(())) => self.files.remove(file),
            Ok(None) => {}
            Err(problem) => problems.push(files::about(file, problem)),
        };
        let own = self.folder.join("own.tasks");
        take_over(&own, &|text| {
            self.add_own(&set_file::read(text, catalog)?, time_of(&own));
            Ok(())
        });
        for file in self.files.list(&self.folder.join("answers")) {
            let Ok(task) = TaskId::try_from(files::stem(&file)) else {
                continue;
            };
            take_over(&file, &|text| {
                let first: FirstAnswer = read_toml(text, 1)?;
                let mut answer = Answer::new(String::new(), first.source);
                answer.breakpoints = first.breakpoints;
                answer.passed = first.has_passed.then(|| ANY_EDITION.into());
                self.enrol(name);
                self.versions(name, &task, Role::Answer)
                    .add(time_of(&file), &answer.to_text());
                Ok(())
            });
        }
        problems
    }
}
