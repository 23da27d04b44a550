//! The ants. Those on one cell fan out, and each is shown as it was until it has arrived.

use super::food::CRUMB;
use super::hills::Mound;
use super::island::sand;
use super::models::ant::{ant, laden_ant};
use crate::playback::placement::{displacement, placement};
use crate::sim::{Amount, Cell, Id, Identity, Pose, Roster, Step, recent_events};
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::chance::chance;
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::teams::{team_badge, team_color, team_rim};
use crate::worlds::ants::rules::events::{Delivered, Fought, Hatched, Stole, Took};
use crate::worlds::ants::rules::pieces::Ant;
use bevy::prelude::With;
use egui::{Pos2, Vec2};
use std::collections::BTreeSet;
use std::f32::consts::TAU;

pub(super) const WALKING: [Sprite; 3] = [
    sprite!("art/ants/ant-0"),
    sprite!("art/ants/ant-1"),
    sprite!("art/ants/ant-2"),
];
const RIM: Sprite = sprite!("art/ants/ant-rim");
/// Of a taller stack only this many are drawn.
const MAX_FANNED: usize = 12;
/// From this many on, a stack shows its count.
const BIG_STACK: usize = 8;
/// On smaller cells the counts would hide a busy road.
const COUNT_PIXELS: f32 = 12.0;
/// From this many pixels a cell, each ant has its colony's shape behind it.
const SHAPE_PIXELS: f32 = 44.0;
const MAX_SHAPES: usize = 80;
/// Ants lie in this many layers, so that the rim of one sets it off from those below it.
const LAYERS: u32 = 4;
/// More ants than this cast no shadows.
const MAX_SHADOWS: usize = 2000;

/// In cells. On small cells an ant is larger than its cell, or it would be a speck.
pub(super) fn ant_size(canvas: &Canvas) -> f32 {
    // A model is slimmer than the sprite, and is seen at a slant.
    let bolder = if canvas.is_diorama() { 1.45 } else { 1.0 };
    (bolder * canvas.points(10.0).min(2.3).max(canvas.points(8.0))).max(1.3)
}

/// Rims, shadows and tall stacks would not show on such cells, and cost a third of a frame.
fn is_tiny(canvas: &Canvas) -> bool {
    canvas.cell_pixels() < 7.0
}

/// Where in its stack an ant is.
#[derive(Clone, Copy, Default)]
struct Spot {
    rank: usize,
    of: usize,
}

impl Spot {
    /// From the middle of the cell, and the ant's scale there.
    fn offset(self) -> (Vec2, f32) {
        let shown = self.of.min(MAX_FANNED) as f32;
        if shown < 2.0 {
            return (Vec2::ZERO, 1.0);
        }
        let angle = TAU * (0.2 + (self.rank % MAX_FANNED) as f32 / shown);
        (
            heading(angle) * (0.2 + 0.085 * shown),
            (1.0 - 0.05 * shown).max(0.66),
        )
    }
}

struct Walker {
    id: Id,
    colony: u32,
    cell: Cell,
    pose: Pose,
    has_food: bool,
    /// At the start of the tick; `None` for one that hatches in it.
    start: Option<Spot>,
    /// At its end; `None` for one that falls in it.
    end: Option<Spot>,
}

/// An ant as it is drawn.
struct Figure {
    colony: u32,
    place: Pos2,
    angle: f32,
    scale: f32,
    is_walking: bool,
    id: Id,
    has_food: bool,
}

impl Walker {
    fn step(&self, tick: u64) -> Step {
        if self.pose.is_from(tick) {
            self.pose.step
        } else {
            Step::STAY
        }
    }
}

/// Those in view that take part in the latest tick, by id.
fn walkers(canvas: &Canvas, board: &Board) -> Vec<Walker> {
    let tick = board.moment().tick;
    let roster = board.world.resource::<Roster>();
    let of_this_tick = recent_events::<Hatched>(board.world).filter(|(then, _)| *then == tick);
    // The youngest of a colony come last in the roster.
    let hatched: BTreeSet<Id> = of_this_tick
        .flat_map(|(_, hatched)| {
            let colony = roster.tagged(hatched.colony);
            let elders = colony.len().saturating_sub(hatched.count as usize);
            colony.skip(elders)
        })
        .filter_map(|ant| Some(board.world.get::<Identity>(ant)?.id))
        .collect();

    let mut walkers = Vec::new();
    board.each::<(&Identity, &Cell, &Pose, &Amount), With<Ant>>(|(ant, &cell, &pose, load)| {
        if canvas.shows(middle(cell)) {
            walkers.push(Walker {
                id: ant.id,
                colony: ant.tag,
                cell,
                pose,
                has_food: load.0 > 0,
                start: (!hatched.contains(&ant.id)).then(Spot::default),
                end: Some(Spot::default()),
            });
        }
    });
    let fallen = recent_events::<Fought>(board.world).filter(|(then, _)| *then == tick);
    walkers.extend(fallen.map(|(_, fallen)| Walker {
        id: fallen.ant,
        colony: fallen.colony,
        cell: fallen.cell,
        pose: fallen.pose,
        has_food: fallen.had_food,
        start: Some(Spot::default()),
        end: None,
    }));

    rank_in_stacks(&mut walkers, |walker| {
        (
            walker.cell + walker.step(tick).reversed(),
            &mut walker.start,
        )
    });
    rank_in_stacks(&mut walkers, |walker| (walker.cell, &mut walker.end));
    walkers.sort_unstable_by_key(|walker| walker.id);
    walkers
}

/// `spot_on` gives a cell, and the spot to fill in for it.
fn rank_in_stacks(
    walkers: &mut [Walker],
    spot_on: impl Fn(&mut Walker) -> (Cell, &mut Option<Spot>),
) {
    let mut spots: Vec<_> = walkers
        .iter_mut()
        .filter_map(|walker| {
            let id = walker.id;
            let (cell, spot) = spot_on(walker);
            Some((cell, id, spot.as_mut()?))
        })
        .collect();
    spots.sort_unstable_by_key(|(cell, id, _)| (*cell, *id));
    for stack in spots.chunk_by_mut(|a, b| a.0 == b.0) {
        let of = stack.len();
        for (rank, (.., spot)) in stack.iter_mut().enumerate() {
            **spot = Spot { rank, of };
        }
    }
}

/// Where one that falls stops: head to head with its foe.
pub(super) fn front_line(pose: &Pose) -> Vec2 {
    let facing = pose.facing.step();
    displacement(facing).normalized() * -0.42
}

/// The ants in view, and each big stack with its count.
fn figures(canvas: &Canvas, board: &Board) -> (Vec<Figure>, Vec<(Cell, usize)>) {
    let animation = &board.animation;
    let moment = board.moment();
    let has_arrived = moment.age(moment.tick) >= 0.0;
    let still_empty: BTreeSet<Id> = (animation.pending::<Took>().map(|took| took.ant))
        .chain(animation.pending::<Stole>().map(|stole| stole.ant))
        .collect();
    let still_laden: BTreeSet<Id> = animation
        .pending::<Delivered>()
        .map(|delivered| delivered.ant)
        .collect();

    let most_fanned = if is_tiny(canvas) {
        MAX_FANNED / 4
    } else {
        MAX_FANNED
    };
    let mut figures = Vec::new();
    let mut stacks = Vec::new();
    for walker in walkers(canvas, board) {
        let step = walker.step(moment.tick);
        let (cell, spot) = match has_arrived {
            true => (walker.cell, walker.end),
            false => (walker.cell + step.reversed(), walker.start),
        };
        let Some(spot) = spot else {
            continue;
        };
        if spot.rank == 0 && spot.of >= BIG_STACK && canvas.cell_pixels() >= COUNT_PIXELS {
            stacks.push((cell, spot.of));
        }
        if [walker.start, walker.end]
            .iter()
            .flatten()
            .all(|spot| spot.rank >= most_fanned)
        {
            continue;
        }
        let (to, end_scale) = walker
            .end
            .map_or((front_line(&walker.pose), 1.0), Spot::offset);
        let (from, start_scale) = walker.start.map_or((to, end_scale), Spot::offset);
        let (place, angle) = placement(walker.cell, &walker.pose, moment);
        let is_walking = step != Step::STAY && moment.since < 0.0;
        figures.push(Figure {
            id: walker.id,
            colony: walker.colony,
            place: place + from + (to - from) * moment.glide(),
            angle,
            scale: egui::lerp(start_scale..=end_scale, moment.glide()),
            is_walking,
            has_food: still_laden.contains(&walker.id)
                || (walker.has_food && !still_empty.contains(&walker.id)),
        });
    }
    (figures, stacks)
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let size = ant_size(canvas);
    let (figures, stacks) = figures(canvas, board);
    let has_shadows = figures.len() <= MAX_SHADOWS && !is_tiny(canvas);
    for ant in figures.iter().filter(|_| has_shadows) {
        canvas.shadow(
            ant.place,
            size,
            if canvas.is_diorama() { 0.7 } else { 0.55 } * ant.scale,
        );
    }
    canvas.flush();
    match canvas.is_diorama() {
        true => pose(canvas, board, &figures, size),
        false => paint_flat(canvas, &figures, size, board.animation.stride(2)),
    }
    // In a diorama they would show through a crowd.
    if canvas.cell_pixels() >= SHAPE_PIXELS && !(canvas.is_diorama() && figures.len() > MAX_SHAPES)
    {
        paint_shapes(canvas, &figures, size);
    }
    for (cell, count) in stacks {
        canvas.plate(
            middle(cell).raised(1.0),
            count.to_string(),
            canvas.theme.panel(),
            1.0,
        );
    }
}

fn pose(canvas: &mut Canvas, board: &Board, figures: &[Figure], size: f32) {
    let mounds = Mound::all(canvas, board);
    let phase = board.animation.cycle(1);
    for figure in figures {
        if let Some(rim) = team_rim(figure.colony, canvas.theme) {
            canvas.glow(
                figure.place,
                1.3 * size * figure.scale,
                rim.gamma_multiply(0.5),
            );
        }
        // No two keep step.
        let stride = phase
            .filter(|_| figure.is_walking)
            .map_or(0.0, |phase| (phase + chance(figure.id)).fract());
        let mould = if figure.has_food { laden_ant } else { ant };
        let posed = Posed::new(
            mould,
            figure.place.raised(Mound::height(&mounds, figure.place)),
            size,
        );
        canvas.pose(
            posed
                .among(figures.len())
                .turned(figure.angle)
                .scaled(figure.scale)
                .striding(stride)
                .tinted(team_color(figure.colony, canvas.theme)),
        );
    }
}

fn paint_flat(canvas: &mut Canvas, figures: &[Figure], size: f32, stride: usize) {
    let theme = canvas.theme;
    for layer in 0..LAYERS {
        let ants = || figures.iter().filter(|ant| ant.id.0 % LAYERS == layer);
        for ant in ants() {
            let plain = (!is_tiny(canvas)).then(|| sand(theme));
            let Some(rim) = team_rim(ant.colony, theme).or(plain) else {
                continue;
            };
            canvas.draw(
                RIM.at(ant.place, size)
                    .turned(ant.angle)
                    .scaled(ant.scale)
                    .tinted(rim),
            );
        }
        canvas.flush();
        for ant in ants() {
            let body = WALKING[if ant.is_walking { stride } else { 1 }]
                .at(ant.place, size)
                .turned(ant.angle)
                .scaled(ant.scale);
            canvas.draw(body.tinted(team_color(ant.colony, theme)));
        }
        canvas.flush();
    }
    for ant in figures {
        let ahead = heading(ant.angle) * size * ant.scale;
        if ant.has_food {
            canvas.draw(
                CRUMB
                    .at(ant.place + 0.46 * ahead, 0.44 * size)
                    .scaled(ant.scale),
            );
        }
    }
}

/// A small copy of its colony's flag follows each ant.
fn paint_shapes(canvas: &mut Canvas, figures: &[Figure], size: f32) {
    // In a diorama it is on the ant's back.
    let (back, size) = if canvas.is_diorama() {
        (0.27 * size, 0.6 * size)
    } else {
        (0.62 * size, size)
    };
    let behind = |ant: &Figure| {
        (ant.place - heading(ant.angle) * back * ant.scale).raised(back * 1.15 * ant.scale)
    };
    for ant in figures {
        let color = team_color(ant.colony, canvas.theme);
        canvas.draw(Sprite::DISC.at(behind(ant), 0.26 * size).tinted(color));
    }
    canvas.flush();
    for ant in figures {
        let (shape, ink) = team_badge(ant.colony, canvas.theme);
        canvas.draw(shape.at(behind(ant), 0.17 * size).tinted(ink));
    }
}
