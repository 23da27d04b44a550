//! Plays a run without pictures, and notes what its world tells of it.

use super::FilmLength;
use crate::document::comparison::Comparison;
use crate::document::notice::Notice;
use crate::document::scene::Run;
use crate::film::survey::end_of;
use crate::jobs::{Deadline, JobControl};
use crate::playback::actors::name_of;
use crate::playback::narration::{Happening, Narration, Narrator, Sort, Subject};
use crate::playback::timetable::RunEnd;
use crate::sim::{
    DEFAULT_TICK_LIMIT, DatedEdit, Edit, Identity, MemoryMeter, Occupancy, Roster, Simulation,
    Size, TickResult, verdict, world_type,
};
use crate::text::{Text, text};
use bevy::prelude::World;

/// The user's own doing outweighs most of what a world can tell.
const CHANGE: Sort = Sort::new("change", 85);
/// Edits that follow each other within so many ticks are one drag or stroke.
const DRAG_TICKS: u64 = 15;
/// The turns of all actors that are played in search of the run's end.
const MOST_STEPS: u64 = 4_000_000;
/// A run without an end is filmed for as many ticks as this multiple of its usual speed gives.
const ENDLESS_HASTE: f64 = 1.2;

pub(super) struct Story {
    /// The words of the first card, and of the last.
    pub title: Text,
    pub result: Text,
    pub opening: Text,
    /// By tick.
    pub happenings: Vec<Happening>,
    /// As cues know the actors among their subjects.
    pub names: Vec<(Identity, String)>,
    pub end: RunEnd,
    pub map: Size,
    /// Ticks a second at which the world is easy to follow.
    pub pace: f64,
}

impl Story {
    pub fn of(
        run: &Run,
        narrator: &Narrator,
        length: FilmLength,
        last_tick: Option<u64>,
        control: &JobControl,
    ) -> Result<Self, Text> {
        let mut run = run.clone();
        let played = run.log.end.tick;
        // Their game is told as they have played it, and no bot is started.
        let has_bots = !std::mem::take(&mut run.log.start.spec.external_bots)
            .0
            .is_empty();
        if has_bots && played == 0 {
            return Err(text!("Play the game first.", "Spiele zuerst das Spiel."));
        }
        let known_end = last_tick.or((!run.log.replies.is_empty()).then_some(played));
        if let Some(last_tick) = known_end {
            return Self::up_to(last_tick, &run, narrator, control);
        }
        let start = Simulation::start(run.log.clone(), None);
        let usual = (ENDLESS_HASTE * run.world_type().pace * length.get()) as u64;
        let cut = played.max(run.presentation.view.film_ticks.unwrap_or(usual));
        if !(narrator.begin)().is_endless(start.world()) {
            let actors = start.world().resource::<Roster>().count().max(1) as u64;
            let reach = (MOST_STEPS / actors).min(DEFAULT_TICK_LIMIT).max(cut);
            let story = Self::up_to(reach, &run, narrator, control)?;
            if matches!(story.end, RunEnd::Over(_)) {
                return Ok(story);
            }
        }
        Self::up_to(cut, &run, narrator, control)
    }

    fn up_to(
        last_tick: u64,
        run: &Run,
        narrator: &Narrator,
        control: &JobControl,
    ) -> Result<Self, Text> {
        let mut narration = (narrator.begin)();
        let mut simulation = Simulation::start(run.log.clone(), None);
        simulation.run_until_cancelled(0, control);
        let opening = narration.opening(simulation.world());
        let title = run.title().join("\n", narration.cast(simulation.world()));
        let (mut happenings, mut names) = (Vec::new(), Vec::new());
        while simulation.clock().tick < last_tick && !control.is_cancelled() {
            let tick = simulation.clock().tick;
            if simulation.step(Deadline::Never) != TickResult::Ticked {
                break;
            }
            if simulation.clock().tick == tick {
                continue;
            }
            for happening in narration.observe(simulation.world()) {
                if let Subject::Actor(actor, _) | Subject::Rider(actor, _) = happening.subject
                    && !names.iter().any(|(known, _)| *known == actor)
                {
                    names.extend(name_of(simulation.world(), actor).map(|name| (actor, name)));
                }
                happenings.push(happening);
            }
        }
        let mut second = Comparison::of(run, &MemoryMeter::default())?.0;
        if let Some(second) = &mut second {
            second.run_until_cancelled(last_tick, control);
            // They are true of the first side only.
            let side = settings_of(run, simulation.world());
            for happening in &mut happenings {
                happening.words = side.clone().join(" – ", happening.words.clone());
            }
        }
        if control.is_cancelled() {
            return Err(Notice::cancelled().words);
        }
        narration.revise(&mut happenings);
        happenings.extend(changes(&simulation));
        happenings.sort_by_key(|happening| happening.tick);

        let sides: Vec<&Simulation> = [&simulation].into_iter().chain(&second).collect();
        let end = end_of(&sides);
        Ok(Self {
            title,
            result: result(run, &sides, end, narration.as_ref()),
            opening,
            happenings,
            names,
            end,
            map: simulation.world().resource::<Occupancy>().size(),
            pace: run.world_type().pace,
        })
    }
}

/// What sets one side of a comparison apart.
fn settings_of(run: &Run, side: &World) -> Text {
    let settings = run.presentation.compared_settings(side.resource());
    settings
        .reduce(|all, next| all.join(", ", next))
        .unwrap_or_default()
}

fn changes(simulation: &Simulation) -> Vec<Happening> {
    let is_told = |dated: &&DatedEdit| {
        dated.at.tick > 0 && !matches!(dated.edit, Edit::Answer(_) | Edit::Act { .. })
    };
    let edits: Vec<_> = simulation.applied_edits().iter().filter(is_told).collect();
    let is_one_gesture = |a: &&DatedEdit, b: &&DatedEdit| {
        b.at.tick - a.at.tick <= DRAG_TICKS
            && match (&a.edit, &b.edit) {
                (Edit::Set { key: a, .. }, Edit::Set { key: b, .. }) => a == b,
                (a, b) => a.changes_map() && b.changes_map(),
            }
    };
    let gestures: Vec<&DatedEdit> = edits
        .chunk_by(is_one_gesture)
        .filter_map(|gesture| gesture.last().copied())
        .collect();
    let tell = |together: &[&DatedEdit]| {
        let settings = together.iter().filter(|dated| !dated.edit.changes_map());
        let settings = settings.map(|dated| dated.edit.describe(simulation.world_type()));
        let (subject, words) = match (
            settings.reduce(|all, next| all.join(", ", next)),
            &together[0].edit,
        ) {
            (Some(settings), _) => (
                Subject::WholeMap,
                text!("From now on", "Ab jetzt").join(" – ", settings),
            ),
            (
                None,
                Edit::Paint { cell, .. }
                | Edit::Erase { cell }
                | Edit::Turn { cell }
                | Edit::Drag { to: cell, .. },
            ) => (
                Subject::Place(*cell),
                text!("The map is changed here.", "Hier wird die Karte verändert."),
            ),
            (None, _) => return None,
        };
        Some(Happening {
            tick: together[0].at.tick,
            sort: CHANGE,
            subject,
            words,
        })
    };
    gestures
        .chunk_by(|a, b| a.at.tick == b.at.tick)
        .filter_map(tell)
        .collect()
}

fn result(run: &Run, sides: &[&Simulation], end: RunEnd, narration: &dyn Narration) -> Text {
    let heading = match end {
        RunEnd::Over(_) => text!("The result", "Das Ergebnis"),
        RunEnd::Cut(tick) => text!("The score so far", "Der Zwischenstand")
            .join("\n", text!("At tick {tick}", "Bei Takt {tick}")),
    };
    sides
        .iter()
        .map(|side| side.world())
        .fold(heading, |card, side| {
            let words =
                verdict(side).map_or_else(|| standing(side), |verdict| verdict.words.clone());
            match sides.len() {
                1 => card.join("\n", narration.result(side).unwrap_or(words)),
                _ => card.join("\n", settings_of(run, side).join(" – ", words)),
            }
        })
}

fn standing(world: &World) -> Text {
    let report = world_type(world).report;
    let figures = Some(report.ranking(world))
        .filter(|ranking| !ranking.is_empty())
        .unwrap_or_else(|| report.figures(world).into_iter().take(1).collect());
    let told = figures
        .iter()
        .take(3)
        .map(|figure| figure.name().clone().join(": ", figure.value.words()));
    told.reduce(|all, next| all.join("  ·  ", next))
        .unwrap_or_default()
}
