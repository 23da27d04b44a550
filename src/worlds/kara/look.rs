//! Kara on her meadow.

use super::rules::KARA_WORLD;
use super::rules::pieces::{KARA, LEAF, MUSHROOM, TREE};
use super::rules::sensors::{Senses, Sensor};
use super::rules::stats::KaraStats;
use crate::document::catalog::CatalogAppExt;
use crate::sim::{Cell, Identity, Kind, Occupancy};
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, middle, square};
use crate::view::look::{Look, LookAppExt, Placed};
use crate::view::overlays::{TRAILS, VISITS};
use crate::view::theme::{INK, Theme, rgb};
use bevy::prelude::*;
use egui::Color32;

pub(super) fn plugin(app: &mut App) {
    app.add_look(&KARA_WORLD, &KaraLook);
    for overlay in [&TRAILS, &VISITS] {
        app.add_overlay(&KARA_WORLD, overlay);
    }
}

const KARA_SPRITE: Sprite = sprite!("art/kara");
const TREE_SPRITE: Sprite = sprite!("art/tree");
const LEAF_SPRITE: Sprite = sprite!("art/leaf");
const MUSHROOM_SPRITE: Sprite = sprite!("art/mushroom");
const PASSED_EXIT_SPRITE: Sprite = sprite!("art/passed-exit");

struct KaraLook;

impl Look for KaraLook {
    fn ground(&self, theme: Theme) -> Color32 {
        theme.pick(0xeef5dc, 0x27352b)
    }

    fn terrain(&self, theme: Theme) -> Color32 {
        theme.pick(0x3a8550, 0x3a8550)
    }

    fn dot(&self, identity: &Identity, _: Theme) -> Color32 {
        rgb(match identity.kind {
            kind if *kind == LEAF => 0x6fcf3a,
            kind if *kind == MUSHROOM => 0xff7a29,
            _ => 0xe5323b,
        })
    }

    fn icon(&self, kind: &Kind, _: u32, _: Theme) -> (Sprite, Color32) {
        let pictures = [
            (&TREE, TREE_SPRITE),
            (&LEAF, LEAF_SPRITE),
            (&MUSHROOM, MUSHROOM_SPRITE),
        ];
        (
            pictures
                .into_iter()
                .find(|(known, _)| *known == kind)
                .map_or(KARA_SPRITE, |(_, sprite)| sprite),
            Color32::WHITE,
        )
    }

    fn draw_terrain(&self, canvas: &mut Canvas, _: &Occupancy, cell: Cell) {
        canvas.sprite(TREE_SPRITE, middle(cell), 1.0, Color32::WHITE);
    }

    fn draw(&self, canvas: &mut Canvas, _: &Board, thing: &Placed) {
        let size = if *thing.identity.kind == KARA {
            canvas.points(16.0).max(0.92)
        } else {
            0.86
        };
        let (sprite, tint) = self.icon(thing.identity.kind, 0, canvas.theme);
        canvas.turned_sprite(sprite, thing.place, size, thing.angle, tint);
    }

    fn underlay(&self, canvas: &mut Canvas, board: &Board) {
        for exit in &board.world.resource::<KaraStats>().passed {
            canvas.fill(square(*exit), rgb(0xffb020).gamma_multiply(0.35));
            canvas.sprite(
                PASSED_EXIT_SPRITE,
                middle(*exit),
                canvas.points(10.0).max(0.7),
                Color32::WHITE,
            );
        }
        canvas.flush();
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, kara: Entity) {
        let Some(senses) = Senses::of(board.world, kara) else {
            return;
        };
        for sensor in Sensor::ALL {
            let cell = square(senses.cell(sensor));
            let is_lit = senses.read(sensor);
            // Two sensors look ahead, so the mushroom's lamp is in the other corner.
            let lamp = if sensor == Sensor::MushroomFront {
                cell.right_top()
            } else {
                cell.left_top()
            }
            .lerp(cell.center(), 0.5);
            if is_lit {
                canvas.fill(cell, rgb(0xffe14d).gamma_multiply(0.45));
            }
            canvas.sprite(Sprite::DISC, lamp, 0.5, INK);
            canvas.sprite(
                Sprite::DISC,
                lamp,
                0.45,
                if is_lit { rgb(0xffe14d) } else { rgb(0x8b93a1) },
            );
            canvas.flush();
            let (sprite, tint) = self.icon(sensor.looks_for(), 0, canvas.theme);
            canvas.sprite(
                sprite,
                lamp,
                0.32,
                tint.gamma_multiply(if is_lit { 1.0 } else { 0.45 }),
            );
            canvas.flush();
        }
    }
}
