//! How Kara's pieces are written.

use super::pieces::{KARA, LEAF, MUSHROOM, TREE};
use crate::sim::{Cell, Direction, Fields, Notation, Piece, Value, no_such_field};
use crate::text::{Phrase, Text};

const FACINGS: [(Direction, char, &str); 4] = [
    (Direction::North, '^', "north"),
    (Direction::East, '>', "east"),
    (Direction::South, 'v', "south"),
    (Direction::West, '<', "west"),
];

pub(super) struct KaraNotation;

impl Notation for KaraNotation {
    fn glyph(&self, piece: &Piece) -> Option<char> {
        let facing = FACINGS
            .iter()
            .find(|(facing, ..)| *facing == piece.facing)
            .map(|(_, glyph, _)| *glyph);
        [(&TREE, '#'), (&LEAF, '*'), (&MUSHROOM, 'o')]
            .iter()
            .find(|(kind, _)| *kind == piece.kind)
            .map(|known| known.1)
            .or(facing)
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '#' => Some(Piece::new(&TREE, cell)),
            '*' => Some(Piece::new(&LEAF, cell)),
            'o' => Some(Piece::new(&MUSHROOM, cell)),
            _ => FACINGS
                .iter()
                .find(|known| known.1 == glyph)
                .map(|known| Piece {
                    facing: known.0,
                    ..Piece::new(&KARA, cell)
                }),
        }
    }

    fn legend(&self) -> Phrase {
        Phrase(
            "# tree, * leaf, o mushroom, ^ > v < Kara",
            "# Baum, * Kleeblatt, o Pilz, ^ > v < Kara",
        )
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if let Some((.., name)) = FACINGS
            .iter()
            .find(|(facing, ..)| *piece.kind == KARA && *facing == piece.facing)
        {
            fields.insert("facing".into(), (*name).into());
        }
        if *piece.kind == LEAF && piece.tag != 0 {
            fields.insert("type".into(), piece.tag.into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        if let ("leaf", "type", Value::Number(sort @ 0..=255)) = (piece.kind.name, key, value) {
            piece.tag = *sort as u32;
            return Ok(());
        }
        let known = FACINGS.iter().find(|(.., name)| {
            *piece.kind == KARA && key == "facing" && value.to_string() == *name
        });
        piece.facing = known.ok_or_else(|| no_such_field(piece, key, value))?.0;
        Ok(())
    }
}
