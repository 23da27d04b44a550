//! Signs and sparks for what Kara has done, and for how her run ends.

use super::ladybug::whereabouts;
use crate::sim::{Ending, Outcome, recent_events};
use crate::view::anchor::Anchored;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, heading};
use crate::view::projection::middle;
use crate::view::projection::square;
use crate::view::theme::rgb;
use crate::worlds::kara::rules::events::{Blocked, Failed, PassedExit, TookLeaf};
use crate::worlds::kara::rules::stats::KaraStats;
use egui::{Color32, vec2};

const PASSED_EXIT: Sprite = sprite!("art/kara/passed-exit");
const AMBER: Color32 = rgb(0xffb020);
const CONFETTI: [Color32; 4] = [rgb(0xffd23f), rgb(0xff5d73), Color32::WHITE, rgb(0x4db8ff)];

/// Each gets its sign once she has left it behind.
pub(super) fn paint_passed_exits(canvas: &mut Canvas, board: &Board) {
    for exit in &board.world.resource::<KaraStats>().passed {
        let passing =
            recent_events::<PassedExit>(board.world).find(|(_, passed)| passed.cell == *exit);
        let scale = passing.map_or(1.0, |(tick, _)| board.animation.pop(tick, 1.5));
        if scale > 0.0 {
            canvas.fill(square(*exit), AMBER.gamma_multiply(0.35));
            canvas.draw(
                PASSED_EXIT
                    .at(middle(*exit).raised(0.3), canvas.points(10.0).max(0.7))
                    .scaled(scale),
            );
        }
    }
}

pub(super) fn paint(canvas: &mut Canvas, board: &Board) {
    for (took, effect) in board.animation.effects_of::<TookLeaf>(1.8) {
        canvas.sparks(middle(took.cell), 1.3, rgb(0x5fd93a), effect);
    }
    for (passed, effect) in board.animation.effects_of::<PassedExit>(2.5) {
        canvas.pulse(middle(passed.cell), 2.0, AMBER, effect);
    }
    canvas.flush();
    paint_mistake(canvas, board);
    paint_ending(canvas, board);
}

/// The cell at fault is the one that she has bumped into, or else her own.
fn paint_mistake(canvas: &mut Canvas, board: &Board) {
    let tick = board.moment().tick + 1;
    let failed = recent_events::<Failed>(board.world).find(|(then, _)| *then == tick);
    let Some(((_, failed), (place, angle))) = failed.zip(whereabouts(board)) else {
        return;
    };
    let blocked = recent_events::<Blocked>(board.world).find(|(then, _)| *then == tick);
    let at_fault = blocked.map_or(failed.cell, |(_, blocked)| blocked.wanted);
    canvas.mark_fault(at_fault, board.animation.pop(tick, 1.5));
    canvas.flush();
    if let Some(effect) = board
        .animation
        .effect(tick, 2.0)
        .filter(|_| blocked.is_some())
    {
        let impact = (place + heading(angle) * 0.6).raised(0.3);
        let burst = Sprite::BURST
            .at(impact, 0.6)
            .scaled(0.6 + 0.4 * effect.eased());
        canvas.draw_on_top(burst.tinted(CONFETTI[0]).faded(effect.opacity()));
    }
}

fn paint_ending(canvas: &mut Canvas, board: &Board) {
    let animation = &board.animation;
    let Some((place, _)) = whereabouts(board) else {
        return;
    };
    let sign = match board.world.resource::<Outcome>().ending() {
        Some(Ending::Solved) => {
            canvas.confetti(animation, place, canvas.points(70.0).max(2.4), &CONFETTI);
            Sprite::CHECK
        }
        Some(Ending::Looping) => Sprite::CIRCLING,
        _ => return,
    };
    let size = canvas.points(13.0).max(0.45);
    let scale = animation.pop(board.moment().tick + 1, 1.5);
    canvas.draw_on_top(
        sign.at(place.aside(vec2(-0.4, -0.4)).raised(0.45), size)
            .scaled(scale),
    );
}
