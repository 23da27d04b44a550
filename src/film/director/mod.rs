//! Directs a film by itself: it plays the run for its [`story`], makes a [`choice`] of scenes, and
//! writes the [`shots`] as ordinary cues.

mod choice;
mod shots;
mod story;
#[cfg(test)]
mod tests;

use crate::document::catalog::Catalog;
use crate::document::cue::{Cue, CueKind};
use crate::document::presentation::Presentation;
use crate::document::recue::add_own_edits;
use crate::document::scene::Run;
use crate::document::viewing::ScoreCard;
use crate::jobs::JobControl;
use crate::playback::narration::Narrator;
use crate::playback::timetable::RunEnd;
use crate::sim::DEFAULT_TICK_LIMIT;
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use story::Story;

/// Of a directed film, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct FilmLength(f64);

impl FilmLength {
    pub const RANGE: RangeInclusive<f64> = 8.0..=600.0;

    pub fn get(self) -> f64 {
        self.0
    }
}

impl Default for FilmLength {
    fn default() -> Self {
        Self(30.0)
    }
}

impl TryFrom<f64> for FilmLength {
    type Error = Text;

    fn try_from(seconds: f64) -> Result<Self, Text> {
        let (least, most) = Self::RANGE.into_inner();
        Self::RANGE
            .contains(&seconds)
            .then_some(Self(seconds))
            .ok_or_else(|| {
                text!(
                    "a directed film takes {least} to {most} seconds, not {seconds}",
                    "ein Film mit Regie dauert {least} bis {most} Sekunden, nicht {seconds}"
                )
            })
    }
}

pub(crate) fn narrator_of(run: &Run, catalog: &Catalog) -> Result<&'static Narrator, Text> {
    let mut narrators = catalog.entries::<Narrator>();
    let narrator = narrators.find(|narrator| narrator.world_type == run.world_type());
    narrator.ok_or_else(|| text!("This world has no director.", "Diese Welt hat keine Regie."))
}

/// How to present the run, up to its end or to `last_tick`. The cues hold all edits of mid-run, and
/// the user's own words, and take the place of any others.
pub(crate) fn direct(
    run: &Run,
    narrator: &Narrator,
    length: FilmLength,
    last_tick: Option<u64>,
    control: &JobControl,
) -> Result<Presentation, Text> {
    let story = Story::of(run, narrator, length, last_tick, control)?;
    let mut presentation = run.presentation.clone();
    let title = run.title();
    let own_words = presentation
        .cues
        .iter()
        .filter(|cue| is_own_words(cue, &title))
        .cloned()
        .collect();
    presentation
        .cues
        .retain(|cue| matches!(cue.kind, CueKind::Edits { .. }));
    add_own_edits(&mut presentation.cues, &run.log);
    presentation.cues.iter_mut().for_each(|cue| cue.delay = 0.0);
    let edits = std::mem::take(&mut presentation.cues);
    presentation.cues = shots::cues(&story, edits, own_words, length);

    let last_tick = story.end.tick();
    let needs_limit = matches!(story.end, RunEnd::Cut(_)) || last_tick > DEFAULT_TICK_LIMIT;
    let view = &mut presentation.view;
    view.film_ticks = needs_limit.then_some(last_tick);
    view.scores = ScoreCard::Hidden;

    view.speed = Some(run.presentation.first_speed(run.world_type()));
    if view.pinned.is_empty() {
        view.pinned = narrator
            .sliders
            .iter()
            .map(|param| param.key.into())
            .collect();
    }
    Ok(presentation)
}

/// A card that only bears the title comes back as the director's.
fn is_own_words(cue: &Cue, title: &Text) -> bool {
    !cue.is_told
        && match &cue.kind {
            CueKind::Caption(_) | CueKind::Callout { .. } => true,
            CueKind::Card(words) => words != title,
            _ => false,
        }
}
