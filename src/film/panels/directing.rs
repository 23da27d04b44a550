//! "Direct it for me" in the window.

use super::strip::Strip;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::notice::{Notice, Offer};
use crate::document::presentation::Presentation;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::told::WordsForgotten;
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::film::director::{direct, narrator_of};
use crate::film::preview::Surveying;
use crate::film::settings::FilmSettings;
use crate::playback::annotations::Annotations;
use crate::playback::playhead::Playback;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunView;
use crate::sim::{Simulation, Tone};
use crate::text::{Phrase, text};
use crate::ui::command::UiCommand;
use crate::ui::screen::Screen;
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Directed>().add_systems(
        HandleRequests,
        (
            start.in_set(RequestSystems::Commands),
            offer_new_words
                .after(RequestSystems::Change)
                .before(RequestSystems::React),
            adopt
                .after(RequestSystems::Tasks)
                .before(RequestSystems::Change),
        ),
    );
}

#[derive(Message)]
struct Directed {
    /// The document, as it was when the director saw it.
    seen: (Entity, Revision),
    presentation: Arc<Presentation>,
}

fn start(
    mut requests: MessageReader<UiCommand>,
    shown: Single<(Entity, RunView, &Work), With<Shown>>,
    settings: Res<FilmSettings>,
    catalog: Res<Catalog>,
    mut strip: ResMut<Strip>,
    mut commands: Commands,
) {
    if requests
        .read()
        .filter(|command| **command == UiCommand::Direct)
        .count()
        == 0
    {
        return;
    }
    let (document, view, work) = &*shown;
    let mut run = view.to_run();
    run.presentation.view = view.present_view();
    let (seen, length, catalog) = (
        (*document, work.present),
        settings.directed_length,
        catalog.clone(),
    );
    strip.is_open = true;
    strip.selected = None;
    let label = Phrase("Directing", "Regie führen");
    commands.spawn(BackgroundJob::start(
        label,
        ResultWorth::Disposable,
        move |control| {
            let presentation = direct(&run, narrator_of(&run, &catalog)?, length, None, control)?;
            Ok(Directed {
                seen,
                presentation: Arc::new(presentation),
            })
        },
    ));
}

fn adopt(
    mut results: MessageReader<Directed>,
    shown: Single<
        (
            Entity,
            &Work,
            &Presentation,
            &Simulation,
            &mut Annotations,
            &mut Playback,
        ),
        With<Shown>,
    >,
    mut surveying: ResMut<Surveying>,
    mut changes: MessageWriter<ChangeRequest>,
    mut requests: MessageWriter<PlaybackRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let (document, work, former, simulation, mut annotations, mut playback) = shown.into_inner();
    for Directed { seen, presentation } in results.read() {
        if *seen != (document, work.present) {
            notices.write(Notice::refusal(text!(
                "The scene has changed meanwhile. Direct it again.",
                "Die Szene hat sich inzwischen geändert. Starte die Regie noch einmal."
            )));
            continue;
        }
        if !former.cues.is_empty() {
            let words = text!(
                "The film replaces the earlier cues, except for your own words. Undo brings them back.",
                "Der Film ersetzt die bisherigen Einsätze, außer deinen eigenen Texten. Rückgängig holt sie zurück."
            );
            notices.write(Notice::new(words, Tone::Neutral));
        }
        // The film may leave the run at another tick than before.
        playback.set_end(None, former);
        *surveying = Surveying::default();
        *annotations = Annotations::new(presentation, simulation.params());
        changes.write(Change::Direct(presentation.clone()).into());
        requests.write_batch([PlaybackRequest::GoToTime(0.0), PlaybackRequest::Play]);
    }
}

/// In a talk, going back brings the words back, and the notice would come too late.
fn offer_new_words(
    mut forgotten: MessageReader<WordsForgotten>,
    screen: Res<State<Screen>>,
    mut notices: MessageWriter<Notice>,
) {
    if forgotten.read().count() == 0 || *screen == Screen::Presenting {
        return;
    }
    let words = text!(
        "The run has changed, so the director's captions from there on are gone. Undo brings them back.",
        "Der Lauf hat sich geändert, daher entfallen die Untertitel der Regie ab dort. Rückgängig holt sie zurück."
    );
    let again = Offer::new(
        Phrase("Direct it again", "Regie wiederholen"),
        UiCommand::Direct,
    );
    notices.write(Notice {
        offer: Some(again),
        ..Notice::new(words, Tone::Warning).lasting()
    });
}
