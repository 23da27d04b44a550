//! The text files of GreenfootKara, which hold several worlds each.

use crate::sim::{Cell, Direction, Kind, Layout, Piece, Size};
use crate::text::{Text, text};
use crate::worlds::kara::rules::pieces::{DIRECTIONS, KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE};

const MAX_LEVELS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Level<'a> {
    pub name: &'a str,
    width: Option<i64>,
    height: Option<i64>,
    facing: Option<Direction>,
    /// How many rows there are, and how many up to the last that is not blank.
    length: i32,
    filled: i32,
    /// Those that are not blank, each with its `y`. One more than fits is enough to
    /// refuse them.
    rows: Vec<(i32, &'a str)>,
}

fn header(line: &str) -> Option<(String, &str)> {
    line.split_once(':')
        .map(|(key, value)| (key.trim().to_lowercase(), value.trim()))
}

fn is_of_a_row(glyph: char) -> bool {
    glyph.is_whitespace() || "#@.$*+".contains(glyph)
}

pub(crate) fn levels(text: &str) -> Result<Vec<Level<'_>>, Text> {
    let mut levels: Vec<Level> = Vec::new();
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim_start().starts_with(';'))
    {
        let misfit = || {
            text!(
                "`{}` is not understood here",
                "`{}` passt hier nicht",
                line.trim()
            )
            .on_line(number)
        };
        if levels.len() > MAX_LEVELS {
            return Err(text!(
                "a file holds at most {MAX_LEVELS} worlds",
                "eine Datei fasst höchstens {MAX_LEVELS} Welten"
            ));
        }
        match (header(line), levels.last_mut()) {
            (Some((key, name)), _) if key == "world" || key == "level" => levels.push(Level {
                name,
                ..Level::default()
            }),
            (_, None) => {}
            (Some((key, value)), Some(level)) => {
                match (key.as_str(), value.to_lowercase().as_str()) {
                    ("x", _) => level.width = Some(value.parse().map_err(|_| misfit())?),
                    ("y", _) => level.height = Some(value.parse().map_err(|_| misfit())?),
                    ("kara", way) => {
                        level.facing = Some(
                            DIRECTIONS[["up", "left", "down", "right"]
                                .iter()
                                .position(|known| *known == way)
                                .ok_or_else(misfit)?],
                        )
                    }
                    // Such as `Password:`.
                    _ => {}
                }
            }
            (None, Some(level)) if line.chars().all(is_of_a_row) => level.add_row(line.trim_end()),
            // A note, which GreenfootKara passes over too.
            (None, Some(_)) => {}
        }
    }
    Ok(levels)
}

impl<'a> Level<'a> {
    fn add_row(&mut self, row: &'a str) {
        if !row.is_empty() {
            self.rows
                .extend((self.rows.len() <= LONGEST_SIDE as usize).then_some((self.length, row)));
            self.filled = self.length + 1;
        }
        self.length += 1;
    }

    pub fn layout(&self) -> Result<Layout, Text> {
        let widest = self
            .rows
            .iter()
            .map(|(.., row)| row.chars().count())
            .max()
            .unwrap_or(0);
        let size = Size::checked(
            self.width.unwrap_or(widest as i64),
            self.height.unwrap_or(self.filled.into()),
            LONGEST_SIDE,
        )?;
        let mut pieces = Vec::new();
        for &(y, row) in &self.rows {
            for (glyph, cell) in row
                .chars()
                .zip(0..)
                .map(|(glyph, x)| (glyph, Cell::new(x, y)))
                .filter(|(glyph, _)| *glyph != ' ')
            {
                let kinds: &[&Kind] = match glyph {
                    // GreenfootKara passes over what it has no use for.
                    _ if !size.contains(cell) => &[],
                    '#' => &[&TREE],
                    '@' => &[&KARA],
                    '.' => &[&LEAF],
                    '$' => &[&MUSHROOM],
                    '*' => &[&LEAF, &MUSHROOM],
                    '+' => &[&LEAF, &KARA],
                    _ => &[],
                };
                let facing = |kind: &Kind| {
                    if *kind == KARA {
                        self.facing.unwrap_or(Direction::East)
                    } else {
                        Direction::North
                    }
                };
                pieces.extend(kinds.iter().map(|kind| Piece {
                    facing: facing(kind),
                    ..Piece::new(kind, cell)
                }));
            }
        }
        Ok(Layout::new(size, pieces))
    }
}
