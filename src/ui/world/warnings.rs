//! What is known to go wrong while the run still goes on.

use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use bevy::prelude::{App, InMut};
use egui::Ui;

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::Details, show);
}

fn show(InMut(ui): InMut<Ui>, panel: PanelContext, run: ShownRun) {
    let faults = run.world_type().report.warnings(run.world());
    let mut warnings: Vec<_> = faults.into_iter().map(|words| (words, Tone::Bad)).collect();
    if let first @ 1.. = *run.span().start() {
        let words = text!(
            "The timeline's memory is full: ticks before {first} were dropped.",
            "Der Speicher der Zeitleiste ist voll: Takte vor {first} sind verworfen."
        );
        warnings.push((words, Tone::Warning));
    }
    if warnings.is_empty() {
        return;
    }
    let is_long = warnings
        .iter()
        .map(|(words, _)| words.en.len())
        .sum::<usize>()
        > 110;
    widgets::details(ui, "warnings", if is_long { 140.0 } else { 72.0 }, |ui| {
        for (words, tone) in warnings {
            widgets::prose(ui, words.get(panel.language()), panel.theme().tone(tone));
        }
    });
}
