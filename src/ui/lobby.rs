//! Seating outside bots: by address, by command, or from those that have registered.

use super::{Desk, widgets};
use crate::play::Change;
use crate::sim::*;
use crate::text::text;
use crate::view::art::Sprite;
use crate::worlds::ants::external_bots::discovery::{Discovery, USUAL_PORT};
use crate::worlds::ants::{self, Colonies};
use bevy::prelude::World;
use egui::{Label, TextEdit, Ui};

#[derive(Default)]
pub(super) struct Lobby {
    discovery: Option<Discovery>,
    to_the_room: bool,
    typed: String,
}

impl Lobby {
    pub fn is_listening(&self) -> bool {
        self.discovery.is_some()
    }
}

pub(super) fn applies(world: &World) -> bool {
    rules(world).name() == ants::Ants.name()
}

/// Starts the game anew with this bot on a seat.
fn seat(desk: &mut Desk, colony: usize, bot: &str) {
    let mut spec = desk.player.document().amended_start(u64::MAX);
    match ants::seat(&mut spec, colony, bot) {
        Ok(()) => desk.change(Change::Begin(Box::new(spec))),
        Err(reason) => desk.complain(reason),
    }
}

/// A button for each colony.
fn seats(ui: &mut Ui, desk: &mut Desk, world: &World, bot: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.weak(desk.say("Seat as", "Setzen auf"));
        for colony in 0..world.resource::<Colonies>().all.len() {
            let (label, theme) =
                (format!("{}: {bot}", ants::color(colony as u32).get(desk.language())), desk.settings.theme);
            let face = |ui: &Ui, rect: egui::Rect, _| {
                crate::view::looks::paint_team(ui.painter(), rect.shrink(2.0), colony as u32, theme)
            };
            if widgets::picture_button(ui, 24.0, &label, false, face).on_hover_text(&label).clicked() {
                seat(desk, colony, bot);
            }
        }
    });
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    for (colony, bot) in &world.resource::<ExternalBots>().0 {
        ui.horizontal(|ui| {
            widgets::team(ui, *colony, desk.settings.theme);
            if widgets::icon_button(ui, Sprite::Close, desk.say("Take this bot off", "Diesen Bot entfernen"), false)
                .clicked()
            {
                seat(
                    desk,
                    *colony as usize,
                    &world.resource::<Params>().value(&ants::params::BOTS[*colony as usize]).to_string(),
                );
            }
            ui.add(Label::new(bot).truncate());
        });
    }
    let (name, language) = (desk.say("A bot's command or address", "Befehl oder Adresse eines Bots"), desk.language());
    let label = ui.weak(name);
    ui.add(
        TextEdit::singleline(&mut desk.lobby.typed).hint_text("cmd:python3 stdio_bot.py").desired_width(f32::INFINITY),
    )
    .labelled_by(label.id);
    let typed = desk.lobby.typed.trim().to_owned();
    if !typed.is_empty() {
        seats(ui, desk, world, &typed);
    }
    let mut listens = desk.lobby.is_listening();
    let room = egui::Checkbox::new(
        &mut desk.lobby.to_the_room,
        language.pick("Also from other computers", "Auch von anderen Rechnern"),
    );
    ui.add_enabled(!listens, room);
    if ui.checkbox(&mut listens, desk.say("Let bots register", "Bots dürfen sich anmelden")).changed() {
        desk.lobby.discovery = None;
        match listens.then(|| Discovery::open(USUAL_PORT, desk.lobby.to_the_room)).transpose() {
            Ok(discovery) => desk.lobby.discovery = discovery,
            Err(error) => desk.complain(text!(
                "Port {USUAL_PORT} cannot be opened: {error}",
                "Port {USUAL_PORT} lässt sich nicht öffnen: {error}"
            )),
        }
    }
    let Some((address, hives)) = desk.lobby.discovery.as_ref().map(|discovery| (discovery.address, discovery.hives()))
    else {
        return;
    };
    ui.weak(
        text!("Listening on {address}. Registered: {}", "Hört auf {address}. Angemeldet: {}", hives.len())
            .get(language),
    );
    for hive in hives {
        ui.label(hive.to_string());
        seats(ui, desk, world, &format!("tcp:{hive}"));
    }
}
