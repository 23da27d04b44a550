//! Pulses for arrivals, signs for robots that are home or stuck, and confetti when all are home.

use super::fleet::{Dress, PAINTS, nudge};
use super::models::rover::{DECK, load};
use crate::sim::{Cell, Ending, Id, Identity, Outcome, Roster, Tone};
use crate::view::anchor::Anchored;
use crate::view::art::Sprite;
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::theme::rgb;
use crate::worlds::robots::rules::depot;
use crate::worlds::robots::rules::events::{Arrived, Blocked};
use crate::worlds::robots::rules::inspect::{RobotStatus, status, stuck_since};
use crate::worlds::robots::rules::pieces::{ROBOT, Robot};
use bevy::prelude::Entity;
use egui::vec2;
use std::f32::consts::PI;

/// With more robots, those that are stuck are known by their colour alone.
const MAX_SIGNED_FLEET: usize = 3000;
const MAX_CELEBRATING: usize = 12;
/// On smaller cells an arrival is not shown.
const PULSE_PIXELS: f32 = 2.0;

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    let dress = Dress::of(canvas, board);
    if canvas.cell_pixels() >= PULSE_PIXELS {
        paint_arrivals(canvas, board, dress);
    }
    if canvas.is_diorama() && depot::has_parcels(board.params()) {
        pose_deliveries(canvas, board, dress);
    }
    if dress.has_letters {
        paint_impacts(canvas, board, dress);
    }
    if board.world.resource::<Roster>().count() <= MAX_SIGNED_FLEET {
        paint_signs(canvas, board, dress);
    }
    paint_celebration(canvas, board, dress);
}

fn paint_arrivals(canvas: &mut Canvas, board: &Board, dress: Dress) {
    let green = canvas
        .theme
        .tone(Tone::Good)
        .lerp_to_gamma(rgb(0x3ddc84), 0.6);
    for (arrived, effect) in board.animation.effects_of::<Arrived>(6.0) {
        let place = middle(arrived.cell);
        let size = if dress.has_letters { 2.6 } else { 2.0 };
        canvas.pulse(place, size * dress.size, green, effect);
        if dress.has_letters {
            canvas.sparks(
                place,
                2.2 * dress.size,
                rgb(0xffc233),
                effect.shortened(0.7),
            );
        }
    }
    canvas.flush();
}

/// A parcel is tossed from the deck onto the belt beside the bay, which takes it away.
fn pose_deliveries(canvas: &mut Canvas, board: &Board, dress: Dress) {
    let occupancy = board.occupancy();
    for (arrived, effect) in board.animation.effects_of::<Arrived>(5.0) {
        let Some(belt) = depot::station_beside(occupancy, arrived.cell) else {
            continue;
        };
        let flown = effect.shortened(0.45).progress;
        let place = middle(arrived.cell).lerp(middle(belt), flown);
        let height = egui::lerp(DECK * dress.size..=0.42, flown) + 0.45 * (PI * flown).sin();
        canvas.pose(Posed::new(load, place.raised(height), dress.size).scaled(effect.opacity()));
    }
}

/// Where a robot touches what it nudges.
fn paint_impacts(canvas: &mut Canvas, board: &Board, dress: Dress) {
    let robot_on = |cell: Cell, id: Id| {
        let occupant = board
            .occupancy()
            .find(&ROBOT, cell)
            .filter(|robot| robot.identity.id == id);
        board.world.get::<Robot>(occupant?.entity)
    };
    for (blocked, share) in board.animation.under_way::<Blocked>() {
        if let Some(robot) = robot_on(blocked.cell, blocked.robot) {
            let nudge = nudge(board, blocked, share, robot);
            let place = middle(blocked.cell) + nudge + nudge.normalized() * 0.5 * dress.size;
            let burst = Sprite::BURST
                .at(place.raised(0.3 * dress.size), 0.55 * dress.size)
                .scaled(4.0 * nudge.length());
            canvas.draw(burst.tinted(rgb(0xffb020)));
        }
    }
    canvas.flush();
}

fn paint_signs(canvas: &mut Canvas, board: &Board, dress: Dress) {
    let world = board.world;
    // What only the end of the run brings out shows after its last tick.
    let after_end = board.moment().tick + 1;
    let size = canvas.points(9.0).max(0.5 * dress.size);
    board.each::<(Entity, &Cell, &Robot), ()>(|(entity, cell, robot)| {
        if !canvas.shows(middle(*cell)) {
            return;
        }
        let (sign, since) = match status(world, entity) {
            RobotStatus::Home if dress.has_letters => (Sprite::CHECK, robot.moved_at),
            RobotStatus::Stuck => (
                Sprite::STUCK,
                stuck_since(world, entity).unwrap_or(after_end),
            ),
            RobotStatus::Circling => (Sprite::CIRCLING, after_end),
            RobotStatus::Home | RobotStatus::UnderWay => return,
        };
        let scale = if since == 0 {
            1.0
        } else {
            board.animation.pop(since, 2.5)
        };
        let place = board
            .place(entity)
            .aside(vec2(0.42, -0.42) * dress.size)
            .raised(0.4 * dress.size);
        canvas.draw(sign.at(place, size).scaled(scale));
    });
    canvas.flush();
}

fn paint_celebration(canvas: &mut Canvas, board: &Board, dress: Dress) {
    if board.world.resource::<Outcome>().ending() != Some(Ending::Solved) {
        return;
    }
    let reach = canvas.points(60.0).max(1.8 * dress.size);
    for robot in board
        .world
        .resource::<Roster>()
        .entities()
        .take(MAX_CELEBRATING)
    {
        let tag = board
            .world
            .get::<Identity>(robot)
            .map_or(0, |robot| robot.tag);
        let colors = [
            PAINTS[tag as usize % PAINTS.len()],
            PAINTS[3],
            PAINTS[(tag as usize + 1) % PAINTS.len()],
        ];
        canvas.confetti(&board.animation, board.place(robot), reach, &colors);
    }
}
