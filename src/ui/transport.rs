//! The bar below the world: play, step, the timeline and the speed.

use super::command::UiCommand;
use super::context::PanelContext;
use super::film_bar;
use super::settings::Settings;
use super::slots::{PanelAppExt, Slot};
use super::takes::Takes;
use super::timeline_bar;
use super::tooltip::Tip;
use super::widgets::{BUTTON_SIDE, command_button, command_button_as};
use crate::document::viewing::Speed;
use crate::playback::playhead::Mode;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::playback::run_view::ShownRun;
use crate::text::Text;
use crate::text::text;
use crate::view::art::Sprite;
use bevy::prelude::Res;
use bevy::prelude::*;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Layout, Slider, Ui, WidgetInfo, vec2};
use egui::{Button, PopupCloseBehavior};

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

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    settings: Res<Settings>,
    takes: Res<Takes>,
) {
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE + 6.0);
        controls(ui, &mut panel, &run, settings.keeps_going, Some(&takes));
    });
}

/// In a narrow bar the speed folds into a menu.
pub(super) fn controls(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    keeps_going: bool,
    takes: Option<&Takes>,
) {
    let takes = takes.filter(|_| run.playback.mode == Mode::Preview);
    let width = ui.available_width();
    ui.spacing_mut().item_spacing.x = 2.0;
    command_button(ui, panel, UiCommand::Restart, false);
    command_button(ui, panel, UiCommand::StepBack, false);
    let is_running = run.playback.is_playing && !run.is_over();
    let icon = if is_running {
        Sprite::PAUSE
    } else {
        Sprite::PLAY
    };
    command_button_as(ui, panel, UiCommand::PlayPause, icon, true);
    command_button(ui, panel, UiCommand::Step, false);
    if takes.is_none() {
        command_button(ui, panel, UiCommand::KeepGoing, keeps_going);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let speed = run.playback.speed;
        ui.spacing_mut().item_spacing.x = 8.0;
        if width >= if takes.is_some() { 860.0 } else { 640.0 } {
            speed_slider(ui, panel, speed);
            ui.separator();
        } else {
            let button = Button::new(speed_words(speed).get(panel.language()).to_owned());
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let menu =
                MenuButton::from_button(button.min_size(vec2(64.0, 24.0))).config(stays_open);
            menu.ui(ui, |ui| ui.horizontal(|ui| speed_slider(ui, panel, speed)));
        }
        if let Some(takes) = takes {
            return film_bar::show(ui, panel, run, takes);
        }
        if width >= 480.0 {
            let tick = text!("Tick {}", "Takt {}", run.tick());
            fixed_label(ui, 76.0, tick.get(panel.language()));
        }
        timeline_bar::show(ui, panel, run);
    });
}

pub(super) fn speed_words(speed: Speed) -> Text {
    match notch(speed) == SPEEDS.len() {
        true => text!("max", "max."),
        false => Text::number(format!("{}/s", speed.get())),
    }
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
    fixed_label(ui, 56.0, speed_words(speed).get(panel.language()));
    ui.spacing_mut().slider_width = 120.0;
    let slider = ui
        .add(Slider::new(&mut chosen, 0..=SPEEDS.len()).show_value(false))
        .tip(name);
    slider.widget_info(|| WidgetInfo::slider(true, chosen as f64, name));
    if slider.changed() {
        panel.send(PlaybackRequest::SetSpeed(speed_at(chosen)));
    }
}
