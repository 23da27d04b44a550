//! The robots and their targets. With room for letters each has its own colour; else the colour
//! tells how it fares.

use super::models::rover::{DECK, lit_pad, load, pad, rover};
use crate::playback::moment::Moment;
use crate::playback::placement::placement;
use crate::sim::{Amount, Cell, Id, Identity, Pose, Roster, recent_events};
use crate::text::text;
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::legend::Legend;
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::theme::{INK, Theme, rgb};
use crate::worlds::robots::rules::depot;
use crate::worlds::robots::rules::events::{Arrived, Blocked};
use crate::worlds::robots::rules::notation::{name, name_of};
use crate::worlds::robots::rules::pieces::{Robot, TARGET};
use egui::{Color32, Pos2, Rect, Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

pub(super) const BODY: Sprite = sprite!("art/robots/body");
const BASE: Sprite = sprite!("art/robots/base");
const PARCEL: Sprite = sprite!("art/robots/parcel");
const DRONE: Sprite = sprite!("art/robots/drone");
pub(super) const TARGET_PAD: Sprite = sprite!("art/robots/target");
const LIT_PAD: Sprite = sprite!("art/robots/pad");

/// Bright enough for a dark letter. The letter, not the colour, says who is who.
pub(super) const PAINTS: [Color32; 10] = [
    rgb(0xff7a6b),
    rgb(0x5aa9ff),
    rgb(0x4fd083),
    rgb(0xffc233),
    rgb(0xbf8cff),
    rgb(0x3cd3d3),
    rgb(0xff8fc8),
    rgb(0xff9a3d),
    rgb(0xaed632),
    rgb(0x97a6ff),
];
/// In a sparse field a robot is drawn at least this many points wide, so that its letter can be
/// read.
const LEGIBLE_POINTS: f32 = 22.0;
/// Smaller letters cannot be read, in points.
const SMALLEST_LETTERS: f32 = 9.0;
const LARGEST_LETTERS: f32 = 34.0;
/// Smaller robots are plain arrows, in points.
const SMALLEST_BODY: f32 = 12.0;
/// A robot nudges what is in its way this many times, and then just waits.
const NUDGES: u64 = 3;
const SETTLING_TICKS: f32 = 3.0;

pub(super) fn moving_color(theme: Theme) -> Color32 {
    theme.pick(0x3584f0, 0x5cb3ff)
}

fn waiting_color(theme: Theme) -> Color32 {
    theme.pick(0xf4511e, 0xff7043)
}

fn home_color(theme: Theme) -> Color32 {
    theme.pick(0x8fd0a4, 0x4a9068)
}

/// It turns to the colour of waiting over a few ticks, so that a short stop does not flash.
pub(super) fn state_color(cell: Cell, robot: &Robot, moment: Moment, theme: Theme) -> Color32 {
    let still_for = moment.age(robot.moved_at);
    let (color, share) = match cell == robot.target {
        true if robot.moved_at == 0 => (home_color(theme), 1.0),
        true => (home_color(theme), still_for / 1.5),
        false => (waiting_color(theme), (still_for - 0.7) / 2.0),
    };
    moving_color(theme).lerp_to_gamma(color, share.clamp(0.0, 1.0))
}

/// How the whole fleet is drawn at this zoom.
#[derive(Clone, Copy)]
pub(super) struct Dress {
    /// In cells.
    pub size: f32,
    pub has_letters: bool,
    theme: Theme,
}

fn letter_height(tag: u32) -> f32 {
    [0.5, 0.37, 0.28][usize::from(tag >= 26) + usize::from(tag >= 702)]
}

impl Dress {
    pub fn of(canvas: &Canvas, board: &Board) -> Self {
        let count = board.world.resource::<Roster>().count().max(1);
        let cells_each = canvas.projection.map.area() as f32 / count as f32;
        let size = canvas
            .points(if canvas.is_diorama() {
                1.25 * LEGIBLE_POINTS
            } else {
                LEGIBLE_POINTS
            })
            .min(cells_each.sqrt() / 6.0)
            .max(1.0);
        let has_letters = size * letter_height(count as u32 - 1) >= canvas.points(SMALLEST_LETTERS);
        Self {
            size,
            has_letters,
            theme: canvas.theme,
        }
    }

    pub fn paint(self, tag: u32) -> Color32 {
        match self.has_letters {
            true => PAINTS[tag as usize % PAINTS.len()],
            false => moving_color(self.theme),
        }
    }

    /// Strong enough for a line on the floor.
    pub fn line_color(self, tag: u32) -> Color32 {
        let darken = self.has_letters && self.theme == Theme::Light;
        self.paint(tag)
            .lerp_to_gamma(INK, if darken { 0.2 } else { 0.0 })
    }

    pub fn legend(self) -> Option<Legend> {
        (!self.has_letters).then(|| {
            Legend::default()
                .swatch(moving_color(self.theme), text!("moving", "fährt"))
                .swatch(waiting_color(self.theme), text!("waiting", "wartet"))
                .swatch(home_color(self.theme), text!("home", "im Ziel"))
        })
    }
}

/// A robot as it is drawn.
struct Figure {
    tag: u32,
    place: Pos2,
    angle: f32,
    color: Color32,
    /// From 0 to 1: how far it leans into its move, and how far it has settled on its target.
    lean: f32,
    settled: f32,
    /// How far it has yet to turn in this step, in radians.
    turning: f32,
    has_parcel: bool,
}

/// Where it is aside from its cell while it nudges what is in its way.
pub(super) fn nudge(board: &Board, blocked: &Blocked, share: f32, robot: &Robot) -> Vec2 {
    let is_fresh = board.moment().since_start_of(robot.moved_at + 1) < NUDGES as f32;
    let toward = (middle(blocked.wanted) - middle(blocked.cell)).normalized();
    let strength = if is_fresh {
        board.animation.strength(NUDGES as f32)
    } else {
        0.0
    };
    toward * 0.24 * strength * (PI * share).sin()
}

fn figures(canvas: &Canvas, board: &Board, dress: Dress) -> Vec<Figure> {
    let animation = &board.animation;
    let moment = board.moment();
    let blocked: BTreeMap<Id, _> = (animation.under_way::<Blocked>())
        .map(|nudge| (nudge.0.robot, nudge))
        .collect();
    let mut figures = Vec::new();
    // A parcel changes hands when its robot is seen to arrive.
    let arriving: BTreeSet<Id> = animation
        .pending::<Arrived>()
        .map(|arrived| arrived.robot)
        .collect();
    let has_parcels = depot::has_parcels(board.params());
    board.each::<(&Identity, &Cell, &Pose, &Robot, &Amount), ()>(
        |(identity, &cell, pose, robot, load)| {
            if !canvas.shows(middle(cell)) {
                return;
            }
            let (mut place, angle) = placement(cell, pose, moment);
            let (_, final_angle) = placement(
                cell,
                pose,
                Moment {
                    since: 0.0,
                    ..moment
                },
            );
            if let Some(&(blocked, share)) = blocked.get(&identity.id) {
                place += nudge(board, blocked, share, robot);
            }
            let still_for = moment.age(robot.moved_at);
            let has_moved = robot.moved_at > 0;
            let settled = match animation.effect(robot.moved_at, SETTLING_TICKS) {
                _ if cell != robot.target || still_for < 0.0 => 0.0,
                Some(settling) if has_moved => settling.eased(),
                _ => 1.0,
            };
            let color = match dress.has_letters {
                true => dress
                    .paint(identity.tag)
                    .lerp_to_gamma(rgb(0xb4b9c2), 0.3 * settled),
                false => state_color(cell, robot, moment, dress.theme),
            };
            let lean = if has_moved {
                (1.2 - still_for).clamp(0.0, 1.0)
            } else {
                0.0
            };
            let has_parcel = match arriving.contains(&identity.id) {
                true if depot::is_bay(board.occupancy(), cell) => true,
                true if depot::is_at_shelf(board.occupancy(), cell) => false,
                _ => load.0 > 0,
            };
            figures.push(Figure {
                has_parcel: has_parcels && has_parcel,
                tag: identity.tag,
                place,
                angle,
                color,
                lean: lean * animation.strength(SETTLING_TICKS),
                settled,
                turning: (final_angle - angle) * animation.strength(1.0),
            });
        },
    );
    figures.sort_unstable_by_key(|figure| figure.tag);
    figures
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let dress = Dress::of(canvas, board);
    let size = dress.size;
    let figures = figures(canvas, board, dress);
    paint_targets(canvas, board, dress);
    if canvas.is_diorama() {
        return pose(canvas, &figures, dress);
    }
    let scale = |robot: &Figure| 1.0 - 0.2 * robot.settled;
    for robot in figures.iter().filter(|robot| robot.lean > 0.0) {
        let behind = robot.place - heading(robot.angle) * 0.6 * size;
        let wake = Sprite::GLOW
            .at(behind, size)
            .stretched(0.8, 1.9)
            .turned(robot.angle);
        canvas.draw(wake.tinted(robot.color).faded(0.34 * robot.lean));
    }
    canvas.flush();
    if size < canvas.points(SMALLEST_BODY) {
        for robot in &figures {
            let drone = DRONE
                .at(robot.place, size)
                .turned(robot.angle)
                .scaled(scale(robot));
            canvas.draw(drone.tinted(robot.color));
        }
        return paint_parcels(canvas, &figures, size);
    }
    for robot in figures.iter().filter(|robot| robot.settled == 0.0) {
        canvas.shadow(robot.place, size, 0.9);
    }
    canvas.flush();
    for robot in &figures {
        canvas.draw(
            BASE.at(robot.place, size)
                .turned(robot.angle)
                .scaled(scale(robot)),
        );
    }
    canvas.flush();
    for robot in &figures {
        let ahead = heading(robot.angle) * size * scale(robot);
        let place = robot.place + ahead * 0.1 * robot.lean;
        let body = BODY
            .at(place, size)
            .turned(robot.angle)
            .scaled(scale(robot));
        canvas.draw(body.tinted(robot.color));
        if dress.has_letters {
            let height = size * letter_height(robot.tag) * (1.0 - 0.15 * robot.settled.round());
            canvas.label(place - ahead * 0.06, || name(robot.tag), height, INK);
        }
    }
    paint_parcels(canvas, &figures, size);
}

fn pose(canvas: &mut Canvas, figures: &[Figure], dress: Dress) {
    let size = dress.size;
    for robot in figures {
        // It hops for joy, and lands on its pad.
        let hop = (PI * robot.settled).sin().max(0.0);
        let deck = size * (DECK + 0.35 * hop);
        let (nose_up, right_down) = (
            -0.09 * robot.lean,
            0.3 * (2.0 * robot.turning).sin().clamp(-0.7, 0.7),
        );
        let posed =
            |mould, height| Posed::new(mould, robot.place.raised(height), size).turned(robot.angle);
        canvas.shadow(robot.place, size, 1.0 - 0.25 * hop);
        canvas.pose(
            posed(rover, deck - size * DECK)
                .tipped(nose_up, right_down)
                .squashed(-0.15 * hop)
                .tinted(robot.color),
        );
        if robot.has_parcel {
            canvas.pose(posed(load, deck - 0.02).tipped(nose_up, right_down));
        }
        if dress.has_letters {
            // Close up it would be larger than it need be.
            let height =
                (0.9 * size * letter_height(robot.tag)).min(canvas.points(LARGEST_LETTERS));
            let top = deck + if robot.has_parcel { 0.32 * size } else { 0.0 };
            let back = robot.place - heading(robot.angle) * 0.05 * size;
            canvas.label(back.raised(top), || name(robot.tag), height, INK);
        }
    }
}

fn paint_parcels(canvas: &mut Canvas, figures: &[Figure], size: f32) {
    canvas.flush();
    for robot in figures.iter().filter(|robot| robot.has_parcel) {
        canvas.draw(PARCEL.at(robot.place, 0.52 * size).turned(robot.angle));
    }
}

/// In endless mode a robot has its next target as soon as it arrives, but is shown the old one
/// until it is seen to.
fn paint_targets(canvas: &mut Canvas, board: &Board, dress: Dress) {
    let animation = &board.animation;
    let arrivals: BTreeMap<Id, _> = recent_events::<Arrived>(board.world)
        .map(|(tick, arrived)| (arrived.robot, (tick, arrived.cell)))
        .collect();
    let mut targets = Vec::new();
    board.each::<(&Identity, &Cell, &Robot), ()>(|(identity, &cell, robot)| {
        let (target, scale) = match arrivals.get(&identity.id) {
            Some(&(tick, reached)) if board.moment().age(tick) < 0.0 => (reached, 1.0),
            Some(&(tick, reached)) if reached != robot.target => {
                (robot.target, animation.pop(tick, 3.0))
            }
            _ => (robot.target, 1.0),
        };
        let is_lit = cell == target && board.moment().age(robot.moved_at) >= 0.0;
        if canvas.shows(middle(target)) {
            targets.push((identity.tag, middle(target), scale, is_lit));
        }
    });
    targets.sort_unstable_by_key(|(tag, ..)| *tag);
    for (tag, place, scale, is_lit) in targets {
        let color = dress.line_color(tag);
        if canvas.is_diorama() {
            pose_target(canvas, dress, tag, place, scale, is_lit);
            continue;
        }
        match (dress.has_letters, is_lit) {
            (true, true) => {
                let light = dress.paint(tag).lerp_to_gamma(Color32::WHITE, 0.55);
                canvas.draw(LIT_PAD.at(place, dress.size).scaled(1.12).tinted(light));
            }
            (true, false) => {
                canvas.draw(TARGET_PAD.at(place, dress.size).scaled(scale).tinted(color));
                let height = 1.1 * dress.size * letter_height(tag);
                canvas.label(
                    place - vec2(0.0, 0.05 * dress.size),
                    || name_of(&TARGET, tag),
                    height,
                    color,
                );
            }
            // In a crowd the targets step back, or they would hide who is where.
            (false, true) => canvas.draw(
                LIT_PAD
                    .at(place, dress.size)
                    .tinted(home_color(dress.theme))
                    .faded(0.4),
            ),
            (false, false) => canvas.draw(
                TARGET_PAD
                    .at(place, dress.size)
                    .scaled(0.7 * scale)
                    .tinted(color)
                    .faded(0.35),
            ),
        }
    }
    canvas.flush();
}

fn pose_target(canvas: &mut Canvas, dress: Dress, tag: u32, place: Pos2, scale: f32, is_lit: bool) {
    let size = dress.size * scale;
    if !dress.has_letters {
        // In a crowd the targets step back, or they would hide who is where.
        let (color, strength) = if is_lit {
            (home_color(dress.theme), 0.6)
        } else {
            (dress.line_color(tag), 0.3)
        };
        return canvas.fill(
            Rect::from_center_size(place, Vec2::splat(if is_lit { size } else { 0.45 * size })),
            color.gamma_multiply(strength),
        );
    }
    let color = dress.line_color(tag);
    canvas.glow(
        place,
        size * if is_lit { 3.4 } else { 2.0 },
        color.gamma_multiply(0.4),
    );
    if is_lit {
        let light = dress.paint(tag).lerp_to_gamma(Color32::WHITE, 0.5);
        return canvas.pose(
            Posed::new(lit_pad, place, dress.size)
                .scaled(1.12)
                .tinted(light),
        );
    }
    canvas.pose(
        Posed::new(pad, place, dress.size)
            .scaled(scale)
            .tinted(color),
    );
    let height = (size * letter_height(tag)).min(canvas.points(LARGEST_LETTERS));
    canvas.label(
        place.aside(vec2(0.0, -0.05 * size)),
        || name_of(&TARGET, tag),
        height,
        color,
    );
}
