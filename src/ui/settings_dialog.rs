//! The dialog under the gear.

use super::command::UiCommand;
use super::dialogs::DialogAppExt;
use super::dialogs::{Dialog, OpenDialog, dialog_row};
use super::settings::{BUDGETS_MIB, DioramaDetail, GraphicsInUse, SCALES, Settings};
use super::widgets;
use crate::document::memory::HistoryBudget;
use crate::text::{Language, Phrase, text};
use crate::view::Style;
use crate::view::animation::Effects;
use crate::view::theme::Theme;
use bevy::prelude::*;
use egui::{DragValue, Grid, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, show);
}

const DIALOG: Dialog = Dialog {
    command: UiCommand::Settings,
    title: Phrase("Settings", "Einstellungen"),
    shows_progress: false,
};

fn show(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    budget: Res<HistoryBudget>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<OpenDialog>,
    graphics: Option<ResMut<GraphicsInUse>>,
) {
    dialog.show(ui.ctx(), DIALOG, style.language, |ui| {
        Grid::new("settings").spacing([14.0, 10.0]).show(ui, |ui| {
            rows(
                ui,
                &mut settings,
                budget.meter.bytes() >> 20,
                style.language,
            );
            if let Some(graphics) = graphics {
                graphics_row(ui, graphics, style.language);
            }
        });
    });
}

fn graphics_row(ui: &mut Ui, mut graphics: ResMut<GraphicsInUse>, language: Language) {
    dialog_row(ui, Phrase("Graphics", "Grafik").get(language), |ui| {
        ui.label(graphics.name.get(language));
        let mut looks_anew = !graphics.is_remembered;
        if ui
            .checkbox(
                &mut looks_anew,
                Phrase(
                    "Choose anew at the next start",
                    "Beim nächsten Start neu wählen",
                )
                .get(language),
            )
            .changed()
        {
            graphics.is_remembered = !looks_anew;
        }
    });
}

fn rows(ui: &mut Ui, settings: &mut Settings, used_mib: usize, language: Language) {
    let languages = [
        (None, Phrase("System", "System")),
        (Some(Language::English), Phrase("English", "English")),
        (Some(Language::German), Phrase("Deutsch", "Deutsch")),
    ];
    dialog_row(ui, Phrase("Language", "Sprache").get(language), |ui| {
        widgets::segments(ui, &mut settings.language, languages, language)
    });
    let themes = [
        (None, Phrase("System", "System")),
        (Some(Theme::Light), Phrase("Light", "Hell")),
        (Some(Theme::Dark), Phrase("Dark", "Dunkel")),
    ];
    dialog_row(ui, Phrase("Theme", "Farben").get(language), |ui| {
        let mut chosen = Some(settings.theme).filter(|_| !settings.follows_system_theme);
        widgets::segments(ui, &mut chosen, themes, language);
        settings.follows_system_theme = chosen.is_none();
        settings.theme = chosen.unwrap_or(settings.theme);
    });
    let effects = [
        (Effects::On, Phrase("On", "An")),
        (Effects::Off, Phrase("Off", "Aus")),
    ];
    dialog_row(ui, Phrase("Effects", "Effekte").get(language), |ui| {
        widgets::segments(ui, &mut settings.effects, effects, language)
    });
    let details = [
        (
            DioramaDetail::Automatic,
            Phrase("Automatic detail", "Details automatisch"),
        ),
        (DioramaDetail::Highest, Phrase("Highest", "Alle")),
        (DioramaDetail::Off, Phrase("Off", "Aus")),
    ];
    dialog_row(ui, Phrase("Diorama", "Diorama").get(language), |ui| {
        widgets::segments(ui, &mut settings.diorama, details, language)
    });
    dialog_row(ui, Phrase("Scale", "Größe").get(language), |ui| {
        for scale in [*SCALES.start(), 1.0, 1.25, 1.5, *SCALES.end()] {
            ui.selectable_value(&mut settings.scale, scale, format!("{} %", scale * 100.0));
        }
    });
    dialog_row(
        ui,
        Phrase("Memory for the timeline", "Speicher der Zeitleiste").get(language),
        |ui| {
            ui.add(
                DragValue::new(&mut settings.history_mib)
                    .range(BUDGETS_MIB)
                    .suffix(" MiB")
                    .update_while_editing(false),
            );
            ui.weak(text!("{used_mib} MiB in use", "{used_mib} MiB belegt").get(language));
        },
    );
}
