//! How the ants' pieces are written.

use super::params::{color, tag_of};
use super::pieces::{ANT, FOOD, FOOD_PER_STROKE, HILL, MAX_FOOD, WATER};
use crate::sim::{Cell, Fields, Notation, Piece, Value, no_such_field};
use crate::text::{Phrase, Text};

pub(super) struct AntNotation;

impl Notation for AntNotation {
    fn glyph(&self, piece: &Piece) -> Option<char> {
        match piece.kind {
            kind if *kind == WATER => Some('~'),
            kind if *kind == HILL => Some(char::from(b'A' + piece.tag as u8)),
            kind if *kind == FOOD && piece.amount == MAX_FOOD => Some('@'),
            kind if *kind == FOOD => char::from_digit(piece.amount.into(), 10).or(Some('*')),
            _ => None,
        }
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '~' | '#' => Some(Piece::new(&WATER, cell)),
            'A'..='P' => Some(Piece::tagged(&HILL, cell, glyph as u32 - 'A' as u32)),
            '*' => Some(Piece {
                amount: FOOD_PER_STROKE,
                ..Piece::new(&FOOD, cell)
            }),
            '@' => Some(Piece {
                amount: MAX_FOOD,
                ..Piece::new(&FOOD, cell)
            }),
            '1'..='9' => Some(Piece {
                amount: glyph as u8 - b'0',
                ..Piece::new(&FOOD, cell)
            }),
            _ => None,
        }
    }

    fn legend(&self) -> Phrase {
        Phrase(
            "~ water, A to P hills, 1 to 9 food, * 20 food, @ 99 food",
            "~ Wasser, A bis P Hügel, 1 bis 9 Nahrung, * 20 Nahrung, @ 99 Nahrung",
        )
    }

    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        self.glyph(piece)
            .map(|glyph| if glyph == '@' { '*' } else { glyph })
            .or(Some(char::from(b'a' + piece.tag as u8)))
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if *piece.kind == HILL || *piece.kind == ANT {
            fields.insert("color".into(), color(piece.tag).0.into());
        }
        if *piece.kind == ANT || *piece.kind == FOOD {
            fields.insert(
                if *piece.kind == ANT { "food" } else { "amount" }.into(),
                piece.amount.into(),
            );
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        match (piece.kind.name, key, value) {
            ("hill" | "ant", "color", Value::Name(name)) if let Some(tag) = tag_of(name) => {
                piece.tag = tag
            }
            ("ant", "food", Value::Number(amount @ 0..=1))
            | ("food", "amount", Value::Number(amount @ 1..=99)) => {
                piece.amount = *amount as u8;
            }
            _ => return Err(no_such_field(piece, key, value)),
        }
        Ok(())
    }
}
