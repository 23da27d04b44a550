//! The instances of university courses: the rows and columns, a grid of `.` and `@`, the number of
//! robots, and a line for each with its start and its goal, the row first.

use super::numbers;
use crate::document::scene::Scene;
use crate::sim::{Cell, Layout, MAX_SIDE, Size};
use crate::text::{Text, text};
use crate::worlds::robots::formats::moving_ai::lines;
use crate::worlds::robots::formats::trips::{Trip, scene_of};
use crate::worlds::robots::rules::terrain;

/// `None` if it is no such text.
pub fn read(text: &str) -> Option<Result<Scene, Text>> {
    let mut lines = lines(text).peekable();
    let (head, size) = lines.next()?;
    let [rows, columns] = numbers(size)?;
    lines.peek()?.1.starts_with(['.', '@']).then(|| {
        let size = Size::checked(columns.into(), rows.into(), MAX_SIDE);
        let map = read_grid(size.map_err(|problem| problem.on_line(head))?, &mut lines)?;
        scene_of(map, read_trips(lines)?, usize::MAX)
    })
}

fn read_grid<'a>(
    size: Size,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Layout, Text> {
    let Size { width, height } = size;
    let misfit = || {
        text!(
            "the first line asks for {height} rows of {width} cells, each `.` or `@`",
            "die erste Zeile verlangt {height} Zeilen mit {width} Feldern, jedes `.` oder `@`"
        )
    };
    let mut blocked = Vec::new();
    for (number, line) in lines.take(height as usize) {
        let row: String = line.split_whitespace().collect();
        if row.len() != width as usize || row.contains(|glyph| glyph != '.' && glyph != '@') {
            return Err(misfit().on_line(number));
        }
        blocked.extend(row.chars().map(|glyph| glyph == '@'));
    }
    match blocked.len() == size.area() {
        true => Ok(Layout::new(size, terrain::rectangles(size, &blocked))),
        false => Err(misfit()),
    }
}

fn read_trips<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Trip>, Text> {
    let [count] = lines
        .next()
        .and_then(|(_, line)| numbers(line))
        .ok_or_else(|| {
            text!(
                "the number of robots has to follow the grid",
                "nach dem Gitter muss die Zahl der Roboter stehen"
            )
        })?;
    let count = count.max(0) as usize;
    let trip = |(line, text): (usize, &str)| {
        let [row, column, goal_row, goal_column] = numbers(text).ok_or_else(|| {
            text!(
                "a robot needs four numbers: the row and the column of its start, and of its goal",
                "ein Roboter braucht vier Zahlen: Zeile und Spalte seines Starts und seines Ziels"
            )
            .on_line(line)
        })?;
        let ends = [Cell::new(column, row), Cell::new(goal_column, goal_row)];
        Ok(Trip { line, ends })
    };
    let trips: Vec<Trip> = lines.take(count).map(trip).collect::<Result<_, Text>>()?;
    match trips.len() {
        listed if listed == count => Ok(trips),
        listed => Err(text!(
            "it announces {count} robots, and lists {listed}",
            "sie kündigt {count} Roboter an und nennt {listed}"
        )),
    }
}
