//! The `.map` and `.scen` files of the Moving AI benchmarks.

use crate::document::scene::Scene;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::{Cell, Layout, MAX_ACTORS, MAX_SIDE, Piece, Size, Value, WorldSpec};
use crate::text::{Text, text};
use crate::worlds::robots::rules::params::{DIAGONAL, PARKED, ROBOTS};
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};
use crate::worlds::robots::rules::{ROBOT_WORLD, field, terrain};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// How many of a scenario's robots take part unless the user says otherwise.
const USUAL_ROBOTS: usize = 100;

/// The lines that are not blank, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// Some generators write `32.0`.
fn whole<T: std::str::FromStr>(number: &str) -> Option<T> {
    let (digits, decimals) = number.split_once('.').unwrap_or((number, ""));
    digits
        .parse()
        .ok()
        .filter(|_| decimals.bytes().all(|digit| digit == b'0'))
}

pub(super) fn read_map_file(path: &Path) -> Result<Layout, Text> {
    let text = files::read_text(path, MAX_TEXT_BYTES);
    text.and_then(|text| read_map(&text))
        .map_err(|problem| files::about(path, problem))
}

pub(crate) fn read_map(text: &str) -> Result<Layout, Text> {
    let mut lines = lines(text);
    let mut width = None;
    let mut height = None;
    let size = loop {
        let (number, line) = lines
            .next()
            .ok_or_else(|| text!("the line `map` is missing", "die Zeile `map` fehlt"))?;
        match (
            &line
                .to_lowercase()
                .split_whitespace()
                .take(3)
                .collect::<Vec<_>>()[..],
            width,
            height,
        ) {
            (["type", ..], ..) => {}
            (["voxel", ..], ..) => {
                return Err(text!(
                    "this format is not read: a voxel map of the 3D benchmarks",
                    "dieses Format wird nicht gelesen: eine Voxel-Karte der 3D-Benchmarks"
                ));
            }
            (["width", side], ..) if let Some(side) = whole(side) => width = Some(side),
            (["height", side], ..) if let Some(side) = whole(side) => height = Some(side),
            (["map"], Some(width), Some(height)) => {
                break Size::checked(width, height, MAX_SIDE)
                    .map_err(|problem| problem.on_line(number))?;
            }
            _ => {
                let expected = text!(
                    "a map begins with `type octile`, `height H`, `width W` and `map`",
                    "eine Karte beginnt mit `type octile`, `height H`, `width W` und `map`"
                );
                return Err(expected.on_line(number));
            }
        }
    };
    let mut blocked = Vec::with_capacity(size.area());
    let Size { width, height } = size;
    for (number, row) in lines {
        if blocked.len() == size.area() {
            return Err(text!(
                "there are more than the {height} rows that `height` gives",
                "es gibt mehr Zeilen, als `height` nennt ({height})"
            )
            .on_line(number));
        }
        if let cells = row.chars().count()
            && cells != width as usize
        {
            return Err(text!(
                "this row has {cells} cells, but `width` is {width}",
                "diese Zeile hat die Länge {cells}, `width` ist aber {width}"
            )
            .on_line(number));
        }
        for glyph in row.chars() {
            blocked.push(match glyph {
                '.' | 'G' | 'S' | 'E' => false,
                '@' | 'O' | 'T' | 'W' => true,
                _ => {
                    return Err(text!(
                        "`{glyph}` is no terrain: . G S E are free, @ O T W block",
                        "`{glyph}` ist kein Gelände: . G S E sind frei, @ O T W blockieren"
                    )
                    .on_line(number));
                }
            });
        }
    }
    if let rows = blocked.len() / width as usize
        && rows < height as usize
    {
        return Err(text!(
            "the map has {rows} rows, but `height` is {height}",
            "die Karte hat die Höhe {rows}, `height` ist aber {height}"
        ));
    }
    Ok(Layout::new(size, terrain::rectangles(size, &blocked)))
}

struct Trip {
    line: usize,
    map: String,
    ends: [Cell; 2],
}

/// Counted from the end, because a map's path may have spaces.
fn read_trip((line, text): (usize, &str)) -> Result<Trip, Text> {
    const MAX_WORDS: usize = 100;
    let words: Vec<&str> = text.split_whitespace().take(MAX_WORDS).collect();
    let trip = || {
        let [
            _bucket,
            map @ ..,
            _width,
            _height,
            start_x,
            start_y,
            goal_x,
            goal_y,
            _length,
        ] = &words[..]
        else {
            return None;
        };
        let cell = |x: &str, y: &str| Some(Cell::new(whole(x)?, whole(y)?));
        (!map.is_empty() && words.len() < MAX_WORDS).then_some(Trip {
            line,
            map: map.join(" "),
            ends: [cell(start_x, start_y)?, cell(goal_x, goal_y)?],
        })
    };
    trip().ok_or_else(|| {
        let expected = text!(
            "a robot needs nine columns: bucket, map, width, height, start x, start y, goal x, goal y, length",
            "ein Roboter braucht neun Spalten: Gruppe, Karte, Breite, Höhe, Start x, Start y, Ziel x, Ziel y, Länge"
        );
        expected.on_line(line)
    })
}

/// The path in a scenario is from somebody else's machine, so only its last part counts.
fn find_map(named: &str, scenario: &Path) -> Result<PathBuf, Text> {
    let name = named.rsplit(['/', '\\']).next().unwrap_or(named);
    let within = |folder: PathBuf| {
        let in_any_case = || {
            let mut entries = folder.read_dir().ok()?.flatten();
            entries
                .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
                .map(|entry| entry.path())
        };
        let exact = Some(folder.join(name)).filter(|path| path.is_file());
        exact.or_else(in_any_case).filter(|path| path.is_file())
    };
    let beside = scenario
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    within(beside.into()).or_else(|| within(beside.join(".."))).ok_or_else(|| text!(
"its map `{name}` was not found. Put it beside the scenario or one folder up, or give it with `--map`.",
"die Karte `{name}` fehlt. Lege sie neben das Szenario oder einen Ordner höher, oder nenne sie mit `--map`."))
}

/// Without a `map`, it looks for the one that it names.
pub(super) fn read_scenario(text: &str, path: &Path, map: Option<Layout>) -> Result<Scene, Text> {
    let rows = lines(text).skip_while(|(_, line)| line.to_lowercase().starts_with("version"));
    let mut trips: Vec<Trip> = rows
        .take(MAX_ACTORS as usize)
        .map(read_trip)
        .collect::<Result<_, _>>()?;
    let first = trips.first().ok_or_else(|| {
        text!(
            "the scenario lists no robot",
            "das Szenario nennt keinen Roboter"
        )
    })?;
    let mut map = match map {
        Some(map) => map,
        None => read_map_file(&find_map(&first.map, path)?)?,
    };
    let blocked = field::covered(&map);
    for Trip { line, ends, .. } in &trips {
        if let Some(cell) = ends
            .iter()
            .find(|cell| !map.size.contains(**cell) || blocked[map.size.index(**cell)])
        {
            return Err(text!(
                "{cell} is not a free cell of the map",
                "{cell} ist kein freies Feld der Karte"
            )
            .on_line(*line));
        }
    }
    let note = leave_out_clashes(&mut trips);
    let pair = |(trip, tag): (&Trip, u32)| {
        [
            Piece::tagged(&ROBOT, trip.ends[0], tag),
            Piece::tagged(&TARGET, trip.ends[1], tag),
        ]
    };
    map.reserve = trips.iter().zip(0..).flat_map(pair).collect();
    let mut spec = WorldSpec::new(&ROBOT_WORLD).with_map(map);
    spec.params.follow(&ROBOTS, trips.len().min(USUAL_ROBOTS));
    adopt_benchmark_rules(&mut spec);
    Ok(Scene {
        note,
        ..Scene::new(spec)
    })
}

pub(super) fn adopt_benchmark_rules(spec: &mut WorldSpec) {
    spec.params.store(&DIAGONAL, Value::Flag(false));
    spec.params.store(&PARKED, Value::Name("yield".into()));
}

/// The rows of a scenario for a single agent are tasks of their own, which may share their ends.
fn leave_out_clashes(trips: &mut Vec<Trip>) -> Option<Text> {
    let all = trips.len();
    let mut starts = HashSet::new();
    let mut goals = HashSet::new();
    let mut first_line = None;
    trips.retain(
        |&Trip {
             line,
             ends: [start, goal],
             ..
         }| {
            if starts.contains(&start) || goals.contains(&goal) {
                first_line.get_or_insert(line);
                return false;
            }
            starts.insert(start);
            goals.insert(goal);
            true
        },
    );
    let line = first_line?;
    let count = all - trips.len();
    Some(text!(
        "Rows that share a start or a target with an earlier one are left out: {count} of {all}, the first in line {line}.",
        "Zeilen, die Start oder Ziel mit einer früheren teilen, sind ausgelassen: {count} von {all}, zuerst Zeile {line}."
    ))
}
