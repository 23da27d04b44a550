//! Kara on a mown field in a meadow.

pub mod automaton;
mod events;
mod ladybug;
mod meadow;
mod models;
mod sensors;

use super::rules::KARA_WORLD;
use super::rules::params::{CORRIDORS, WIDTH};
use super::rules::pieces::{KARA, LEAF, MUSHROOM, TREE};
use crate::document::catalog::CatalogAppExt;
use crate::sim::{Cell, Identity, Kind, Listing, Param, Pose, Size, Terrain};
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::board::Board;
use crate::view::board::{Dot, Look};
use crate::view::canvas::Canvas;
use crate::view::diorama::relief::Bulk;
use crate::view::diorama::site::SitePlan;
use crate::view::look::LookAppExt;
use crate::view::overlays::{TRAILS, VISITS};
use crate::view::theme::{Theme, rgb};
use bevy::prelude::{App, Entity, Without, World};
use egui::{Color32, Painter, Rect};

pub(super) fn plugin(app: &mut App) {
    app.add_look(&KARA_WORLD, &KaraLook);
    for overlay in [&TRAILS, &VISITS] {
        app.add_overlay(&KARA_WORLD, overlay);
    }
}

struct KaraLook;

fn picture_of(kind: &Kind) -> Sprite {
    match kind {
        _ if *kind == TREE => meadow::TREES[0],
        _ if *kind == LEAF => meadow::CLOVER,
        _ if *kind == MUSHROOM => meadow::TOADSTOOL,
        _ => ladybug::WALKING[1],
    }
}

impl Look for KaraLook {
    fn ground_color(&self, theme: Theme) -> Color32 {
        meadow::lawn(theme)
    }

    fn terrain_color(&self, _: &Board, theme: Theme) -> Color32 {
        theme.pick(0x3a8550, 0x16301f)
    }

    fn trail_color(&self, canvas: &Canvas, _: &Board, _: u32) -> Color32 {
        canvas.theme.pick(0xf0927c, 0xb8625a)
    }

    fn icon(&self, kind: &Kind, _: u32, _: Theme) -> (Sprite, Color32) {
        (picture_of(kind), Color32::WHITE)
    }

    fn bulk(&self, map: Size) -> Option<Bulk> {
        models::meadow::bulk(map)
    }

    fn site(&self, board: &Board, bulk: Bulk, theme: Theme) -> SitePlan {
        models::meadow::site(board.occupancy(), bulk, theme)
    }

    fn paint_ground(&self, canvas: &mut Canvas, board: &Board) {
        meadow::paint_grass(canvas, board);
    }

    fn paint_terrain(&self, canvas: &mut Canvas, board: &Board) {
        meadow::paint_trees(canvas, board);
    }

    fn explain(&self, canvas: &mut Canvas, _: &Board, param: &Param) {
        if *param == WIDTH {
            canvas.mark_width();
        } else if *param == CORRIDORS {
            canvas.mark_height();
        }
    }

    fn paint_landmarks(&self, canvas: &mut Canvas, board: &Board) {
        events::paint_passed_exits(canvas, board);
    }

    fn paint_pieces(&self, canvas: &mut Canvas, board: &Board) {
        meadow::paint_leaves(canvas, board);
        meadow::paint_mushrooms(canvas, board);
        ladybug::paint(canvas, board);
        meadow::paint_covered_leaves(canvas, board);
    }

    fn dots(&self, board: &Board, _: Theme, paint: &mut dyn FnMut(Dot)) {
        for (kind, color) in [(&LEAF, 0x4fb82a), (&MUSHROOM, 0xff7a29), (&KARA, 0xe5323b)] {
            board.each::<(&Identity, &Cell, Option<&Pose>), Without<Terrain>>(
                |(identity, &cell, pose)| {
                    if identity.kind == kind {
                        paint(Dot {
                            cell,
                            pose,
                            color: rgb(color),
                        });
                    }
                },
            );
        }
    }

    fn paint_events(&self, canvas: &mut Canvas, board: &Board) {
        events::paint(canvas, board);
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, kara: Entity) {
        sensors::paint_lamps(canvas, board, kara);
    }

    fn paint_diagram(
        &self,
        painter: &Painter,
        page: Rect,
        world: &World,
        listing: &Listing,
        style: Style,
    ) {
        automaton::paint(painter, page, world, listing, style);
    }
}
