//! How a world looks. Each registers its own.

use super::art::Sprite;
use super::board::Board;
use super::canvas::Canvas;
use super::theme::Theme;
use crate::sim::{Cell, Identity, Kind, Occupancy, Role, WorldType};
use bevy::prelude::*;
use egui::{Color32, Painter, Pos2, Rect};

#[derive(Resource, Clone, Default)]
pub(crate) struct Looks(Vec<(&'static WorldType, &'static dyn Look)>);

impl Looks {
    pub fn of(&self, world_type: &WorldType) -> &'static dyn Look {
        let found = self.0.iter().find(|(owner, _)| *owner == world_type);
        found.expect("every world registers a look").1
    }
}

pub(crate) trait LookAppExt {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self;
}

impl LookAppExt for App {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Looks>()
            .0
            .push((world_type, look));
        self
    }
}

/// A thing or an actor, where it is in this frame.
pub(crate) struct Placed {
    pub identity: Identity,
    pub place: Pos2,
    pub angle: f32,
    pub amount: u8,
}

pub(crate) trait Look: Sync {
    fn ground(&self, theme: Theme) -> Color32;
    fn terrain(&self, theme: Theme) -> Color32;

    /// The colour of something too small for its picture, and of its trail.
    fn dot(&self, identity: &Identity, theme: Theme) -> Color32;

    /// A kind's picture and tint, for brushes and legends.
    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32);

    fn draw_terrain(&self, canvas: &mut Canvas, occupancy: &Occupancy, cell: Cell);
    fn draw(&self, canvas: &mut Canvas, board: &Board, thing: &Placed);

    /// The world's own overlays, below the terrain.
    fn underlay(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Marks above everything.
    fn annotate(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Shows on the grid why the selected mover does what it does.
    fn inspect(&self, canvas: &mut Canvas, board: &Board, mover: Entity);
}

pub(crate) fn paint_kind(
    painter: &Painter,
    rect: Rect,
    look: &dyn Look,
    kind: &Kind,
    tag: u32,
    theme: Theme,
) {
    if kind.role == Role::Terrain {
        painter.rect_filled(rect.shrink(1.0), 4.0, look.terrain(theme));
    }
    let (sprite, tint) = look.icon(kind, tag, theme);
    sprite.paint(painter, rect, tint);
}
