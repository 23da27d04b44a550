//! The end of the game.

use super::code_bots::Brains;
use super::colonies::Colonies;
use super::names::subject;
use super::params::{FOOD_EVERY, ROUNDS};
use crate::sim::Links;
use crate::sim::{Amount, Clock, Ending, LatestEdit, Outcome, Params, Roster, Terrain};
use crate::sim::{SetTask, Task};
use crate::text::{Phrase, Text, text};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(super) fn judge_round(clock: Res<Clock>, brains: Res<Brains>, mut game: Game) {
    match &brains.fault {
        Some(fault) => game.outcome.end(Ending::Error, fault.clone()),
        None => game.end_if_over(clock.tick + 1),
    }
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
    task: Res<'w, SetTask>,
    links: ResMut<'w, Links>,
    outcome: ResMut<'w, Outcome>,
}

impl Game<'_, '_> {
    fn end_if_over(&mut self, round: u64) {
        let Some(reason) = self.reason_to_end(round) else {
            return;
        };
        let words = self.result().join(" ", reason);
        self.links.dismiss(None, &words.en);
        let (ending, words) = match &self.task.0 {
            Some(task) => self.verdict_on(task, round),
            None => (Ending::Finished, words),
        };
        self.outcome.end(ending, words);
    }

    fn food_left(&self) -> u64 {
        self.food.iter().map(|amount| u64::from(amount.0)).sum()
    }

    /// A single colony has to bring all food home. Among several, the first has to win.
    fn verdict_on(&self, task: &Task, round: u64) -> (Ending, Text) {
        let score = self.colonies.all[0].score;
        let shortfall = match (self.colonies.all.len(), self.food_left()) {
            (1, 0) => None,
            (1, left) => Some(text!(
                "Round {round} was the last. Crumbs brought home: {score}. Still outside: {left}.",
                "Takt {round} war der letzte. Heimgebrachte Krümel: {score}. Noch draußen: {left}."
            )),
            _ => (self.colonies.leader() != Some(0)).then(|| {
                self.result()
                    .join(" ", text!("Your bot has {score}.", "Dein Bot hat {score}."))
            }),
        };
        match shortfall.or_else(|| task.too_many_steps(round)) {
            Some(words) => (
                Ending::Failed,
                text!("Not solved.", "Nicht gelöst.").join(" ", words),
            ),
            None if self.colonies.all.len() == 1 => (
                Ending::Solved,
                text!(
                    "Solved: all food is home.",
                    "Gelöst: Alle Nahrung ist daheim."
                ),
            ),
            None => (
                Ending::Solved,
                text!("Solved:", "Gelöst:").join(" ", self.result()),
            ),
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
        } else if (self.params.number(&FOOD_EVERY) == 0 || (self.task.0.is_some() && count == 1))
            && self.food_left() == 0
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
