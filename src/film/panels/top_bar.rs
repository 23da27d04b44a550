//! The buttons for films in the top bar.

use super::filming::Filming;
use super::speaking::level_meter;
use super::stills;
use super::strip::Strip;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::ui::bars::top_bar::BarRoom;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::screen::Screen;
use crate::ui::slots::PanelAppExt;
use crate::ui::slots::Slot;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::Button;
use egui::Image;
use egui::Popup;
use egui::Ui;
use egui::load::SizedTexture;
use egui::vec2;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::TopBarEnd, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    screen: Res<State<Screen>>,
    room: Res<BarRoom>,
    filming: Res<Filming>,
    strip: Res<Strip>,
) {
    let panel = &mut panel;
    let is_in_view = *screen != Screen::Gallery;
    let is_filming = filming.seconds().is_some();
    // A take needs the room of the words for its own buttons.
    let room = match *room {
        BarRoom::Words if is_filming => BarRoom::Icons,
        room => room,
    };
    ui.add_enabled_ui(is_in_view, |ui| {
        if room != BarRoom::Folded {
            room.command(
                ui,
                panel,
                UiCommand::Film,
                Phrase("Export", "Export"),
                false,
            );
            let word = panel.say(Phrase("Picture", "Bild"));
            let button = room.button(ui, Sprite::CAMERA, word, word, false).tip(word);
            Popup::menu(&button).show(|ui| {
                for command in stills::COMMANDS {
                    widgets::menu_entry(ui, panel, command, true);
                }
            });
        }
        room.command(
            ui,
            panel,
            UiCommand::Strip,
            Phrase("Direct", "Regie"),
            strip.is_open && is_in_view,
        );
    });
    ui.add_enabled_ui(is_in_view || is_filming, |ui| {
        record_button(ui, panel, filming.seconds())
    });
    if let Some(voice) = filming.voice() {
        level_meter(ui, panel, voice, 60.0);
    }
    if is_filming {
        widgets::command_button(ui, panel, UiCommand::PauseTake, filming.is_paused());
    }
    if !filming.is_paused()
        && let Some(status) = filming.status()
    {
        ui.colored_label(
            panel.theme().tone(Tone::Warning),
            panel.say(Phrase("slow", "langsam")),
        )
        .tip(status.get(panel.language()));
    }
}

/// `seconds` is the length of the take that is running.
pub(super) fn record_button(ui: &mut Ui, panel: &mut PanelContext, seconds: Option<u64>) {
    let (icon, label) = match seconds {
        Some(seconds) => (
            Sprite::STOP,
            format!(
                "{} {}:{:02}",
                panel.say(Phrase("Stop", "Stopp")),
                seconds / 60,
                seconds % 60
            ),
        ),
        None => (
            Sprite::RECORD,
            UiCommand::Record.label().get(panel.language()).into(),
        ),
    };
    let red = panel.theme().tone(Tone::Bad);
    let icon = Image::new(SizedTexture::new(icon.texture(ui.ctx(), 18.0), [18.0; 2])).tint(red);
    let button = Button::image_and_text(icon, label).min_size(vec2(96.0, 30.0));
    let response = ui.add(if seconds.is_some() {
        button.stroke((1.5, red))
    } else {
        button
    });
    widgets::obey(response, panel, UiCommand::Record);
}
