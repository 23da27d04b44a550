//! What the user asks of playback and of the picture, and how both follow a change of the document.

use super::annotations::Annotations;
use super::camera::{Angles, CameraRig, Nudge};
use super::playhead::Mode;
use super::playhead::Playback;
use super::run_view::is_over;
use crate::document::comparison::Comparison;
use crate::document::entity::{Document, Shown};
use crate::document::presentation::Presentation;
use crate::document::requests::{Change, DocumentChanged};
use crate::document::sequel::Sequel;
use crate::document::viewing::{Overlay, Speed, ViewKind};
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Param;
use crate::sim::{Edit, Identity, Occupancy, Roster, Simulation};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlaybackRequest>()
        .add_message::<ViewRequest>()
        .add_systems(
            HandleRequests,
            (
                (follow_changes, steer_playback, steer_view)
                    .chain()
                    .in_set(FollowRequests)
                    .in_set(RequestSystems::Follow),
                equip_documents.in_set(RequestSystems::React),
            ),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FollowRequests;

#[derive(Message, Clone, Copy)]
pub(crate) enum PlaybackRequest {
    Play,
    Pause,
    /// At the end of a run, it plays from the start.
    Toggle,
    Step,
    StepBack,
    /// Pauses there.
    GoTo(u64),
    /// To this second of the film. It plays on if it was playing.
    GoToTime(f64),
    SetSpeed(Speed),
}

#[derive(Message, Clone, Copy)]
pub(crate) enum ViewRequest {
    Fit,
    /// To this place on the map.
    Pan(egui::Pos2),
    Zoom {
        /// What is in the middle of the picture now.
        centre: egui::Pos2,
        anchor: egui::Pos2,
        factor: f32,
    },
    Orbit(Angles),
    Nudge(Nudge),
    Switch(ViewKind),
    ToggleCard,
    Select(Option<Identity>),
    /// Starts or stops following the selected actor.
    ToggleFollowing,
    /// With the selected actor, or else the first.
    ToggleRiding,
    ToggleOverlay(&'static Overlay),
    /// Shows in the world what a parameter means.
    Explain(Option<&'static Param>),
    TogglePin(&'static Param),
}

fn equip_documents(
    documents: Query<(Entity, &Document, &Simulation, &Presentation), Without<Playback>>,
    mut commands: Commands,
) {
    for (entity, document, simulation, presentation) in &documents {
        let mut playback = Playback::new(presentation, simulation.world_type(), document.opens_at);
        playback.is_playing = !document.opens_paused;
        commands.entity(entity).insert((
            playback,
            Annotations::new(presentation, simulation.params()),
            CameraRig::default(),
        ));
    }
}

fn follow_changes(
    mut changes: MessageReader<DocumentChanged>,
    mut documents: Query<(&Simulation, &Presentation, &mut Playback, &mut Annotations)>,
) {
    for changed in changes.read() {
        let Ok((simulation, presentation, mut playback, mut annotations)) =
            documents.get_mut(changed.document)
        else {
            continue;
        };
        let playhead = playback.playhead();
        let end = playback.timetable.end.filter(|_| changed.keeps_run());
        playback.retime(end, presentation, simulation.world_type());
        let is_preview = playback.mode == Mode::Preview;
        match (changed.resumes_at, &changed.change) {
            (_, Change::Direct(_)) => playback.refresh_at(playhead),
            (_, Change::Travel(_)) if is_preview => playback.seek_time(playhead),
            (_, Change::Reopen(_)) => playback.seek_time(playhead),
            (Some(_), Change::Edit(_)) if playback.waits_at_stops => playback.seek_time(playhead),
            (Some(tick), Change::Travel(_)) => playback.refresh_at_tick(tick),
            (_, Change::Adopt(_)) => {
                let first = playback.timetable.first_second();
                playback.seek_time(first);
                playback.is_playing = false;
            }
            (Some(tick), _) => playback.seek(tick),
            // An answer lets the seek go on that has come upon the question.
            (None, Change::Edit(Edit::Answer(_))) => {}
            (None, _) => playback.stop_seeking(simulation.clock().tick),
        }
        match &changed.change {
            Change::Edit(edit @ Edit::Set { .. }) => {
                annotations.show_note(Some(edit.describe(simulation.world_type())))
            }
            Change::Travel(_) => {
                annotations.show_note(None);
                // Undoing a film leaves no cue that would bring the scores back.
                if is_preview {
                    annotations.scores = presentation.view.scores;
                }
            }
            Change::Reopen(_) => {
                *annotations = Annotations::new(presentation, simulation.params());
                playback.speed = presentation.first_speed(simulation.world_type());
                playback.retime(None, presentation, simulation.world_type());
            }
            Change::Reload(_) => playback.is_playing = false,
            _ => {}
        }
        match changed.sequel {
            Sequel::CarryOn => {}
            Sequel::PlayAgain => playback.is_playing = true,
            Sequel::Pause => playback.is_playing = false,
        }
    }
}

fn steer_playback(
    mut requests: MessageReader<PlaybackRequest>,
    run: Single<(&mut Playback, &Simulation, &Comparison, &Presentation), With<Shown>>,
) {
    let (mut playback, simulation, comparison, presentation) = run.into_inner();
    for request in requests.read() {
        match *request {
            PlaybackRequest::Play => playback.is_playing = true,
            PlaybackRequest::Pause => playback.is_playing = false,
            PlaybackRequest::Toggle if playback.mode == Mode::Preview => playback.toggle_preview(),
            PlaybackRequest::Toggle if is_over(&playback, simulation, comparison) => {
                playback.seek(0);
                playback.is_playing = true;
            }
            PlaybackRequest::Toggle => playback.is_playing = !playback.is_playing,
            PlaybackRequest::Step => playback.step(),
            PlaybackRequest::StepBack => playback.step_back(),
            PlaybackRequest::GoTo(tick) => {
                playback.seek(tick);
                playback.is_playing = false;
            }
            PlaybackRequest::GoToTime(time) => playback.seek_time(time),
            PlaybackRequest::SetSpeed(speed) => {
                let end = playback.timetable.end;
                playback.speed = speed;
                playback.retime(end, presentation, simulation.world_type());
            }
        }
    }
}

fn steer_view(
    mut requests: MessageReader<ViewRequest>,
    run: Single<(&Simulation, &mut CameraRig, &mut Annotations), With<Shown>>,
) {
    let (simulation, mut camera, mut annotations) = run.into_inner();
    let map = simulation.world().resource::<Occupancy>().size();
    for request in requests.read() {
        match *request {
            ViewRequest::Fit => camera.fit(),
            ViewRequest::Orbit(by) => camera.orbit(by),
            ViewRequest::Nudge(nudge) => camera.nudge(nudge, map),
            ViewRequest::Switch(kind) => annotations.view = kind,
            ViewRequest::ToggleCard => annotations.scores = annotations.scores.toggled(),
            ViewRequest::ToggleRiding if camera.is_riding() => camera.fit(),
            ViewRequest::ToggleRiding => {
                let world = simulation.world();
                let first = world.resource::<Roster>().entities().next();
                let first = first.and_then(|mover| world.get::<Identity>(mover).copied());
                if let Some(actor) = annotations.selected.or(first) {
                    camera.ride_with(actor, map);
                }
            }
            ViewRequest::Pan(centre) => camera.pan_to(centre),
            ViewRequest::Zoom {
                centre,
                anchor,
                factor,
            } => camera.zoom_at(centre, anchor, factor, map),
            ViewRequest::Select(actor) => {
                annotations.selected = actor;
                annotations.explained = None;
                camera.let_go();
            }
            ViewRequest::ToggleFollowing => {
                let actor = annotations
                    .selected
                    .filter(|_| camera.followed().is_none() || camera.is_riding());
                camera.follow(actor, map);
            }
            ViewRequest::ToggleOverlay(overlay) => annotations.overlays.toggle(overlay),
            ViewRequest::Explain(param) => annotations.explained = param,
            ViewRequest::TogglePin(param) if annotations.pinned.contains(&param) => {
                annotations.pinned.retain(|pinned| *pinned != param)
            }
            ViewRequest::TogglePin(param) => annotations.pinned.push(param),
        }
    }
}
