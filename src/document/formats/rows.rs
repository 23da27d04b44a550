//! A map as text rows, with a list for the pieces that no character can stand for.

use crate::sim::{
    Cell, Fields, Layout, MAX_ACTORS, MAX_SIDE, Piece, Size, Value, WorldType, too_many_actors,
};
use crate::text::{Text, text};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TypedMap {
    pub rows: Spanned<String>,
    #[serde(default)]
    pub pieces: Vec<Spanned<TypedPiece>>,
}

/// The pieces that a scene lists, as far as they have been read.
pub(crate) struct Listed {
    world_type: &'static WorldType,
    pieces: Vec<Piece>,
}

impl Listed {
    /// Robots with their targets, and something on every cell.
    const MAX: usize = 2 * MAX_ACTORS as usize + (MAX_SIDE * MAX_SIDE) as usize;

    pub fn new(world_type: &'static WorldType) -> Self {
        Self {
            world_type,
            pieces: Vec::new(),
        }
    }

    pub fn add(&mut self, typed: &TypedPiece) -> Result<(), Text> {
        let count = typed.count.unwrap_or(1) as usize;
        if count > Self::MAX - self.pieces.len() {
            return Err(too_many_actors());
        }
        self.pieces
            .extend(std::iter::repeat_n(typed.read(self.world_type)?, count));
        Ok(())
    }
}

#[derive(Deserialize)]
pub(crate) struct TypedPiece {
    kind: String,
    x: u16,
    y: u16,
    count: Option<u32>,
    #[serde(flatten)]
    fields: BTreeMap<String, Value>,
}

impl TypedMap {
    /// `line_at` turns a position in the file into its line.
    pub fn read(
        self,
        mut listed: Listed,
        line_at: impl Fn(usize) -> usize,
    ) -> Result<Layout, Text> {
        for typed in &self.pieces {
            listed
                .add(typed.get_ref())
                .map_err(|problem| problem.on_line(line_at(typed.span().start)))?;
        }
        let Listed {
            world_type,
            pieces: listed,
        } = listed;
        let rows = without_margins(self.rows.get_ref());
        let blank_after = self
            .rows
            .get_ref()
            .chars()
            .rev()
            .take_while(|glyph| glyph.is_whitespace())
            .filter(|glyph| *glyph == '\n')
            .count();
        let height = rows.len();
        let first_line = (line_at(self.rows.span().end) + 1).saturating_sub(blank_after + height);
        let width = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        let size = Size::checked(width as i64, height as i64, MAX_SIDE)
            .map_err(|problem| problem.on_line(first_line))?;
        let detailed: BTreeSet<_> = listed
            .iter()
            .map(|piece| (piece.cell, piece.kind.name))
            .collect();
        let mut pieces = Vec::new();
        for (row, y) in rows.iter().zip(0..) {
            for (glyph, x) in row
                .chars()
                .zip(0..)
                .filter(|(glyph, _)| !matches!(glyph, '.' | ' '))
            {
                let piece = world_type
                    .notation
                    .piece_for(glyph, Cell::new(x, y))
                    .ok_or_else(|| {
                        let problem = text!(
                            "`{glyph}` means nothing in this map. Use . for ground,",
                            "`{glyph}` bedeutet in dieser Karte nichts. Es gibt . für Boden,"
                        );
                        problem
                            .join(" ", world_type.notation.legend())
                            .on_line(first_line + y as usize)
                    })?;
                pieces
                    .extend((!detailed.contains(&(piece.cell, piece.kind.name))).then_some(piece));
            }
        }
        pieces.extend(listed);
        Ok(Layout::new(size, pieces))
    }
}

/// Indentation and blank lines round the rows are the file's, not the map's. Where spaces stand for
/// ground, that is only the indentation that all rows share.
fn without_margins(text: &str) -> Vec<&str> {
    let mut rows: Vec<&str> = text
        .trim_end()
        .lines()
        .map(str::trim_end)
        .skip_while(|row| row.is_empty())
        .collect();
    let indent = |row: &str| row.bytes().take_while(u8::is_ascii_whitespace).count();
    let has_spaces = rows.iter().any(|row| row.trim_start().contains(' '));
    let spells_ground = rows.iter().any(|row| row.contains('.')) && !has_spaces;
    let shared = rows
        .iter()
        .filter(|row| !row.is_empty())
        .map(|row| indent(row))
        .min()
        .unwrap_or(0);
    let width = rows.first().map(|row| row.trim_start().len());
    let is_block = !has_spaces && rows.iter().all(|row| Some(row.trim_start().len()) == width);
    for row in &mut rows {
        *row = if spells_ground || is_block {
            row.trim_start()
        } else {
            row.get(shared..).unwrap_or_default()
        };
    }
    rows
}

impl TypedPiece {
    fn read(&self, world_type: &WorldType) -> Result<Piece, Text> {
        let mut piece = Piece::new(
            world_type.kind(&self.kind)?,
            Cell::new(self.x.into(), self.y.into()),
        );
        for (key, value) in self.fields.iter() {
            world_type.notation.read_field(&mut piece, key, value)?;
        }
        Ok(piece)
    }
}

/// What a map's rows and its list of pieces are called.
pub(crate) struct Keys(&'static str, &'static str);

impl Keys {
    pub const MAP: Self = Self("rows", "pieces");
    pub const START: Self = Self("start", "start_pieces");
    pub const GOAL: Self = Self("goal", "goal_pieces");
}

pub(crate) fn write(world_type: &WorldType, layout: &Layout, Keys(rows, pieces): Keys) -> String {
    let size = layout.size;
    let mut glyphs = vec!['.'; size.area()];
    let mut listed: Vec<&Piece> = Vec::new();
    for piece in &layout.pieces {
        let glyph = world_type
            .notation
            .glyph(piece)
            .filter(|_| glyphs[size.index(piece.cell)] == '.');
        if let Some(glyph) = glyph {
            for cell in piece.cells() {
                glyphs[size.index(cell)] = glyph;
            }
        }
        if glyph.and_then(|glyph| world_type.notation.piece_for(glyph, piece.cell))
            != Some(Piece {
                extent: Size::ONE,
                ..*piece
            })
        {
            listed.push(piece);
        }
    }
    let mut text = format!("{rows} = '''\n");
    text.extend(
        glyphs
            .chunks(size.width as usize)
            .flat_map(|row| row.iter().chain(&['\n'])),
    );
    text += "'''\n";
    if !listed.is_empty() {
        text += &format!("{pieces} = [\n");
        for alike in listed.chunk_by(|a, b| a == b) {
            let piece = alike[0];
            let mut fields = Fields::new();
            world_type.notation.describe(piece, &mut fields);
            fields.extend((alike.len() > 1).then(|| ("count".into(), alike.len().into())));
            text += &format!(
                "  {{ kind = \"{}\", x = {}, y = {}",
                piece.kind.name, piece.cell.x, piece.cell.y
            );
            text.extend(
                fields
                    .iter()
                    .map(|(key, value)| format!(", {key} = {value}")),
            );
            text += " },\n";
        }
        text += "]\n";
    }
    text
}
