//! The selected cue or sound, to be changed beside its lane.

use super::whole_film::{self, warn_of_cut_sound};
use crate::document::viewing::{ScoreCard, ViewKind};
use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, ComboBox, DragValue, Id, Layout, RichText, ScrollArea, Slider, TextEdit, Ui,
};

use super::wording::{SOUND, USE_VIEW, fade_name, name};
use super::{Item, StripContext};
use crate::document::cue::{CueKind, Fade, MAX_FILM_SECONDS, MAX_SECONDS};
use crate::document::presentation::Sound;
use crate::document::undo::Gesture;
use crate::document::viewing::{CameraView, Speed};
use crate::film::script::rounded;
use crate::playback::actors::find_actor;
use crate::sim::params::{Domain, Relevance};
use crate::sim::{Edit, Tone};
use crate::text::{Language, Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::parameters::row::Row;
use crate::ui::widgets;
use crate::ui::widgets::{obey, prose, wrapped_row};
use crate::view::chart::charts_of;
use crate::view::theme::bold;

/// A stroke of the brush has hundreds.
const MAX_EDITS_LISTED: usize = 6;
const MAX_LETTERS: usize = 1000;

pub(super) fn show(ui: &mut Ui, editing: &mut StripContext) {
    let script = &editing.script;
    let title = match editing.strip.selected {
        Some(Item::Cue(number)) => script.cues().get(number).map(|cue| name(&cue.kind)),
        Some(Item::Sound(number)) => script.presentation.sounds.get(number).map(|_| SOUND),
        None => None,
    };
    editing.strip.selected = editing.strip.selected.filter(|_| title.is_some());
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(
                title
                    .unwrap_or(Phrase("Film strip", "Filmstreifen"))
                    .get(editing.panel.language()),
            )
            .font(bold(14.0)),
        );
        if title.is_some() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                obey(
                    ui.button(editing.panel.say(Phrase("Delete", "Löschen"))),
                    editing.panel,
                    UiCommand::DeleteCue,
                );
            });
        }
    });
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| match editing.strip.selected {
            Some(Item::Cue(number)) => cue(ui, editing, number),
            Some(Item::Sound(number)) => sound(ui, editing, number),
            None => whole_film::show(ui, editing),
        });
}

/// With a decimal comma in German. Returns the new value.
fn number_field(
    ui: &mut Ui,
    language: Language,
    label: Phrase,
    mut value: f64,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Option<f64> {
    let label = ui.label(label.get(language));
    let field = DragValue::new(&mut value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.02)
        .suffix(unit)
        .update_while_editing(false)
        .custom_formatter(move |value, _| {
            Text::number((value * 100.0).round() / 100.0)
                .get(language)
                .into()
        })
        .custom_parser(|typed| {
            typed
                .trim()
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|value: &f64| value.is_finite())
        });
    ui.add_sized([66.0, 22.0], field)
        .labelled_by(label.id)
        .changed()
        .then_some(value)
}

const START: Phrase = Phrase("Start", "Beginn");

fn cue(ui: &mut Ui, editing: &mut StripContext, number: usize) {
    let mut kind = editing.script.cues()[number].kind.clone();
    let (start, seconds) = ui.horizontal(|ui| times(ui, editing, number)).inner;
    let is_typed = contents(ui, editing, &mut kind);
    if let Some(start) = start {
        editing.strip.selected = Some(Item::Cue(editing.script.shift(number, start)));
    } else if let Some(seconds) = seconds {
        editing
            .script
            .change(number, |cue| cue.seconds = Some(rounded(seconds)));
    } else if kind != editing.script.cues()[number].kind {
        // Words that the user has touched are no longer the director's to take away.
        editing
            .script
            .change(number, |cue| (cue.kind, cue.is_told) = (kind, false));
    } else {
        return;
    }
    let gesture = if is_typed {
        Some(Gesture::Wording(number))
    } else {
        editing.panel.gesture()
    };
    editing.submit_as(gesture);
}

/// The start and the length, where the user has changed them.
fn times(ui: &mut Ui, editing: &StripContext, number: usize) -> (Option<f64>, Option<f64>) {
    let language = editing.panel.language();
    let cue = &editing.script.cues()[number];
    let start = editing.script.start(number);
    if !start.is_finite() {
        return (None, None);
    }
    let end = editing.script.timetable.timings[number].span.end.min(
        editing
            .script
            .timetable
            .length()
            .unwrap_or(start + MAX_SECONDS),
    );
    let length = match cue.kind {
        CueKind::Camera { .. } => Some((Phrase("Glide", "Fahrt"), cue.seconds.unwrap_or(1.0), 0.0)),
        _ if cue.kind.holds() || cue.kind.is_drawn() => Some((
            Phrase("Length", "Dauer"),
            cue.seconds.unwrap_or(end - start),
            0.1,
        )),
        _ => None,
    };
    (
        number_field(ui, language, START, start, 0.0..=MAX_FILM_SECONDS, " s"),
        length.and_then(|(label, seconds, least)| {
            number_field(ui, language, label, seconds, least..=MAX_SECONDS, " s")
        }),
    )
}

/// Returns whether words are being typed.
fn contents(ui: &mut Ui, editing: &mut StripContext, kind: &mut CueKind) -> bool {
    let language = editing.panel.language();
    let wants_words = std::mem::take(&mut editing.strip.wants_words);
    match kind {
        CueKind::Caption(words) => return both_languages(ui, words, language, wants_words),
        CueKind::Card(words) => {
            let is_typed = both_languages(ui, words, language, wants_words);
            ui.weak(editing.panel.say(Phrase(
                "The first line is the title.",
                "Die erste Zeile ist der Titel.",
            )));
            return is_typed;
        }
        CueKind::Callout { actor, says } => {
            show_actor(ui, editing, actor);
            let mut words = says.clone().unwrap_or_default();
            let is_typed = both_languages(ui, &mut words, language, wants_words);
            if is_typed {
                *says = (words != Text::default()).then_some(words);
            }
            ui.weak(editing.panel.say(Phrase(
                "Without words, it gives the actor's reason.",
                "Ohne Text nennt sie den Grund der Figur.",
            )));
            return is_typed;
        }
        CueKind::Scores(scores) => wrapped_row(ui, |ui| {
            widgets::segments(
                ui,
                scores,
                ScoreCard::ALL.map(|scores| (scores, scores.label())),
                language,
            );
        }),
        CueKind::Stop => {
            let words = editing.panel.say(Phrase(
                "In a talk (F11) and on a web page, the film waits here for Page Down. A video passes over it.",
                "Im Vortrag (F11) und auf einer Webseite wartet der Film hier auf Bild ab. Ein Video läuft weiter.",
            ));
            prose(ui, words, editing.panel.theme().weak_text());
        }
        CueKind::Spotlight(actor) | CueKind::Select(actor) => show_actor(ui, editing, actor),
        CueKind::Camera { .. } => camera(ui, editing, kind),
        CueKind::View(kind) => wrapped_row(ui, |ui| {
            widgets::segments(
                ui,
                kind,
                ViewKind::ALL.map(|kind| (kind, kind.label())),
                language,
            );
        }),
        CueKind::Speed(speed) => {
            let label = Phrase("Ticks a second", "Takte pro Sekunde");
            let typed =
                ui.horizontal(|ui| number_field(ui, language, label, speed.get(), 0.01..=1e6, ""));
            *speed = typed
                .inner
                .map_or(*speed, |typed| Speed::new(rounded(typed)));
        }
        CueKind::Overlays(overlays) => wrapped_row(ui, |ui| {
            for overlay in editing.catalog.overlays_of(editing.run.world_type()) {
                if ui
                    .add(
                        Button::new(overlay.label.get(language))
                            .selected(overlays.contains(overlay)),
                    )
                    .clicked()
                {
                    overlays.toggle(overlay);
                }
            }
        }),
        CueKind::Chart(number) => {
            let charts = charts_of(editing.run);
            let chosen = charts
                .get(*number - 1)
                .map_or("", |chart| chart.get(language));
            ComboBox::from_id_salt("chart")
                .selected_text(chosen)
                .show_ui(ui, |ui| {
                    widgets::segments(ui, number, (1..).zip(charts), language)
                });
        }
        CueKind::Fade(fade) => wrapped_row(ui, |ui| {
            widgets::segments(
                ui,
                fade,
                [Fade::In, Fade::Out].map(|fade| (fade, fade_name(fade))),
                language,
            )
        }),
        CueKind::Edits { edits, .. } => list_edits(ui, editing, edits),
        CueKind::Pause | CueKind::Trim(_) => {}
    }
    false
}

/// Words in the window's language serve for both, until the other has its own.
pub(super) fn both_languages(
    ui: &mut Ui,
    words: &mut Text,
    language: Language,
    takes_focus: bool,
) -> bool {
    let is_translated = words.en != words.de;
    let (own, other) = match language {
        Language::English => (&mut words.en, &mut words.de),
        Language::German => (&mut words.de, &mut words.en),
    };
    let hints = language.pick(
        ["Text", "In German (optional)"],
        ["Text", "Auf Englisch (wenn gewünscht)"],
    );
    let typed = words_field(ui, own, hints[0], takes_focus);
    let translated = words_field(ui, if is_translated { other } else { "" }, hints[1], false);
    if let Some(typed) = &typed {
        own.clone_from(typed);
    }
    match &translated {
        Some(translated) if !translated.is_empty() => other.clone_from(translated),
        None if is_translated => {}
        _ => other.clone_from(own),
    }
    typed.or(translated).is_some()
}

/// Returns the words if they have been changed. While it has the focus it keeps what is typed, even
/// if that is for a moment the same in both languages.
fn words_field(ui: &mut Ui, words: &str, hint: &str, takes_focus: bool) -> Option<String> {
    let id = Id::new(("cue words", hint));
    let has_focus = ui.memory(|memory| memory.has_focus(id)) && !takes_focus;
    let kept = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| has_focus);
    let mut typed = kept.unwrap_or_else(|| words.into());
    let field = TextEdit::multiline(&mut typed)
        .id(id)
        .hint_text(hint)
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    let mut output = field.char_limit(MAX_LETTERS).show(ui);
    output
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, hint));
    if takes_focus {
        output.response.request_focus();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), id);
    }
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    output.response.changed().then_some(typed)
}

fn show_actor(ui: &mut Ui, editing: &StripContext, actor: &str) {
    let (words, color) = match find_actor(editing.run.world(), actor) {
        None if !actor.is_empty() => (
            text!(
                "`{actor}` is not there now. Click an actor in the picture.",
                "`{actor}` ist gerade nicht da. Klicke auf eine Figur im Bild."
            ),
            editing.panel.theme().tone(Tone::Warning),
        ),
        None => (
            text!(
                "Nobody. Click an actor in the picture.",
                "Niemand. Klicke auf eine Figur im Bild."
            ),
            editing.panel.theme().text(),
        ),
        Some(_) => (
            text!(
                "On `{actor}`. For another, click it in the picture.",
                "Auf `{actor}`. Für eine andere Figur klicke sie im Bild an."
            ),
            editing.panel.theme().text(),
        ),
    };
    prose(ui, words.get(editing.panel.language()), color);
}

fn camera(ui: &mut Ui, editing: &mut StripContext, kind: &mut CueKind) {
    let panel: &PanelContext = editing.panel;
    wrapped_row(ui, |ui| {
        if ui
            .button(
                text!("{} instead", "{} nehmen", USE_VIEW.get(panel.language()))
                    .get(panel.language()),
            )
            .clicked()
        {
            *kind = editing.run.camera_cue();
        }
        if ui
            .button(panel.say(Phrase("Whole map", "Ganze Karte")))
            .clicked()
        {
            *kind = CueKind::camera(CameraView::WHOLE_MAP);
        }
    });
    let advice = panel.say(Phrase("To follow an actor, click it in the picture and press C before you take the view. Shift+C rides with it.", "Soll die Kamera einer Figur folgen, klicke sie im Bild an und drücke C, bevor du die Ansicht nimmst. Mit Umschalt+C fährt sie mit."));
    prose(ui, advice, panel.theme().weak_text());
}

fn list_edits(ui: &mut Ui, editing: &StripContext, edits: &mut [Edit]) {
    let language = editing.panel.language();
    let color = editing.panel.theme().text();
    for (number, edit) in edits.iter_mut().enumerate().take(MAX_EDITS_LISTED) {
        if let Edit::Set { key, value } = edit
            && let Ok(param) = editing.run.simulation.params().find(key)
            && !matches!(param.domain, Domain::Program)
            && let Ok(shown) = param.accept(value)
        {
            let row = Row {
                param,
                value: &shown,
                relevance: Relevance::Active,
                is_pinned: None,
                is_selected: false,
            };
            let chosen = ui
                .push_id(number, |ui| row.show(ui, *editing.panel.style).chosen)
                .inner;
            *value = chosen.unwrap_or(value.clone());
        } else {
            prose(
                ui,
                edit.describe(editing.run.world_type()).get(language),
                color,
            );
        }
    }
    if let Some(more @ 1..) = edits.len().checked_sub(MAX_EDITS_LISTED) {
        prose(
            ui,
            text!("and {more} more", "und {more} weitere").get(language),
            color,
        );
    }
}

fn sound(ui: &mut Ui, editing: &mut StripContext, number: usize) {
    let language = editing.panel.language();
    let mut sound = editing.script.presentation.sounds[number].clone();
    ui.horizontal(|ui| {
        let typed = number_field(
            ui,
            language,
            START,
            sound.start,
            -MAX_FILM_SECONDS..=MAX_FILM_SECONDS,
            " s",
        );
        sound.start = typed.map_or(sound.start, rounded);
    });
    ui.horizontal(|ui| {
        let label = ui.label(editing.panel.say(Phrase("Volume", "Lautstärke")));
        let mut percent = (100.0 * sound.volume).round();
        ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(60.0);
        let slider = Slider::new(&mut percent, 0.0..=200.0)
            .integer()
            .suffix(" %")
            .clamping(egui::SliderClamping::Never);
        if ui.add(slider).labelled_by(label.id).changed() {
            sound.volume = (percent / 100.0).clamp(*Sound::VOLUMES.start(), *Sound::VOLUMES.end());
        }
    });
    if let Some(Err(problem)) = editing.clips.get(&sound.file) {
        prose(
            ui,
            problem.get(language),
            editing.panel.theme().tone(Tone::Bad),
        );
    }
    warn_of_cut_sound(ui, editing);
    if sound != editing.script.presentation.sounds[number] {
        editing.script.presentation.sounds[number] = sound;
        editing.submit();
    }
}
