//! The `.map` and `.scen` files of the Moving AI benchmarks.

use super::trips::{Trip, scene_of};
use crate::document::scene::Scene;
use crate::files;
use crate::files::MAX_TEXT_BYTES;
use crate::sim::{Cell, Layout, MAX_ACTORS, MAX_SIDE, Size};
use crate::text::{Text, text};
use crate::worlds::robots::rules::terrain;
use std::path::{Path, PathBuf};

/// How many of a scenario's robots take part unless the user says otherwise.
const USUAL_ROBOTS: usize = 100;

/// The lines that are not blank, trimmed, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// Some generators write `32.0`.
pub(super) fn whole<T: std::str::FromStr>(number: &str) -> Option<T> {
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
    let (size, head) = loop {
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
                let size = Size::checked(width, height, MAX_SIDE);
                break (size.map_err(|problem| problem.on_line(number))?, number);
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
    for (number, line) in (1..).zip(text.lines()).skip(head) {
        // A space is ground, unless the row is wider than the map with it.
        let is_exact = line.chars().count() == width as usize && blocked.len() < size.area();
        let row = if is_exact { line } else { line.trim() };
        if row.is_empty() {
            continue;
        }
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
                '.' | ' ' | 'G' | 'S' | 'E' => false,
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

/// A row of a scenario.
struct Row {
    map: String,
    /// Of that map, as the row states it.
    size: Option<(i32, i32)>,
    trip: Trip,
}

/// Counted from the end, because a map's path may have spaces.
fn read_row((line, text): (usize, &str)) -> Result<Row, Text> {
    const MAX_WORDS: usize = 100;
    let words: Vec<&str> = text.split_whitespace().take(MAX_WORDS).collect();
    let trip = || {
        let [
            _bucket,
            map @ ..,
            width,
            height,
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
        (!map.is_empty() && words.len() < MAX_WORDS).then_some(Row {
            map: map.join(" "),
            size: whole(width).zip(whole(height)),
            trip: Trip {
                line,
                ends: [cell(start_x, start_y)?, cell(goal_x, goal_y)?],
            },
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

/// The path in a file is from somebody else's machine, so only its last part counts.
fn last_part(named: &str) -> &str {
    named.rsplit(['/', '\\']).next().unwrap_or(named)
}

/// The map that a solver's problem or result names.
pub(super) fn map_named_in(text: &str) -> Option<&str> {
    lines(text).find_map(|(_, line)| {
        Some(
            line.strip_prefix("map_file")?
                .trim_start()
                .strip_prefix('=')?
                .trim(),
        )
    })
}

pub(super) fn find_map(named: &str, scenario: &Path) -> Result<PathBuf, Text> {
    let name = last_part(named);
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
    // Solvers keep their maps in a folder of their own, near the top of their project.
    let of_solvers = ["", "..", "../.."]
        .into_iter()
        .flat_map(|up| ["map", "maps"].map(|maps| beside.join(up).join(maps)));
    let mut folders = [beside.into(), beside.join("..")]
        .into_iter()
        .chain(of_solvers);
    folders.find_map(within).ok_or_else(|| text!(
        "its map `{name}` was not found. Put it beside this file or one folder up, or give it with `--map`.",
        "die Karte `{name}` fehlt. Lege sie neben diese Datei oder einen Ordner höher, oder nenne sie mit `--map`."))
}

/// Without a `map`, it looks for the one that it names.
pub(super) fn read_scenario(text: &str, path: &Path, map: Option<Layout>) -> Result<Scene, Text> {
    let rows = lines(text).skip_while(|(_, line)| line.to_lowercase().starts_with("version"));
    let rows: Vec<Row> = rows
        .take(MAX_ACTORS as usize)
        .map(read_row)
        .collect::<Result<_, _>>()?;
    let first = rows.first().ok_or_else(|| {
        text!(
            "the scenario lists no robot",
            "das Szenario nennt keinen Roboter"
        )
    })?;
    let map = match map {
        Some(map) => map,
        None => read_map_file(&find_map(&first.map, path)?)?,
    };
    let (own, others): (Vec<&Row>, Vec<&Row>) = rows
        .iter()
        .partition(|row| last_part(&row.map) == last_part(&first.map));
    let notes = [note_on_size(first, map.size), note_on_other_maps(&others)];
    let mut scene = scene_of(map, own.iter().map(|row| row.trip).collect(), USUAL_ROBOTS)?;
    notes
        .into_iter()
        .flatten()
        .for_each(|note| scene.add_note(note));
    Ok(scene)
}

fn note_on_size(row: &Row, Size { width, height }: Size) -> Option<Text> {
    let (across, down) = row.size.filter(|stated| *stated != (width, height))?;
    Some(text!(
        "The scenario is for a map of {across} × {down} cells, but this one has {width} × {height}.",
        "Das Szenario gilt für eine Karte mit {across} × {down} Feldern, diese hat aber {width} × {height}."
    ))
}

fn note_on_other_maps(rows: &[&Row]) -> Option<Text> {
    let first = rows.first()?;
    let (count, line, map) = (rows.len(), first.trip.line, last_part(&first.map));
    Some(text!(
        "Rows for another map are left out: {count}, the first in line {line}, for `{map}`.",
        "Zeilen für eine andere Karte sind ausgelassen: {count}, zuerst Zeile {line}, für `{map}`."
    ))
}
