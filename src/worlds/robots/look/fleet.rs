//! The robots and their targets, as both views show them. With room for letters each has its own colour; else the colour
//! tells how it fares.

use crate::playback::moment::Moment;
use crate::playback::placement::placement;
use crate::sim::{Amount, Cell, Id, Identity, Pose, Roster, recent_events};
use crate::text::text;
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::legend::Legend;
use crate::view::projection::{cell_of, middle, square};
use crate::view::theme::{INK, Theme, rgb};
use crate::worlds::robots::rules::depot;
use crate::worlds::robots::rules::events::{Arrived, Blocked};
use crate::worlds::robots::rules::pieces::Robot;
use egui::{Color32, Pos2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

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
/// A robot nudges what is in its way this many times, and then just waits.
const NUDGES: u64 = 3;
const SETTLING_TICKS: f32 = 3.0;

pub(super) fn moving_color(theme: Theme) -> Color32 {
    theme.pick(0x3584f0, 0x5cb3ff)
}

fn waiting_color(theme: Theme) -> Color32 {
    theme.pick(0xf4511e, 0xff7043)
}

pub(super) fn home_color(theme: Theme) -> Color32 {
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
    pub theme: Theme,
}

pub(super) fn letter_height(tag: u32) -> f32 {
    [0.5, 0.37, 0.28][usize::from(tag >= 26) + usize::from(tag >= 702)]
}

impl Dress {
    pub fn of(canvas: &Canvas, board: &Board) -> Self {
        let count = board.world.resource::<Roster>().count().max(1);
        let cells_each = canvas.projection.map.area() as f32 / count as f32;
        let size = canvas
            .points(if canvas.is_diorama() {
                1.4 * LEGIBLE_POINTS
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
pub(super) struct Figure {
    pub tag: u32,
    pub place: Pos2,
    pub angle: f32,
    pub color: Color32,
    /// From 0 to 1: how far it leans into its move, and how far it has settled on its target.
    pub lean: f32,
    pub settled: f32,
    /// How far it has yet to turn in this step, in radians.
    pub turning: f32,
    pub has_parcel: bool,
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

/// In a sparse field a model is larger than its cell. By this it keeps out of the barriers beside it.
fn clearance(canvas: &Canvas, board: &Board, place: Pos2, size: f32) -> Vec2 {
    if size <= 1.0 || !canvas.is_diorama() {
        return Vec2::ZERO;
    }
    let (occupancy, radius) = (board.occupancy(), 0.42 * size);
    let (mut least, mut most) = (Vec2::ZERO, Vec2::ZERO);
    for cell in cell_of(place)
        .around(radius.ceil() as i32)
        .filter(|cell| !occupancy.is_walkable(*cell))
    {
        let away = place - square(cell).clamp(place);
        let push = away.normalized() * (radius - away.length()).max(0.0);
        (least, most) = (least.min(push), most.max(push));
    }
    least + most
}

pub(super) fn figures(canvas: &Canvas, board: &Board, dress: Dress) -> Vec<Figure> {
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
            place += clearance(canvas, board, place, dress.size);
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

/// A robot's target as it is drawn.
pub(super) struct Target {
    pub tag: u32,
    pub place: Pos2,
    pub scale: f32,
    pub is_lit: bool,
}

/// In endless mode a robot has its next target as soon as it arrives, but is shown the old one
/// until it is seen to.
pub(super) fn targets(canvas: &Canvas, board: &Board, dress: Dress) -> Vec<Target> {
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
            let place = middle(target) + clearance(canvas, board, middle(target), dress.size);
            targets.push(Target {
                tag: identity.tag,
                place,
                scale,
                is_lit,
            });
        }
    });
    targets.sort_unstable_by_key(|target| target.tag);
    targets
}
