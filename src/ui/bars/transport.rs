//! The bar below the world: play, step, the timeline and the speed.

use super::speed::{fixed_label, speed_slider, speed_words};
use super::timeline_bar;
use crate::document::viewing::Speed;
use crate::playback::playhead::Mode;
use crate::playback::run_view::RunViewItem;
use crate::playback::run_view::ShownRun;
use crate::text::text;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets::{BUTTON_SIDE, command_button, command_button_as};
use crate::view::art::Sprite;
use bevy::prelude::Res;
use bevy::prelude::*;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Layout, Ui, vec2};
use egui::{Button, PopupCloseBehavior};

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::Transport, show);
}

/// In the preview, the panel that has asked for it fills this slot.
fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun, settings: Res<Settings>) {
    if run.playback.mode != Mode::Preview {
        row(ui, |ui| {
            with_timeline(ui, &mut panel, &run, settings.keeps_going)
        });
    }
}

pub(crate) fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE + 6.0);
        contents(ui);
    });
}

pub(crate) fn with_timeline(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    keeps_going: bool,
) {
    let width = ui.available_width();
    buttons(ui, panel, run);
    command_button(ui, panel, UiCommand::KeepGoing, keeps_going);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        speed_control(ui, panel, run.playback.speed, width >= 640.0);
        if width >= 480.0 {
            let tick = text!("Tick {}", "Takt {}", run.tick());
            fixed_label(ui, 76.0, tick.get(panel.language()));
        }
        timeline_bar::show(ui, panel, run);
    });
}

pub(crate) fn buttons(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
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
}

/// Without room for its slider, it folds into a menu.
pub(crate) fn speed_control(ui: &mut Ui, panel: &mut PanelContext, speed: Speed, has_room: bool) {
    ui.spacing_mut().item_spacing.x = 8.0;
    if has_room {
        speed_slider(ui, panel, speed);
        ui.separator();
    } else {
        let button = Button::new(speed_words(speed).get(panel.language()).to_owned());
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = MenuButton::from_button(button.min_size(vec2(64.0, 24.0))).config(stays_open);
        menu.ui(ui, |ui| ui.horizontal(|ui| speed_slider(ui, panel, speed)));
    }
}
