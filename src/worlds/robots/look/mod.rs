//! Robots on the floor of a hall, among shelves, walls, hedges or blocks.

mod events;
mod fleet;
mod hall;
mod models;
mod routes;
mod rovers;
mod sprites;

use super::rules::ROBOT_WORLD;
use super::rules::params::{DIAGONAL, EFFORT, HEIGHT, PARKED, PASSAGE, STRATEGY, WIDTH};
use super::rules::pieces::{ROBOT, Robot, TARGET};
use crate::document::catalog::CatalogAppExt;
use crate::sim::{Cell, Kind, Param, Pose, Size};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::board::{Dot, Look};
use crate::view::canvas::Canvas;
use crate::view::diorama::relief::Bulk;
use crate::view::diorama::site::SitePlan;
use crate::view::legend::Legend;
use crate::view::look::LookAppExt;
use crate::view::overlays::{TRAILS, VISITS, WAITING};
use crate::view::theme::Theme;
use bevy::prelude::{App, Entity};
use egui::Color32;
use fleet::Dress;

pub(super) fn plugin(app: &mut App) {
    app.add_look(&ROBOT_WORLD, &RobotsLook);
    for overlay in [&TRAILS, &routes::LINES, &VISITS, &WAITING] {
        app.add_overlay(&ROBOT_WORLD, overlay);
    }
}

struct RobotsLook;

impl Look for RobotsLook {
    fn ground_color(&self, theme: Theme) -> Color32 {
        hall::floor(theme)
    }

    fn terrain_color(&self, board: &Board, theme: Theme) -> Color32 {
        hall::top_color(board, theme)
    }

    fn trail_color(&self, canvas: &Canvas, board: &Board, tag: u32) -> Color32 {
        let color = Dress::of(canvas, board).line_color(tag);
        hall::floor(canvas.theme).lerp_to_gamma(color, 0.5)
    }

    fn icon(&self, kind: &Kind, _: u32, theme: Theme) -> (Sprite, Color32) {
        match kind {
            _ if *kind == ROBOT => (sprites::BODY, fleet::moving_color(theme)),
            _ if *kind == TARGET => (sprites::TARGET_PAD, fleet::moving_color(theme)),
            _ => (sprite!("art/robots/block"), Color32::WHITE),
        }
    }

    fn legends(&self, canvas: &Canvas, board: &Board) -> Vec<Legend> {
        let dress = Dress::of(canvas, board);
        dress
            .legend()
            .into_iter()
            .chain(routes::legend(board, dress))
            .collect()
    }

    fn bulk(&self, map: Size) -> Option<Bulk> {
        models::hall::bulk(map)
    }

    fn site(&self, board: &Board, bulk: Bulk, theme: Theme) -> SitePlan {
        models::hall::site(board.occupancy(), hall::landscape(board), bulk, theme)
    }

    fn paint_ground(&self, canvas: &mut Canvas, board: &Board) {
        hall::paint_floor(canvas, board);
    }

    fn paint_terrain(&self, canvas: &mut Canvas, board: &Board) {
        hall::paint_barriers(canvas, board);
    }

    fn explain(&self, canvas: &mut Canvas, board: &Board, param: &Param) {
        if [&STRATEGY, &DIAGONAL, &PARKED, &EFFORT].contains(&param) {
            routes::paint_plans(canvas, board);
        } else if *param == PASSAGE {
            hall::mark_passages(canvas, board);
        } else if *param == WIDTH {
            canvas.mark_width();
        } else if *param == HEIGHT {
            canvas.mark_height();
        }
    }

    fn paint_landmarks(&self, canvas: &mut Canvas, board: &Board) {
        routes::paint_target_lines(canvas, board);
    }

    fn paint_pieces(&self, canvas: &mut Canvas, board: &Board) {
        match canvas.is_diorama() {
            true => rovers::pose(canvas, board),
            false => sprites::paint(canvas, board),
        }
    }

    fn dots(&self, board: &Board, theme: Theme, paint: &mut dyn FnMut(Dot)) {
        let moment = board.moment();
        board.each::<(&Cell, &Pose, &Robot), ()>(|(&cell, pose, robot)| {
            let color = fleet::state_color(cell, robot, moment, theme);
            paint(Dot {
                cell,
                pose: Some(pose),
                color,
            });
        });
    }

    fn paint_events(&self, canvas: &mut Canvas, board: &Board) {
        events::paint(canvas, board);
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, robot: Entity) {
        routes::inspect(canvas, board, robot);
    }
}
