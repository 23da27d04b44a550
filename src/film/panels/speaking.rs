//! What is being spoken to the film, and its level meter.

use crate::film::sound::Voice;
use crate::sim::Tone;
use crate::text::{Phrase, Text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::obey;
use bevy::prelude::{Entity, Message, Resource};
use egui::{Button, Sense, Ui, WidgetInfo, WidgetType};
use std::path::PathBuf;

/// The meter spans so many decibels, up to full scale.
const METER_DECIBELS: f32 = 54.0;
const CLIPPING: f32 = 0.97;

#[derive(Resource, Default)]
pub(super) struct Speaking(pub Option<Speech>);

pub(super) struct Speech {
    pub voice: Voice,
    pub document: Entity,
    /// In seconds of film.
    pub start: f64,
    pub is_ended: bool,
}

impl Speaking {
    pub fn voice(&self) -> Option<&Voice> {
        self.0.as_ref().map(|speech| &speech.voice)
    }
}

/// It has just been spoken, from this second of the film on.
#[derive(Message)]
pub(super) struct AddVoice {
    pub path: PathBuf,
    pub start: f64,
}

/// In place of the strip's buttons.
pub(super) fn voice_bar(ui: &mut Ui, panel: &mut PanelContext, voice: &Voice) {
    ui.horizontal(|ui| {
        let button = Button::new(panel.say(Phrase("Stop speaking", "Einsprechen beenden")));
        obey(
            ui.add(button.stroke((1.5, panel.theme().tone(Tone::Bad)))),
            panel,
            UiCommand::Voice,
        );
        level_meter(ui, panel, voice, 180.0);
        ui.label(Text::clock(voice.seconds(), 0).get(panel.language()));
    });
}

pub(super) fn level_meter(ui: &mut Ui, panel: &PanelContext, voice: &Voice, width: f32) {
    let theme = panel.theme();
    let (rect, response) = ui.allocate_exact_size(egui::vec2(width, 10.0), Sense::hover());
    let name = panel.say(Phrase("Level of the microphone", "Pegel des Mikrofons"));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, name));
    let share = (1.0 + 20.0 * voice.level().log10() / METER_DECIBELS).clamp(0.0, 1.0);
    let tone = if voice.level() >= CLIPPING {
        Tone::Bad
    } else {
        Tone::Good
    };
    ui.painter().rect_filled(rect, 5.0, theme.line());
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + share * width),
        5.0,
        theme.tone(tone),
    );
}
