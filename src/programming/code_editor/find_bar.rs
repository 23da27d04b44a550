//! The row above the code while something is being looked for.

use super::tools::matches;
use crate::text::Phrase;
use crate::text::{Language, text};
use crate::ui::widgets::icon_button;
use crate::view::art::Sprite;
use egui::{Key, TextEdit, Ui, WidgetInfo, WidgetType};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Search {
    pub is_open: bool,
    pub wants_focus: bool,
    wanted: String,
    chosen: usize,
}

#[derive(Default)]
pub(super) struct Found {
    pub all: Vec<Range<usize>>,
    pub chosen: Option<Range<usize>>,
    /// The user has just gone to it.
    pub is_new: bool,
}

impl Search {
    pub fn show(&mut self, ui: &mut Ui, code: &str, language: Language) -> Found {
        let mut found = Found::default();
        if !self.is_open {
            return found;
        }
        ui.horizontal(|ui| {
            let label = Phrase("Find", "Suchen").get(language);
            let field = ui.add(
                TextEdit::singleline(&mut self.wanted)
                    .hint_text(label)
                    .desired_width(140.0)
                    .return_key(None),
            );
            field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, label));
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            found.all = matches(code, &self.wanted);
            let count = found.all.len().max(1);
            let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let goes_back = icon_button(
                ui,
                Sprite::BACK,
                Phrase("Previous match", "Voriger Treffer").get(language),
                false,
            )
            .clicked();
            let goes_on = icon_button(
                ui,
                Sprite::STEP,
                Phrase("Next match", "Nächster Treffer").get(language),
                false,
            )
            .clicked()
                || is_entered;
            self.chosen = match field.changed() {
                true => 0,
                false => {
                    (self.chosen + count + usize::from(goes_on) - usize::from(goes_back)) % count
                }
            };
            found.is_new = field.changed() || goes_on || goes_back;
            found.chosen = found.all.get(self.chosen).cloned();

            let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            self.is_open = !icon_button(
                ui,
                Sprite::CLOSE,
                Phrase("Stop finding", "Suche beenden").get(language),
                false,
            )
            .clicked()
                && !is_escaped;
            let place = text!(
                "{} of {}",
                "{} von {}",
                (self.chosen + 1).min(found.all.len()),
                found.all.len()
            );
            ui.weak(place.get(language));
        });
        found
    }
}
