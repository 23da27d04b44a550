//! Each colony's mound, and the flag with its shape beside it.

use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::projection::middle;
use crate::view::teams::{team_badge, team_color, team_rim};
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::names::own_name;
use egui::{Pos2, vec2};

pub(super) const MOUND: Sprite = sprite!("art/ants/hill");
const BAND: Sprite = sprite!("art/ants/hill-band");
const FLAG: Sprite = sprite!("art/ants/flag");

/// In cells.
pub(super) fn hill_size(canvas: &Canvas) -> f32 {
    canvas
        .points(32.0)
        .min(9.0)
        .max(canvas.points(17.0))
        .max(2.3)
}

/// With their colonies.
pub(super) fn hills<'a>(board: &Board<'a>) -> impl Iterator<Item = (Pos2, u32)> + use<'a> {
    let colonies = board.world.resource::<Colonies>().all.iter();
    colonies.map(|colony| middle(colony.hill)).zip(0..)
}

pub(super) fn paint_mounds(canvas: &mut Canvas, board: &Board) {
    let size = hill_size(canvas);
    for (place, _) in hills(board) {
        canvas.shadow(place, size, 1.0);
    }
    canvas.flush();
    for (place, colony) in hills(board) {
        if let Some(rim) = team_rim(colony, canvas.theme) {
            canvas.draw(Sprite::DISC.at(place, size).scaled(1.1).tinted(rim));
        }
    }
    canvas.flush();
    for (place, _) in hills(board) {
        canvas.draw(MOUND.at(place, size));
    }
    canvas.flush();
    for (place, colony) in hills(board) {
        canvas.draw(
            BAND.at(place, size)
                .tinted(team_color(colony, canvas.theme)),
        );
    }
}

pub(super) fn paint_flags(canvas: &mut Canvas, board: &Board) {
    let theme = canvas.theme;
    let hill = hill_size(canvas);
    let size = 0.72 * hill;
    // The pole stands on the mound's rim, and the cloth flies clear of it.
    let to_flag = vec2(0.36, -0.28) * hill + vec2(0.31, -0.47) * size;
    let to_cloth = to_flag + vec2(0.07, -0.156) * size;
    for (place, colony) in hills(board) {
        if let Some(rim) = team_rim(colony, theme) {
            canvas.draw(
                Sprite::GLOW
                    .at(place + to_cloth, size)
                    .stretched(1.4, 1.1)
                    .tinted(rim)
                    .faded(0.7),
            );
        }
    }
    canvas.flush();
    for (place, colony) in hills(board) {
        canvas.draw(
            FLAG.at(place + to_flag, size)
                .tinted(team_color(colony, theme)),
        );
    }
    canvas.flush();
    for (place, colony) in hills(board) {
        let (shape, ink) = team_badge(colony, theme);
        canvas.draw(shape.at(place + to_cloth, 0.42 * size).tinted(ink));
    }
    canvas.flush();
}

/// Those of outside bots, below their hills.
pub(super) fn paint_names(canvas: &mut Canvas, board: &Board) {
    let below = vec2(0.0, 0.5 * hill_size(canvas) + canvas.points(9.0));
    for (place, colony) in hills(board) {
        if let Some(name) = own_name(board.world, colony) {
            canvas.name_plate(place + below, name, team_color(colony, canvas.theme));
        }
    }
    canvas.flush();
}
