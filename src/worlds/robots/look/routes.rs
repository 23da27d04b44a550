//! Where robots are heading: straight lines to their targets, and the routes that they have
//! planned.

use super::fleet::Dress;
use super::hall::floor;
use crate::document::viewing::Overlay;
use crate::sim::{Cell, Identity, Roster, Tone};
use crate::text::{Phrase, text};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::legend::Legend;
use crate::view::overlays::MAX_LINES;
use crate::view::projection::middle;
use crate::view::projection::square;
use crate::view::ribbon::Taper;
use crate::worlds::robots::rules::inspect::{WayAhead, way_ahead};
use crate::worlds::robots::rules::params::strategy;
use crate::worlds::robots::rules::pieces::Robot;
use bevy::prelude::Entity;
use egui::Pos2;

pub(super) static LINES: Overlay = Overlay {
    name: "lines",
    label: Phrase("Target lines", "Zum Ziel"),
};

/// More routes than this could not be followed.
const MAX_PLANS: usize = 40;

pub(super) fn legend(board: &Board, dress: Dress) -> Option<Legend> {
    let words = text!("as the crow flies", "Luftlinie");
    let legend = Legend::titled(LINES.label).line(dress.line_color(1), words);
    board.overlays.contains(&LINES).then_some(legend)
}

/// With their tags and targets.
fn robots<'a>(board: &Board<'a>) -> impl Iterator<Item = (Entity, u32, Cell)> + use<'a> {
    let world = board.world;
    world.resource::<Roster>().entities().filter_map(|entity| {
        let (identity, robot) = world
            .entity(entity)
            .get_components::<(&Identity, &Robot)>()
            .ok()?;
        Some((entity, identity.tag, robot.target))
    })
}

pub(super) fn paint_target_lines(canvas: &mut Canvas, board: &Board) {
    if !board.overlays.contains(&LINES) {
        return;
    }
    let dress = Dress::of(canvas, board);
    for (entity, tag, target) in robots(board).take(MAX_LINES) {
        let color = floor(canvas.theme).lerp_to_gamma(dress.line_color(tag), 0.6);
        canvas.ribbon(
            &[board.place(entity), middle(target)],
            0.07,
            Taper::None,
            color,
        );
    }
    canvas.flush();
}

fn path(board: &Board, robot: Entity, way: &WayAhead) -> Vec<Pos2> {
    let cells = board.world.get::<Cell>(robot).into_iter().chain(&way.route);
    [board.place(robot)]
        .into_iter()
        .chain(cells.copied().map(middle))
        .collect()
}

pub(super) fn paint_plans(canvas: &mut Canvas, board: &Board) {
    let dress = Dress::of(canvas, board);
    // A rule that looks one step ahead has only that to show.
    let width = if strategy(board.params()).plans() {
        0.16
    } else {
        0.3
    };
    for (entity, tag, _) in robots(board).take(MAX_PLANS) {
        let path = path(board, entity, &way_ahead(board.world, entity));
        canvas.ribbon(
            &path,
            width * dress.size,
            Taper::None,
            dress.line_color(tag),
        );
    }
}

pub(super) fn inspect(canvas: &mut Canvas, board: &Board, robot: Entity) {
    let way = way_ahead(board.world, robot);
    let accent = canvas.theme.accent();
    let red = canvas.theme.tone(Tone::Bad);
    canvas.ribbon(&path(board, robot, &way), 0.14, Taper::None, accent);
    for cell in way.blocked {
        canvas.fill(square(cell), red.gamma_multiply(0.45));
        canvas.outline(square(cell), red);
    }
    if let Some(robot) = board.world.get::<Robot>(robot) {
        let margin = Dress::of(canvas, board).size / 2.0 - 0.35;
        canvas.outline(square(robot.target).expand(margin), accent);
    }
}
