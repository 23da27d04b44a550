//! Ants on an island of sand.

mod ants;
mod events;
mod explanations;
mod food;
mod hills;
mod island;
mod models;
mod overlays;

pub(super) use overlays::TERRITORY;

use super::rules::ANT_WORLD;
use super::rules::pieces::{ANT, Ant, FOOD, Food, HILL};
use crate::document::catalog::CatalogAppExt;
use crate::sim::{Cell, Identity, Kind, Param, Pose, Size};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::board::{Dot, FEW, Look};
use crate::view::canvas::Canvas;
use crate::view::diorama::relief::Bulk;
use crate::view::diorama::site::SitePlan;
use crate::view::legend::Legend;
use crate::view::look::LookAppExt;
use crate::view::overlays::{TRAILS, VISITS};
use crate::view::teams::team_color;
use crate::view::theme::Theme;
use bevy::prelude::{App, Entity, With};
use egui::Color32;

pub(super) fn plugin(app: &mut App) {
    app.add_look(&ANT_WORLD, &AntsLook);
    for overlay in [
        &TRAILS,
        &VISITS,
        &TERRITORY,
        &overlays::SCENT,
        &overlays::EYES,
    ] {
        app.add_overlay(&ANT_WORLD, overlay);
    }
}

/// Of a cell.
const SMALLEST_ANT_PIXELS: f32 = 2.5;
const MOST_SMALL_ANTS: usize = 4000;

/// On small cells of the flat map a hill lies above the ants, or a busy road would bury it.
fn hides_ants(canvas: &Canvas) -> bool {
    canvas.points(10.0) > 1.0 && !canvas.is_diorama()
}

struct AntsLook;

impl Look for AntsLook {
    fn ground_color(&self, theme: Theme) -> Color32 {
        island::sand(theme)
    }

    fn terrain_color(&self, _: &Board, theme: Theme) -> Color32 {
        island::sea(theme)
    }

    fn trail_color(&self, canvas: &Canvas, _: &Board, tag: u32) -> Color32 {
        island::sand(canvas.theme).lerp_to_gamma(team_color(tag, canvas.theme), 0.45)
    }

    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32) {
        match kind {
            _ if *kind == ANT => (ants::WALKING[1], team_color(tag, theme)),
            _ if *kind == FOOD => (food::HEAPS[1], Color32::WHITE),
            _ if *kind == HILL => (hills::MOUND, Color32::WHITE),
            _ => (sprite!("art/ants/pond"), Color32::WHITE),
        }
    }

    fn legends(&self, canvas: &Canvas, board: &Board) -> Vec<Legend> {
        overlays::legends(canvas, board)
    }

    fn bulk(&self, map: Size) -> Option<Bulk> {
        models::island::bulk(map)
    }

    fn site(&self, board: &Board, bulk: Bulk, theme: Theme) -> SitePlan {
        models::island::site(board.occupancy(), bulk, theme)
    }

    fn paint_ground(&self, canvas: &mut Canvas, board: &Board) {
        island::paint_sand(canvas, board);
    }

    fn paint_overlays(&self, canvas: &mut Canvas, board: &Board) {
        overlays::paint_below(canvas, board);
        if canvas.is_diorama() {
            overlays::paint_veil(canvas, board);
        }
    }

    fn paint_terrain(&self, canvas: &mut Canvas, board: &Board) {
        island::paint_water(canvas, board);
    }

    fn explain(&self, canvas: &mut Canvas, board: &Board, param: &Param) {
        explanations::explain(canvas, board, param);
    }

    fn paint_landmarks(&self, canvas: &mut Canvas, board: &Board) {
        events::paint_flashes(canvas, board);
        if !hides_ants(canvas) {
            hills::paint_mounds(canvas, board);
        }
    }

    fn paint_pieces(&self, canvas: &mut Canvas, board: &Board) {
        food::paint_piles(canvas, board);
        events::paint_fallen(canvas, board);
        ants::paint(canvas, board);
    }

    /// A road of dots is not taken for ants.
    fn most_pictures(&self, canvas: &Canvas) -> usize {
        match canvas.cell_pixels() {
            SMALLEST_ANT_PIXELS.. => MOST_SMALL_ANTS,
            _ => FEW,
        }
    }

    fn dots(&self, board: &Board, theme: Theme, paint: &mut dyn FnMut(Dot)) {
        board.each::<&Cell, With<Food>>(|&cell| {
            paint(Dot {
                cell,
                pose: None,
                color: food::GOLD,
            })
        });
        board.each::<(&Identity, &Cell, &Pose), With<Ant>>(|(ant, &cell, pose)| {
            paint(Dot {
                cell,
                pose: Some(pose),
                color: team_color(ant.tag, theme),
            });
        });
    }

    fn paint_events(&self, canvas: &mut Canvas, board: &Board) {
        if hides_ants(canvas) {
            hills::paint_mounds(canvas, board);
        }
        if !canvas.is_diorama() {
            hills::paint_flags(canvas, board);
        }
        hills::paint_names(canvas, board);
        events::paint(canvas, board);
        if !canvas.is_diorama() {
            overlays::paint_veil(canvas, board);
        }
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, ant: Entity) {
        explanations::inspect(canvas, board, ant);
    }
}
