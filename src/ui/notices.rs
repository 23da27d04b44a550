//! Short messages above the world, and the progress of work in the background.

use super::activity::Activity;
use super::dialogs::{CANCEL, Dialog, OpenDialog};
use super::screen::Screen;
use super::slots::{PanelAppExt, Slot};
use super::viewport::Viewport;
use super::widgets;
use crate::document::notice::Notice;
use crate::document::requests::OpenRequest;
use crate::document::requests::TabRequest;
use crate::document::tasks::{Progress, ShuttingDown};
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Tone;
use crate::text::{Language, text};
use crate::view::Style;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Align2, Area, Frame, Label, Order, ProgressBar, RichText, Ui};
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownNotice>()
        .add_systems(
            OnEnter(Screen::Gallery),
            |mut shown: ResMut<ShownNotice>| shown.0 = None,
        )
        .add_panel(Slot::Overlay, show)
        .add_panel(Slot::StudyProgress, show_in_study)
        .add_systems(
            HandleRequests,
            (
                take_notices,
                log_notices.run_if(resource_exists::<ShuttingDown>),
            )
                .in_set(RequestSystems::React),
        );
}

const SHOWN_FOR: Duration = Duration::from_secs(6);
/// Quicker work is over before a bar could be read.
const SILENT_FOR: Duration = Duration::from_millis(300);

/// The latest one, and since when it shows.
#[derive(Resource, Default)]
pub(crate) struct ShownNotice(pub Option<(Notice, Instant)>);

fn take_notices(
    mut notices: MessageReader<Notice>,
    mut openings: MessageReader<OpenRequest>,
    mut tabs: MessageReader<TabRequest>,
    mut shown: ResMut<ShownNotice>,
    mut activity: ResMut<Activity>,
) {
    // What was said of one document does not hold for the next.
    let opened = openings
        .read()
        .filter(|request| matches!(request, OpenRequest::Source(_)))
        .count();
    let switched = tabs
        .read()
        .filter(|request| matches!(request, TabRequest::Show(_) | TabRequest::ShowWorld(_)))
        .count();
    shown.0.take_if(|(notice, since)| {
        opened + switched > 0 || (!notice.is_lasting && since.elapsed() > SHOWN_FOR)
    });
    if let Some(notice) = notices.read().last() {
        shown.0 = Some((notice.clone(), Instant::now()));
        activity.is_busy = true;
    }
    activity.is_due |= shown
        .0
        .as_ref()
        .is_some_and(|(notice, _)| !notice.is_lasting);
}

/// With the window gone, the terminal is all that is left.
fn log_notices(mut notices: MessageReader<Notice>) {
    for notice in notices
        .read()
        .filter(|notice| notice.tone == Tone::Bad || notice.file.is_some())
    {
        warn!("{}", notice.words);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    dialog: Res<OpenDialog>,
    work: Query<&Progress>,
    viewport: Res<Viewport>,
    screen: Res<State<Screen>>,
    mut shown: ResMut<ShownNotice>,
) {
    // That dialog shows the progress itself.
    let is_studying = dialog.0 == Some(Dialog::Study);
    let slow: Vec<_> = work
        .iter()
        .filter(|progress| progress.started.elapsed() > SILENT_FOR && !is_studying)
        .collect();
    if shown.0.is_none() && slow.is_empty() {
        return;
    }
    let over_world = viewport
        .projection
        .filter(|_| *screen != Screen::Gallery)
        .map(|projection| projection.viewport);
    let room = over_world
        .unwrap_or(ui.ctx().content_rect().shrink(48.0))
        .shrink(10.0);
    let width = room.width().clamp(200.0, 560.0);
    let area = Area::new("notices".into())
        .order(Order::Foreground)
        .anchor(Align2::LEFT_TOP, room.min.to_vec2())
        .default_width(width);
    area.show(ui.ctx(), |ui| {
        ui.set_max_width(width);
        let plate = Frame::popup(ui.style()).inner_margin(10);
        for progress in slow {
            plate.show(ui, |ui| progress_row(ui, progress, style.language));
        }
        shown.0.take_if(|(notice, _)| {
            plate
                .stroke((1.5, style.theme.tone(notice.tone)))
                .show(ui, |ui| is_closed(ui, notice, *style))
                .inner
        });
    });
}

fn is_closed(ui: &mut Ui, notice: &Notice, Style { theme, language }: Style) -> bool {
    let row = ui.horizontal(|ui| {
        let close = widgets::icon_button(
            ui,
            Sprite::CLOSE,
            language.pick("Close", "Schließen"),
            false,
        );
        ui.add(
            Label::new(RichText::new(notice.words.get(language)).color(theme.tone(notice.tone)))
                .wrap(),
        );
        close.clicked()
    });
    if let Some(file) = notice.file.as_ref().filter(|_| notice.is_lasting)
        && ui
            .button(language.pick("Copy the path", "Pfad kopieren"))
            .clicked()
    {
        ui.ctx().copy_text(file.display().to_string());
    }
    row.inner
}

fn show_in_study(InMut(ui): InMut<Ui>, style: Res<Style>, work: Query<&Progress>) {
    for progress in &work {
        progress_row(ui, progress, style.language);
    }
}

/// Cancel comes first, so that it stays in its place while the figures change.
fn progress_row(ui: &mut Ui, progress: &Progress, language: Language) {
    ui.horizontal(|ui| {
        ui.label(progress.label.get(language));
        if ui.button(CANCEL.get(language)).clicked() {
            progress.control.cancel();
        }
        let done = progress.control.fraction();
        if done == 0.0 || progress.control.progress().1 == 0 {
            ui.spinner();
        } else {
            let left = (progress.started.elapsed().as_secs_f32() * (1.0 - done) / done).ceil();
            ui.add(
                ProgressBar::new(done)
                    .desired_width(160.0)
                    .desired_height(10.0),
            );
            ui.label(text!("{left} s left", "noch {left} s").get(language));
        }
    });
}
