//! One piece in words, and what an ant sees.

use super::colonies::Colonies;
use super::map;
use super::map::Sight;
use super::names::player_name;
use super::params::VIEW_RANGE;
use super::params::color;
use super::pieces::{ANT, FOOD, WATER};
use crate::sim::{Inspector, Kind, Params, Piece};
use crate::text::{Text, text};
use bevy::prelude::*;

pub(super) struct AntInspector;

impl Inspector for AntInspector {
    fn label(&self, piece: &Piece) -> Text {
        let label = Text::from(piece.kind.label);
        match piece.kind {
            kind if *kind == WATER => label,
            kind if *kind == FOOD => label.join(" × ", Text::same(piece.amount)),
            _ => label.join(", ", color(piece.tag)),
        }
    }

    fn brushes(&self, world: &World, kind: &'static Kind) -> Vec<(u32, Text)> {
        let tags = if *kind == ANT {
            world.resource::<Colonies>().all.len() as u32
        } else {
            1
        };
        (0..tags)
            .map(|tag| {
                (
                    tag,
                    if *kind == ANT {
                        self.label(&Piece::tagged(kind, default(), tag))
                    } else {
                        kind.label.into()
                    },
                )
            })
            .collect()
    }

    fn explain(&self, world: &World, ant: Entity) -> Vec<Text> {
        let Some(Piece {
            cell, tag, amount, ..
        }) = Piece::of(world, ant)
        else {
            return Vec::new();
        };
        let params = world.resource::<Params>();
        let area = map::show_area(world, cell, tag, params.number(&VIEW_RANGE) as i32);
        let mut lines = vec![
            Text::same("Bot").join(": ", player_name(world, tag)),
            if amount > 0 {
                text!("Carries food.", "Trägt Nahrung.")
            } else {
                text!("Carries nothing.", "Trägt nichts.")
            },
            text!(
                "Its bot gets the {} numbered cells next:",
                "Als Nächstes erhält ihr Bot die {} nummerierten Felder:",
                area.len()
            ),
        ];
        for (sight, german) in [
            (Sight::Home, "eigener Hügel"),
            (Sight::Hill, "fremder Hügel"),
            (Sight::Food, "Nahrung"),
            (Sight::Friend, "Freund"),
            (Sight::Foe, "Feind"),
            (Sight::Water, "Wasser"),
        ] {
            let numbers: Vec<String> = (0..area.len())
                .filter(|at| area[*at] == sight)
                .map(|at| at.to_string())
                .collect();
            if !numbers.is_empty() {
                let word = sight.as_str();
                let numbers = numbers.join(", ");
                lines.push(text!(
                    "`{word}`: {numbers}",
                    "{german} (`{word}`): {numbers}"
                ));
            }
        }
        lines.push(text!("`empty`: all others", "leer (`empty`): alle anderen"));
        lines
    }
}
