//! Seating outside bots: by address, by command, or from those that have registered.

use super::places::TOURNAMENT;
use super::places::tournaments_folder;
use super::rules::ANT_WORLD;
use super::rules::colonies::Colonies;
use super::rules::external_bots::discovery::{Discovery, Entry, USUAL_PORT};
use super::rules::params::BOTS;
use super::rules::params::color;
use super::rules::seating::Player;
use crate::code::outside::Bot;
use crate::document::formats::check_version;
use crate::document::notice::Notice;
use crate::document::requests::Change;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::stored::Storable;
use crate::playback::run_view::ShownRun;
use crate::sim::{ExternalBots, Params};
use crate::text::Text;
use crate::text::{Phrase, text};
use crate::ui::activity::Activity;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::gallery::page::TurnPage;
use crate::ui::home::Home;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::stored::StoredAppExt;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::widgets::section;
use crate::view::art::Sprite;
use crate::view::teams::paint_team;
use bevy::prelude::*;
use egui::{Label, TextEdit, Ui};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::SystemTime;

pub(super) fn plugin(app: &mut App) {
    if let Some(home) = app.world().get_resource::<Home>() {
        let file = tournaments_folder(home).join("lobby.json");
        app.add_stored::<KeptLobby>(file);
    }
    app.init_resource::<Lobby>()
        .add_world_panel(&ANT_WORLD, Slot::World, show)
        .add_systems(
            HandleRequests,
            (
                look_for_new_bots.in_set(RequestSystems::React),
                (reopen.run_if(run_once), note_changes)
                    .chain()
                    .in_set(RequestSystems::Save),
            ),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Lobby {
    pub discovery: Option<Discovery>,
    to_the_room: bool,
    typed: String,
}

const VERSION: i64 = 1;

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
struct KeptLobby {
    version: i64,
    to_the_room: bool,
    typed: String,
    registered: Vec<Entry>,
}

impl Default for KeptLobby {
    fn default() -> Self {
        Self::of(&Lobby::default())
    }
}

impl Storable for KeptLobby {
    fn checked(self, _: &serde_json::Value) -> Result<Self, Text> {
        check_version(self.version, VERSION).map(|()| self)
    }
}

impl KeptLobby {
    fn of(lobby: &Lobby) -> Self {
        Self {
            version: VERSION,
            to_the_room: lobby.to_the_room,
            typed: lobby.typed.clone(),
            registered: lobby
                .discovery
                .iter()
                .flat_map(Discovery::entries)
                .collect(),
        }
    }
}

/// The port opens again only while somebody is still registered. Another window may have it.
fn reopen(kept: Res<KeptLobby>, mut lobby: ResMut<Lobby>) {
    lobby.to_the_room = kept.to_the_room;
    lobby.typed.clone_from(&kept.typed);
    if kept
        .registered
        .iter()
        .any(|entry| entry.is_alive(SystemTime::now()))
    {
        lobby.discovery =
            Discovery::open(USUAL_PORT, kept.to_the_room, kept.registered.clone()).ok();
    }
}

fn note_changes(lobby: Res<Lobby>, mut kept: ResMut<KeptLobby>) {
    kept.set_if_neq(KeptLobby::of(&lobby));
}

fn look_for_new_bots(lobby: Res<Lobby>, mut activity: ResMut<Activity>) {
    activity.is_due |= lobby.discovery.is_some();
}

/// Starts the game anew with this bot on a seat.
fn seat(panel: &mut PanelContext, colony: usize, bot: &str) {
    let bot = bot.to_owned();
    panel.change(Change::Respec(Arc::new(move |spec| {
        Player::parse(&bot)?.take_seat(spec, colony)
    })));
}

/// A button for each colony.
fn seats(ui: &mut Ui, panel: &mut PanelContext, world: &World, bot: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.weak(panel.say(Phrase("Let it steer", "Soll steuern")));
        for colony in 0..world.resource::<Colonies>().all.len() {
            let label = format!("{}: {bot}", color(colony as u32).get(panel.language()));
            let theme = panel.theme();
            let face = |ui: &Ui, rect: egui::Rect, _| {
                paint_team(ui.painter(), rect.shrink(2.0), colony as u32, theme)
            };
            if widgets::picture_button(ui, 24.0, &label, false, face)
                .tip(&label)
                .clicked()
            {
                seat(panel, colony, bot);
            }
        }
    });
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun, mut lobby: ResMut<Lobby>) {
    let world = run.world();
    let is_in_use = !world.resource::<ExternalBots>().0.is_empty();
    section(
        ui,
        Phrase("Lobby", "Lobby"),
        panel.language(),
        is_in_use,
        |ui| {
            seated_bots(ui, &mut panel, world);
            typed_bot(ui, &mut panel, world, &mut lobby);
            for bot in lobby.listening(ui, &mut panel) {
                ui.label(&bot.name).tip(&bot.address);
                seats(
                    ui,
                    &mut panel,
                    world,
                    &format!("{}={}", bot.name.replace(['=', ':'], " "), bot.address),
                );
            }
            if ui
                .button(panel.say(Phrase(
                    "A whole class: the tournament",
                    "Eine ganze Klasse: das Turnier",
                )))
                .clicked()
            {
                panel.send(TurnPage(&TOURNAMENT));
                panel.send(UiCommand::Gallery);
            }
        },
    );
}

fn seated_bots(ui: &mut Ui, panel: &mut PanelContext, world: &World) {
    for (colony, bot) in &world.resource::<ExternalBots>().0 {
        ui.horizontal(|ui| {
            widgets::team(ui, *colony, panel.theme());
            if widgets::icon_button(
                ui,
                Sprite::CLOSE,
                panel.say(Phrase("Take this bot off", "Diesen Bot entfernen")),
                false,
            )
            .clicked()
            {
                seat(
                    panel,
                    *colony as usize,
                    &world
                        .resource::<Params>()
                        .value(&BOTS[*colony as usize])
                        .to_string(),
                );
            }
            ui.add(Label::new(&bot.name).truncate()).tip(&bot.address);
        });
    }
}

fn typed_bot(ui: &mut Ui, panel: &mut PanelContext, world: &World, lobby: &mut Lobby) {
    let name = panel.say(Phrase(
        "A bot's command or address",
        "Befehl oder Adresse eines Bots",
    ));
    let label = ui.weak(name);
    ui.add(
        TextEdit::singleline(&mut lobby.typed)
            .hint_text("cmd:python3 stdio_bot.py")
            .desired_width(f32::INFINITY),
    )
    .labelled_by(label.id);
    let typed = lobby.typed.trim().to_owned();
    if !typed.is_empty() {
        seats(ui, panel, world, &typed);
    }
}

impl Lobby {
    /// The switches of the discovery service. Returns the bots that have registered.
    pub(super) fn listening(&mut self, ui: &mut Ui, panel: &mut PanelContext) -> Vec<Bot> {
        let mut listens = self.discovery.is_some();
        let room = egui::Checkbox::new(
            &mut self.to_the_room,
            panel.say(Phrase(
                "Also from other computers",
                "Auch von anderen Rechnern",
            )),
        );
        let has_changed = ui
            .checkbox(
                &mut listens,
                panel.say(Phrase("Let bots register", "Bots dürfen sich anmelden")),
            )
            .changed();
        ui.indent("listening", |ui| {
            let room = ui.add_enabled(!listens, room);
            if listens {
                room.tip(panel.say(Phrase(
                    "Tick this before you let bots register",
                    "Setze diesen Haken, bevor du die Anmeldung öffnest",
                )));
            }
        });
        if has_changed {
            self.reopen(listens, panel);
        }
        let Some(discovery) = &self.discovery else {
            return Vec::new();
        };

        let (address, bots) = (discovery.address, discovery.hives());
        ui.weak(
            text!(
                "Listening on {address}. Registered: {}",
                "Hört auf {address}. Angemeldet: {}",
                bots.len()
            )
            .get(panel.language()),
        );
        bots
    }

    fn reopen(&mut self, listens: bool, panel: &mut PanelContext) {
        self.discovery = None;
        match listens
            .then(|| Discovery::open(USUAL_PORT, self.to_the_room, Vec::new()))
            .transpose()
        {
            Ok(discovery) => self.discovery = discovery,
            Err(error) => panel.send(Notice::refusal(
                text!(
                    "Port {USUAL_PORT} cannot be opened",
                    "Port {USUAL_PORT} lässt sich nicht öffnen"
                )
                .join(": ", files::cause(&error)),
            )),
        }
    }
}
