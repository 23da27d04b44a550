//! The overlays that any world can offer: heat maps and trails.

use super::board::Board;
use super::canvas::{Canvas, middle};
use super::look::Look;
use super::theme::rgb;
use crate::document::presentation::Overlay;
use crate::sim::{Cell, CellCounts, Heat, Identity, Occupancy, Pose, Roster, Step, Trail, clock};
use crate::text::Phrase;
use egui::{Color32, vec2};

pub(crate) static TRAILS: Overlay = Overlay {
    name: "trails",
    label: Phrase("Trails", "Spuren"),
};
pub(crate) static VISITS: Overlay = Overlay {
    name: "visits",
    label: Phrase("Visits", "Besuche"),
};
pub(crate) static WAITING: Overlay = Overlay {
    name: "waiting",
    label: Phrase("Waiting", "Warten"),
};

/// Lines for more movers than this would only be a smear.
pub(crate) const MAX_LINES: usize = 1500;

pub(super) fn below_terrain(canvas: &mut Canvas, board: &Board) {
    let Some(Heat(counts)) = board
        .world
        .get_resource::<Heat>()
        .filter(|heat| heat.0.len() == canvas.projection.map.area())
    else {
        return;
    };
    type Count = fn(&CellCounts) -> u16;
    let maps: [(&Overlay, Count, Color32); 2] = [
        (&VISITS, |counts| counts.visits, rgb(0x8a3ffc)),
        (&WAITING, |counts| counts.waits, rgb(0xf03a17)),
    ];
    for (overlay, count, color) in maps
        .into_iter()
        .filter(|(overlay, ..)| board.overlays.contains(overlay))
    {
        canvas.cell_image(board.id.with(overlay.name), board.version(canvas), || {
            let most = f32::from(counts.iter().map(count).max().unwrap_or(0).max(4));
            // The root keeps rarely trodden cells visible beside a hot spot.
            counts
                .iter()
                .map(|counts| color.gamma_multiply(0.8 * (f32::from(count(counts)) / most).sqrt()))
                .collect()
        });
    }
}

pub(super) fn below_actors(canvas: &mut Canvas, board: &Board, look: &dyn Look) {
    if !board.overlays.contains(&TRAILS) {
        return;
    }
    let world = board.world;
    let tick = clock(board.world).tick;
    let movers = world.resource::<Roster>().entities();
    let parts = movers.filter_map(|mover| {
        Some((
            mover,
            world
                .entity(mover)
                .get_components::<(&Identity, &Cell, &Trail, &Pose)>()
                .ok()?,
        ))
    });
    let near = parts
        .filter(|(_, (_, cell, ..))| canvas.shows(middle(**cell)) || canvas.cell_pixels() > 30.0);
    for (mover, (identity, &(mut cell), trail, pose)) in near.take(MAX_LINES) {
        let color = look.dot(identity, canvas.theme);
        for (age, step) in trail.steps().enumerate() {
            let is_under_way = age == 0 && pose.is_from(tick) && pose.step != Step::STAY;
            let head = if is_under_way {
                board.place(mover)
            } else {
                middle(cell)
            };
            let tail = middle(cell) - vec2(step.x.into(), step.y.into());
            canvas.line(
                [head, tail],
                0.16,
                color.gamma_multiply(0.75 * (1.0 - age as f32 / Trail::LENGTH as f32)),
            );
            cell = world
                .resource::<Occupancy>()
                .destination(cell, step.reversed())
                .unwrap_or(cell);
        }
    }
}
