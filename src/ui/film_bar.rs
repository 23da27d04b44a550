//! What the transport bar has in place of its timeline while the strip is open.

use egui::{Button, Label, RichText, Ui};

use super::command::UiCommand;
use super::context::PanelContext;
use super::takes::Takes;
use super::widgets::obey;
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::Timetable;
use crate::text::{Text, text};
use crate::view::theme::bold;

/// The length between the handles. It cannot be known before outside bots have played.
pub(super) fn film_length(table: &Timetable, run: &RunViewItem) -> Text {
    match table.last_second() {
        Some(last) => Text::clock(last - table.first_second(), 1),
        None if run.simulation.log().start.spec.external_bots.0.is_empty() => {
            text!("being measured…", "wird gemessen…")
        }
        None => text!("up to the bots", "hängt von den Bots ab"),
    }
}

/// From right to left.
pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem, takes: &Takes) {
    let language = panel.language();
    if ui.available_width() >= 330.0 {
        obey(
            ui.add(Button::new(panel.say("Export…", "Exportieren…"))),
            panel,
            UiCommand::Film,
        );
    }
    takes.menu(ui, panel);
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.add_space(6.0);
        let time = Text::clock(run.playback.playhead(), 1);
        let length = text!("Length", "Länge").join(" ", film_length(&run.playback.timetable, run));
        let tick = text!("Tick {}", "Takt {}", run.tick());
        let width = ui.available_width();
        if width >= 60.0 {
            ui.add_sized(
                [56.0, 24.0],
                Label::new(RichText::new(time.get(language)).font(bold(15.0))),
            );
        }
        for (words, least) in [(length, 175.0), (tick, 290.0)] {
            if width >= least {
                ui.add(Label::new(RichText::new(words.get(language)).weak()).truncate());
            }
        }
    });
}
