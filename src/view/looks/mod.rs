//! How each world looks.

mod ants;
mod kara;
mod robots;

use super::art::Sprite;
use super::board::Board;
use super::canvas::Canvas;
use super::theme::{INK, Theme};
use crate::scene::presentation::Overlay;
use crate::sim::*;
use bevy::prelude::Entity;
use egui::{Color32, Painter, Pos2, Rect};

static ALL: &[&dyn Look] = &[&robots::RobotsLook, &kara::KaraLook, &ants::AntsLook];

pub(crate) fn of(rules: &dyn Rules) -> &'static dyn Look {
    ALL.iter().copied().find(|look| look.rules().name() == rules.name()).expect("every world has a look")
}

/// A thing or an actor, where it is in this frame.
pub(crate) struct Placed {
    pub identity: Identity,
    pub place: Pos2,
    pub angle: f32,
    pub amount: u8,
}

pub(crate) trait Look: Sync {
    fn rules(&self) -> &'static dyn Rules;
    fn ground(&self, theme: Theme) -> Color32;
    fn terrain(&self, theme: Theme) -> Color32;

    /// The colour of something too small for its picture, and of its trail.
    fn dot(&self, identity: &Identity, theme: Theme) -> Color32;

    /// A kind's picture and tint, for brushes and legends.
    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32);

    /// The overlays that mean something here.
    fn overlays(&self) -> &'static [Overlay];

    fn draw_terrain(&self, canvas: &mut Canvas, occupancy: &Occupancy, cell: Cell);
    fn draw(&self, canvas: &mut Canvas, board: &Board, thing: &Placed);

    /// The world's own overlays, below the terrain.
    fn underlay(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Marks above everything.
    fn annotate(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Shows on the grid why the selected mover does what it does.
    fn inspect(&self, canvas: &mut Canvas, board: &Board, mover: Entity);
}

/// The colour of a team or a chart's line, in the order of the ant colonies.
pub(crate) fn team_color(tag: u32, theme: Theme) -> Color32 {
    const COLORS: [(u32, u32); 16] = [
        (0xe03a3a, 0xff5d5d),
        (0x2f72e4, 0x5e9bff),
        (0x27a048, 0x48cc6c),
        (0x33363d, 0x84889a),
        (0x9299a3, 0xc5cad2),
        (0x17b6cc, 0x42dcf0),
        (0x9549d6, 0xbd7ff5),
        (0xe0b000, 0xffd633),
        (0xf57c18, 0xff9a42),
        (0xf078b4, 0xff9bcd),
        (0x8c5a30, 0xb58050),
        (0x8fce1e, 0xb4f046),
        (0x22358c, 0x5666d6),
        (0x12847c, 0x2bb3a6),
        (0x8e1f3c, 0xc24565),
        (0xffffff, 0xffffff),
    ];
    let (light, dark) = COLORS[tag as usize % COLORS.len()];
    theme.pick(light, dark)
}

/// A shape for each team, so that colour is never the only sign. The second eight have it dark.
fn team_badge(tag: u32) -> (Sprite, Color32) {
    use Sprite::*;
    let shape = [Circle, Square, Triangle, Diamond, Plus, Star, Hexagon, Crescent][tag as usize % 8];
    (shape, if tag % 16 < 8 { Color32::WHITE } else { INK })
}

pub(crate) fn paint_team(painter: &Painter, rect: Rect, tag: u32, theme: Theme) {
    let (shape, tint) = team_badge(tag);
    painter.rect(rect, rect.width() * 0.25, team_color(tag, theme), (1.0, theme.line()), egui::StrokeKind::Inside);
    shape.paint(painter, rect.shrink(rect.width() * 0.16), tint);
}

pub(crate) fn paint_kind(painter: &Painter, rect: Rect, look: &dyn Look, kind: &Kind, tag: u32, theme: Theme) {
    if kind.role == Role::Terrain {
        painter.rect_filled(rect.shrink(1.0), 4.0, look.terrain(theme));
    }
    let (sprite, tint) = look.icon(kind, tag, theme);
    sprite.paint(painter, rect, tint);
}
