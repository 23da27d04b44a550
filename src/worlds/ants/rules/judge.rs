//! The end of the game.

use super::colonies::Colonies;
use super::names::subject;
use super::params::{FOOD_EVERY, ROUNDS};
use crate::sim::Links;
use crate::sim::{Amount, Clock, Ending, LatestEdit, Outcome, Params, Roster, Terrain};
use crate::text::{Phrase, Text, text};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(super) fn judge_round(clock: Res<Clock>, mut game: Game) {
    game.end_if_over(clock.tick + 1);
}

pub(super) fn judge_after_edit(edit: Res<LatestEdit>, clock: Res<Clock>, mut game: Game) {
    if edit.0.is_some() {
        game.end_if_over(clock.tick);
    }
}

#[derive(SystemParam)]
pub(super) struct Game<'w, 's> {
    params: Res<'w, Params>,
    roster: Res<'w, Roster>,
    colonies: Res<'w, Colonies>,
    food: Query<'w, 's, &'static Amount, Without<Terrain>>,
    links: ResMut<'w, Links>,
    outcome: ResMut<'w, Outcome>,
}

impl Game<'_, '_> {
    fn end_if_over(&mut self, round: u64) {
        if let Some(reason) = self.reason_to_end(round) {
            let words = self.result().join(" ", reason);
            self.links.dismiss(None, &words.en);
            self.outcome.end(Ending::Finished, words);
        }
    }

    fn reason_to_end(&self, round: u64) -> Option<Text> {
        let count = self.colonies.all.len();
        let still_in =
            (0..count as u32).filter(|tag| !self.colonies.is_out(*tag, &self.roster, &self.params));
        if round >= self.params.number(&ROUNDS).into() {
            Some(text!(
                "Round {round} was the last.",
                "Takt {round} war der letzte."
            ))
        } else if still_in.count() < count.min(2) {
            Some(text!("No rival is left.", "Es ist kein Gegner mehr übrig."))
        } else if self.params.number(&FOOD_EVERY) == 0
            && self.food.iter().all(|amount| amount.0 == 0)
        {
            Some(text!(
                "All food has been brought home.",
                "Alle Nahrung ist eingebracht."
            ))
        } else {
            None
        }
    }

    fn result(&self) -> Text {
        let Some(tag) = self.colonies.leader() else {
            return text!("It is a draw.", "Unentschieden.");
        };
        let winner = &self.colonies.all[tag as usize];
        let points = Text::count(
            winner.score,
            Phrase("point.", "Punkt."),
            Phrase("points.", "Punkten."),
        );
        let words = subject(winner.external_bot.as_deref(), tag)
            .join(" ", text!("wins with", "gewinnt mit"))
            .join(" ", points);
        let level = self
            .colonies
            .all
            .iter()
            .filter(|colony| colony.expulsion.is_none() && colony.score == winner.score);
        match level.count() {
            0 | 1 => words,
            _ => words.join(" ", text!("It had them first.", "Es hatte sie zuerst.")),
        }
    }
}
