//! Grass, trees, leaves and mushrooms.

use super::models::pieces::{clover, toadstool};
use crate::playback::placement::{displacement, placement};
use crate::sim::{Cell, Layer, Pose};
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::chance::{chance, variant};
use crate::view::overlays::wrapped_copies;
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::scenery::{DECOR_PIXELS, Mottling};
use crate::view::theme::Theme;
use crate::worlds::kara::rules::events::{PutLeaf, TookLeaf};
use crate::worlds::kara::rules::pieces::{Leaf, Mushroom};
use bevy::prelude::{Curve, EaseFunction, With};
use egui::{Color32, Rect, Vec2, vec2};
use std::f32::consts::PI;

pub(super) const TREES: [Sprite; 3] = [
    sprite!("art/kara/tree-0"),
    sprite!("art/kara/tree-1"),
    sprite!("art/kara/tree-2"),
];
pub(super) const CLOVER: Sprite = sprite!("art/kara/leaf");
pub(super) const TOADSTOOL: Sprite = sprite!("art/kara/mushroom");
/// Two of grass, then two of flowers.
const DECOR: [Sprite; 4] = [
    sprite!("art/kara/decor-0"),
    sprite!("art/kara/decor-1"),
    sprite!("art/kara/decor-2"),
    sprite!("art/kara/decor-3"),
];
/// Large enough that its tips show round Kara.
const LEAF_SIZE: f32 = 0.9;

pub(super) fn lawn(theme: Theme) -> Color32 {
    theme.pick(0xdcf0ae, 0x3d5c45)
}

pub(super) fn paint_grass(canvas: &mut Canvas, board: &Board) {
    let occupancy = board.occupancy();
    let theme = canvas.theme;
    canvas.surroundings(
        theme.pick(0xaed581, 0x24392c),
        Mottling {
            chequer: 0,
            random: 0,
        },
    );
    let chequer = if theme == Theme::Dark { 18 } else { 10 };
    canvas.ground(
        canvas.projection.bounds(),
        lawn(theme),
        Mottling { chequer, random: 4 },
    );
    canvas.flush();
    canvas.scatter(&DECOR, 0.38, 0.66, |cell| !occupancy.size().contains(cell));
    canvas.scatter(&DECOR[..2], 0.16, 0.42, |cell| occupancy.is_walkable(cell));
}

pub(super) fn paint_trees(canvas: &mut Canvas, board: &Board) {
    let occupancy = board.occupancy();
    let trees: Vec<Cell> = (canvas.projection.cells(0))
        .filter(|cell| !occupancy.is_walkable(*cell))
        .collect();
    if canvas.cell_pixels() >= DECOR_PIXELS {
        for &cell in &trees {
            canvas.shadow(middle(cell), 1.0, 1.05);
        }
        canvas.flush();
    }
    let light = canvas.theme.daylight().lerp_to_gamma(Color32::WHITE, 0.5);
    for cell in trees {
        let aside = vec2(chance((cell, 1)) - 0.5, chance((cell, 2)) - 0.5) * 0.06;
        let tree = variant(&TREES, cell).at(middle(cell) + aside, 1.1);
        canvas.draw(tree.scaled(0.88 + 0.12 * chance((cell, 3))).tinted(light));
    }
}

/// One that is being put down grows under her.
pub(super) fn paint_leaves(canvas: &mut Canvas, board: &Board) {
    let animation = &board.animation;
    let is_animated = animation.strength(1.0) > 0.0;
    let growing = animation.under_way::<PutLeaf>().next();
    board.each::<&Cell, With<Leaf>>(|&cell| {
        let scale = match growing.filter(|(put, _)| put.cell == cell) {
            Some((_, share)) if is_animated => EaseFunction::BackOut.sample_clamped(share),
            Some(_) => animation.pop(animation.moment.tick, 1.0),
            None => 1.0,
        };
        if canvas.shows(middle(cell)) {
            canvas.draw(
                CLOVER
                    .at(middle(cell), LEAF_SIZE)
                    .scaled(scale)
                    .modelled(clover),
            );
        }
    });
    for took in animation.pending::<TookLeaf>().filter(|_| !is_animated) {
        canvas.draw(CLOVER.at(middle(took.cell), LEAF_SIZE).modelled(clover));
    }
    canvas.flush();
}

/// Above Kara: a small copy of a leaf that she or a mushroom stands on, and the one that she is
/// taking.
pub(super) fn paint_covered_leaves(canvas: &mut Canvas, board: &Board) {
    const CORNER: Vec2 = vec2(0.33, -0.33);
    let animation = &board.animation;
    let occupancy = board.occupancy();
    let is_being_put = |cell: Cell| animation.pending::<PutLeaf>().any(|put| put.cell == cell);
    board.each::<(&Cell, &Pose), ()>(|(&cell, pose)| {
        let (place, _) = placement(cell, pose, board.moment());
        for cell in [cell, cell + pose.step.reversed()] {
            let cover = 1.0 - 2.5 * place.distance(middle(cell));
            if cover > 0.0 && occupancy.has(Layer::Ground, cell) && !is_being_put(cell) {
                let corner = middle(cell).aside(CORNER).raised(0.3);
                canvas.draw_on_top(Sprite::DISC.at(corner, 0.4).scaled(cover));
                canvas.draw_on_top(CLOVER.at(corner, 0.3).scaled(cover));
            }
        }
    });
    for (took, share) in animation.under_way::<TookLeaf>() {
        let left = 1.0 - EaseFunction::QuadraticIn.sample_clamped(share);
        let lifted = middle(took.cell)
            .aside(Vec2::UP * 0.45 * (PI * share).sin())
            .raised(0.7 * share);
        let leaf = CLOVER
            .at(lifted, LEAF_SIZE)
            .scaled(left)
            .turned(2.0 * share)
            .modelled(clover);
        canvas.draw(leaf.faded(animation.strength(1.0) * (6.0 * share).min(1.0)));
    }
    canvas.flush();
}

pub(super) fn paint_mushrooms(canvas: &mut Canvas, board: &Board) {
    let moment = board.moment();
    let mut mushrooms = Vec::new();
    board.each::<(&Cell, &Pose), With<Mushroom>>(|(&cell, pose)| {
        let (place, _) = placement(cell, pose, moment);
        let sway = match pose.is_from(moment.tick) {
            true => (PI * moment.glide()).sin() * board.animation.strength(1.0),
            false => 0.0,
        };
        // It lags a little, so that she is seen to touch it.
        let place = place - displacement(pose.step) * 0.2 * sway.max(0.0).sqrt();
        let tilt = displacement(pose.step) * 0.2 * sway;
        let copies = wrapped_copies(
            canvas,
            board,
            Rect::from_center_size(place, Vec2::splat(0.9)),
        );
        let places = copies.into_iter().map(|shift| place + shift);
        mushrooms.extend(
            places
                .filter(|place| canvas.shows(*place))
                .map(|place| (place, tilt)),
        );
    });
    for &(place, _) in &mushrooms {
        canvas.shadow(place, 0.8, 0.9);
    }
    canvas.flush();
    for (place, tilt) in mushrooms {
        match canvas.is_diorama() {
            true => canvas.pose(
                Posed::new(toadstool, place, 1.0)
                    .tipped(tilt.y, tilt.x)
                    .scaled(canvas.share_on_map(place)),
            ),
            false => canvas.draw(TOADSTOOL.at(place, 0.86).turned(tilt.x)),
        }
    }
    canvas.flush();
}
