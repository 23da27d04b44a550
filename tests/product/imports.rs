//! Finds circles of imports among the files and subfolders of each folder.
//!
//! A folder's own `mod.rs` puts its parts together, so what it imports from them is no part of a circle.

use fancy_regex::Regex;
use std::collections::{BTreeMap, BTreeSet};

type Module = Vec<String>;
/// The code of each.
pub type Modules = BTreeMap<Module, String>;

/// `a::{b, c::{d, e}}` gives three paths.
fn spelled_out(tree: &str) -> Vec<String> {
    let Some((start, rest)) = tree.split_once('{') else {
        return vec![tree.split(" as ").next().unwrap().trim().into()];
    };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    });
    let paths = branches
        .flat_map(spelled_out)
        .filter(|path| !path.is_empty());
    paths
        .map(|path| format!("{}{path}", start.trim()))
        .collect()
}

/// `None` if it leads into another crate.
fn from_root(path: &str, within: &Module, modules: &Modules) -> Option<Module> {
    let mut found = within.clone();
    for (number, part) in path.split("::").enumerate() {
        match part {
            "crate" => found.clear(),
            "super" => _ = found.pop(),
            "self" => {}
            _ => {
                found.push(part.into());
                if number == 0 && !modules.contains_key(&found) {
                    return None;
                }
            }
        }
    }
    Some(found)
}

#[derive(Default)]
struct Imports {
    used: Vec<(Module, Module)>,
    re_exported: BTreeMap<Module, Module>,
}

impl Imports {
    fn of(modules: &Modules) -> Self {
        let pattern =
            Regex::new(r"(?m)^\s*(pub\S* )?use ([^;]*);|\b((?:crate|super)(?:::\w+)+)").unwrap();
        let mut imports = Self::default();
        for (module, code) in modules {
            for found in pattern.captures_iter(code).map(Result::unwrap) {
                let paths = spelled_out(found.get(2).or(found.get(3)).unwrap().as_str());
                for path in paths
                    .iter()
                    .filter_map(|path| from_root(path, module, modules))
                {
                    if found.get(1).is_some() {
                        let name = module.iter().chain(path.last()).cloned().collect();
                        imports.re_exported.insert(name, path.clone());
                    }
                    imports.used.push((module.clone(), path));
                }
            }
        }
        imports
    }

    /// The file in which the item is written.
    fn home_of(&self, item: &[String], modules: &Modules) -> Module {
        let length = (0..=item.len())
            .rfind(|length| modules.contains_key(&item[..*length]))
            .unwrap();
        match item
            .get(..=length)
            .and_then(|name| self.re_exported.get(name))
        {
            Some(original) if *original != item[..=length] => self.home_of(original, modules),
            _ => item[..length].into(),
        }
    }
}

/// Each as its folder, and the parts of that folder which lead back to themselves.
pub fn circles(modules: &Modules) -> Vec<String> {
    let imports = Imports::of(modules);
    let mut folders: BTreeMap<String, BTreeSet<(String, String)>> = BTreeMap::new();
    for (user, item) in &imports.used {
        let home = imports.home_of(item, modules);
        let shared = user
            .iter()
            .zip(&home)
            .take_while(|(one, other)| one == other)
            .count();
        if let Some((from, to)) = user.get(shared).zip(home.get(shared)) {
            let edges = folders.entry(user[..shared].join("/")).or_default();
            edges.insert((from.clone(), to.clone()));
        }
    }
    let mut circles = Vec::new();
    for (folder, mut edges) in folders {
        let goes_on = |edges: &BTreeSet<(String, String)>, (from, to): &(String, String)| {
            edges.iter().any(|edge| edge.0 == *to) && edges.iter().any(|edge| edge.1 == *from)
        };
        while let Some(dead_end) = edges.iter().find(|edge| !goes_on(&edges, edge)).cloned() {
            edges.remove(&dead_end);
        }
        let parts = BTreeSet::from_iter(edges.into_iter().map(|(from, _)| from));
        if !parts.is_empty() {
            circles.push(format!("{folder}: {}", Vec::from_iter(parts).join(", ")));
        }
    }
    circles
}
