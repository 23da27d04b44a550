//! The cards of unsaved work: this window's documents, and the backups of all others.

use super::card::{Card, CardGrid};
use super::pictures::{Pictures, Source, Subject};
use crate::document::backup::Backup;
use crate::document::backup_folder::{BackupEntry, BackupFolder};
use crate::document::catalog::Catalog;
use crate::document::entity::Document;
use crate::document::notice::Notice;
use crate::document::requests::OpenRequest;
use crate::document::requests::TabRequest;
use crate::document::work::Work;
use crate::files;
use crate::playback::run_view::RunView;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask};
use crate::ui::screen::Screen;
use crate::ui::widgets;
use crate::view::art::Sprite;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Rect, Ui, UiBuilder, vec2};
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UnsavedList>()
        .add_systems(OnEnter(Screen::Gallery), |mut list: ResMut<UnsavedList>| {
            *list = UnsavedList::default()
        });
}

/// Other windows and closing documents add to the folder.
const LIST_AGAIN_AFTER: Duration = Duration::from_secs(1);

#[derive(Resource, Default)]
pub(super) struct UnsavedList {
    backups: Vec<BackupEntry>,
    listed_at: Option<Instant>,
    shows_all: bool,
    /// With its name, while the user is asked.
    to_discard: Option<(Subject, String)>,
}

#[derive(QueryData)]
pub(super) struct Unsaved {
    entity: Entity,
    document: &'static Document,
    work: &'static Work,
    backup: &'static Backup,
    run: RunView,
}

#[derive(SystemParam)]
pub(super) struct UnsavedWork<'w, 's> {
    documents: Query<'w, 's, Unsaved>,
    folder: Res<'w, BackupFolder>,
    catalog: Res<'w, Catalog>,
    list: ResMut<'w, UnsavedList>,
}

impl UnsavedWork<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext, pictures: &mut Pictures) {
        let subjects = self.subjects();
        if subjects.is_empty() {
            return;
        }
        let grid = CardGrid::new(ui, 170.0, 8);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.heading(panel.say(Phrase("Unsaved work", "Ungespeicherte Arbeit")));
            if subjects.len() > grid.across {
                let all = text!("Show all {}", "Alle {} zeigen", subjects.len());
                ui.toggle_value(&mut self.list.shows_all, all.get(panel.language()));
            }
        });
        let count = if self.list.shows_all {
            subjects.len()
        } else {
            grid.across.min(subjects.len())
        };
        grid.show(ui, &subjects[..count], |ui, subject, width| {
            self.show_card(ui, subject, width, panel, pictures)
        });
        self.confirm_discarding(ui, panel);
    }

    /// Newest first.
    fn subjects(&mut self) -> Vec<Subject> {
        if self
            .list
            .listed_at
            .is_none_or(|listed| listed.elapsed() > LIST_AGAIN_AFTER)
        {
            self.list.backups = self.folder.list();
            self.list.listed_at = Some(Instant::now());
        }
        let mut open: Vec<_> = self
            .documents
            .iter()
            .filter(|open| open.work.needs_backup())
            .collect();
        open.sort_by_key(|open| std::cmp::Reverse(open.document.opened));
        let is_own = |entry: &&BackupEntry| {
            self.documents
                .iter()
                .any(|open| open.backup.path() == Some(&entry.path))
        };
        let backups = self
            .list
            .backups
            .iter()
            .filter(|entry| !is_own(entry) && entry.path.exists());
        open.iter()
            .map(|open| Subject::Document(open.entity))
            .chain(backups.cloned().map(Subject::Backup))
            .collect()
    }

    fn show_card(
        &mut self,
        ui: &mut Ui,
        subject: &Subject,
        width: f32,
        panel: &mut PanelContext,
        pictures: &mut Pictures,
    ) {
        let (picture, name, about) = match subject {
            Subject::Document(entity) => {
                let Ok(UnsavedItem { document, run, .. }) = self.documents.get(*entity) else {
                    return;
                };
                let picture = pictures.get(subject.clone(), || {
                    Source::Run(Box::new(run.to_run()), run.tick())
                });
                let about = Text::from(run.world_type().title)
                    .join(", ", text!("open now", "gerade geöffnet"));
                (picture, document.name.clone(), about)
            }
            Subject::Backup(entry) => {
                let picture = pictures.get(subject.clone(), || Source::Backup(entry.clone()));
                let world = self.world_of(entry);
                let name = picture
                    .and_then(|picture| picture.name.clone())
                    .unwrap_or(world.clone());
                (
                    picture,
                    name,
                    world.join(", ", age(entry.written.elapsed().unwrap_or_default())),
                )
            }
            Subject::Preset(_) | Subject::Scene(_) => return,
        };
        let title = name.get(panel.language());
        let picture = picture.and_then(|picture| picture.texture.as_ref());
        let response = Card {
            title,
            about: about.get(panel.language()),
            picture,
            text_height: 52.0,
        }
        .show(ui, width, panel.theme());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::WidgetType::Button,
                true,
                format!("{}: {title}", panel.say(Phrase("Go on with", "Weiter mit"))),
            )
        });
        match subject {
            Subject::Document(entity) if response.clicked() => {
                panel.send(TabRequest::Show(*entity))
            }
            Subject::Backup(entry) if response.clicked() => {
                panel.send(OpenRequest::Source(entry.path.clone()))
            }
            _ => {}
        }
        let corner = Rect::from_min_size(
            response.rect.right_top() + vec2(-29.0, 5.0),
            vec2(24.0, 24.0),
        );
        ui.painter().rect_filled(corner, 6.0, panel.theme().panel());
        let discard = format!("{}: {title}", panel.say(Phrase("Discard", "Verwerfen")));
        if widgets::icon_button(
            &mut ui.new_child(UiBuilder::new().max_rect(corner)),
            Sprite::CLOSE,
            &discard,
            false,
        )
        .clicked()
        {
            self.list.to_discard = Some((subject.clone(), title.into()));
        }
    }

    /// A backup's file is named after it.
    fn world_of(&self, entry: &BackupEntry) -> Text {
        let name = files::file_name(&entry.path);
        let world_type = self
            .catalog
            .world(name.en.split('-').next().unwrap_or_default());
        world_type.map_or(name, |world_type| world_type.title.into())
    }

    fn confirm_discarding(&mut self, ui: &Ui, panel: &mut PanelContext) {
        let Some((subject, name)) = self.list.to_discard.clone() else {
            return;
        };
        let question = Phrase(
            "Throw this unsaved work away for good?",
            "Diese ungespeicherte Arbeit endgültig verwerfen?",
        );
        let answers = [(true, Phrase("Discard", "Verwerfen")), (false, CANCEL)];
        let Some(discards) = ask(ui.ctx(), &name, question, answers, panel.language()) else {
            return;
        };
        self.list.to_discard = None;
        match subject {
            Subject::Document(entity) if discards => panel.send(TabRequest::Discard(entity)),
            Subject::Backup(entry) if discards => match self.folder.claim(&entry.path) {
                Some(file) => file.remove(),
                None => panel.send(Notice::refusal(text!(
                    "It is open in another window.",
                    "Das ist in einem anderen Fenster geöffnet."
                ))),
            },
            _ => {}
        }
    }
}

fn age(age: Duration) -> Text {
    match age.as_secs() / 60 {
        0 => text!("just now", "gerade eben"),
        minutes @ 1..120 => text!("{minutes} min ago", "vor {minutes} Min."),
        minutes @ 120..2880 => text!("{} hours ago", "vor {} Stunden", minutes / 60),
        minutes => text!("{} days ago", "vor {} Tagen", minutes / 1440),
    }
}
