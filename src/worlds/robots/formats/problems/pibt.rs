//! The instances of PIBT and its relatives: lines such as `map_file=…` and `agents=…`, and a line
//! `x,y,x,y` with each robot's start and goal.

use super::numbers;
use crate::document::scene::Scene;
use crate::sim::{Cell, Layout, Value, WorldSpec};
use crate::text::{Text, text};
use crate::worlds::robots::formats::moving_ai::{
    find_map, lines, map_named_in, read_map_file, whole,
};
use crate::worlds::robots::formats::trips::{Trip, adopt_benchmark_rules, scene_of};
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::params::ROBOTS;
use std::path::Path;

/// `None` if it is no such text. Without a `map`, it looks for the one that it names.
pub fn read(text: &str, path: &Path, map: Option<Layout>) -> Option<Result<Scene, Text>> {
    let named = map_named_in(text)?;
    let map = map.map_or_else(|| read_map_file(&find_map(named, path)?), Ok);
    Some(map.and_then(|map| read_on(map, text)))
}

fn read_on(map: Layout, text: &str) -> Result<Scene, Text> {
    let setting = |wanted: &str| {
        let mut settings = lines(text).filter_map(|(_, line)| line.split_once('='));
        settings.find_map(|(key, value)| (key.trim() == wanted).then_some(value.trim()))
    };
    if setting("task_num").is_some() {
        return Err(text!(
            "this format is not read: a problem of pickup and delivery (MAPD)",
            "dieses Format wird nicht gelesen: ein Problem mit Abholen und Liefern (MAPD)"
        ));
    }
    let count: usize = setting("agents").and_then(whole).ok_or_else(|| {
        text!(
            "a line such as `agents=10` is missing",
            "es fehlt eine Zeile wie `agents=10`"
        )
    })?;
    let rows =
        lines(text).filter(|(_, line)| line.starts_with(|first: char| first.is_ascii_digit()));
    let trips: Vec<Trip> = rows.map(read_trip).collect::<Result<_, _>>()?;
    if setting("random_problem") != Some("1") && trips.len() >= count {
        return scene_of(map, trips, count);
    }
    let mut spec = WorldSpec::new(&ROBOT_WORLD).with_map(map);
    adopt_benchmark_rules(&mut spec);
    spec.set(ROBOTS.key, &Value::Name(count.to_string()))?;
    let mut scene = Scene::new(spec);
    scene.add_note(text!(
        "This problem draws its starts and goals at random, so here they are others than in its solver.",
        "Dieses Problem lost Starts und Ziele aus. Sie sind hier also andere als in seinem Planer."
    ));
    Ok(scene)
}

fn read_trip((line, text): (usize, &str)) -> Result<Trip, Text> {
    let [x, y, goal_x, goal_y] = numbers(text).ok_or_else(|| {
        text!(
            "a robot needs four numbers: x and y of its start, and of its goal",
            "ein Roboter braucht vier Zahlen: x und y seines Starts und seines Ziels"
        )
        .on_line(line)
    })?;
    let ends = [Cell::new(x, y), Cell::new(goal_x, goal_y)];
    Ok(Trip { line, ends })
}
