//! The director's button, in the export's dialog and in the strip.

use crate::film::director::FilmLength;
use crate::film::settings::FilmSettings;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::obey;
use egui::{Button, DragValue, RichText, Ui};

/// The button, and the length that it aims at.
pub(super) fn director_row(ui: &mut Ui, panel: &mut PanelContext, settings: &mut FilmSettings) {
    let label = RichText::new(panel.say(UiCommand::Direct.label())).color(panel.theme().panel());
    obey(
        ui.add(Button::new(label).fill(panel.theme().accent())),
        panel,
        UiCommand::Direct,
    );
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
