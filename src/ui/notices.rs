//! Short messages, and the progress of work in the background. They cover nothing but the map.

use super::activity::Activity;
use super::dialogs::{CANCEL, OpenDialog};
use super::launcher::Launch;
use super::screen::Screen;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use super::world::viewport::Viewport;
use crate::document::background::{Progress, ShuttingDown};
use crate::document::notice::Notice;
use crate::document::requests::{Change, DocumentChanged, OpenRequest, TabRequest};
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::{Language, text};
use crate::view::Style;
use crate::view::art::Sprite;
use bevy::ecs::system::SystemParam;
use bevy::prelude::Commands;
use bevy::prelude::{
    App, InMut, IntoScheduleConfigs, MessageReader, OnEnter, Query, Real, Res, ResMut, Resource,
    State, Time, resource_exists, warn,
};
use egui::{Area, Frame, Margin, Order, Panel, ProgressBar, ScrollArea, Ui};
use std::path::Path;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownNotice>()
        .add_systems(
            OnEnter(Screen::Gallery),
            |mut shown: ResMut<ShownNotice>| shown.0 = None,
        )
        .add_panel(Slot::NoticeBar, show_as_bar)
        .add_panel(Slot::Overlay, show_over_map)
        .add_systems(
            HandleRequests,
            (
                take_notices,
                log_notices.run_if(resource_exists::<ShuttingDown>),
            )
                .in_set(RequestSystems::React),
        );
}

/// Quicker work is over before a bar could be read.
const SILENT_FOR: Duration = Duration::from_millis(300);

/// The latest one, and the time that it has left. That stands still under the pointer.
#[derive(Resource, Default)]
pub(crate) struct ShownNotice(pub Option<(Notice, Duration)>);

fn reading_time(notice: &Notice) -> Duration {
    const A_LETTER: Duration = Duration::from_millis(45);
    let least = Duration::from_secs(if notice.is_lasting { 15 } else { 4 });
    least + A_LETTER * notice.words.en.len().min(300) as u32
}

fn take_notices(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut notices: MessageReader<Notice>,
    mut openings: MessageReader<OpenRequest>,
    mut tabs: MessageReader<TabRequest>,
    mut changes: MessageReader<DocumentChanged>,
    mut shown: ResMut<ShownNotice>,
    mut activity: ResMut<Activity>,
) {
    // What was said of one document does not hold for the next, nor after an undo.
    let opened = openings
        .read()
        .filter(|request| !matches!(request, OpenRequest::Derived(_)))
        .count();
    let switched = tabs
        .read()
        .filter(|request| matches!(request, TabRequest::Show(_) | TabRequest::ShowWorld(_)))
        .count();
    let undone = changes
        .read()
        .filter(|changed| matches!(changed.change, Change::Travel(_)))
        .count();
    // No notice shows on the projector, so it waits for the talk to end.
    let is_read = *screen != Screen::Presenting;
    let passed = if is_read {
        time.delta()
    } else {
        Duration::ZERO
    };
    let gone = shown.0.take_if(|(_, left)| {
        *left = left.saturating_sub(passed);
        opened + switched + undone > 0 || left.is_zero()
    });
    activity.is_busy |= gone.is_some();
    if let Some(notice) = notices.read().last() {
        shown.0 = Some((notice.clone(), reading_time(notice)));
        activity.is_busy = true;
    }
    activity.is_due |= shown.0.is_some() && is_read;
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

#[derive(SystemParam)]
struct Notices<'w, 's> {
    style: Res<'w, Style>,
    dialog: Res<'w, OpenDialog>,
    screen: Res<'w, State<Screen>>,
    work: Query<'w, 's, &'static Progress>,
    shown: ResMut<'w, ShownNotice>,

    commands: Commands<'w, 's>,
}

impl Notices<'_, '_> {
    fn is_map_in_view(&self) -> bool {
        *self.screen != Screen::Gallery && self.dialog.0.is_none()
    }

    fn slow_work(&self) -> impl Iterator<Item = &Progress> {
        let is_shown_there = self.dialog.0.is_some_and(|dialog| dialog.shows_progress);
        self.work
            .iter()
            .filter(move |progress| progress.started.elapsed() > SILENT_FOR && !is_shown_there)
    }

    fn is_empty(&self) -> bool {
        *self.screen == Screen::Presenting
            || (self.shown.0.is_none() && self.slow_work().next().is_none())
    }

    fn show(&mut self, ui: &mut Ui) {
        let style = *self.style;
        for progress in self.slow_work() {
            progress_row(ui, progress, style.language);
        }
        self.shown.0.take_if(|(notice, left)| {
            let row = ui.horizontal(|ui| is_closed(ui, notice, style, &mut self.commands));
            if ui.rect_contains_pointer(row.response.rect) {
                *left = (*left).max(Duration::from_secs(2));
            }
            row.inner
        });
    }
}

/// It takes room of its own at the foot of the window.
fn show_as_bar(InMut(ui): InMut<Ui>, mut notices: Notices) {
    if !notices.is_map_in_view() && !notices.is_empty() {
        let frame = Frame::new()
            .fill(notices.style.theme.panel())
            .inner_margin(Margin::symmetric(12, 8));
        Panel::bottom("notices")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| notices.show(ui));
    }
}

fn show_over_map(InMut(ui): InMut<Ui>, viewport: Res<Viewport>, mut notices: Notices) {
    const MARGIN: f32 = 9.0;
    let Some(projection) = viewport
        .projection
        .filter(|_| notices.is_map_in_view() && !notices.is_empty())
    else {
        return;
    };
    let room = projection.room.shrink(MARGIN);
    let width = (room.width() - 2.0 * MARGIN).clamp(120.0, 540.0);
    let height = (room.height() - 2.0 * MARGIN).max(30.0);
    let tone = notices
        .shown
        .0
        .as_ref()
        .map_or(Tone::Neutral, |(notice, _)| notice.tone);
    let plate = Frame::popup(ui.style()).inner_margin(MARGIN - 1.5);
    let plate = plate.stroke((1.5, notices.style.theme.tone(tone)));
    let area = Area::new("notices".into())
        .order(Order::Middle)
        .fixed_pos(room.min);
    area.default_width(width).show(ui.ctx(), |ui| {
        plate.show(ui, |ui| {
            ui.set_max_width(width);
            let text = ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            text.show(ui, |ui| notices.show(ui));
        });
    });
}

fn is_closed(
    ui: &mut Ui,
    notice: &Notice,
    Style {
        theme, language, ..
    }: Style,

    commands: &mut Commands,
) -> bool {
    let close = widgets::icon_button(
        ui,
        Sprite::CLOSE,
        Phrase("Close", "Schließen").get(language),
        false,
    );
    ui.vertical(|ui| {
        ui.add_space(2.0);
        widgets::prose(ui, notice.words.get(language), theme.tone(notice.tone));
        if notice.is_lasting && (notice.file.is_some() || notice.offer.is_some()) {
            widgets::wrapped_row(ui, |ui| {
                if let Some(file) = &notice.file {
                    file_buttons(ui, file, language, commands);
                }
                if let Some(offer) = &notice.offer
                    && ui.button(offer.label.get(language)).clicked()
                {
                    (offer.send)(commands);
                }
            });
        }
    });
    close.clicked()
}

fn file_buttons(ui: &mut Ui, file: &Path, language: Language, commands: &mut Commands) {
    let verb = match files::extension(file).as_str() {
        "mp4" | "gif" => Some(Phrase("Play", "Abspielen").get(language)),
        "png" if file.exists() => Some(Phrase("Open", "Öffnen").get(language)),
        _ => None,
    };
    if verb.is_some_and(|verb| ui.button(verb).clicked()) {
        commands.write_message(Launch(file.into()));
    }
    if ui
        .button(Phrase("Show in folder", "Im Ordner zeigen").get(language))
        .clicked()
    {
        let folder = file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        commands.write_message(Launch(folder.unwrap_or(Path::new(".")).into()));
    }
    if ui
        .button(Phrase("Copy the path", "Pfad kopieren").get(language))
        .clicked()
    {
        ui.ctx().copy_text(file.display().to_string());
    }
}

/// Cancel comes first, so that it stays in its place while the figures change.
pub(crate) fn progress_row(ui: &mut Ui, progress: &Progress, language: Language) {
    widgets::wrapped_row(ui, |ui| {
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
                    .desired_width(120.0)
                    .desired_height(10.0),
            );
            ui.label(text!("{left} s left", "noch {left} s").get(language));
        }
    });
}
