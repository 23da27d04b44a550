//! A game's turning points as a short film.

use super::narration::NARRATOR;
use super::rules::ANT_WORLD;
use crate::document::background::ResultWorth;
use crate::document::notice::Notice;
use crate::document::opening::OPENING;
use crate::document::recue::as_scene;
use crate::document::requests::OpenRequest;
use crate::document::scene::Run;
use crate::document::viewing::ViewKind;
use crate::film::director::{FilmLength, direct};
use crate::jobs::JobControl;
use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use bevy::prelude::*;
use egui::Ui;

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&ANT_WORLD, Slot::World, show_button);
}

fn show_button(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    ui.separator();
    let button = ui.button(panel.say(Phrase("Film of the highlights", "Film der Höhepunkte")));
    let about = panel.say(Phrase(
        "Dwells on changes of lead, raids and wipe-outs, and hurries through the rest",
        "Verweilt bei Führungswechseln, Überfällen und Untergängen, und eilt durch den Rest",
    ));
    if button.tip(about).clicked() {
        let run = run.to_run();
        panel.start_job(OPENING, ResultWorth::Disposable, move |control| {
            Ok(OpenRequest::Derived(Box::new(film_of(&run, control)?)))
        });
        panel.send(advice());
    }
}

pub(super) fn advice() -> Notice {
    Notice::new(
        text!(
            "The export button at the top makes a video of the highlights, and F2 opens their film strip.",
            "Der Export-Knopf oben macht aus den Höhepunkten ein Video, und F2 öffnet ihren Filmstreifen."
        ),
        Tone::Neutral,
    )
}

/// The same game as a directed film of its own. No outside bot is started for it.
pub(crate) fn film_of(run: &Run, control: &JobControl) -> Result<Run, Text> {
    let mut presentation = direct(run, &NARRATOR, FilmLength::default(), None, control)?;
    presentation.title = Some(text!("Highlights", "Höhepunkte").join(": ", run.title()));
    presentation.view.kind = ViewKind::Diorama;

    let mut log = run.log.clone();
    log.start.spec.external_bots = default();
    Ok(Run {
        presentation,
        log: as_scene(&Run { log, ..run.clone() })?.log,
    })
}
