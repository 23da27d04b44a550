//! The live takes of this window, each ready to become a document's cues.
//!
//! A take waits until it is asked for. Otherwise a second take would play the cues of the first.

use std::path::{Path, PathBuf};

use bevy::prelude::{
    App, Entity, IntoScheduleConfigs, Message, MessageReader, MessageWriter, Res, ResMut, Resource,
    Single, With,
};
use egui::{ScrollArea, Ui};

use super::context::PanelContext;
use super::strip::Strip;
use super::tooltip::Tip;
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::presentation::Presentation;
use crate::document::requests::{Change, ChangeRequest, OpenRequest};
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::preview::FilmInterest;
use crate::playback::take::TakePart;
use crate::sim::Tone;
use crate::text::{Text, text};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Takes>()
        .add_message::<TakeEnded>()
        .add_message::<EditTake>()
        .add_systems(
            HandleRequests,
            (keep_takes, adopt)
                .chain()
                .after(RequestSystems::Tasks)
                .before(RequestSystems::Change),
        );
}

const MAX_PARTS: usize = 40;

#[derive(Message)]
pub(super) struct TakeEnded {
    pub notice: Notice,
    pub parts: Vec<TakePart>,
}

/// Opens the strip with this part as the cues.
#[derive(Message)]
pub(super) struct EditTake(pub TakePart);

#[derive(Resource, Default)]
pub(crate) struct Takes {
    count: usize,
    /// The latest first.
    parts: Vec<(Text, TakePart)>,
    /// Of the latest take: its longest part, and how many it has.
    latest: Option<(TakePart, usize)>,
    latest_video: Option<PathBuf>,
    /// The shown document as that take has left it, until the take has been used.
    untouched: Option<Revision>,
}

impl Takes {
    pub(super) fn of_video(&self, file: &Path) -> Option<&TakePart> {
        self.latest()
            .filter(|_| self.latest_video.as_deref() == Some(file))
    }

    fn latest(&self) -> Option<&TakePart> {
        self.latest.as_ref().map(|(part, _)| part)
    }

    pub(super) fn menu(&self, ui: &mut Ui, panel: &mut PanelContext) {
        if self.parts.is_empty() {
            return;
        }
        let menu = ui.menu_button(panel.say("Takes", "Aufnahmen"), |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                for (label, part) in &self.parts {
                    if ui.button(label.get(panel.language())).clicked() {
                        panel.send(EditTake(part.clone()));
                    }
                }
            });
        });
        menu.response.tip(panel.say(
            "Use a live take as the cues",
            "Eine Live-Aufnahme in den Streifen holen",
        ));
    }
}

fn keep_takes(
    mut ended: MessageReader<TakeEnded>,
    work: Single<&Work, With<Shown>>,
    mut takes: ResMut<Takes>,
    mut notices: MessageWriter<Notice>,
) {
    for TakeEnded { notice, parts } in ended.read() {
        notices.write(notice.clone());
        takes.count += 1;
        takes.latest_video = notice.file.clone();
        let labelled = parts.iter().zip(1..).map(|(part, number)| {
            let label = match parts.len() {
                1 => text!("Take {}", "Aufnahme {}", takes.count),
                _ => text!(
                    "Take {}, part {number}",
                    "Aufnahme {}, Teil {number}",
                    takes.count
                ),
            };
            (
                label.join("  ·  ", Text::clock(part.seconds, 0)),
                part.clone(),
            )
        });
        let labelled: Vec<_> = labelled.collect();
        takes.parts.splice(..0, labelled);
        takes.parts.truncate(MAX_PARTS);
        let longest = parts.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds));
        takes.latest = longest.map(|part| (part.clone(), parts.len()));
        takes.untouched = Some(work.present);
    }
}

/// The strip and the export take up the latest take unasked, where that replaces no work.
fn adopt(
    mut requests: MessageReader<EditTake>,
    shown: Single<(Entity, &Work, &Presentation), With<Shown>>,
    interest: Res<FilmInterest>,
    mut takes: ResMut<Takes>,
    mut strip: ResMut<Strip>,
    mut changes: MessageWriter<ChangeRequest>,
    mut openings: MessageWriter<OpenRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let (document, work, presentation) = *shown;
    let asked = requests.read().last().map(|EditTake(part)| part.clone());
    strip.is_open |= asked.is_some();
    let is_due = *interest != FilmInterest::None
        && takes.untouched == Some(work.present)
        && !presentation.is_scripted();
    let Some(part) = asked.or_else(|| {
        takes
            .latest()
            .filter(|part| is_due && part.document == document)
            .cloned()
    }) else {
        return;
    };
    takes.untouched = None;
    let is_part = takes.latest.as_ref().is_some_and(|(latest, count)| {
        *count > 1 && std::sync::Arc::ptr_eq(&latest.run, &part.run)
    });
    if is_part {
        let words = text!(
            "The take started anew or went back, which cues cannot do. This is its longest part; the others are under Takes.",
            "Die Aufnahme begann neu oder sprang zurück, was der Streifen nicht kann. Dies ist ihr längster Teil; die anderen stehen unter Aufnahmen."
        );
        notices.write(Notice::new(words, Tone::Neutral).lasting());
    }
    if part.document == document {
        changes.write(Change::Adopt(part.run).into());
    } else {
        openings.write(OpenRequest::Derived(Box::new((*part.run).clone())));
    }
}
