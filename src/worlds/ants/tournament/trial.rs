//! A short game for each bot that is not built in, which tells before the event whether it will play.

use super::{Arena, seated};
use crate::document::scene::Run;
use crate::jobs::JobControl;
use crate::sim::Value;
use crate::study::batch::{play, run_batch};
use crate::text::{Text, text};
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::params::{MAX_ANTS, ROUNDS, START_ANTS};
use crate::worlds::ants::rules::seating::Player;

/// Enough to find food, bring it home and meet a foe.
const TRIAL_ROUNDS: u32 = 60;
const MAX_TRIAL_ANTS: u32 = 300;

pub(super) struct Trial {
    pub player: Player,
    pub fault: Option<Text>,
    /// `None` for one of an earlier day, whose game is on the disk.
    pub run: Option<Run>,
}

impl Arena {
    /// It starts with the most ants that it can ever have, since some bots fail only then.
    fn trial(&self, player: &Player, control: &JobControl) -> Result<Option<Trial>, Text> {
        let mut spec = self.spec.clone();
        let ants = spec
            .params
            .number(&MAX_ANTS)
            .max(spec.params.number(&START_ANTS))
            .min(MAX_TRIAL_ANTS);
        spec.set(START_ANTS.key, &Value::Number(ants.into()))?;
        spec.set(ROUNDS.key, &Value::Number(TRIAL_ROUNDS.into()))?;
        let players = [player, &Player::parse("random")?];
        let Some(simulation) = play(seated(&spec, players.into_iter())?, u64::MAX, control) else {
            return Ok(None);
        };
        let colony = &simulation.world().resource::<Colonies>().all[0];
        let round = simulation.clock().tick;
        let fault = colony.expulsion.as_deref().map(|expulsion| {
            text!("Round {round}", "Takt {round}").join(": ", expulsion.in_brief())
        });
        let mut run = Run::new(simulation.log().clone());
        run.presentation.title = Some(text!("Trial", "Probe").join(": ", player.name()));
        Ok(Some(Trial {
            player: player.clone(),
            fault,
            run: Some(run),
        }))
    }

    pub(super) fn play_trials(
        &self,
        control: &JobControl,
        mut take: impl FnMut(Trial),
    ) -> Result<(), Text> {
        let outside: Vec<_> = self
            .players
            .iter()
            .filter(|player| player.own_name().is_some())
            .collect();
        run_batch(
            0..outside.len() as u64,
            self.threads,
            control,
            |number| self.trial(outside[number as usize], control),
            |_, trial| trial.map(|trial| trial.into_iter().for_each(&mut take)),
        )
    }
}
