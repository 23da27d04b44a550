//! A slider that has the focus takes the arrow keys and Escape, and leaves the others alone.

use egui::FocusDirection;
use egui::{Context, Id, Key, Response, Ui};
use std::ops::RangeInclusive;

/// From one end to the other.
const PRESSES: f64 = 20.0;

fn id() -> Id {
    Id::new("pass with a focused slider")
}

/// In this pass a click also gives a slider the keys. Elsewhere they go on stepping the run.
pub(crate) fn follow_clicks(ui: &Ui) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(id().with("clicks"), pass));
}

/// To the right, less those to the left.
pub(crate) fn presses(ui: &Ui, slider: &Response) -> i64 {
    let follows_clicks =
        ui.data(|data| data.get_temp(id().with("clicks"))) == Some(ui.ctx().cumulative_pass_nr());
    if follows_clicks && slider.interact_pointer_pos().is_some() {
        slider.request_focus();
    }
    if !slider.has_focus() {
        return 0;
    }
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(id(), pass));
    let [right, left] = [Key::ArrowRight, Key::ArrowLeft]
        .map(|key| ui.input(|input| input.num_presses(key)) as i64);
    if right + left > 0 {
        // In the frame after Tab, egui would also hand the focus to a neighbour.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    right - left
}

/// As of the pass before, since Escape has taken the focus away by now.
pub(super) fn has_focus(context: &Context) -> bool {
    let pass = context.data(|data| data.get_temp::<u64>(id()));
    pass.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}

pub(super) fn is_for_slider(key: Key) -> bool {
    matches!(
        key,
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown | Key::Escape
    )
}

pub(crate) fn stepped(
    mut number: i64,
    presses: i64,
    range: &RangeInclusive<u32>,
    is_logarithmic: bool,
) -> i64 {
    let (start, end) = (f64::from(*range.start()), f64::from(*range.end()));
    let reach = number.min(start as i64)..=number.max(end as i64);
    for _ in 0..presses.abs() {
        let step = match is_logarithmic {
            true => {
                number as f64 * ((end / start).powf(presses.signum() as f64 / PRESSES) - 1.0).abs()
            }
            false => (end - start) / PRESSES,
        };
        number += presses.signum() * (step.round() as i64).max(1);
    }
    number.clamp(*reach.start(), *reach.end())
}
