//! The top of the side panel: title, figures and warnings.

use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::requests::OpenRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Figure, Tone};
use crate::text::{Text, text};
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Summary, show);
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    ui.heading(run.title().get(panel.language()));
    if let Some(about) = &run.presentation.about {
        ui.weak(about.get(panel.language()));
    }
    siblings(ui, &mut panel, &run.presentation.siblings);
    figures(ui, &panel, &run);
}

/// The choice among the worlds of one file.
fn siblings(ui: &mut Ui, panel: &mut PanelContext, siblings: &[(String, PathBuf)]) {
    if siblings.len() < 2 {
        return;
    }
    ui.menu_button(
        panel.say("Other worlds of this file", "Andere Welten dieser Datei"),
        |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for (name, source) in siblings {
                    if ui.button(name).clicked() {
                        panel.send(OpenRequest::Source(source.clone()));
                    }
                }
            });
        },
    );
}

/// More figures than this are shown small, or they would fill the panel.
const MAX_CARDS: usize = 6;

fn caption(figure: &Figure) -> Text {
    figure
        .detail
        .clone()
        .into_iter()
        .fold(figure.label.clone(), |label, detail| {
            label.join(" · ", detail)
        })
}

fn figures(ui: &mut Ui, panel: &PanelContext, run: &RunViewItem) {
    let world = run.world();
    let theme = panel.theme();
    let language = panel.language();
    let figures = run.world_type().report.figures(world);
    let (cards, chips) = figures.split_at(if figures.len() > MAX_CARDS {
        0
    } else {
        figures.len()
    });
    for row in chips.chunks(4) {
        ui.columns(4, |columns| {
            for (ui, figure) in columns.iter_mut().zip(row) {
                let chip = ui.horizontal(|ui| {
                    if let Some(tag) = figure.tag {
                        widgets::team(ui, tag, theme);
                    }
                    ui.add(
                        egui::Label::new(RichText::new(&figure.value).font(bold(14.0))).truncate(),
                    );
                });
                chip.response.on_hover_text(caption(figure).get(language));
            }
        });
    }
    for pair in cards.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, figure) in columns.iter_mut().zip(pair) {
                Frame::new()
                    .fill(theme.raised())
                    .corner_radius(6)
                    .inner_margin(Margin::symmetric(8, 4))
                    .show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.spacing_mut().interact_size.y = 18.0;
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        ui.horizontal(|ui| {
                            ui.label(RichText::new(caption(figure).get(language)).small().weak())
                        });
                        ui.horizontal(|ui| {
                            if let Some(tag) = figure.tag {
                                widgets::team(ui, tag, theme);
                            }
                            ui.label(RichText::new(&figure.value).font(bold(17.0)));
                        });
                    });
            }
        });
    }
    for warning in run.world_type().report.warnings(world) {
        ui.colored_label(theme.tone(Tone::Bad), warning.get(language));
    }
    if let first @ 1.. = *run.span().start() {
        let words = text!(
            "The timeline's memory is full: ticks before {first} were dropped.",
            "Der Speicher der Zeitleiste ist voll: Takte vor {first} sind verworfen."
        );
        ui.colored_label(theme.tone(Tone::Warning), words.get(language));
    }
}
