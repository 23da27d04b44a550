//! The row of buttons that add a cue at the playhead.

use super::blocks::extent;
use super::wording;
use super::wording::{
    CALLOUT, CAPTION, CARD, CHART, FADE, HOLD, SCORES, SPEED, SPOTLIGHT, STOP, USE_VIEW,
};
use super::{Item, StripContext};
use crate::document::cue::{Cue, CueKind, Fade};
use crate::document::viewing::{ScoreCard, Speed};
use crate::film::graphics::fade::blackness;
use crate::film::panels::clips::AddSound;
use crate::film::panels::speaking::voice_bar;
use crate::playback::actors::name_of;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::sim::params::{Domain, Relevance};
use crate::sim::{Cell, Occupancy};
use crate::sim::{Edit, Identity, Roster};
use crate::text::{Phrase, Text};
use crate::ui::command::UiCommand;
use crate::ui::tooltip::Tip;
use crate::ui::widgets::icon_button;
use crate::view::art::Sprite;
use bevy::prelude::Entity;
use egui::pos2;
use egui::{Align, FontId, Layout, ScrollArea, Ui};

const GAP: f32 = 4.0;
const PADDING: f32 = 6.0;
/// For the three buttons that zoom.
const ZOOM_WIDTH: f32 = 3.0 * (24.0 + GAP) + GAP;
const ZOOM_STEP: f64 = 1.6;
const MORE: Phrase = Phrase("Add…", "Einfügen…");

#[derive(Clone, Copy, PartialEq)]
enum Addition {
    Caption,
    Card,
    Sound,
    View,
    Spotlight,
    Callout,
    Hold,
    Speed,
    Parameter,
    Fade,
    Chart,
    Scores,
    Stop,
    Voice,
    Script,
}

impl Addition {
    const ALL: [Self; 15] = [
        Self::Caption,
        Self::Card,
        Self::Voice,
        Self::Sound,
        Self::Stop,
        Self::View,
        Self::Spotlight,
        Self::Callout,
        Self::Hold,
        Self::Speed,
        Self::Parameter,
        Self::Fade,
        Self::Chart,
        Self::Scores,
        Self::Script,
    ];

    /// Its label and its tooltip.
    fn words(self) -> (Phrase, Phrase) {
        match self {
            Self::Caption => (
                CAPTION,
                Phrase("Add words below the world", "Text unter der Welt einfügen"),
            ),
            Self::Card => (
                CARD,
                Phrase(
                    "Add a title that fills the frame. After the end of the run it closes the film.",
                    "Einen bildfüllenden Titel einfügen. Nach dem Ende des Laufs schließt er den Film ab.",
                ),
            ),
            Self::Sound => (
                Phrase("Sound…", "Ton…"),
                Phrase(
                    "Add a voice or music from a file",
                    "Stimme oder Musik aus einer Datei einfügen",
                ),
            ),
            Self::View => (
                USE_VIEW,
                Phrase(
                    "Zoom and drag the picture first. From the playhead on, the camera moves to that view.",
                    "Erst das Bild zoomen und verschieben. Ab der Abspielposition fährt die Kamera zu dieser Ansicht.",
                ),
            ),
            Self::Spotlight => (
                SPOTLIGHT,
                Phrase(
                    "Darken all but one actor",
                    "Alles bis auf eine Figur abdunkeln",
                ),
            ),
            Self::Callout => (
                CALLOUT,
                Phrase(
                    "Add a bubble that follows an actor, with its reason or your words",
                    "Eine Sprechblase einfügen, die einer Figur folgt, mit ihrem Grund oder deinem Text",
                ),
            ),
            Self::Hold => (
                HOLD,
                Phrase(
                    "Let the run stand still, which makes the film longer",
                    "Den Lauf anhalten; der Film wird dadurch länger",
                ),
            ),
            Self::Speed => (
                SPEED,
                Phrase(
                    "Go on faster or more slowly",
                    "Schneller oder langsamer weiterlaufen",
                ),
            ),
            Self::Parameter => (
                Phrase("Parameter", "Parameter"),
                Phrase(
                    "Change a parameter at this point",
                    "An dieser Stelle einen Parameter ändern",
                ),
            ),
            Self::Fade => (
                FADE,
                Phrase(
                    "Fade from or to black",
                    "Aus Schwarz auf- oder nach Schwarz abblenden",
                ),
            ),
            Self::Scores => (
                SCORES,
                Phrase(
                    "Show, shrink or hide the scores and the chart",
                    "Zahlen und Diagramm zeigen, verkleinern oder verbergen",
                ),
            ),
            Self::Stop => (
                STOP,
                Phrase(
                    "In a talk (F11) and on a web page, wait here for Page Down",
                    "Im Vortrag (F11) und auf einer Webseite hier auf Bild ab warten",
                ),
            ),
            Self::Voice => (
                UiCommand::Voice.label(),
                Phrase(
                    "Play from the playhead, and record from the microphone",
                    "Ab der Abspielposition spielen und vom Mikrofon aufnehmen",
                ),
            ),
            Self::Script => (
                Phrase("Script…", "Sprechtext…"),
                Phrase(
                    "Paste a text, which becomes captions",
                    "Einen Text einfügen, der zu Untertiteln wird",
                ),
            ),
            Self::Chart => (
                CHART,
                Phrase(
                    "Fill the frame with the chart",
                    "Das Diagramm bildfüllend zeigen",
                ),
            ),
        }
    }
}

pub(super) fn toolbar(ui: &mut Ui, editing: &mut StripContext) {
    if let Some(voice) = editing.voice {
        return voice_bar(ui, editing.panel, voice);
    }
    let language = editing.panel.language();
    let width = |ui: &Ui, label: Phrase| {
        let galley = ui.painter().layout_no_wrap(
            label.get(language).into(),
            FontId::proportional(14.0),
            Default::default(),
        );
        galley.size().x + 2.0 * PADDING + GAP + 1.0
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = PADDING;
        let widths = Addition::ALL.map(|addition| width(ui, addition.words().0));
        let mut room = ui.available_width() - ZOOM_WIDTH;
        if widths.iter().sum::<f32>() > room {
            room -= width(ui, MORE);
        }
        let fitting = (1..=widths.len())
            .take_while(|count| widths[..*count].iter().sum::<f32>() <= room)
            .count();
        let (shown, folded) = Addition::ALL.split_at(fitting);
        for addition in shown {
            button(ui, editing, *addition);
        }
        if !folded.is_empty() {
            ui.menu_button(MORE.get(language), |ui| {
                for addition in folded {
                    button(ui, editing, *addition);
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            zoom_buttons(ui, editing)
        });
    });
}

fn zoom_buttons(ui: &mut Ui, editing: &mut StripContext) {
    let extent = extent(editing);
    let playhead = editing.playhead();
    let StripContext { strip, panel, .. } = editing;
    strip.scale.fits |= icon_button(
        ui,
        Sprite::FIT,
        panel.say(Phrase("Show the whole film", "Ganzen Film zeigen")),
        false,
    )
    .clicked();
    for (icon, label, factor) in [
        (
            Sprite::ZOOM_IN,
            panel.say(Phrase("Stretch the strip", "Streifen dehnen")),
            ZOOM_STEP,
        ),
        (
            Sprite::ZOOM_OUT,
            panel.say(Phrase("Shrink the strip", "Streifen stauchen")),
            1.0 / ZOOM_STEP,
        ),
    ] {
        if icon_button(ui, icon, label, false).clicked() {
            strip.scale.zoom(factor, playhead, extent);
        }
    }
}

fn button(ui: &mut Ui, editing: &mut StripContext, addition: Addition) {
    let language = editing.panel.language();
    let (label, tip) = addition.words();
    if addition == Addition::Parameter {
        let menu = ui.menu_button(label.get(language), |ui| {
            ScrollArea::vertical().show(ui, |ui| parameters(ui, editing))
        });
        menu.response.tip(tip.get(language));
    } else if ui
        .button(label.get(language))
        .tip(tip.get(language))
        .clicked()
    {
        match addition {
            Addition::Sound => editing.panel.send(AddSound::pick()),
            Addition::Voice => editing.panel.send(UiCommand::Voice),
            Addition::Script => {
                editing.strip.selected = None;
                editing.strip.pasted = Some(String::new());
                editing.strip.wants_words = true;
            }
            _ => {
                if let Some(cue) = cue_for(addition, editing) {
                    add(editing, cue);
                }
            }
        }
    }
}

fn parameters(ui: &mut Ui, editing: &mut StripContext) {
    let params = editing.run.simulation.params();
    for (param, value) in params.iter() {
        let is_offered = (param.relevance)(params) != Relevance::Absent
            && !matches!(param.domain, Domain::Program);
        if is_offered
            && ui
                .button(param.label.get(editing.panel.language()))
                .clicked()
        {
            add(
                editing,
                edit_cue(Edit::set(param, value.clone()), editing.run),
            );
        }
    }
}

/// It comes after whatever the playhead's tick has found out, as an edit by hand would.
pub(super) fn edit_cue(edit: Edit, run: &RunViewItem) -> Cue {
    let idle_beats = run.simulation.log().idle_beats_of(run.tick());
    Cue::new(
        0,
        CueKind::Edits {
            edits: vec![edit],
            idle_beats,
        },
    )
}

/// The selected actor, or the one that is pointed at already, or the one in the middle of the picture.
fn likely_actor(run: &RunViewItem) -> String {
    let world = run.world();
    let pointed_at = run
        .showing()
        .filter_map(|showing| run.annotations.pointed_at.get(&showing.number).copied());
    let centre = run.camera.centre(world.resource::<Occupancy>().size());
    let distance = |mover: &Entity| {
        let cell = world.get::<Cell>(*mover);
        cell.map_or(u64::MAX, |cell| {
            centre.distance_sq(pos2(cell.x as f32, cell.y as f32)) as u64
        })
    };
    let nearest = world.resource::<Roster>().entities().min_by_key(distance);
    let nearest = nearest.and_then(|mover| world.get::<Identity>(mover));
    let mut actors = run
        .annotations
        .selected
        .into_iter()
        .chain(pointed_at)
        .chain(nearest.copied());
    actors
        .find_map(|actor| name_of(world, actor))
        .unwrap_or_default()
}

/// `None` for what is no cue.
fn cue_for(addition: Addition, editing: &StripContext) -> Option<Cue> {
    let run = editing.run;
    let table = &editing.script.timetable;
    let is_at_start = editing.playhead() < table.first_second() + 0.5;
    let in_own_words = |phrase: Phrase| Text::same(phrase.get(editing.panel.language()));
    let (kind, seconds) = match addition {
        Addition::Caption => (CueKind::Caption(in_own_words(CAPTION)), Some(4.0)),
        Addition::Card if is_at_start => (
            CueKind::Card(Text::same(run.title().get(editing.panel.language()))),
            Some(3.0),
        ),
        Addition::Card => (CueKind::Card(in_own_words(wording::CARD)), Some(3.0)),
        Addition::View => (run.camera_cue(), Some(if is_at_start { 0.0 } else { 1.0 })),
        Addition::Spotlight => (CueKind::Spotlight(likely_actor(run)), Some(4.0)),
        Addition::Callout => (
            CueKind::Callout {
                actor: likely_actor(run),
                says: None,
            },
            Some(4.0),
        ),
        Addition::Hold => (CueKind::Pause, Some(2.0)),
        Addition::Speed => (
            CueKind::Speed(Speed::new(
                (table.speed_after(run.tick()).get() / 2.0).max(0.25),
            )),
            None,
        ),
        Addition::Fade if is_at_start || blackness(run) > 0.5 => {
            (CueKind::Fade(Fade::In), Some(1.0))
        }
        Addition::Fade => (CueKind::Fade(Fade::Out), Some(1.0)),
        Addition::Chart => (CueKind::Chart(1), Some(3.0)),
        Addition::Scores => (
            CueKind::Scores(match run.annotations.scores {
                ScoreCard::Auto | ScoreCard::Shown => ScoreCard::Small,
                ScoreCard::Small | ScoreCard::Hidden => ScoreCard::Shown,
            }),
            None,
        ),
        Addition::Stop => (CueKind::Stop, None),
        Addition::Sound | Addition::Parameter | Addition::Voice | Addition::Script => return None,
    };
    Some(Cue {
        seconds,
        ..Cue::new(0, kind)
    })
}

fn add(editing: &mut StripContext, cue: Cue) {
    let is_camera = matches!(cue.kind, CueKind::Camera { .. });
    if is_camera && !editing.run.presentation.is_scripted() {
        // The view that the window has is this cue's, and not that of the whole film.
        let is_camera = |cue: &Cue| matches!(cue.kind, CueKind::Camera { .. });
        editing
            .script
            .cues()
            .iter()
            .position(is_camera)
            .map(|number| editing.script.remove(number));
    }
    let mut time = editing.playhead();
    if let Some(last) = editing
        .script
        .timetable
        .last_second()
        .filter(|_| cue.kind.is_drawn() && !cue.kind.holds())
    {
        // At the very end it would never be seen.
        time = time
            .min(last - cue.seconds.unwrap_or(0.0).min(1.0))
            .max(0.0);
    }
    editing.strip.wants_words = matches!(
        cue.kind,
        CueKind::Caption(_) | CueKind::Card(_) | CueKind::Callout { .. }
    );
    let is_free_view = matches!(cue.kind, CueKind::Camera { follow: None, .. });
    let number = editing.script.add(cue, time);
    // The view includes what the picture shows of the selected actor.
    let selected = editing.run.annotations.selected.filter(|_| is_free_view);
    if let Some(actor) = selected.and_then(|actor| name_of(editing.run.world(), actor)) {
        editing
            .script
            .add(Cue::new(0, CueKind::Select(actor)), time);
    }
    editing.strip.selected = Some(Item::Cue(number));
    editing.submit();
    editing.panel.send(PlaybackRequest::Pause);
    editing
        .panel
        .send(PlaybackRequest::GoToTime(editing.script.start(number)));
}
