//! How a world looks. Each registers its own.

use super::Style;
use super::art::Sprite;
use super::board::Board;
use super::canvas::Canvas;
use super::legend::Legend;
use super::theme::Theme;
use crate::sim::{Cell, Kind, Listing, Param, Pose, WorldType};
use bevy::prelude::{App, Entity, Resource, World};
use egui::{Color32, Painter, Rect};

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

/// A thing or an actor that is too small for its picture.
pub(crate) struct Dot<'a> {
    pub cell: Cell,
    pub pose: Option<&'a Pose>,
    pub color: Color32,
}

/// The methods that paint are called in this order.
pub(crate) trait Look: Sync {
    fn ground_color(&self, theme: Theme) -> Color32;

    /// For terrain that is too small for its picture.
    fn terrain_color(&self, board: &Board, theme: Theme) -> Color32;

    /// Of the mover with this tag.
    fn trail_color(&self, canvas: &Canvas, board: &Board, tag: u32) -> Color32;

    /// A kind's picture and tint, for brushes and the key.
    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32);

    /// For the world's own overlays, and for colours that mean something.
    fn legends(&self, _canvas: &Canvas, _board: &Board) -> Vec<Legend> {
        Vec::new()
    }

    /// The whole viewport, within the map and beyond it, and the overlays that lie below terrain.
    fn paint_ground(&self, canvas: &mut Canvas, board: &Board);

    fn paint_terrain(&self, canvas: &mut Canvas, board: &Board);

    /// Shows on the ground what a parameter means.
    fn explain(&self, _canvas: &mut Canvas, _board: &Board, _param: &Param) {}

    /// What is drawn in full however small the cells and however large the crowd.
    fn paint_landmarks(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Things and actors.
    fn paint_pieces(&self, canvas: &mut Canvas, board: &Board);

    /// In place of those for a crowd on small cells, from the bottom up.
    fn dots(&self, board: &Board, theme: Theme, paint: &mut dyn FnMut(Dot));

    /// Effects and signs, above everything.
    fn paint_events(&self, canvas: &mut Canvas, board: &Board);

    /// Shows on the grid why the selected mover does what it does.
    fn inspect(&self, canvas: &mut Canvas, board: &Board, mover: Entity);

    /// Beside the world, for a program that is no text.
    fn paint_diagram(&self, _: &Painter, _page: Rect, _: &World, _: &Listing, _: Style) {}
}

pub(crate) fn paint_kind(
    painter: &Painter,
    rect: Rect,
    look: &dyn Look,
    kind: &Kind,
    tag: u32,
    theme: Theme,
) {
    let (sprite, tint) = look.icon(kind, tag, theme);
    if (tint.intensity() - theme.panel().intensity()).abs() < 0.25 && tint != Color32::WHITE {
        // It would be lost on the panel.
        painter.rect_filled(rect, 5.0, theme.weak_text());
    }
    sprite.paint(painter, rect, tint);
}
