//! What Kara senses.

use super::api::KaraCall;
use super::pieces::{LEAF, MUSHROOM, TREE};
use crate::sim::{Cell, Direction, Inspector, Kind, Occupancy, Piece, Step};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sensor {
    TreeFront,
    TreeLeft,
    TreeRight,
    MushroomFront,
    OnLeaf,
}

impl Sensor {
    pub const ALL: [Self; 5] = [
        Self::TreeFront,
        Self::TreeLeft,
        Self::TreeRight,
        Self::MushroomFront,
        Self::OnLeaf,
    ];

    pub(super) fn of_call(call: KaraCall) -> Option<Self> {
        [
            KaraCall::TreeFront,
            KaraCall::TreeLeft,
            KaraCall::TreeRight,
            KaraCall::MushroomFront,
            KaraCall::OnLeaf,
        ]
        .iter()
        .position(|known| *known == call)
        .map(|at| Self::ALL[at])
    }

    pub fn name(self) -> &'static str {
        [
            "treeFront",
            "treeLeft",
            "treeRight",
            "mushroomFront",
            "onLeaf",
        ][self as usize]
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::TreeFront => Phrase("Tree in front?", "Baum vorne?"),
            Self::TreeLeft => Phrase("Tree on the left?", "Baum links?"),
            Self::TreeRight => Phrase("Tree on the right?", "Baum rechts?"),
            Self::MushroomFront => Phrase("Mushroom in front?", "Pilz vorne?"),
            Self::OnLeaf => Phrase("On a leaf?", "Auf Kleeblatt?"),
        }
    }

    /// One word for where it looks, to go with its picture.
    pub fn whereabouts(self) -> Phrase {
        match self {
            Self::TreeFront | Self::MushroomFront => Phrase("ahead", "vorne"),
            Self::TreeLeft => Phrase("left", "links"),
            Self::TreeRight => Phrase("right", "rechts"),
            Self::OnLeaf => Phrase("on it", "darauf"),
        }
    }

    pub fn looks_for(self) -> &'static Kind {
        [&TREE, &TREE, &TREE, &MUSHROOM, &LEAF][self as usize]
    }
}

pub(crate) struct Senses<'a> {
    pub(super) occupancy: &'a Occupancy,
    pub(super) cell: Cell,
    pub(super) facing: Direction,
}

impl<'a> Senses<'a> {
    pub fn of(world: &'a World, kara: Entity) -> Option<Self> {
        let Piece { cell, facing, .. } = Piece::of(world, kara)?;
        Some(Self {
            occupancy: world.resource(),
            cell,
            facing,
        })
    }

    /// The cell that a sensor looks at.
    pub fn cell(&self, sensor: Sensor) -> Cell {
        let step = match sensor {
            Sensor::TreeFront | Sensor::MushroomFront => self.facing.step(),
            Sensor::TreeLeft => self.facing.left().step(),
            Sensor::TreeRight => self.facing.right().step(),
            Sensor::OnLeaf => Step::STAY,
        };
        self.occupancy
            .destination(self.cell, step)
            .unwrap_or(self.cell)
    }

    pub fn read(&self, sensor: Sensor) -> bool {
        self.occupancy
            .find(sensor.looks_for(), self.cell(sensor))
            .is_some()
    }
}

pub(super) struct KaraInspector;

impl Inspector for KaraInspector {
    fn explain(&self, world: &World, mover: Entity) -> Vec<Text> {
        let Some(senses) = Senses::of(world, mover) else {
            return Vec::new();
        };
        let answer = |sensor| {
            if senses.read(sensor) {
                text!("yes", "ja")
            } else {
                text!("no", "nein")
            }
        };
        Sensor::ALL
            .into_iter()
            .map(|sensor| Text::same(sensor.name()).join("(): ", answer(sensor)))
            .collect()
    }
}
