//! A map as plain data.

use super::grid::{MAX_ACTORS, Size};
use super::occupancy::Occupancy;
use super::piece::{Kind, Layer, Piece, Role, pieces};
use crate::text::{Text, text};
use bevy::prelude::*;
use std::sync::Arc;

/// A map with everything on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub size: Size,
    pub pieces: Vec<Piece>,
    /// Pieces that a file lists for later, such as the further robots of a benchmark.
    pub reserve: Arc<[Piece]>,
}

impl Layout {
    pub fn new(size: Size, pieces: Vec<Piece>) -> Self {
        Self {
            size,
            pieces,
            reserve: Arc::default(),
        }
    }

    pub fn of(world: &World) -> Self {
        let pieces = pieces::<()>(world)
            .into_iter()
            .map(|(_, piece)| piece)
            .collect();
        Self::new(world.resource::<Occupancy>().size(), pieces)
    }

    pub fn all(&self, kind: &Kind) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.kind == kind)
    }

    pub fn without(&self, unwanted: impl Fn(&Piece) -> bool) -> Self {
        Self::new(
            self.size,
            self.pieces
                .iter()
                .filter(|piece| !unwanted(piece))
                .copied()
                .collect(),
        )
    }

    /// Checks that all pieces are inside, off the terrain, and alone on their layer unless they may
    /// `stack`.
    pub fn check(&self, stack: bool) -> Result<(), Text> {
        if self
            .pieces
            .iter()
            .filter(|piece| piece.kind.role == Role::Mover)
            .count()
            > MAX_ACTORS as usize
        {
            return Err(too_many_actors());
        }
        let mut taken = vec![0u8; self.size.area()];
        for piece in &self.pieces {
            let layer = piece.kind.layer();
            let rivals = match layer {
                Layer::Terrain => u8::MAX,
                Layer::Actors if stack => Layer::Terrain.bit(),
                _ => Layer::Terrain.bit() | layer.bit(),
            };
            for cell in piece.cells() {
                let problem = if !self.size.contains(cell) {
                    text!(
                        "on {cell} is outside the map",
                        "auf {cell} liegt außerhalb der Karte"
                    )
                } else if taken[self.size.index(cell)] & rivals != 0 {
                    text!(
                        "on {cell} has no room: the cell is taken",
                        "auf {cell} hat keinen Platz: das Feld ist belegt"
                    )
                } else {
                    taken[self.size.index(cell)] |= layer.bit();
                    continue;
                };
                return Err(Text::from(piece.kind.label).join(" ", problem));
            }
        }
        Ok(())
    }

    /// Ids follow this order, so the same picture gives the same run however it was listed.
    pub(super) fn sort(&mut self) {
        self.pieces.sort_by_key(|piece| {
            (
                piece.kind.layer(),
                piece.kind.name,
                piece.tag,
                piece.cell.y,
                piece.cell.x,
                piece.amount,
            )
        });
    }
}

pub(crate) fn too_many_actors() -> Text {
    text!(
        "a world holds at most {MAX_ACTORS} actors",
        "eine Welt fasst höchstens {MAX_ACTORS} Figuren"
    )
}
