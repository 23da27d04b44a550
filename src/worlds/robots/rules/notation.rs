//! The robots' names, and how their pieces are written.

use super::pieces::{BARRIER, ROBOT, TARGET};
use crate::sim::{Cell, Fields, Kind, MAX_ACTORS, Notation, Piece, Value, no_such_field};
use crate::text::{Phrase, Text};

/// A to Z, then AA, AB and so on.
pub(crate) fn name(tag: u32) -> String {
    let letter = char::from(b'A' + (tag % 26) as u8);
    if tag < 26 {
        letter.into()
    } else {
        format!("{}{letter}", name(tag / 26 - 1))
    }
}

pub(super) fn tag_of(name: &str) -> Option<u32> {
    let number = name.bytes().try_fold(0u32, |number, letter| {
        let place = letter
            .is_ascii_alphabetic()
            .then(|| u32::from(letter.to_ascii_uppercase() - b'A') + 1)?;
        number.checked_mul(26)?.checked_add(place)
    });
    number?.checked_sub(1).filter(|tag| *tag < MAX_ACTORS)
}

/// A robot's name, or its target's in small letters.
pub(crate) fn name_of(kind: &Kind, tag: u32) -> String {
    if *kind == TARGET {
        name(tag).to_lowercase()
    } else {
        name(tag)
    }
}

pub(super) struct RobotNotation;

impl Notation for RobotNotation {
    fn glyph(&self, piece: &Piece) -> Option<char> {
        if *piece.kind == BARRIER {
            return Some('#');
        }
        name_of(piece.kind, piece.tag).parse().ok()
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '#' | '*' => Some(Piece::new(&BARRIER, cell)),
            'A'..='Z' => Some(Piece::tagged(&ROBOT, cell, glyph as u32 - 'A' as u32)),
            'a'..='z' => Some(Piece::tagged(&TARGET, cell, glyph as u32 - 'a' as u32)),
            _ => None,
        }
    }

    fn legend(&self) -> Phrase {
        Phrase(
            "# barrier, A to Z robots, a to z their targets",
            "# Hindernis, A bis Z Roboter, a bis z ihre Ziele",
        )
    }

    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        if *piece.kind == BARRIER {
            Some('*')
        } else {
            name_of(piece.kind, piece.tag).chars().last()
        }
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if *piece.kind == BARRIER {
            fields.extend([
                ("w".into(), piece.extent.width.into()),
                ("h".into(), piece.extent.height.into()),
            ]);
        } else {
            fields.insert("name".into(), name_of(piece.kind, piece.tag).into());
        }
        if piece.amount > 0 {
            fields.insert("parcel".into(), true.into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        match (*piece.kind == BARRIER, key, value) {
            (true, "w", Value::Number(side @ 1..=2048)) => piece.extent.width = *side as i32,
            (true, "h", Value::Number(side @ 1..=2048)) => piece.extent.height = *side as i32,
            (false, "parcel", Value::Flag(has_one)) if *piece.kind == ROBOT => {
                piece.amount = u8::from(*has_one)
            }
            (false, "name", Value::Name(name)) if let Some(tag) = tag_of(name) => piece.tag = tag,
            _ => return Err(no_such_field(piece, key, value)),
        }
        Ok(())
    }
}
