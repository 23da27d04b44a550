//! The first minute: unsaved work, recent files, and the presets with their pictures.

pub mod card;
pub mod page;
pub mod pictures;
mod playing;
mod unsaved;

use super::context::PanelContext;
use super::recent_files::recent_files;
use super::settings::Settings;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::backup_folder::BackupFolder;
use crate::document::catalog::{Catalog, Preset};
use crate::document::formats::scene_file;
use crate::document::presentation::Presentation;
use crate::document::requests::OpenRequest;
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::WorldType;
use crate::text::{Language, Phrase};
use bevy::prelude::*;
use card::{Card, CardGrid};
use egui::{Response, TextureHandle, Ui};
use page::{PageAppExt, Pages, SCENES};
use page::{ShownPage, TurnPage};
use pictures::{Pictures, Source, Subject};
use playing::PlayingCards;
use unsaved::UnsavedWork;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownPage(&SCENES))
        .add_panel(Slot::Gallery, page::show)
        .add_message::<TurnPage>()
        .add_plugins((pictures::plugin, unsaved::plugin))
        .add_gallery_page(&SCENES, show)
        .add_systems(Startup, return_to_page)
        .add_systems(HandleRequests, turn_page.in_set(RequestSystems::Commands));
}

/// Unsaved work is offered on the first page, so that comes first while there is any.
fn return_to_page(
    settings: Res<Settings>,
    backups: Res<BackupFolder>,
    pages: Res<Pages>,
    mut page: ResMut<ShownPage>,
) {
    if backups.list().is_empty()
        && let Some(left) = pages.all().find(|page| page.name == settings.page)
    {
        page.0 = left;
    }
}

fn turn_page(
    mut turns: MessageReader<TurnPage>,
    mut page: ResMut<ShownPage>,
    mut pictures: ResMut<Pictures>,
    mut settings: ResMut<Settings>,
) {
    if let Some(TurnPage(wanted)) = turns.read().last()
        && !page.is(wanted)
    {
        page.0 = wanted;
        pictures.forget_what_may_change();
        settings.page = wanted.name.into();
    }
}

/// What a preset's card says.
struct PresetCard {
    preset: &'static Preset,
    world_type: &'static WorldType,
    presentation: Presentation,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    catalog: Res<Catalog>,
    settings: Res<Settings>,
    mut unsaved: UnsavedWork,
    mut pictures: ResMut<Pictures>,
    mut playing: PlayingCards,
    mut cards: Local<Vec<PresetCard>>,
) {
    if cards.is_empty() {
        for &preset in catalog.presets() {
            let scene = scene_file::read(preset.text, &catalog);
            cards.extend(scene.map(|scene| PresetCard {
                preset,
                world_type: scene.spec.world_type,
                presentation: scene.presentation,
            }));
        }
    }
    let theme = panel.theme();
    let language = panel.language();
    pictures.begin_pass(ui.ctx(), theme);
    ui.weak(panel.say(Phrase(
        "Pick a scene, or drop a file on this window.",
        "Wähle eine Szene, oder ziehe eine Datei in dieses Fenster.",
    )));
    recent(ui, &mut panel, &settings);
    unsaved.show(ui, &mut panel, &mut pictures);

    let of_world = |world_type| {
        cards
            .iter()
            .filter(move |card| card.world_type == world_type)
    };
    // The first screen shows every world, each by its first preset.
    let leading: Vec<_> = catalog
        .worlds()
        .iter()
        .filter_map(|world_type| of_world(*world_type).next())
        .collect();
    ui.add_space(6.0);
    let seconds = playing.seconds_to_play(ui, &mut panel);
    CardGrid::new(ui, 190.0, leading.len().max(1)).show(ui, &leading, |ui, card, width| {
        let response =
            card.card(None, width, language)
                .show_with(ui, width, theme, |painter, room| {
                    playing.paint(painter, room, card.preset, seconds, &mut panel)
                });
        card.open_on_click(response, &mut panel);
    });
    let mut show_card =
        |ui: &mut Ui, card: &&PresetCard, width| card.show(ui, width, &mut panel, &mut pictures);
    for &world_type in catalog.worlds() {
        let others: Vec<_> = of_world(world_type).skip(1).collect();
        if !others.is_empty() {
            ui.add_space(8.0);
            ui.heading(world_type.title.get(language));
        }
        CardGrid::new(ui, 220.0, 5).show(ui, &others, &mut show_card);
    }
}

fn recent(ui: &mut Ui, panel: &mut PanelContext, settings: &Settings) {
    if settings.recent.is_empty() {
        return;
    }
    widgets::wrapped_row(ui, |ui| {
        let button = &mut ui.visuals_mut().widgets.inactive;
        button.weak_bg_fill = panel.theme().panel();
        button.bg_stroke = (1.0, panel.theme().accent()).into();
        ui.label(panel.say(Phrase("Recent files:", "Zuletzt geöffnet:")));
        recent_files(ui, panel, settings);
    });
}

impl PresetCard {
    fn card<'a>(
        &'a self,
        picture: Option<&'a TextureHandle>,
        width: f32,
        language: Language,
    ) -> Card<'a> {
        let [title, about] = [&self.presentation.title, &self.presentation.about]
            .map(|words| words.as_ref().map_or("", |words| words.get(language)));
        Card {
            title,
            about,
            picture,
            text_height: if width > 300.0 { 78.0 } else { 108.0 },
        }
    }

    fn show(&self, ui: &mut Ui, width: f32, panel: &mut PanelContext, pictures: &mut Pictures) {
        let picture = pictures.get(Subject::Preset(self.preset.name), || {
            Source::Preset(self.preset)
        });
        let picture = picture.and_then(|picture| picture.texture.as_ref());
        let response = self
            .card(picture, width, panel.language())
            .show(ui, width, panel.theme());
        self.open_on_click(response, panel);
    }

    fn open_on_click(&self, response: Response, panel: &mut PanelContext) {
        if response.clicked() {
            panel.send(OpenRequest::Source(self.preset.name.into()));
        }
    }
}
