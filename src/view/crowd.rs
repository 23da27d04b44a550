//! Many things on small cells: dots with a streak, or one image.

use super::art::Sprite;
use super::board::Board;
use super::board::Dot;
use super::canvas::Canvas;
use super::cell_image::Edges;
use super::projection::middle;
use crate::playback::placement::{displacement, placement};
use crate::sim::{Identity, Step, Terrain};
use bevy::prelude::{With, Without};
use egui::{Color32, Rect, Vec2};

/// Below this many pixels a cell, a crowd is dots.
const PICTURE_PIXELS: f32 = 6.0;
/// From this many things on, a crowd is painted into one image.
const THRONG: usize = 12_000;

fn count(board: &Board) -> usize {
    let query = board
        .world
        .try_query_filtered::<(), (With<Identity>, Without<Terrain>)>();
    query.map_or(0, |mut query| query.iter(board.world).len())
}

pub(super) fn is_dots(canvas: &Canvas, board: &Board) -> bool {
    canvas.cell_pixels() < PICTURE_PIXELS && count(board) > board.look.most_pictures(canvas)
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let theme = canvas.theme;
    if count(board) <= THRONG {
        return board
            .look
            .dots(board, theme, &mut |dot| paint_dot(canvas, board, dot));
    }
    let size = canvas.projection.map;
    canvas.cell_image(
        board.id.with("throng"),
        board.version(canvas),
        Edges::Sharp,
        || {
            let mut colors = vec![Color32::TRANSPARENT; size.area()];
            let mut set = |dot: Dot| colors[size.index(dot.cell)] = dot.color;
            board.look.dots(board, theme, &mut set);
            colors
        },
    );
}

fn paint_dot(canvas: &mut Canvas, board: &Board, Dot { cell, pose, color }: Dot) {
    if !canvas.shows(middle(cell)) {
        return;
    }
    let (small, large) = (canvas.points(1.5).max(0.8), canvas.points(3.0).max(1.1));
    if let Some(staging) = &mut canvas.staging {
        return match pose {
            Some(pose) => staging.speck(placement(cell, pose, board.moment()).0, large, color),
            None => staging.speck(middle(cell), small, color),
        };
    }
    let Some(pose) = pose else {
        let side = Vec2::splat(small);
        return canvas.fill(Rect::from_center_size(middle(cell), side), color);
    };
    let (place, angle) = placement(cell, pose, board.moment());

    let is_moving = pose.is_from(board.moment().tick) && board.moment().since <= 0.0;
    if is_moving && pose.step != Step::STAY {
        // Streaks that lie alike show a flow, even in a still.
        let behind = displacement(pose.step).normalized() * -1.2 * large;
        let streak = Sprite::DISC.at(place + behind, large).stretched(0.8, 3.4);
        canvas.draw(streak.turned(angle).tinted(color).faded(0.3));
    }
    canvas.draw(Sprite::DISC.at(place, large).tinted(color));
}
