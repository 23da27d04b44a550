//! Check: marks the program in the background, and shows the smallest world on which it fails.

use crate::document::entity::{Document, Shown};
use crate::document::notice::Notice;
use crate::document::requests::OpenRequest;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::scene::Run;
use crate::document::tasks::BackgroundTask;
use crate::document::tasks::ResultWorth;
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::requests::PlaybackRequest;
use crate::sim::{RunLog, Simulation, Tone, WorldSpec};
use crate::text::{Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::worlds::kara::marking;
use crate::worlds::kara::marking::{Marks, WORLDS};
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::kara::rules::params::{CORRIDORS, SOURCE, TASK, WIDTH};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Checked>().add_systems(
        HandleRequests,
        (start_check, show_marks).in_set(RequestSystems::Commands),
    );
}

const FAILING_WORLD: Phrase = Phrase("Where the program fails", "Wo das Programm scheitert");

#[derive(Message)]
struct Checked {
    document: Entity,
    marks: Marks,
}

fn start_check(
    mut requests: MessageReader<UiCommand>,
    shown: Single<(Entity, &Simulation, &TypedCode), With<Shown>>,
    mut commands: Commands,
) {
    let (document, simulation, typed) = *shown;
    let is_asked_for = requests
        .read()
        .filter(|command| **command == UiCommand::Check)
        .count()
        > 0;
    if !is_asked_for || simulation.world_type() != &KARA_WORLD {
        return;
    }
    let mut spec = WorldSpec {
        params: simulation.params().clone(),
        ..WorldSpec::new(&KARA_WORLD)
    };
    let typed = typed.value();
    commands.spawn(BackgroundTask::start(
        Phrase("Checking", "Prüfen"),
        ResultWorth::Disposable,
        move |control| {
            if let Some(code) = typed {
                spec.set(SOURCE.key, &code)?;
            }
            Ok(Checked {
                document,
                marks: marking::mark(&spec.params, control)?,
            })
        },
    ));
}

fn show_marks(
    mut checked: ResMut<Messages<Checked>>,
    shown: Single<(Entity, &Document, &Work), With<Shown>>,
    mut notices: MessageWriter<Notice>,
    mut openings: MessageWriter<OpenRequest>,
    mut changes: MessageWriter<ChangeRequest>,
    mut playback: MessageWriter<PlaybackRequest>,
) {
    let (shown, document, work) = *shown;
    for Checked {
        document: checked,
        marks: Marks {
            passed,
            failure,
            warning,
        },
    } in checked.drain()
    {
        let score = text!(
            "Passed on {passed} of {WORLDS} worlds.",
            "Auf {passed} von {WORLDS} Welten bestanden."
        );
        let Some((start, reason)) = failure else {
            let notice = match warning {
                Some(warning) => Notice::new(
                    score.join(" ", text!("But", "Aber")).join(" ", warning),
                    Tone::Warning,
                ),
                None => Notice::new(score, Tone::Good),
            };
            notices.write(notice.lasting());
            continue;
        };
        let smallest = text!(
            "This is the smallest on which it fails:",
            "Das ist die kleinste, auf der es scheitert:"
        );
        notices.write(Notice::refusal(score.join(" ", smallest).join(" ", reason)).lasting());
        // Round after round of mending and checking stays in one document, unless its world has
        // been painted.
        if checked == shown
            && document.name == FAILING_WORLD.into()
            && work.present.map == work.saved.map
        {
            changes.write(
                Change::Respec(Arc::new(move |spec| move_to_world(spec, &start.spec))).into(),
            );
            playback.write(PlaybackRequest::Play);
        } else {
            let mut run = Run::new(RunLog::new(start));
            run.presentation.title = Some(FAILING_WORLD.into());
            openings.write(OpenRequest::Derived(Box::new(run)));
        }
    }
}

/// Keeps the program, which may have been typed on during the check.
fn move_to_world(spec: &mut WorldSpec, failing: &WorldSpec) -> Result<(), Text> {
    spec.map = None;
    spec.seed = failing.seed;
    for param in [&TASK, &WIDTH, &CORRIDORS] {
        spec.params.set(param.key, failing.params.value(param))?;
    }
    Ok(())
}
