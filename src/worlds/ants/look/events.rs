//! What is seen of a round's events, once the ants have arrived.

use super::ants::{ant_size, front_line};
use super::food::{CRUMB, GOLD};
use super::hills::{hill_size, hills};
use super::models::{ant, food, hill};
use crate::sim::{Cell, Tone, recent_events, verdict};
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::posing::Posed;
use crate::view::projection::middle;
use crate::view::teams::{team_color, team_rim};
use crate::view::theme::rgb;
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::events::{Delivered, FoodGrew, Fought, Hatched, Stole, Took};
use egui::{Color32, Vec2, vec2};
use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_4, PI};

const FALLEN: Sprite = sprite!("art/ants/ant-fallen");
const EGG: Sprite = sprite!("art/ants/egg");
const SHELL: Sprite = sprite!("art/ants/shell");
const SPROUT: Sprite = sprite!("art/ants/sprout");
const CROWN: Sprite = sprite!("art/shared/crown");
const ASHEN: Color32 = rgb(0xc9c9c9);
const FRESH_GREEN: Color32 = rgb(0x4cbb4c);
/// Deliveries within this many ticks rise as one number.
const TALLY_TICKS: u64 = 4;
/// On smaller cells only what happens at a hill is shown.
const SMALL_EFFECT_PIXELS: f32 = 6.0;

/// Below the living.
pub(super) fn paint_fallen(canvas: &mut Canvas, board: &Board) {
    let size = ant_size(canvas);
    for (fallen, effect) in board.animation.effects_of::<Fought>(14.0) {
        let thrown = effect.shortened(0.3).eased();
        let place = middle(fallen.cell) + front_line(&fallen.pose) * (1.0 + 1.1 * thrown);
        let angle = f32::from(fallen.pose.facing as u8) * FRAC_PI_4 + 0.7 * thrown;
        let body = FALLEN.at(place, size).turned(angle);
        let color = team_color(fallen.colony, canvas.theme).lerp_to_gamma(ASHEN, 0.55 * thrown);
        let opacity = effect.strength * (1.0 - effect.progress * effect.progress);
        if canvas.is_diorama() {
            // It tumbles through the air, and lands on its back.
            let flight = effect.shortened(0.3).progress;
            let height = size * (0.9 * (PI * flight).sin() + 0.33 * flight * opacity);
            let body = Posed::new(ant::ant, place.raised(height), size)
                .turned(angle)
                .tipped(PI * flight, 0.0);
            canvas.shadow(place, size, 0.55 * opacity);
            canvas.pose(
                body.scaled(opacity.sqrt())
                    .tinted(color)
                    .striding((6.0 * effect.progress).fract()),
            );
            continue;
        }
        if let Some(rim) = team_rim(fallen.colony, canvas.theme) {
            canvas.draw_on_top(
                Sprite::GLOW
                    .at(place, size)
                    .tinted(rim)
                    .faded(0.7 * opacity),
            );
        }
        canvas.draw(body.tinted(color).faded(opacity));
    }
    canvas.flush();
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    if canvas.cell_pixels() >= SMALL_EFFECT_PIXELS {
        paint_takings(canvas, board);
        paint_sprouts(canvas, board);
        paint_clashes(canvas, board);
    }
    paint_hatchings(canvas, board);
    paint_losses(canvas, board);
    paint_deliveries(canvas, board);
    canvas.flush();
    paint_result(canvas, board);
}

fn paint_takings(canvas: &mut Canvas, board: &Board) {
    for (took, effect) in board.animation.effects_of::<Took>(3.0) {
        canvas.pulse(middle(took.cell), 1.9, GOLD, effect);
    }
    canvas.flush();
}

fn paint_sprouts(canvas: &mut Canvas, board: &Board) {
    for (grew, effect) in board.animation.effects_of::<FoodGrew>(12.0) {
        let place = middle(grew.cell);
        let growth = effect.shortened(0.4).eased();
        canvas.pulse(place, 3.2, FRESH_GREEN, effect.shortened(0.6));
        let sprout = SPROUT.at(
            place
                .aside(Vec2::UP * (0.2 + 0.65 * growth))
                .raised(0.5 * growth),
            1.3,
        );
        let sprout = sprout.turned(canvas.turn()).modelled(food::sprout);
        canvas.draw(sprout.scaled(0.3 + 0.7 * growth).faded(effect.opacity()));
    }
    canvas.flush();
}

fn paint_clashes(canvas: &mut Canvas, board: &Board) {
    let mut clashes: Vec<_> = board.animation.effects_of::<Fought>(4.5).collect();
    clashes.dedup_by_key(|(fallen, _)| fallen.cell);
    for (scale, color) in [(1.0, rgb(0xff5a1f)), (0.6, rgb(0xfff3b0))] {
        for (fallen, effect) in &clashes {
            let burst = Sprite::BURST
                .at(middle(fallen.cell).raised(0.3), 1.2)
                .turned(effect.progress);
            let burst = burst.scaled(scale * (0.55 + 0.45 * effect.shortened(0.5).eased()));
            canvas.draw(burst.tinted(color).faded(effect.opacity()));
        }
        canvas.flush();
    }
    for (fallen, effect) in clashes {
        canvas.sparks(middle(fallen.cell), 2.4, Color32::WHITE, effect);
    }
    canvas.flush();
}

/// An egg pops out of the hill, and its halves fly apart as the new ant walks off.
fn paint_hatchings(canvas: &mut Canvas, board: &Board) {
    const WHOLE_FOR: f32 = 0.1;
    let size = hill_size(canvas);
    for (hatched, effect) in board.animation.effects_of::<Hatched>(8.0) {
        let top = middle(hatched.cell).raised(hill::TOP * size);
        canvas.pulse(top.place, 1.5 * size, Color32::WHITE, effect.shortened(0.5));
        if effect.progress < WHOLE_FOR {
            let egg = EGG
                .at(top, if canvas.is_diorama() { 0.48 } else { 0.62 } * size)
                .modelled(hill::egg)
                .scaled(0.8 + 0.2 * effect.progress / WHOLE_FOR);
            canvas.draw(egg.faded(effect.strength));
            continue;
        }
        let flown = (effect.progress - WHOLE_FOR) / (1.0 - WHOLE_FOR);
        for (side, turn) in [(-1.0, 0.0), (1.0, PI)] {
            let arc = vec2(0.75 * side * flown.sqrt(), -0.4 * (PI * flown).sin());
            let (place, roll) = (top.aside(arc * size), 1.2 * side * flown);
            if canvas.is_diorama() {
                let half = Posed::new(hill::shell, place, 0.4 * size).turned(canvas.turn());
                canvas.pose(half.tipped(0.0, 1.5 * roll).scaled(effect.opacity()));
            } else {
                canvas.draw(
                    SHELL
                        .at(place, 0.62 * size)
                        .turned(turn + roll)
                        .faded(effect.opacity()),
                );
            }
        }
    }
    canvas.flush();
}

/// Below the ants, the robbed hill flashes in the thief's colour.
pub(super) fn paint_flashes(canvas: &mut Canvas, board: &Board) {
    let size = hill_size(canvas);
    for (stole, effect) in board.animation.effects_of::<Stole>(7.0) {
        let (place, scale) = (middle(stole.cell), 0.8 + 0.2 * effect.eased());
        let color = team_color(stole.colony, canvas.theme);
        if canvas.is_diorama() {
            canvas.pose(
                Posed::new(hill::alarm, place, 1.9 * size)
                    .scaled(scale * effect.opacity().sqrt())
                    .tinted(color),
            );
        } else {
            canvas.draw(
                Sprite::BURST
                    .at(place, 1.9 * size)
                    .scaled(scale)
                    .tinted(color)
                    .faded(effect.opacity()),
            );
        }
    }
    canvas.flush();
}

/// The loss is the victim's, so it has that colour.
fn paint_losses(canvas: &mut Canvas, board: &Board) {
    let thefts = recent_events::<Stole>(board.world);
    let losses = thefts.map(|(tick, stole)| (tick, stole.cell, stole.victim));
    paint_tallies(canvas, board, losses, '−', Vec2::DOWN);
}

fn paint_deliveries(canvas: &mut Canvas, board: &Board) {
    let size = 0.44 * ant_size(canvas);
    for (delivered, effect) in board.animation.effects_of::<Delivered>(3.0) {
        let height = hill_size(canvas) * (hill::TOP + 0.3 * (PI * effect.progress).sin());
        let crumb = CRUMB
            .at(middle(delivered.cell).raised(height), size)
            .modelled(food::pile_of(1))
            .scaled(1.0 - effect.progress);
        canvas.draw(crumb.faded(effect.strength));
    }
    let deliveries = recent_events::<Delivered>(board.world);
    let deliveries = deliveries.map(|(tick, delivered)| (tick, delivered.cell, delivered.colony));
    paint_tallies(canvas, board, deliveries, '+', Vec2::UP);
}

/// Counts events of a tick, a hill and a colony, and lets the sums drift away from the hill.
fn paint_tallies(
    canvas: &mut Canvas,
    board: &Board,
    events: impl Iterator<Item = (u64, Cell, u32)>,
    sign: char,
    direction: Vec2,
) {
    // In a quick run so many numbers would cover each other.
    if board.animation.strength(2.0 * TALLY_TICKS as f32) < 1.0 {
        return;
    }
    let mut tallies = BTreeMap::new();
    for (tick, hill, colony) in events.filter(|(tick, ..)| board.moment().age(*tick) >= 0.0) {
        let (_, count) = tallies
            .entry((tick / TALLY_TICKS, hill, colony))
            .or_insert((tick, 0));
        *count += 1;
    }
    let size = hill_size(canvas);
    for ((_, hill, colony), (first_tick, count)) in tallies {
        if let Some(effect) = board.animation.effect(first_tick, 9.0) {
            let place = middle(hill)
                .aside(direction * size * (0.4 + 1.1 * effect.progress))
                .raised(hill::TOP * size);
            let color = team_color(colony, canvas.theme);
            canvas.plate(place, format!("{sign}{count}"), color, effect.opacity());
        }
    }
}

/// A cross on each hill whose bot was put out, and in the end a crown on the winner's.
fn paint_result(canvas: &mut Canvas, board: &Board) {
    let animation = &board.animation;
    let colonies = board.world.resource::<Colonies>();
    let size = hill_size(canvas);
    let is_won = verdict(board.world).is_some_and(|verdict| verdict.ending.tone() == Tone::Good);
    let winner = colonies.leader().filter(|tag| {
        is_won
            && animation.seconds_since_end().is_some()
            && colonies.all[*tag as usize].expulsion.is_none()
    });
    for (place, colony) in hills(board) {
        if colonies.all[colony as usize].expulsion.is_some() {
            canvas.draw(Sprite::FAULT.at(place.raised(hill::TOP * size), 0.6 * size));
        }
        if winner == Some(colony) {
            let colors = [team_color(colony, canvas.theme), GOLD, Color32::WHITE];
            canvas.confetti(animation, place, 3.0 * size, &colors);
            let scale = animation.pop(board.moment().tick, 5.0);
            canvas.draw_on_top(
                CROWN
                    .at(
                        place.aside(vec2(-0.1, -0.7) * size).raised(0.15 * size),
                        size,
                    )
                    .modelled(hill::crown)
                    .scaled(scale),
            );
        }
    }
}
