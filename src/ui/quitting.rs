//! Closing the window waits for what is being written, and asks if something could not be.

use super::activity::Activity;
use super::dialogs::ask_with;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::backup::Backup;
use crate::document::change_queue::ChangeQueue;
use crate::document::late_files::LateWriter;
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Tone;
use crate::text::{Phrase, Text};
use crate::view::Style;
use bevy::prelude::*;
use egui::Ui;
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Quitting>()
        .add_systems(HandleRequests, quit_when_safe.after(RequestSystems::React))
        .add_panel(Slot::Overlay, ask);
}

/// A run that keeps changing is never quite written. Shutting down sees to the rest.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Resource, Default)]
pub(crate) struct Quitting {
    /// When the user has asked for it.
    since: Option<Instant>,
    /// Why something is not written.
    problem: Option<Text>,
}

impl Quitting {
    pub fn begin(&mut self) {
        self.since.get_or_insert_with(Instant::now);
    }
}

/// Writing is tried again all the while, so the window closes by itself once there is room.
fn quit_when_safe(
    mut quitting: ResMut<Quitting>,
    documents: Query<(&TypedCode, &ChangeQueue, &Backup)>,
    late: Res<LateWriter>,
    mut activity: ResMut<Activity>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(since) = quitting.since else { return };
    let of_backups = documents.iter().find_map(|(.., backup)| backup.problem());
    quitting.problem = late.problem.as_ref().or(of_backups).cloned();
    let is_under_way = !late.files.are_written()
        || documents.iter().any(|(typed, changes, backup)| {
            typed.is_waiting() || !changes.is_empty() || backup.is_due()
        });
    if quitting.problem.is_none() {
        activity.is_busy = true;
        if !is_under_way || since.elapsed() >= LONGEST_WAIT {
            exit.write(AppExit::Success);
        }
    }
}

fn ask(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    mut quitting: ResMut<Quitting>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(problem) = &quitting.problem else {
        return;
    };
    let Style {
        language, theme, ..
    } = *style;
    let subject = Phrase(
        "Some of your work is not on the disk",
        "Ein Teil deiner Arbeit ist nicht gespeichert",
    )
    .get(language);
    let question = Phrase(
        "It is lost if you close now. Make room on the disk, or go back and save it or hand it in somewhere else.",
        "Er geht verloren, wenn du jetzt schließt. Schaffe Platz auf dem Datenträger, oder geh zurück und speichere ihn woanders oder gib ab.",
    );
    let answers = [
        (false, Phrase("Go back", "Zurück")),
        (true, Phrase("Close anyway", "Trotzdem schließen")),
    ];
    let details =
        |ui: &mut Ui| _ = widgets::prose(ui, problem.get(language), theme.tone(Tone::Bad));
    match ask_with(ui.ctx(), subject, question, answers, language, details) {
        Some(true) => _ = exit.write(AppExit::Success),
        Some(false) => *quitting = Quitting::default(),
        None => {}
    }
}
