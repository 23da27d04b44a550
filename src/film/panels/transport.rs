//! The transport bar while the strip is open: seconds of film in place of the timeline.

use crate::playback::playhead::Mode;
use crate::playback::run_view::ShownRun;
use crate::text::Phrase;
use crate::ui::bars::transport;
use crate::ui::slots::{PanelAppExt, Slot};
use bevy::prelude::*;
use egui::{Button, Label, RichText, Ui};

use super::takes::Takes;
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::Timetable;
use crate::text::{Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::obey;
use crate::view::theme::bold;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Transport, show);
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun, takes: Res<Takes>) {
    if run.playback.mode != Mode::Preview {
        return;
    }
    transport::row(ui, |ui| {
        let width = ui.available_width();
        transport::buttons(ui, &mut panel, &run);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            transport::speed_control(ui, &mut panel, run.playback.speed, width >= 860.0);
            times(ui, &mut panel, &run, &takes);
        });
    });
}

/// The length between the handles. It cannot be known before outside bots have played.
pub(super) fn film_length(table: &Timetable, run: &RunViewItem) -> Text {
    match table.last_second() {
        Some(last) => Text::clock(last - table.first_second(), 1),
        None if run.simulation.log().start.spec.external_bots.0.is_empty() => {
            text!("being measured…", "wird gemessen…")
        }
        None => text!("depends on the bots", "hängt von den Bots ab"),
    }
}

/// From right to left.
fn times(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem, takes: &Takes) {
    let language = panel.language();
    if ui.available_width() >= 330.0 {
        obey(
            ui.add(Button::new(panel.say(Phrase("Export…", "Exportieren…")))),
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
