//! The speed of playing, in notches.

use crate::document::viewing::Speed;
use crate::playback::requests::PlaybackRequest;
use crate::text::Phrase;
use crate::text::Text;
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use bevy::prelude::*;
use egui::Align;
use egui::Layout;
use egui::Slider;
use egui::Ui;
use egui::WidgetInfo;
use egui::vec2;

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

pub(crate) fn speed_beside(speed: Speed, notches: isize) -> Speed {
    speed_at(notch(speed).saturating_add_signed(notches))
}

pub(crate) fn speed_words(speed: Speed) -> Text {
    match notch(speed) == SPEEDS.len() {
        true => text!("max", "max."),
        false => Text::number(format!("{}/s", speed.get())),
    }
}

/// Keeps its width while its number changes.
pub(crate) fn fixed_label(ui: &mut Ui, width: f32, text: &str) {
    ui.allocate_ui_with_layout(
        vec2(width, 24.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(text).truncate());
        },
    );
}

pub(crate) fn speed_slider(ui: &mut Ui, panel: &mut PanelContext, speed: Speed) {
    let mut chosen = notch(speed);
    let name = panel.say(Phrase(
        "Speed, in ticks a second",
        "Tempo, in Takten pro Sekunde",
    ));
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
