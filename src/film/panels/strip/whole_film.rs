//! Beside the lanes while nothing is selected: the director, the title, and a pasted script.

use super::StripContext;
use crate::document::cue::CueKind;
use crate::document::undo::Gesture;
use crate::film::captioning::add_captions;
use crate::film::export::cut_sound;
use crate::film::panels::director_row::director_row;
use crate::film::script::Script;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::dialogs::CANCEL;
use crate::ui::widgets::prose;
use egui::{Button, Id, TextEdit, Ui};

const MAX_TITLE_LETTERS: usize = 120;
const MAX_SCRIPT_LETTERS: usize = 100_000;

pub(super) fn show(ui: &mut Ui, editing: &mut StripContext) {
    if let Some(pasted) = editing.strip.pasted.take() {
        return script_box(ui, editing, pasted);
    }
    ui.horizontal(|ui| director_row(ui, editing.panel, editing.settings, true));
    ui.horizontal(|ui| title_field(ui, editing));
    let advice = editing.panel.say(Phrase(
        "Move the red playhead, and add something there with the buttons. Drag a block to move it, and its end to make it last. Changes to the world go in at the playhead too.",
        "Setze die rote Abspielposition und füge dort mit den Knöpfen etwas ein. Ziehe einen Block, um ihn zu verschieben, und sein Ende für die Dauer. Auch Änderungen an der Welt landen dort.",
    ));
    if !warn_of_cut_sound(ui, editing) {
        prose(ui, advice, editing.panel.theme().weak_text());
    }
}

/// Returns whether it has.
pub(super) fn warn_of_cut_sound(ui: &mut Ui, editing: &StripContext) -> bool {
    let sound_end = editing.clips.mix(&editing.script.presentation).end();
    let Some(warning) = editing
        .script
        .timetable
        .last_second()
        .and_then(|last| cut_sound(sound_end - last))
    else {
        return false;
    };
    let remedy = text!(
        "Drag the right handle to make the film longer.",
        "Ziehe den rechten Griff, um den Film zu verlängern."
    );
    prose(
        ui,
        warning.join(" ", remedy).get(editing.panel.language()),
        editing.panel.theme().tone(Tone::Warning),
    );
    true
}

fn title_field(ui: &mut Ui, editing: &mut StripContext) {
    let label = ui.label(editing.panel.say(Phrase("Title", "Titel")));
    let world_type = editing.run.world_type();
    let former = editing.script.presentation.title_for(world_type);
    let id = Id::new("film title");
    // An emptied field must not fill with the world's name under the user's hands.
    let kept = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut typed = kept.unwrap_or_else(|| former.get(editing.panel.language()).into());
    let field = TextEdit::singleline(&mut typed)
        .id(id)
        .char_limit(MAX_TITLE_LETTERS)
        .desired_width(f32::INFINITY);
    if ui.add(field).labelled_by(label.id).changed() {
        editing.script.presentation.title =
            (!typed.trim().is_empty()).then(|| Text::same(typed.trim()));
        let title = editing.script.presentation.title_for(world_type);
        retitle_cards(&mut editing.script, &former, &title);
        editing.submit_as(Some(Gesture::Title));
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

/// A card that bears the film's title follows it.
fn retitle_cards(script: &mut Script, former: &Text, title: &Text) {
    for cue in &mut script.presentation.cues {
        let CueKind::Card(words) = &mut cue.kind else {
            continue;
        };
        for (words, former, title) in [
            (&mut words.en, &former.en, &title.en),
            (&mut words.de, &former.de, &title.de),
        ] {
            if words.lines().next() == Some(former) {
                words.replace_range(..former.len(), title);
            }
        }
    }
}

fn script_box(ui: &mut Ui, editing: &mut StripContext, mut pasted: String) {
    let mut is_done = false;
    ui.horizontal(|ui| {
        let button = Button::new(
            editing
                .panel
                .say(Phrase("Make captions", "Untertitel erzeugen")),
        );
        if ui.add_enabled(!pasted.trim().is_empty(), button).clicked() {
            let playhead = editing.playhead();
            let sounds = editing.script.presentation.sounds.iter();
            let mut voices = sounds.filter_map(|sound| {
                Some((sound.start, editing.clips.get(&sound.file)?.ok()?.as_ref()))
            });
            let voice = voices.rfind(|(start, clip)| playhead <= start + clip.seconds());
            add_captions(&mut editing.script, &pasted, playhead, voice);
            editing.submit_as(None);
            is_done = true;
        }
        is_done |= ui.button(editing.panel.say(CANCEL)).clicked();
    });
    let hint = editing.panel.say(Phrase(
        "Paste what is said. Each sentence becomes a caption, in step with the voice or from the playhead on.",
        "Füge ein, was gesagt wird. Jeder Satz wird ein Untertitel, passend zur Stimme oder ab der Abspielposition.",
    ));
    let field = TextEdit::multiline(&mut pasted)
        .hint_text(hint)
        .char_limit(MAX_SCRIPT_LETTERS);
    let response = ui.add(field.desired_rows(6).desired_width(f32::INFINITY));
    if std::mem::take(&mut editing.strip.wants_words) {
        response.request_focus();
    }
    editing.strip.pasted = (!is_done).then_some(pasted);
}
