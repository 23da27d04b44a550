//! What lies beside a program: its world, and the pupil's other classes.

use crate::code::java;
use crate::files;
use crate::worlds::kara::rules::automaton::file::is_automaton;
use crate::worlds::kara::rules::dialect;
use std::path::{Path, PathBuf};

const MAX_OTHER_CLASSES: usize = 20;

fn source_of(path: &Path) -> Option<String> {
    files::read_text(path, java::MAX_BYTES as u64).ok()
}

/// The world that the program names, or else its scenario does, or that is named like it.
pub fn world_file(program: &Path, code: &str) -> Option<PathBuf> {
    let is_greenfoot = dialect::is_greenfoot(code);
    let scenario = is_greenfoot
        .then(|| source_of(&program.with_file_name("KaraWorld.java")))
        .flatten();
    let texts = [code, scenario.as_deref().unwrap_or_default()]
        .into_iter()
        .flat_map(|code| code.split('"'));
    let named = texts.filter(|text| text.ends_with(if is_greenfoot { ".txt" } else { ".world" }));
    let named = named.filter_map(|path| path.rsplit(['/', '\\']).next());
    let beside = named
        .chain(is_greenfoot.then_some("WorldSetup.txt"))
        .map(|name| program.with_file_name(name));
    beside
        .chain([program.with_extension("world")])
        .find(|path| path.is_file())
}

/// The code with each class that it lacks and that has a file beside it. `None` if there is none.
pub fn with_other_classes(program: &Path, code: &str) -> Option<String> {
    if is_automaton(code) {
        return None;
    }
    let mut whole = code.to_owned();
    let mut taken = vec![program.to_owned()];
    while taken.len() <= MAX_OTHER_CLASSES {
        let lacking = match dialect::compile(&whole) {
            Ok(compiled) => compiled.warnings.clone(),
            Err(fault) => vec![fault],
        };
        let names = lacking
            .iter()
            .filter_map(|fault| whole.get(fault.span.clone()));
        let names = names.filter(|name| {
            name.chars().all(char::is_alphanumeric) && !dialect::JAVA_KARA.has_class(name)
        });
        let mut paths = names
            .map(|name| program.with_file_name(format!("{name}.java")))
            .filter(|path| !taken.contains(path));
        let Some((other, path)) = paths.find_map(|path| Some((source_of(&path)?, path))) else {
            break;
        };
        whole = format!("{whole}\n{other}");
        taken.push(path);
    }
    (taken.len() > 1).then_some(whole)
}
