//! Variables, calls and output.

use crate::sim::{Running, Tone, debugger, world_type};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::widgets;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{FontId, Label, RichText, ScrollArea, Ui};

const MAX_CALLS: usize = 30;
const MAX_LINES: usize = 200;

fn line(ui: &mut Ui, text: String) {
    ui.add(Label::new(RichText::new(text).font(FontId::monospace(12.0))).wrap());
}

pub(super) fn show(ui: &mut Ui, panel: &PanelContext, world: &World, warning: Option<Text>) {
    let running = debugger::shown(world);
    let earlier = world_type(world)
        .program
        .map_or("", |program| program.output(world));
    let output = running.map_or(earlier.into(), |running| running.output(earlier));
    let heading = running
        .and_then(Running::owner)
        .unwrap_or_else(|| text!("Calls and variables", "Aufrufe und Variablen"));
    if let Some(warning) = warning {
        ScrollArea::vertical()
            .id_salt("warning")
            .max_height(0.6 * ui.available_height())
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                widgets::prose(
                    ui,
                    warning.get(panel.language()),
                    panel.theme().tone(Tone::Warning),
                )
            });
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.columns_const(|[left, right]| {
        left.label(RichText::new(heading.get(panel.language())).small().weak());
        ScrollArea::vertical()
            .id_salt("variables")
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .show(left, |ui| {
                let Some(machine) = running.and_then(Running::machine) else {
                    return;
                };
                let variables = |ui: &mut Ui, all: Vec<(String, String)>| {
                    for (name, value) in all {
                        line(ui, format!("{name} = {value}"));
                    }
                };
                variables(ui, machine.fields());
                for call in machine.calls(MAX_CALLS) {
                    let name = if call.name.is_empty() {
                        panel.say(Phrase("start", "Start")).into()
                    } else {
                        format!("{}()", call.name)
                    };
                    ui.label(
                        RichText::new(format!(
                            "{name}, {} {}",
                            panel.say(Phrase("line", "Zeile")),
                            call.line
                        ))
                        .font(bold(12.0)),
                    );
                    variables(ui, call.variables);
                }
            });
        right.label(
            RichText::new(panel.say(Phrase("Output", "Ausgabe")))
                .small()
                .weak(),
        );
        ScrollArea::vertical()
            .id_salt("output")
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .stick_to_bottom(true)
            .show(right, |ui| {
                let latest: Vec<&str> = output.lines().rev().take(MAX_LINES).collect();
                for text in latest.into_iter().rev() {
                    line(ui, text.chars().take(300).collect());
                }
            });
    });
}
