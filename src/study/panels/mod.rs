//! The Study panel, beside the running world.

mod form;
mod result;
mod work;

use crate::document::entity::{Document, Shown};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::run_view::ShownRun;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui};
use form::Form;
use std::collections::HashMap;
use work::Work;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsOpen>()
        .add_plugins(work::plugin)
        .add_panel(Slot::Beside, show)
        .add_systems(HandleRequests, open_and_close.in_set(RequestSystems::React));
}

const WIDTH: f32 = 400.0;
const NARROWEST: f32 = 290.0;

#[derive(Resource, Default)]
struct IsOpen(bool);

fn open_and_close(mut commands: MessageReader<UiCommand>, mut is_open: ResMut<IsOpen>) {
    for _ in commands
        .read()
        .filter(|command| **command == UiCommand::Study)
    {
        is_open.0 ^= true;
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    is_open: Res<IsOpen>,
    run: ShownRun,
    shown: Single<(Entity, Option<&Work>), With<Shown>>,
    documents: Query<(), With<Document>>,
    mut forms: Local<HashMap<Entity, Form>>,
) {
    if !is_open.0 {
        return;
    }
    let (document, work) = *shown;
    forms.retain(|document, _| documents.contains(*document));
    let form = forms.entry(document).or_insert_with(|| Form::of(&run));
    form.follow(&run);
    let widest = (0.5 * ui.available_width()).max(NARROWEST);
    let frame = Frame::new()
        .fill(panel.theme().panel())
        .inner_margin(Margin {
            left: 10,
            right: 4,
            top: 6,
            bottom: 4,
        });
    let side = Panel::left("study")
        .frame(frame)
        .default_size(WIDTH)
        .size_range(NARROWEST..=widest);
    side.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.heading(panel.say(UiCommand::Study.label()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(
                    ui,
                    Sprite::CLOSE,
                    panel.say(Phrase("Close", "Schließen")),
                    false,
                )
                .clicked()
                {
                    panel.send(UiCommand::Study);
                }
            });
        });
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.set_width(ui.available_width() - 4.0);
                form.show(ui, &mut panel, &run, work.is_none_or(Work::is_idle));
                result::show(ui, &mut panel, &run, form, work);
            });
    });
}
