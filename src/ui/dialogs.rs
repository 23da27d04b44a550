//! The settings and the list of shortcuts.

use super::Desk;
use super::command::Command;
use super::desk::Dialog;
use super::settings::{BUDGETS_MIB, SCALES};
use super::widgets;
use crate::text::{Language, Phrase, text};
use crate::view::art::Sprite;
use crate::view::theme::Theme;
use egui::{Context, DragValue, Grid, Modal, RichText, ScrollArea, Ui};

pub(super) fn modal(
    context: &Context,
    desk: &mut Desk,
    dialog: Dialog,
    title: Phrase,
    contents: impl FnOnce(&mut Ui, &mut Desk),
) {
    if desk.dialog != Some(dialog) {
        return;
    }
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let shown = Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        let heading = ui.heading(title.get(desk.language())).rect;
        ui.add_space(6.0);
        let room = (context.content_rect().height() - 110.0).max(40.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            egui::Frame::new()
                .inner_margin(egui::Margin { right: 12, ..Default::default() })
                .show(ui, |ui| contents(ui, desk));
        });
        let corner =
            egui::Rect::from_min_size(egui::pos2(ui.min_rect().right() - 24.0, heading.top()), egui::Vec2::splat(24.0));
        if widgets::icon_button(
            &mut ui.new_child(egui::UiBuilder::new().max_rect(corner)),
            Sprite::Close,
            desk.say("Close", "Schließen"),
            false,
        )
        .clicked()
        {
            ui.close();
        }
    });
    desk.dialog.take_if(|_| shown.should_close());
}

/// One row of a dialog's grid.
pub(super) fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.label(label));
    ui.horizontal(contents);
    ui.end_row();
}

pub(super) fn show(context: &Context, desk: &mut Desk) {
    modal(context, desk, Dialog::Settings, Command::Settings.label(), |ui, desk| {
        Grid::new("settings").spacing([14.0, 10.0]).show(ui, |ui| settings(ui, desk));
    });
    modal(context, desk, Dialog::Shortcuts, Command::Shortcuts.label(), |ui, desk| shortcuts(ui, desk.language()));
}

fn settings(ui: &mut Ui, desk: &mut Desk) {
    let (language, used_mib, settings) = (desk.language(), desk.player.history_bytes() >> 20, &mut desk.settings);
    let languages = [
        (None, Phrase("System", "System")),
        (Some(Language::English), Phrase("English", "English")),
        (Some(Language::German), Phrase("Deutsch", "Deutsch")),
    ];
    row(ui, language.pick("Language", "Sprache"), |ui| {
        widgets::segments(ui, &mut settings.language, languages, language)
    });
    let themes = [(Theme::Light, Phrase("Light", "Hell")), (Theme::Dark, Phrase("Dark", "Dunkel"))];
    row(ui, language.pick("Theme", "Farben"), |ui| widgets::segments(ui, &mut settings.theme, themes, language));
    row(ui, language.pick("Scale", "Größe"), |ui| {
        for scale in [*SCALES.start(), 1.0, 1.25, 1.5, *SCALES.end()] {
            ui.selectable_value(&mut settings.scale, scale, format!("{} %", scale * 100.0));
        }
    });
    row(ui, language.pick("Memory for the timeline", "Speicher der Zeitleiste"), |ui| {
        ui.add(DragValue::new(&mut settings.history_mib).range(BUDGETS_MIB).suffix(" MiB").update_while_editing(false));
        ui.weak(text!("{used_mib} MiB in use", "{used_mib} MiB belegt").get(language));
    });
}

fn shortcuts(ui: &mut Ui, language: Language) {
    let keys = Command::ALL.iter().map(|command| (command.keys(ui.ctx(), language), command.label()));
    let pointer = [
        (Phrase("Wheel", "Mausrad"), Phrase("Zoom", "Zoomen")),
        (Phrase("Right drag", "Rechte Maustaste"), Phrase("Pan", "Verschieben")),
    ];
    let all: Vec<_> = keys.chain(pointer.map(|(how, what)| (how.get(language).into(), what))).collect();
    let (left, right) = all.split_at(all.len() / 2);
    Grid::new("shortcuts").spacing([16.0, 3.0]).striped(true).show(ui, |ui| {
        for pair in left.iter().zip(right) {
            for (keys, label) in <[_; 2]>::from(pair) {
                ui.label(RichText::new(keys).font(crate::view::theme::bold(13.0)));
                ui.label(label.get(language));
            }
            ui.end_row();
        }
    });
}
