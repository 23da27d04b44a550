//! Each colony's mound, and the flag with its shape beside it.

use super::models::hill;
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::teams::{team_badge, team_color, team_rim};
use crate::view::theme::rgb;
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::events::Delivered;
use crate::worlds::ants::rules::names::own_name;
use egui::{Pos2, Vec2, vec2};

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

/// A hill of the diorama.
pub(super) struct Mound {
    place: Pos2,
    colony: u32,
    size: f32,
}

impl Mound {
    /// Each grows with the food that it has gathered, and swells with what it has in store.
    pub fn all(canvas: &Canvas, board: &Board) -> Vec<Self> {
        let colonies = &board.world.resource::<Colonies>().all;
        let mound = |(place, colony): (Pos2, u32)| {
            let on_the_way = board
                .animation
                .pending::<Delivered>()
                .filter(|delivered| delivered.colony == colony)
                .count() as f32;
            let share = |amount: u64, half: f32| {
                let amount = (amount as f32 - on_the_way).max(0.0);
                amount / (amount + half)
            };
            let own = &colonies[colony as usize];
            let growth = 0.5 * share(own.score, 60.0) + 0.3 * share(own.store, 20.0);
            Self {
                place,
                colony,
                size: hill_size(canvas) * (0.95 + growth),
            }
        };
        hills(board).map(mound).collect()
    }

    /// Of the ground with its hills.
    pub fn height(mounds: &[Self], place: Pos2) -> f32 {
        let height =
            |mound: &Self| mound.size * hill::height(mound.place.distance(place) / mound.size);
        mounds.iter().map(height).fold(0.0, f32::max)
    }

    /// Its flag faces the viewer.
    fn pose(&self, canvas: &mut Canvas, board: &Board) {
        let Self {
            place,
            colony,
            size,
        } = *self;
        let color = team_color(colony, canvas.theme);
        canvas.glow(
            place,
            2.6 * size,
            team_rim(colony, canvas.theme)
                .unwrap_or(color)
                .lerp_to_gamma(rgb(0xffc27a), 0.5)
                .gamma_multiply(0.45),
        );
        canvas.shadow(place, size, 1.05);
        canvas.pose(Posed::new(hill::hill, place, size).tinted(color));
        let pole = place + heading(canvas.turn() + 0.9) * 0.26 * size;
        let wave = board.animation.cycle(8).unwrap_or(0.0);
        canvas.pose(
            Posed::new(hill::flag, pole, size)
                .turned(canvas.turn())
                .tinted(color)
                .striding(wave),
        );
        let cloth = pole
            .raised(hill::CLOTH.y * size)
            .aside(Vec2::X * hill::CLOTH.x * size);
        let (shape, ink) = team_badge(colony, canvas.theme);
        canvas.draw(shape.at(cloth, 0.2 * hill_size(canvas)).tinted(ink));
    }
}

pub(super) fn paint_mounds(canvas: &mut Canvas, board: &Board) {
    if canvas.is_diorama() {
        return Mound::all(canvas, board)
            .iter()
            .for_each(|mound| mound.pose(canvas, board));
    }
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

/// Those of the flat map.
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
            canvas.name_plate(place.aside(below), name, team_color(colony, canvas.theme));
        }
    }
    canvas.flush();
}
