//! What the user does to Kara: placing her, steering her by hand, and answering her program.

use super::kara_action::{BY_HAND, KaraAction};
use super::pieces::put_kara;
use super::pieces::{KARA, Kara};
use super::runner::Runner;
use crate::sim::editing::nothing_asked;
use crate::sim::{Action, EditAppExt, EditResult};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.on_paint(&KARA, put_kara)
        .on_action(steer_by_hand)
        .on_answer(take_answer);
}

fn steer_by_hand(
    In((chosen, _)): In<(&'static Action, Option<u32>)>,
    kara: Query<(), With<Kara>>,
    mut runner: ResMut<Runner>,
) -> EditResult {
    let number = BY_HAND.iter().position(|known| known.name == chosen.name);
    runner.awaits_action = false;
    runner.pending = number
        .filter(|_| !kara.is_empty())
        .map(|number| KaraAction::ALL[number]);
    Ok(())
}

fn take_answer(In(answer): In<Option<String>>, mut runner: ResMut<Runner>) -> EditResult {
    runner
        .reply(answer.as_deref())
        .then_some(())
        .ok_or_else(nothing_asked)
}
