//! The live takes of this window and of earlier ones, each ready to become a document's cues.
//!
//! A take waits until it is asked for. Otherwise a second take would play the cues of the first.

use super::filming::TakeEnded;
use crate::document::notice::Offer;
use crate::text::Phrase;
use std::path::PathBuf;

use bevy::prelude::{
    App, Commands, Entity, IntoScheduleConfigs, Message, MessageReader, MessageWriter, Res, ResMut,
    Resource, Single, Startup, With,
};
use egui::{ScrollArea, Ui};

use super::strip::Strip;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::opening::OPENING;
use crate::document::presentation::Presentation;
use crate::document::requests::{Change, ChangeRequest, OpenRequest};
use crate::document::scene::Scene;
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::film::preview::FilmInterest;
use crate::film::takes::kept::KeptTake;
use crate::film::takes::take::TakePart;
use crate::sim::Tone;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::home::Home;
use crate::ui::tooltip::Tip;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Takes>()
        .add_message::<TakeEnded>()
        .add_message::<EditTake>()
        .add_message::<OpenKeptTake>()
        .add_systems(Startup, list_earlier_takes)
        .add_systems(
            HandleRequests,
            (keep_takes, open_kept_take, adopt)
                .chain()
                .after(RequestSystems::Tasks)
                .before(RequestSystems::Change),
        );
}

const MAX_PARTS: usize = 40;

/// Opens the strip with this part as the cues.
#[derive(Message, Clone)]
pub(super) struct EditTake(pub TakePart);

#[derive(Message)]
struct OpenKeptTake(PathBuf);

#[derive(Resource, Default)]
pub(crate) struct Takes {
    count: usize,
    /// The latest first.
    parts: Vec<(Text, TakePart)>,
    /// Those of earlier windows, each with its file.
    earlier: Vec<(Text, PathBuf)>,
    /// Of the latest take: its longest part, and how many it has.
    latest: Option<(TakePart, usize)>,

    /// The shown document as that take has left it, until the take has been used.
    untouched: Option<Revision>,
}

impl Takes {
    fn latest(&self) -> Option<&TakePart> {
        self.latest.as_ref().map(|(part, _)| part)
    }

    pub(super) fn menu(&self, ui: &mut Ui, panel: &mut PanelContext) {
        if self.parts.is_empty() && self.earlier.is_empty() {
            return;
        }
        let menu = ui.menu_button(panel.say(Phrase("Takes", "Aufnahmen")), |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                for (label, part) in &self.parts {
                    if ui.button(label.get(panel.language())).clicked() {
                        panel.send(EditTake(part.clone()));
                    }
                }
                for (label, file) in &self.earlier {
                    if ui.button(label.get(panel.language())).clicked() {
                        panel.send(OpenKeptTake(file.clone()));
                    }
                }
            });
        });
        menu.response.tip(panel.say(Phrase(
            "Use a live take as the cues",
            "Eine Live-Aufnahme in den Streifen holen",
        )));
    }
}

fn label(take: Text, (number, parts): (usize, usize), seconds: f64) -> Text {
    let part = match parts {
        1 => take,
        _ => take.join(", ", text!("part {number}", "Teil {number}")),
    };
    part.join("  ·  ", Text::clock(seconds, 0))
}

fn list_earlier_takes(home: Res<Home>, mut takes: ResMut<Takes>) {
    for (take, lengths) in KeptTake::all(&home) {
        let began = take.began.with_timezone(&chrono::Local);
        let name = Text {
            en: format!("Take of {}", began.format("%-d %b %Y, %H:%M")),
            de: format!("Aufnahme vom {}", began.format("%d.%m.%Y, %H:%M")),
        };
        for (seconds, number) in lengths.iter().zip(1..) {
            let label = label(name.clone(), (number, lengths.len()), *seconds);
            takes.earlier.push((label, take.file_of(number)));
        }
    }
}

fn open_kept_take(
    mut requests: MessageReader<OpenKeptTake>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    for OpenKeptTake(file) in requests.read() {
        let (file, catalog) = (file.clone(), catalog.clone());
        let task = BackgroundJob::start(OPENING, ResultWorth::Disposable, move |_| {
            let run = Scene::read(&file, &catalog, None)?.build()?;
            Ok(OpenRequest::Derived(Box::new(run)))
        });
        commands.spawn(task);
    }
}

fn keep_takes(
    mut ended: MessageReader<TakeEnded>,
    work: Single<&Work, With<Shown>>,
    mut takes: ResMut<Takes>,
    mut notices: MessageWriter<Notice>,
) {
    for TakeEnded { notice, parts } in ended.read() {
        takes.count += 1;

        let labelled = parts.iter().zip(1..).map(|(part, number)| {
            let name = text!("Take {}", "Aufnahme {}", takes.count);
            (
                label(name, (number, parts.len()), part.seconds),
                part.clone(),
            )
        });
        let labelled: Vec<_> = labelled.collect();
        takes.parts.splice(..0, labelled);
        takes.parts.truncate(MAX_PARTS);
        let longest = parts.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds));
        takes.latest = longest.map(|part| (part.clone(), parts.len()));
        takes.untouched = Some(work.present);
        let label = Phrase("Edit the take", "Aufnahme bearbeiten");
        let offer = longest.map(|part| Offer::new(label, EditTake(part.clone())));
        notices.write(Notice {
            offer,
            ..notice.clone()
        });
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
            "You restarted or went back during this take, so it was split. This is its longest part; the others are under Takes.",
            "Du hast während der Aufnahme neu gestartet oder bist zurückgesprungen, darum wurde sie geteilt. Dies ist ihr längster Teil; die anderen stehen unter Aufnahmen."
        );
        notices.write(Notice::new(words, Tone::Neutral).lasting());
    }
    if part.document == document {
        changes.write(Change::Adopt(part.run).into());
    } else {
        openings.write(OpenRequest::Derived(Box::new((*part.run).clone())));
    }
}
