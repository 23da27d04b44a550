//! While the strip is open, what the user does to the run becomes a cue at the playhead.

use crate::document::presentation::View;

use bevy::prelude::*;
use std::mem::discriminant;

use super::adding::edit_cue;
use super::{Item, Strip};
use crate::document::cue::{Cue, CueKind, Trim};
use crate::document::requests::{Change, ChangeRequest};
use crate::document::{HandleRequests, RequestSystems};
use crate::film::preview::FilmInterest;
use crate::film::script::{Script, rounded};
use crate::playback::actors::name_of;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::Edit;
use crate::sim::editing::check_room;
use crate::sim::params::Effect;
use crate::ui::command::UiCommand;
use crate::ui::context::PointerPresses;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleRequests,
        (cue_edits, cue_view, cue_speed, obey_commands)
            .chain()
            .run_if(resource_equals(FilmInterest::Preview))
            .after(RequestSystems::Tasks)
            .before(RequestSystems::Change),
    );
}

/// Cues this near in time are at the same place.
const NEAR_SECONDS: f64 = 0.002;

fn cue_at(script: &Script, time: f64, is_wanted: impl Fn(&CueKind) -> bool) -> Option<usize> {
    let mut numbers = 0..script.cues().len();
    numbers.rfind(|number| {
        is_wanted(&script.cues()[*number].kind)
            && (script.start(*number) - time).abs() <= NEAR_SECONDS
    })
}

/// Any other belongs to the start, or is refused with its reason.
fn can_be_cued(edit: &Edit, run: &RunViewItem) -> bool {
    match edit {
        Edit::Set { key, value } => {
            let param = run.simulation.params().find(key);
            param.is_ok_and(|param| param.effect == Effect::Live && param.accept(value).is_ok())
        }
        Edit::Paint { kind, cell, .. } => run
            .world_type()
            .kind(kind)
            .is_ok_and(|kind| check_room(run.world(), kind, *cell).is_ok()),
        Edit::Answer(_) => false,
        _ => true,
    }
}

fn cue_edits(
    mut requests: MessageMutator<ChangeRequest>,
    run: ShownRun,
    mut strip: ResMut<Strip>,
    mut playback: MessageWriter<PlaybackRequest>,
) {
    let mut time = run.playback.playhead();
    for request in requests.read() {
        let Change::Edit(edit) = request.change.clone() else {
            continue;
        };
        let mut script = strip.script(&run);
        let is_of_start = script.timetable.position_at(time).tick == 0 && time < NEAR_SECONDS;
        if is_of_start || !can_be_cued(&edit, &run) {
            continue;
        }
        let number = match cue_at(&script, time, |kind| matches!(kind, CueKind::Edits { .. })) {
            Some(number) => {
                script.change(number, |cue| join(cue, edit));
                number
            }
            None => script.add(edit_cue(edit, &run), time),
        };
        playback.write(PlaybackRequest::Pause);
        if (script.start(number) - time).abs() > NEAR_SECONDS {
            time = script.start(number);
            playback.write(PlaybackRequest::GoToTime(time));
        }
        strip.selected = Some(Item::Cue(number));
        *request = strip.submit(script, request.gesture);
    }
}

/// Of a parameter, the latest value counts.
fn join(cue: &mut Cue, edit: Edit) {
    if let CueKind::Edits { edits, .. } = &mut cue.kind {
        edits.retain(|other| !matches!((other, &edit), (Edit::Set { key: a, .. }, Edit::Set { key: b, .. }) if a == b));
        edits.push(edit);
    }
}

/// It replaces a cue of its kind at that time. At the very start it goes into the scene's view.
fn cue_setting(
    script: &mut Script,
    kind: CueKind,
    time: f64,
    at_start: impl FnOnce(&mut View),
) -> Option<Item> {
    match cue_at(script, time, |other| {
        discriminant(other) == discriminant(&kind)
    }) {
        Some(number) => {
            script.change(number, |cue| cue.kind = kind);
            Some(Item::Cue(number))
        }
        None if time < NEAR_SECONDS => {
            at_start(&mut script.presentation.view);
            None
        }
        None => {
            let number = script.add(Cue::new(0, kind), time);
            // Rounded up, it would not have begun at the playhead.
            if script.start(number) > time {
                script.change(number, |cue| {
                    cue.delay = rounded(cue.delay - 0.001).max(0.0)
                });
            }
            Some(Item::Cue(number))
        }
    }
}

fn cue_view(
    mut requests: MessageReader<ViewRequest>,
    run: ShownRun,
    mut strip: ResMut<Strip>,
    mut changes: MessageWriter<ChangeRequest>,
) {
    let time = run.playback.playhead();
    for request in requests.read().filter(|_| run.presentation.is_scripted()) {
        match (*request, strip.selected) {
            (ViewRequest::ToggleOverlay(overlay), _) => {
                let mut script = strip.script(&run);
                let mut overlays = run.annotations.overlays.clone();
                overlays.toggle(overlay);
                let kind = CueKind::Overlays(overlays.clone());
                strip.selected =
                    cue_setting(&mut script, kind, time, |view| view.overlays = overlays);
                changes.write(strip.submit(script, None));
            }
            (ViewRequest::Switch(kind), _) => {
                let mut script = strip.script(&run);
                strip.selected = cue_setting(&mut script, CueKind::View(kind), time, |view| {
                    view.kind = kind
                });
                changes.write(strip.submit(script, None));
            }
            (ViewRequest::ToggleCard, _) => {
                let mut script = strip.script(&run);
                let scores = run.annotations.scores.toggled();
                strip.selected = cue_setting(&mut script, CueKind::Scores(scores), time, |view| {
                    view.scores = scores
                });
                changes.write(strip.submit(script, None));
            }
            (ViewRequest::Select(Some(actor)), Some(Item::Cue(number))) => {
                let mut script = strip.script(&run);
                let kind = script
                    .presentation
                    .cues
                    .get_mut(number)
                    .map(|cue| &mut cue.kind);
                if let Some(
                    CueKind::Spotlight(named)
                    | CueKind::Select(named)
                    | CueKind::Callout { actor: named, .. },
                ) = kind
                    && let Some(name) = name_of(run.world(), actor)
                {
                    *named = name;
                    changes.write(strip.submit(script, None));
                }
            }
            _ => {}
        }
    }
}

/// The speed slider changes the speed that is in force at the playhead.
fn cue_speed(
    mut requests: MessageReader<PlaybackRequest>,
    run: ShownRun,
    presses: Res<PointerPresses>,
    mut strip: ResMut<Strip>,
    mut changes: MessageWriter<ChangeRequest>,
) {
    for request in requests.read().filter(|_| run.presentation.is_scripted()) {
        let PlaybackRequest::SetSpeed(speed) = *request else {
            continue;
        };
        let mut script = strip.script(&run);
        script.set_speed_in_force(run.playback.position().reached_tick(), speed);
        changes.write(strip.submit(script, presses.gesture()));
    }
}

fn obey_commands(
    mut ui_commands: MessageReader<UiCommand>,
    run: ShownRun,
    mut strip: ResMut<Strip>,
    mut changes: MessageWriter<ChangeRequest>,
) {
    for command in ui_commands.read() {
        let mut script = strip.script(&run);
        match (command, strip.selected) {
            (UiCommand::DeleteCue, Some(Item::Cue(number))) if number < script.cues().len() => {
                _ = script.remove(number)
            }
            (UiCommand::DeleteCue, Some(Item::Sound(number)))
                if number < script.presentation.sounds.len() =>
            {
                script.presentation.sounds.remove(number);
            }
            (UiCommand::MarkIn, _) => script.trim(Trim::In, run.playback.playhead()),
            (UiCommand::MarkOut, _) => script.trim(Trim::Out, run.playback.playhead()),
            _ => continue,
        }
        strip.selected = None;
        changes.write(strip.submit(script, None));
    }
}
