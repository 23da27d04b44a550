//! What cues are called, and what they say in a lane.

use crate::document::catalog::Catalog;
use crate::document::cue::{CueKind, Fade, Trim};
use crate::playback::run_view::RunViewItem;
use crate::text::{Phrase, Text, text};
use crate::ui::bars::speed::speed_words;
use crate::view::chart::charts_of;

pub(super) const CAPTION: Phrase = Phrase("Caption", "Untertitel");
pub(super) const CARD: Phrase = Phrase("Card", "Titeltafel");
pub(super) const SPOTLIGHT: Phrase = Phrase("Spotlight", "Lichtkegel");
pub(super) const CALLOUT: Phrase = Phrase("Callout", "Sprechblase");
pub(super) const CHART: Phrase = Phrase("Chart", "Diagramm");
pub(super) const FADE: Phrase = Phrase("Fade", "Blende");
pub(super) const CAMERA: Phrase = Phrase("Camera", "Kamera");
pub(super) const HOLD: Phrase = Phrase("Hold", "Halt");
pub(super) const SPEED: Phrase = Phrase("Speed", "Tempo");
pub(super) const SCORES: Phrase = Phrase("Scores", "Zahlen");
pub(super) const STOP: Phrase = Phrase("Stop", "Stopp");
pub(super) const SOUND: Phrase = Phrase("Sound", "Ton");
pub(super) const USE_VIEW: Phrase = Phrase("Use this view", "Ansicht übernehmen");

pub(super) fn fade_name(fade: Fade) -> Phrase {
    match fade {
        Fade::In => Phrase("Fade in", "Aufblende"),
        Fade::Out => Phrase("Fade out", "Abblende"),
    }
}

pub(super) fn name(kind: &CueKind) -> Phrase {
    match kind {
        CueKind::Edits { .. } => Phrase("Change", "Änderung"),
        CueKind::Speed(_) => SPEED,
        CueKind::Overlays(_) => Phrase("Overlays", "Einblendungen"),
        CueKind::Camera { .. } => CAMERA,
        CueKind::View(_) => Phrase("View", "Ansicht"),
        CueKind::Select(_) => Phrase("Selection", "Auswahl"),
        CueKind::Caption(_) => CAPTION,
        CueKind::Spotlight(_) => SPOTLIGHT,
        CueKind::Callout { .. } => CALLOUT,
        CueKind::Chart(_) => CHART,
        CueKind::Fade(_) => FADE,
        CueKind::Trim(Trim::In) => Phrase("Start of the film", "Anfang des Films"),
        CueKind::Trim(Trim::Out) => Phrase("End of the film", "Ende des Films"),
        CueKind::Card(_) => CARD,
        CueKind::Pause => HOLD,
        CueKind::Scores(_) => SCORES,
        CueKind::Stop => STOP,
    }
}

pub(super) fn summary(kind: &CueKind, run: &RunViewItem, catalog: &Catalog) -> Text {
    let named = |detail: Text| Text::from(name(kind)).join(": ", detail);
    let nothing = || text!("none", "keine");
    match kind {
        CueKind::Caption(words) if words.en.is_empty() => {
            text!("(no caption)", "(kein Untertitel)")
        }
        CueKind::Caption(words)
        | CueKind::Card(words)
        | CueKind::Callout {
            says: Some(words), ..
        } => words.clone(),
        CueKind::Edits { edits, .. } => match &edits[..] {
            [edit] => edit.describe(run.world_type()),
            _ => text!("{} changes", "{} Änderungen", edits.len()),
        },
        CueKind::Speed(speed) => speed_words(*speed),
        CueKind::Overlays(overlays) => {
            let shown = catalog
                .overlays_of(run.world_type())
                .filter(|overlay| overlays.contains(overlay));
            let labels = shown.map(|overlay| Text::from(overlay.label));
            labels
                .reduce(|all, label| all.join(", ", label))
                .unwrap_or_else(|| named(nothing()))
        }
        CueKind::View(kind) => kind.label().into(),
        CueKind::Camera {
            follow: Some(actor),
            rides: true,
            ..
        } => text!("Rides with {actor}", "Aus der Sicht von {actor}"),
        CueKind::Camera {
            follow: Some(actor),
            ..
        } => text!("Follows {actor}", "Folgt {actor}"),
        CueKind::Camera {
            view: Some(view), ..
        } if view.zoom != 1.0 => Text::number(format!("Zoom {:.1}", view.zoom)),
        CueKind::Camera { .. } => text!("Whole map", "Ganze Karte"),
        CueKind::Select(actor) if actor.is_empty() => Text::default(),
        CueKind::Select(actor) | CueKind::Spotlight(actor) | CueKind::Callout { actor, .. } => {
            match actor.is_empty() {
                true => named(Text::same("–")),
                false => named(Text::same(actor)),
            }
        }
        CueKind::Chart(number) => named(
            charts_of(run)
                .get(number - 1)
                .map_or_else(nothing, |chart| (*chart).into()),
        ),
        CueKind::Fade(fade) => fade_name(*fade).into(),
        CueKind::Scores(scores) => named(scores.label().into()),
        CueKind::Stop | CueKind::Trim(_) | CueKind::Pause => name(kind).into(),
    }
}
