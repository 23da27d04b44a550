//! The bar below the world: play, step, the timeline and the speed.

use super::command::UiCommand;
use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::timeline_bar;
use super::widgets::{BUTTON_SIDE, command_button, command_button_as};
use crate::document::presentation::Speed;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::ShownRun;
use crate::text::text;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Align, Layout, Slider, Ui, WidgetInfo, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Transport, show);
}

/// The notches of the speed slider, in ticks a second. One more beyond them is "as fast as
/// possible".
const SPEEDS: [f64; 19] = [
    0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 60.0, 100.0, 200.0, 500.0, 1e3, 2e3,
    5e3, 1e4,
];

fn notch(speed: Speed) -> usize {
    SPEEDS.partition_point(|notch| *notch < speed.get())
}

fn speed_at(notch: usize) -> Speed {
    SPEEDS
        .get(notch)
        .copied()
        .map_or(Speed::UNLIMITED, Speed::new)
}

pub(super) fn speed_beside(speed: Speed, notches: isize) -> Speed {
    speed_at(notch(speed).saturating_add_signed(notches))
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    let panel = &mut panel;
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE + 6.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        command_button(ui, panel, UiCommand::Restart, false);
        command_button(ui, panel, UiCommand::StepBack, false);
        let is_running = run.playback.is_playing && !run.is_over();
        command_button_as(
            ui,
            panel,
            UiCommand::PlayPause,
            if is_running {
                Sprite::PAUSE
            } else {
                Sprite::PLAY
            },
            true,
        );
        command_button(ui, panel, UiCommand::Step, false);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            speed_slider(ui, panel, run.playback.speed);
            ui.separator();
            let tick = text!("Tick {}", "Takt {}", run.tick());
            fixed_label(ui, 76.0, tick.get(panel.language()));
            timeline_bar::show(ui, panel, &run);
        });
    });
}

/// Keeps its width while its number changes.
fn fixed_label(ui: &mut Ui, width: f32, text: &str) {
    ui.allocate_ui_with_layout(
        vec2(width, 24.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(text).truncate());
        },
    );
}

pub(super) fn speed_slider(ui: &mut Ui, panel: &mut PanelContext, speed: Speed) {
    let mut chosen = notch(speed);
    let name = panel.say("Speed, in ticks a second", "Tempo, in Takten pro Sekunde");
    let label = if chosen == SPEEDS.len() {
        "max".into()
    } else {
        format!("{}/s", speed.get())
    };
    fixed_label(ui, 52.0, &label.replace('.', panel.say(".", ",")));
    ui.spacing_mut().slider_width = (ui.available_width() * 0.2).clamp(80.0, 120.0);
    let slider = ui
        .add(Slider::new(&mut chosen, 0..=SPEEDS.len()).show_value(false))
        .on_hover_text(name);
    slider.widget_info(|| WidgetInfo::slider(true, chosen as f64, name));
    if slider.changed() {
        panel.send(PlaybackRequest::SetSpeed(speed_at(chosen)));
    }
}
