//! The list of shortcuts.

use crate::text::{Language, Phrase};
use crate::ui::command::UiCommand;
use crate::ui::dialogs::DialogAppExt;
use crate::ui::dialogs::{Dialog, OpenDialog};
use crate::view::Style;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Grid, RichText, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, show);
}

const DIALOG: Dialog = Dialog {
    command: UiCommand::Shortcuts,
    title: Phrase("Shortcuts", "Tastenkürzel"),
    shows_progress: false,
};

fn show(InMut(ui): InMut<Ui>, style: Res<Style>, mut dialog: ResMut<OpenDialog>) {
    dialog.show(ui.ctx(), DIALOG, style.language, |ui| {
        shortcuts(ui, style.language)
    });
}

fn shortcuts(ui: &mut Ui, language: Language) {
    let keys = UiCommand::ALL
        .iter()
        .map(|command| (command.keys(ui.ctx(), language), command.label()));
    let camera = [
        (
            Phrase("Wheel, + and −", "Mausrad, + und −"),
            Phrase("Zoom", "Zoomen"),
        ),
        (
            Phrase("Shift+arrows", "Umschalt+Pfeile"),
            Phrase("Pan", "Verschieben"),
        ),
        (
            Phrase("Right drag", "Rechte Maustaste"),
            Phrase(
                "Orbit, or pan the flat map",
                "Umkreisen, flach: verschieben",
            ),
        ),
        (
            Phrase("Shift+drag", "Umschalt+Ziehen"),
            Phrase("Orbit", "Umkreisen"),
        ),
        (
            Phrase("Ctrl+arrows", "Strg+Pfeile"),
            Phrase("Orbit", "Umkreisen"),
        ),
    ];
    let all: Vec<_> = keys
        .chain(camera.map(|(how, what)| (how.get(language).into(), what)))
        .collect();
    let columns = if ui.ctx().content_rect().width() >= 1000.0 {
        2
    } else {
        1
    };
    let (left, right) = all.split_at(all.len().div_ceil(columns));
    Grid::new("shortcuts")
        .min_row_height(18.0)
        .spacing([16.0, 3.0])
        .striped(true)
        .show(ui, |ui| {
            for (row, first) in left.iter().enumerate() {
                for (keys, label) in [first].into_iter().chain(right.get(row)) {
                    ui.label(RichText::new(keys).font(bold(13.0)));
                    ui.label(label.get(language));
                }
                ui.end_row();
            }
        });
}
