//! Plays the shown document as its film will be, and finds out how long that is.

use std::time::Duration;

use bevy::prelude::*;

use super::survey::Survey;
use crate::document::entity::Shown;
use crate::document::presentation::Presentation;
use crate::document::requests::DocumentChanged;
use crate::document::scene::Run;
use crate::document::{HandleRequests, RequestSystems};
use crate::jobs::{Deadline, Job};
use crate::playback::playhead::{Mode, Playback};
use crate::playback::requests::FollowRequests;
use crate::playback::timetable::RunEnd;
use crate::sim::{DEFAULT_TICK_LIMIT, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilmInterest>()
        .init_resource::<Surveying>()
        .add_systems(
            HandleRequests,
            (switch_mode, survey)
                .chain()
                .in_set(RequestSystems::Follow)
                .after(FollowRequests),
        );
}

/// So that a small run's length is known within the frame that asks for it.
const WAIT_FOR_SURVEY: Duration = Duration::from_millis(25);

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum FilmInterest {
    #[default]
    None,
    Length,
    Preview,
    /// The preview on the full screen, where it waits at its stops.
    Talk,
}

#[derive(Resource, Default)]
pub(crate) struct Surveying {
    /// The document that it is for, or has been tried for.
    document: Option<Entity>,
    job: Option<Job<Option<RunEnd>>>,
}

impl Surveying {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}

/// Where a film from the window leaves a run that goes on.
pub(crate) fn last_film_tick(simulation: &Simulation, presentation: &Presentation) -> u64 {
    let played = simulation.log().end.tick;
    presentation
        .view
        .film_ticks
        .unwrap_or(DEFAULT_TICK_LIMIT.max(played))
}

fn switch_mode(
    interest: Res<FilmInterest>,
    shown: Single<(&Simulation, &Presentation, &mut Playback), With<Shown>>,
) {
    let (simulation, presentation, mut playback) = shown.into_inner();
    let wanted = if matches!(*interest, FilmInterest::Preview | FilmInterest::Talk) {
        Mode::Preview
    } else {
        Mode::Free
    };
    playback.last_tick = match wanted {
        Mode::Preview => last_film_tick(simulation, presentation),
        _ => u64::MAX,
    };
    let end = playback.timetable.end;
    if *interest == FilmInterest::None && matches!(end, Some(RunEnd::Cut(_))) {
        playback.set_end(None, presentation);
    }
    if std::mem::replace(&mut playback.mode, wanted) == Mode::Free && wanted == Mode::Preview {
        playback.retime(end, presentation, simulation.world_type());
        playback.is_playing = false;
        if !playback.is_working() {
            let time = playback
                .time()
                .min(playback.timetable.length().unwrap_or(f64::INFINITY));
            playback.refresh_at(time);
        }
    }
    let is_talk = *interest == FilmInterest::Talk;
    let was_talk = std::mem::replace(&mut playback.waits_at_stops, is_talk);
    if is_talk && !was_talk {
        playback.is_playing = false;
        // One that was left at a stop goes on from there.
        if !playback.is_at_stop() {
            let first = playback.timetable.first_second();
            playback.seek_time(first);
        }
    }
}

fn survey(
    interest: Res<FilmInterest>,
    mut changes: MessageReader<DocumentChanged>,
    shown: Single<(Entity, &Simulation, &Presentation, &mut Playback), With<Shown>>,
    mut surveying: ResMut<Surveying>,
) {
    let (document, simulation, presentation, mut playback) = shown.into_inner();
    let has_changed = changes
        .read()
        .filter(|changed| !changed.keeps_run())
        .count()
        > 0;
    if *interest == FilmInterest::None || playback.timetable.end.is_some() {
        *surveying = Surveying::default();
        return;
    }
    let mut deadline = Deadline::after(Duration::ZERO);
    if surveying.document.replace(document) != Some(document) || has_changed {
        let run = Run::of(simulation, presentation);
        let last_tick = last_film_tick(simulation, presentation);
        deadline = Deadline::after(WAIT_FOR_SURVEY);
        surveying.job = Some(Job::start(move |control| {
            let mut survey = Survey::new(&run, last_tick)?;
            survey.play_to(last_tick, control);
            survey.finish(Deadline::after(Duration::ZERO))
        }));
    }
    if let Some(result) = surveying.job.as_mut().and_then(|job| job.wait(deadline)) {
        surveying.job = None;
        playback.set_end(result.ok().flatten(), presentation);
    }
}
