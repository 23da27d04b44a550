//! The overlays that any world can offer: heat maps and trails.

use super::board::Board;
use super::cache::cached;
use super::canvas::Canvas;
use super::cell_image::Edges;
use super::legend::Legend;
use super::projection::middle;
use super::ribbon::Taper;
use super::theme::Theme;
use crate::document::viewing::Overlay;
use crate::playback::placement::displacement;
use crate::sim::{Cell, CellCounts, Heat, Identity, Pose, Roster, Step, Trail};
use crate::text::{Phrase, Text, text};
use egui::{Color32, Pos2, Rect, Vec2, vec2};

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

struct HeatMap {
    overlay: &'static Overlay,
    count: fn(&CellCounts) -> u16,
    /// The coolest and the hottest colour.
    colors: fn(Theme) -> [Color32; 2],
    unit: Phrase,
}

static HEAT_MAPS: [HeatMap; 2] = [
    HeatMap {
        overlay: &VISITS,
        count: |counts| counts.visits,
        colors: |theme| {
            [
                theme.pick(0xb98cff, 0x8a63e8),
                theme.pick(0x5b1fc4, 0xe6c2ff),
            ]
        },
        unit: Phrase("times", "Mal"),
    },
    HeatMap {
        overlay: &WAITING,
        count: |counts| counts.waits,
        colors: |theme| {
            [
                theme.pick(0xffb01f, 0xd9861a),
                theme.pick(0xe01e12, 0xff4530),
            ]
        },
        unit: Phrase("ticks", "Takte"),
    },
];

impl HeatMap {
    fn shown<'a>(board: &Board<'a>) -> impl Iterator<Item = &'static Self> + use<'a> {
        let overlays = board.overlays;
        HEAT_MAPS
            .iter()
            .filter(|map| overlays.contains(map.overlay))
    }

    fn counts<'a>(&self, board: &Board<'a>) -> impl Iterator<Item = u16> + use<'a> {
        let heat = board.world.get_resource::<Heat>();
        heat.into_iter().flat_map(|heat| &heat.0).map(self.count)
    }

    /// The count that gets the hottest colour.
    fn top(&self, canvas: &Canvas, board: &Board) -> u16 {
        let name = board.id.with((self.overlay.name, "top"));
        cached(canvas.painter.ctx(), name, board.version(canvas), || {
            self.counts(board).fold(4, u16::max)
        })
    }

    fn color(&self, share: f32, theme: Theme) -> Color32 {
        let [cool, hot] = (self.colors)(theme);
        // The root keeps rarely trodden cells visible beside a hot spot.
        let heat = share.sqrt();
        cool.lerp_to_gamma(hot, heat)
            .gamma_multiply(0.92 * heat.powf(0.8))
    }
}

pub(super) fn paint_heat(canvas: &mut Canvas, board: &Board) {
    let theme = canvas.theme;
    let area = canvas.projection.map.area();
    for map in HeatMap::shown(board) {
        let top = f32::from(map.top(canvas, board));
        canvas.cell_image(
            board.id.with(map.overlay.name),
            board.version(canvas),
            Edges::Smooth,
            || {
                let color = |count| map.color(f32::from(count) / top, theme);
                let mut colors: Vec<_> = map.counts(board).map(color).collect();
                colors.resize(area, Color32::TRANSPARENT);
                colors
            },
        );
    }
}

pub(super) fn legends(canvas: &Canvas, board: &Board) -> Vec<Legend> {
    let mut legends = Vec::new();
    for map in HeatMap::shown(board) {
        let top = Text::same(map.top(canvas, board)).join(" ", map.unit);
        let color = |share| map.color(share, canvas.theme);
        legends.push(Legend::ramp(map.overlay.label, [Text::same(0), top], color));
    }
    if board.overlays.contains(&TRAILS) {
        let steps = trail_steps(board);
        let words = text!("the last {steps} steps", "die letzten {steps} Schritte");
        let color = board.look.trail_color(canvas, board, 0);
        legends.push(Legend::titled(TRAILS.label).line(color, words));
    }
    legends
}

/// A crowd has shorter trails, or they would cover the ground.
fn trail_steps(board: &Board) -> usize {
    match board.world.resource::<Roster>().count() {
        ..=60 => Trail::LENGTH - 1,
        61..=300 => 12,
        _ => 6,
    }
}

pub(super) fn paint_trails(canvas: &mut Canvas, board: &Board) {
    if !board.overlays.contains(&TRAILS) {
        return;
    }
    let world = board.world;
    let steps = trail_steps(board);
    let near = canvas.projection.in_view().expand(2.0 * steps as f32);
    let movers = world.resource::<Roster>().entities().filter_map(|mover| {
        let parts = world
            .entity(mover)
            .get_components::<(&Identity, &Cell, &Trail, &Pose)>();
        parts
            .ok()
            .filter(|(_, cell, ..)| near.contains(middle(**cell)))
    });
    for (identity, cell, trail, pose) in movers.take(MAX_LINES) {
        let is_gliding = pose.is_from(board.moment().tick) && pose.step != Step::STAY;
        let to_go = if is_gliding {
            1.0 - board.moment().glide()
        } else {
            0.0
        };
        let path = path_back(*cell, *trail, steps, to_go);
        let color = board.look.trail_color(canvas, board, identity.tag);
        for shift in wrapped_copies(canvas, board, Rect::from_points(&path)) {
            let path: Vec<_> = path.iter().map(|place| *place + shift).collect();
            canvas.ribbon(&path, 0.3, Taper::ToTheEnd, color);
        }
    }
}

/// From the mover backwards. Both ends slide along while it has `to_go` of its step left.
fn path_back(cell: Cell, trail: Trail, steps: usize, to_go: f32) -> Vec<Pos2> {
    let mut path = vec![middle(cell)];
    for step in trail.steps().take(steps + 1) {
        path.push(path[path.len() - 1] - displacement(step));
    }
    if let Some([before, last]) = path.get_mut(steps..) {
        *last = before.lerp(*last, to_go);
    }
    if let [first, second, ..] = &mut path[..] {
        *first = first.lerp(*second, to_go);
    }
    path
}

/// The shifts by which something in `area` shows: none but zero, unless it reaches over the edge of
/// a torus.
pub(crate) fn wrapped_copies(canvas: &Canvas, board: &Board, area: Rect) -> Vec<Vec2> {
    let map = canvas.projection.bounds();
    if !board.occupancy().wraps() {
        return vec![Vec2::ZERO];
    }
    let laps = |place: Pos2| ((place - map.min) / map.size()).floor();
    let first = laps(area.min);
    let last = laps(area.max);
    let mut shifts = Vec::new();
    for y in first.y as i32..=last.y as i32 {
        for x in first.x as i32..=last.x as i32 {
            shifts.push(-vec2(x as f32, y as f32) * map.size());
        }
    }
    shifts
}
