//! Presentation mode: a small bar with the pinned parameters and the transport.

use super::transport;
use crate::playback::playhead::Playback;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::ShownRun;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::panes::Panes;
use crate::ui::parameters::pinned;
use crate::ui::settings::{CODE_SIZES, Settings};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets::{BUTTON_SIDE, command_button, command_button_as, icon_button};
use crate::view::art::Sprite;
use bevy::prelude::{App, InMut, Res, ResMut};
use egui::Sense;
use egui::{Align, Layout, ScrollArea, Ui, vec2};

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::PresenterBar, show_bar);
}

const SIZE_STEP: u8 = 2;

fn show_bar(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    panes: Res<Panes>,
    mut settings: ResMut<Settings>,
) {
    let panel = &mut panel;
    if !run.annotations.pinned.is_empty() {
        ui.add_space(4.0);
        let highest = 0.3 * ui.ctx().content_rect().height();
        let rows = ScrollArea::vertical()
            .max_height(highest)
            .min_scrolled_height(highest);
        rows.show(ui, |ui| {
            pinned::show_side_by_side(ui, panel, &run);
            ui.add_space(1.0);
        });
    }
    let row = vec2(ui.available_width(), BUTTON_SIDE + 6.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        command_button_as(ui, panel, UiCommand::Present, Sprite::CLOSE, false);
        if run.listing().is_some() {
            size_buttons(ui, panel, &mut settings.code_size);
            command_button(ui, panel, UiCommand::Editor, !panes.hides_presented_code);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            match run.playback.waits_at_stops {
                true => talk_controls(ui, panel, run.playback),
                false => transport::with_timeline(ui, panel, &run, settings.keeps_going),
            }
        });
    });
}

/// Back, on, and a dot for each stop, which is filled once the talk has come there.
fn talk_controls(ui: &mut Ui, panel: &mut PanelContext, playback: &Playback) {
    const MOST_DOTS: usize = 30;
    command_button(ui, panel, UiCommand::TalkBack, false);
    command_button(ui, panel, UiCommand::TalkOn, !playback.is_playing);
    ui.add_space(10.0);
    let theme = panel.theme();
    let stops = || playback.timetable.stops();
    let reached = stops()
        .filter(|stop| playback.next_stop().is_none_or(|next| *stop < next))
        .count();
    if stops().count() > MOST_DOTS {
        ui.weak(format!("{reached} / {}", stops().count()));
        return;
    }
    for (number, stop) in stops().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::CLICK);
        let color = if number < reached {
            theme.accent()
        } else {
            theme.line()
        };
        ui.painter().circle_filled(rect.center(), 4.5, color);
        if response.clicked() {
            panel.send(PlaybackRequest::Pause);
            panel.send(PlaybackRequest::GoToTime(stop));
        }
    }
}

fn size_buttons(ui: &mut Ui, panel: &PanelContext, size: &mut u8) {
    if icon_button(
        ui,
        Sprite::TEXT_LARGER,
        panel.say(Phrase("Larger code", "Code größer")),
        false,
    )
    .clicked()
    {
        *size = (*size + SIZE_STEP).min(*CODE_SIZES.end());
    }
    if icon_button(
        ui,
        Sprite::TEXT_SMALLER,
        panel.say(Phrase("Smaller code", "Code kleiner")),
        false,
    )
    .clicked()
    {
        *size = (*size - SIZE_STEP).max(*CODE_SIZES.start());
    }
}
