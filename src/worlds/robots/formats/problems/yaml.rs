//! The YAML of libMultiRobotPlanning: a `map` with `dimensions` and `obstacles`, and `agents`.

use crate::document::scene::Scene;
use crate::files;
use crate::sim::{Cell, Layout, MAX_SIDE, Size};
use crate::text::{Text, text};
use crate::worlds::robots::formats::trips::{Trip, scene_of};
use crate::worlds::robots::rules::terrain;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

const MAX_BYTES: usize = 16 << 20;
const DEEPEST_NESTING: usize = 32;
/// With the copies that aliases stand for.
const MAX_VALUES: usize = 5_000_000;

/// Before it is loaded, which recurses and copies.
fn check_size(text: &str) -> Result<(), Text> {
    if text.len() > MAX_BYTES {
        return Err(files::too_large(MAX_BYTES as u64));
    }
    let mut parser = Parser::new_from_str(text);
    let mut values = 0;
    // For each open list: its anchor, and the values before it.
    let mut open = Vec::new();
    let mut anchored = std::collections::HashMap::new();
    while let Ok((event, _)) = parser.next_token() {
        match event {
            Event::StreamEnd => break,
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, values))
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, before)| (anchor, values - before)))
            }
            Event::Scalar(words, _, anchor, _) => {
                values += words.len() / 16;
                anchored.insert(anchor, words.len() / 16);
            }
            Event::Alias(anchor) => values += anchored.get(&anchor).unwrap_or(&0),
            _ => {}
        }
        values += 1;
        if open.len() > DEEPEST_NESTING || values > MAX_VALUES {
            return Err(text!(
                "it is nested more than {DEEPEST_NESTING} deep, or holds more than {MAX_VALUES} values",
                "sie ist tiefer als {DEEPEST_NESTING} Ebenen verschachtelt oder enthält mehr als {MAX_VALUES} Werte"
            ));
        }
    }
    Ok(())
}

fn cell(pair: &Yaml, key: &str) -> Result<Cell, Text> {
    let number = |value: &Yaml| i32::try_from(value.as_i64()?).ok();
    let cell = match pair.as_vec().map(Vec::as_slice) {
        Some([x, y]) => number(x).zip(number(y)).map(|(x, y)| Cell::new(x, y)),
        _ => None,
    };
    cell.ok_or_else(|| {
        text!(
            "`{key}` needs two whole numbers, as in `[4, 2]`",
            "`{key}` braucht zwei ganze Zahlen wie in `[4, 2]`"
        )
    })
}

fn other_kind(problem: &Yaml) -> Option<Text> {
    let has = |table: &Yaml, key: &str| !table[key].is_badvalue();
    let kind = if has(problem, "schedule") {
        text!(
            "a solution of libMultiRobotPlanning (YAML)",
            "eine Lösung von libMultiRobotPlanning (YAML)"
        )
    } else if has(problem, "roadmap") {
        text!(
            "a problem on a graph (`roadmap`)",
            "ein Problem auf einem Graphen (`roadmap`)"
        )
    } else if has(&problem["agents"][0], "potentialGoals") {
        text!(
            "a problem in which robots choose their goals (`potentialGoals`)",
            "ein Problem, in dem Roboter ihre Ziele wählen (`potentialGoals`)"
        )
    } else if !has(problem, "map") || !has(problem, "agents") {
        text!(
            "YAML without `map` and `agents`",
            "YAML ohne `map` und `agents`"
        )
    } else {
        return None;
    };
    Some(
        text!(
            "this format is not read",
            "dieses Format wird nicht gelesen"
        )
        .join(": ", kind),
    )
}

fn read_map(map: &Yaml) -> Result<Layout, Text> {
    let corner = cell(&map["dimensions"], "dimensions")?;
    let size = Size::checked(corner.x.into(), corner.y.into(), MAX_SIDE)?;
    let mut blocked = vec![false; size.area()];
    for obstacle in map["obstacles"].as_vec().into_iter().flatten() {
        let cell = cell(obstacle, "obstacles")?;
        if size.contains(cell) {
            blocked[size.index(cell)] = true;
        }
    }
    Ok(Layout::new(size, terrain::rectangles(size, &blocked)))
}

pub fn read(text: &str) -> Result<Scene, Text> {
    check_size(text)?;
    let documents = YamlLoader::load_from_str(text).map_err(|error| {
        text!(
            "this is no YAML: {}",
            "das ist kein YAML: `{}`",
            error.info()
        )
        .on_line(error.marker().line())
    })?;
    let problem = documents.first().unwrap_or(&Yaml::Null);
    if let Some(refusal) = other_kind(problem) {
        return Err(refusal);
    }
    let trip = |agent: &Yaml| {
        let ends = [
            cell(&agent["start"], "start")?,
            cell(&agent["goal"], "goal")?,
        ];
        Ok(Trip { line: 0, ends })
    };
    let agents = problem["agents"].as_vec().into_iter().flatten();
    let trips = agents.map(trip).collect::<Result<_, Text>>()?;
    scene_of(read_map(&problem["map"])?, trips, usize::MAX)
}
