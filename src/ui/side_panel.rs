//! The panel beside the world: figures, inspector, parameters, overlays, charts and comparison.

use super::widgets::{self, section};
use super::{Desk, charts, compare_panel, inspector, param_panel};
use crate::scene::presentation::Overlay;
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use crate::view::looks;
use crate::view::theme::bold;
use bevy::prelude::World;
use egui::{Frame, Grid, Id, Margin, RichText, ScrollArea, Ui};
use std::sync::Arc;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let language = desk.language();
    ui.spacing_mut().scroll = egui::style::ScrollStyle { bar_width: 6.0, ..egui::style::ScrollStyle::solid() };
    // The chart stays in sight while the parameters scroll, so that one sees what they do.
    let frame = Frame::new().inner_margin(Margin { left: 12, right: 12, top: 4, bottom: 6 });
    egui::Panel::bottom("chart").frame(frame).resizable(false).show(ui, |ui| charts::show(ui, desk, world));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin { left: 12, right: 8, top: 10, bottom: 10 }).show(ui, |ui| {
            ui.heading(desk.player.title(world).get(language));
            if let Some(about) = &desk.player.presentation().about {
                ui.weak(about.get(language));
            }
            siblings(ui, desk);
            figures(ui, desk, world);
            inspector::show(ui, desk, world);
            overlays(ui, desk, world);
            if super::lobby::applies(world) {
                let has_external_bots = !world.resource::<ExternalBots>().0.is_empty();
                section(ui, Phrase("Lobby", "Lobby"), language, has_external_bots, |ui| {
                    super::lobby::show(ui, desk, world)
                });
            }
            param_panel::show(ui, desk, world);
            let is_comparing = desk.player.rival().is_some();
            section(ui, Phrase("Compare", "Vergleichen"), language, is_comparing, |ui| {
                compare_panel::show(ui, desk, world)
            });
        });
    });
}

/// The choice among the worlds of one file.
fn siblings(ui: &mut Ui, desk: &mut Desk) {
    if desk.player.presentation().siblings.len() > 1 {
        ui.menu_button(desk.say("Other worlds of this file", "Andere Welten dieser Datei"), |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                desk.player
                    .presentation()
                    .siblings
                    .clone()
                    .into_iter()
                    .filter(|(name, _)| ui.button(name).clicked())
                    .for_each(|(_, source)| desk.open(source));
            });
        });
    }
}

/// More figures than this are shown small, or they would fill the panel.
const MAX_CARDS: usize = 6;

fn caption(figure: &Figure) -> Text {
    figure.detail.clone().into_iter().fold(figure.label.clone(), |label, detail| label.join(" · ", detail))
}

fn figures(ui: &mut Ui, desk: &Desk, world: &World) {
    let (theme, language) = (desk.settings.theme, desk.language());
    let figures = rules(world).figures(world);
    let (cards, chips) = figures.split_at(if figures.len() > MAX_CARDS { 0 } else { figures.len() });
    for row in chips.chunks(4) {
        ui.columns(4, |columns| {
            for (ui, figure) in columns.iter_mut().zip(row) {
                let chip = ui.horizontal(|ui| {
                    figure.tag.into_iter().for_each(|tag| widgets::team(ui, tag, theme));
                    ui.add(egui::Label::new(RichText::new(&figure.value).font(bold(14.0))).truncate());
                });
                chip.response.on_hover_text(caption(figure).get(language));
            }
        });
    }
    for pair in cards.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, figure) in columns.iter_mut().zip(pair) {
                Frame::new().fill(theme.raised()).corner_radius(6).inner_margin(Margin::symmetric(8, 4)).show(
                    ui,
                    |ui| {
                        ui.set_width(ui.available_width());
                        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 0.0);
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        ui.horizontal(|ui| ui.label(RichText::new(caption(figure).get(language)).small().weak()));
                        ui.horizontal(|ui| {
                            figure.tag.into_iter().for_each(|tag| widgets::team(ui, tag, theme));
                            ui.label(RichText::new(&figure.value).font(bold(17.0)));
                        });
                    },
                );
            }
        });
    }
    for warning in rules(world).warnings(world) {
        ui.colored_label(theme.tone(Tone::Bad), warning.get(language));
    }
    if let first @ 1.. = *desk.player.span().start() {
        let words = text!(
            "The timeline's memory is full: ticks before {first} were dropped.",
            "Der Speicher der Zeitleiste ist voll: Takte vor {first} sind verworfen."
        );
        ui.colored_label(theme.tone(Tone::Warning), words.get(language));
    }
}

fn overlays(ui: &mut Ui, desk: &mut Desk, world: &World) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 6.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for overlay in looks::of(rules(world)).overlays() {
            let button = egui::Button::new(overlay.label().get(desk.language()))
                .selected(desk.player.overlays.contains(overlay));
            if ui.add(button).clicked() && !desk.player.overlays.remove(overlay) {
                desk.player.overlays.insert(*overlay);
            }
        }
    });
    if desk.player.overlays.contains(&Overlay::Territory) {
        survey(ui, desk, world);
    }
}

fn survey(ui: &mut Ui, desk: &Desk, world: &World) {
    let (id, revision, language) = (Id::new("survey"), desk.player.revision(), desk.language());
    let known = ui.data(|data| data.get_temp::<(u64, Option<Arc<Table>>)>(id)).filter(|(known, _)| *known == revision);
    let table = known.map_or_else(
        || {
            let mut start = World::new();
            load(&mut start, &desk.player.document().amended_start(u64::MAX).build().ok()?);
            rules(world).survey(&start).map(Arc::new)
        },
        |(_, table)| table,
    );
    ui.data_mut(|data| data.insert_temp(id, (revision, table.clone())));
    let Some(table) = table else { return };
    ui.label(RichText::new(table.title.get(language)).small().weak());
    Grid::new(id).min_col_width(18.0).min_row_height(18.0).spacing([10.0, 2.0]).show(ui, |ui| {
        ui.label("");
        table.columns.iter().for_each(|column| _ = ui.label(RichText::new(column.get(language)).font(bold(12.0))));
        ui.end_row();
        for (tag, cells) in &table.rows {
            widgets::team(ui, *tag, desk.settings.theme);
            cells.iter().for_each(|cell| _ = ui.label(cell));
            ui.end_row();
        }
    });
}
