//! The director's button, in the export's dialog and in the strip.

use crate::film::director::FilmLength;
use crate::film::settings::FilmSettings;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::obey;
use crate::view::theme::Theme;
use egui::{Button, DragValue, RichText, Ui};

/// Filled, if it is the one to press next.
pub(super) fn step_button(label: &str, is_next: bool, theme: Theme) -> Button<'_> {
    match is_next {
        true => Button::new(RichText::new(label).color(theme.panel())).fill(theme.accent()),
        false => Button::new(label),
    }
}

/// The button, and the length that it aims at.
pub(super) fn director_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    settings: &mut FilmSettings,
    is_next: bool,
) {
    let button = step_button(panel.say(UiCommand::Direct.label()), is_next, panel.theme());
    obey(ui.add(button), panel, UiCommand::Direct);
    let mut seconds = settings.directed_length.get();
    let label = ui.label(panel.say(Phrase("in", "in")));
    let field = DragValue::new(&mut seconds)
        .range(FilmLength::RANGE)
        .fixed_decimals(0)
        .speed(0.3);
    if ui
        .add(field.suffix(" s").update_while_editing(false))
        .labelled_by(label.id)
        .changed()
    {
        settings.directed_length = seconds.round().try_into().unwrap_or_default();
    }
}
