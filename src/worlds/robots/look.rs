//! Robots with their letters, rings for targets, and slabs for barriers.

use super::rules::ROBOT_WORLD;
use super::rules::inspect::{RobotStatus, status, way_ahead};
use super::rules::notation::{name, name_of};
use super::rules::pieces::{ROBOT, Robot, TARGET};
use crate::document::catalog::CatalogAppExt;
use crate::document::presentation::Overlay;
use crate::sim::{Cell, Direction, Identity, Kind, Occupancy, Pose, Roster, Tone, clock, verdict};
use crate::text::Phrase;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, middle, square};
use crate::view::look::{Look, LookAppExt, Placed};
use crate::view::overlays::{MAX_LINES, TRAILS, VISITS, WAITING};
use crate::view::theme::{INK, Theme, rgb};
use bevy::prelude::*;
use egui::{Color32, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_look(&ROBOT_WORLD, &RobotsLook);
    for overlay in [&TRAILS, &LINES, &VISITS, &WAITING] {
        app.add_overlay(&ROBOT_WORLD, overlay);
    }
}

static LINES: Overlay = Overlay {
    name: "lines",
    label: Phrase("Target lines", "Zum Ziel"),
};

const ROBOT_SPRITE: Sprite = sprite!("art/robot");
const TARGET_SPRITE: Sprite = sprite!("art/target");
const BARRIER_SPRITE: Sprite = sprite!("art/barrier");
const HOME_SPRITE: Sprite = sprite!("art/home");
const STUCK_SPRITE: Sprite = sprite!("art/stuck");
const CIRCLING_SPRITE: Sprite = sprite!("art/circling");

struct RobotsLook;

/// Bright enough for a dark letter. The letter, not the colour, says who is who.
const PAINTS: [u32; 10] = [
    0xff8a7a, 0x6db3ff, 0x62d48c, 0xffc94d, 0xc79bff, 0x4fd6d6, 0xff9ed1, 0xffa352, 0xb5d94c,
    0xa3b1ff,
];
/// In a sparse field a robot is drawn at least this many points wide, so that its letter can be
/// read.
const LEGIBLE_POINTS: f32 = 22.0;

fn paint(tag: u32) -> Color32 {
    rgb(PAINTS[tag as usize % PAINTS.len()])
}

/// The robot's colour, strong enough for a line on the ground.
fn strong(tag: u32, theme: Theme) -> Color32 {
    if theme == Theme::Light {
        paint(tag).lerp_to_gamma(INK, 0.28)
    } else {
        paint(tag)
    }
}

/// How many cells wide robots are drawn.
fn size(canvas: &Canvas, board: &Board) -> f32 {
    let cells_each = canvas.projection.map.area() as f32
        / board.world.resource::<Roster>().count().max(1) as f32;
    canvas
        .points(LEGIBLE_POINTS)
        .min(cells_each.sqrt() / 7.0)
        .max(1.0)
}

impl Look for RobotsLook {
    fn ground(&self, theme: Theme) -> Color32 {
        theme.pick(0xf7f8fb, 0x20252d)
    }

    fn terrain(&self, theme: Theme) -> Color32 {
        theme.pick(0x7d8aa0, 0x4a5568)
    }

    fn dot(&self, identity: &Identity, theme: Theme) -> Color32 {
        let color = strong(identity.tag, theme);
        if *identity.kind == TARGET {
            self.ground(theme).lerp_to_gamma(color, 0.22)
        } else {
            color
        }
    }

    fn icon(&self, kind: &Kind, _: u32, theme: Theme) -> (Sprite, Color32) {
        match kind {
            _ if *kind == ROBOT => (ROBOT_SPRITE, paint(1)),
            _ if *kind == TARGET => (TARGET_SPRITE, strong(1, theme)),
            _ => (BARRIER_SPRITE, Color32::WHITE),
        }
    }

    fn draw_terrain(&self, canvas: &mut Canvas, occupancy: &Occupancy, cell: Cell) {
        let slab = square(cell);
        let color = self.terrain(canvas.theme);
        let is_edge = |direction: Direction| occupancy.is_walkable(cell + direction.step());
        canvas.fill(slab, color);
        if is_edge(Direction::North) {
            canvas.fill(
                slab.with_max_y(slab.min.y + 0.12),
                color.lerp_to_gamma(Color32::WHITE, 0.25),
            );
        }
        if is_edge(Direction::South) {
            canvas.fill(
                slab.with_min_y(slab.max.y - 0.22),
                color.lerp_to_gamma(INK, 0.35),
            );
        }
        if canvas.cell_pixels() >= 20.0 {
            canvas.sprite(BARRIER_SPRITE, middle(cell), 1.0, Color32::WHITE);
        }
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        board: &Board,
        &Placed {
            identity,
            place,
            angle,
            ..
        }: &Placed,
    ) {
        let size = size(canvas, board);
        let Identity { kind, tag, .. } = identity;
        let letters = size * [0.55, 0.4, 0.3][usize::from(tag >= 26) + usize::from(tag >= 702)];
        if *kind == ROBOT {
            canvas.turned_sprite(ROBOT_SPRITE, place, size, angle, paint(tag));
            canvas.label(
                place + vec2(-angle.sin(), angle.cos()) * 0.05 * size,
                || name(tag),
                letters,
                INK,
            );
        } else {
            // In a crowd the targets step back, or they would hide who is where.
            let is_crowd = board.world.resource::<Roster>().count() > 100;
            let color = strong(tag, canvas.theme).gamma_multiply(if is_crowd { 0.45 } else { 1.0 });
            canvas.sprite(TARGET_SPRITE, place, size, color);
            canvas.label(
                place - vec2(0.0, 0.03 * size),
                || name_of(kind, tag),
                letters,
                color,
            );
        }
    }

    fn underlay(&self, canvas: &mut Canvas, board: &Board) {
        let robots = board
            .world
            .resource::<Roster>()
            .entities()
            .filter(|_| board.overlays.contains(&LINES));
        for entity in robots.take(MAX_LINES) {
            if let Ok((identity, robot)) = board
                .world
                .entity(entity)
                .get_components::<(&Identity, &Robot)>()
            {
                canvas.line(
                    [board.place(entity), middle(robot.target)],
                    0.06,
                    strong(identity.tag, canvas.theme).gamma_multiply(0.7),
                );
            }
        }
    }

    fn annotate(&self, canvas: &mut Canvas, board: &Board) {
        let size = size(canvas, board);
        let robots = board.world.resource::<Roster>();
        let are_large = size * canvas.cell_pixels() >= 14.0;
        let badge_size = canvas.points(9.0).max(0.48 * size);
        for entity in robots
            .entities()
            .filter(|_| are_large || verdict(board.world).is_some())
            .take(50_000)
        {
            let badge = match status(board.world, entity) {
                RobotStatus::Home
                    if are_large && (board.glide >= 1.0 || !has_just_moved(board, entity)) =>
                {
                    HOME_SPRITE
                }
                RobotStatus::Stuck => STUCK_SPRITE,
                RobotStatus::Circling => CIRCLING_SPRITE,
                _ => continue,
            };
            let place = board.place(entity) + vec2(0.4, -0.4) * size;
            if canvas.shows(place) {
                canvas.sprite(badge, place, badge_size, Color32::WHITE);
            }
        }
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, robot: Entity) {
        let way = way_ahead(board.world, robot);
        let accent = canvas.theme.accent();
        canvas.line(
            [board.place(robot)]
                .into_iter()
                .chain(way.route.iter().copied().map(middle)),
            0.14,
            accent,
        );
        for cell in way.blocked {
            canvas.fill(
                square(cell),
                canvas.theme.tone(Tone::Bad).gamma_multiply(0.45),
            );
            canvas.outline(square(cell), canvas.theme.tone(Tone::Bad));
        }
        if let Some(robot) = board.world.get::<Robot>(robot) {
            canvas.outline(
                square(robot.target).expand(size(canvas, board) / 2.0 - 0.35),
                accent,
            );
        }
    }
}

fn has_just_moved(board: &Board, robot: Entity) -> bool {
    board
        .world
        .get::<Pose>(robot)
        .is_some_and(|pose| pose.is_from(clock(board.world).tick))
}
