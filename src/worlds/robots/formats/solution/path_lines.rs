//! Path files as EECBS and MAPF-LNS2 write them: a line a robot, such as
//! `Agent 0: (16,5)->(17,5)->`, with the row first.

use super::{Solution, bracketed};
use crate::sim::Cell;
use crate::text::{Text, text};
use std::collections::BTreeMap;

/// The robot's number, and what follows it.
fn split(line: &str) -> Option<(usize, &str)> {
    let (name, path) = line.split_once(':')?;
    let (word, number) = name.trim().split_at_checked("agent".len())?;
    word.eq_ignore_ascii_case("agent")
        .then_some((number.trim().parse().ok()?, path))
}

pub(super) fn is_path(line: &str) -> bool {
    split(line).is_some()
}

pub(super) fn read(text: &str) -> Result<Solution, Text> {
    let mut paths = BTreeMap::new();
    for (number, line) in (1..).zip(text.lines()) {
        let Some((robot, list)) = split(line) else {
            continue;
        };
        let pairs = bracketed(list, "->").ok_or_else(|| {
            text!(
                "a path is written as `Agent 0: (row,column)->(row,column)->`",
                "ein Weg wird als `Agent 0: (Zeile,Spalte)->(Zeile,Spalte)->` geschrieben"
            )
            .on_line(number)
        })?;
        let path: Vec<Cell> = pairs.into_iter().map(|[y, x]| Cell::new(x, y)).collect();
        if paths.insert(robot, path).is_some() {
            return Err(
                text!("agent {robot} has two paths", "Agent {robot} hat zwei Wege").on_line(number),
            );
        }
    }
    let first = paths.keys().next().map_or(0, |first| 1.min(*first));
    if let Some(missing) = (first..first + paths.len()).find(|robot| !paths.contains_key(robot)) {
        return Err(text!(
            "agent {missing} has no path",
            "Agent {missing} hat keinen Weg"
        ));
    }
    Solution::of_paths(&paths.into_values().collect::<Vec<_>>())
}
