//! No bot starts unconfined before the user has agreed to it.

use super::request::Action;
use crate::code::outside::Bot;
use crate::text::{Phrase, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask_with};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::worlds::ants::rules::seating::Player;
use bevy::prelude::*;
use egui::{Label, RichText, ScrollArea, Ui};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Consent>()
        .add_panel(Slot::Overlay, ask_for_consent);
}

#[derive(Resource, Default)]
pub(super) struct Consent {
    /// The addresses that the user has agreed to since the window opened.
    given: Vec<String>,
    asked: Option<(Action, Vec<Bot>)>,
}

impl Consent {
    /// If not, the user is asked, and the action is sent again once they agree.
    pub fn covers(&mut self, action: &Action, players: &[Player]) -> bool {
        let bots = players.iter().filter_map(Player::outside);
        let new: Vec<_> = bots
            .filter(|bot| !bot.is_confined() && !self.given.contains(&bot.address))
            .cloned()
            .collect();
        self.asked = (!new.is_empty()).then(|| (action.clone(), new));
        self.asked.is_none()
    }
}

fn ask_for_consent(InMut(ui): InMut<Ui>, mut panel: PanelContext, mut consent: ResMut<Consent>) {
    let Some((action, bots)) = consent.asked.clone() else {
        return;
    };
    let language = panel.language();
    let subject = match bots.len() {
        1 => text!("Start this bot?", "Diesen Bot starten?"),
        count => text!("Start these {count} bots?", "Diese {count} Bots starten?"),
    };
    let warning = Phrase(
        "Gridarium cannot confine what is listed here. On this computer it runs with your rights, so it can read and change your files.",
        "Was hier steht, kann Gridarium nicht abschotten. Auf diesem Computer läuft es mit deinen Rechten, kann also deine Dateien lesen und ändern.",
    );
    let answers = [(true, Phrase("Start", "Starten")), (false, CANCEL)];
    let answer = ask_with(
        ui.ctx(),
        subject.get(language),
        warning,
        answers,
        language,
        |ui| {
            let height = 0.35 * ui.ctx().content_rect().height();
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    for bot in &bots {
                        ui.add(
                            Label::new(
                                RichText::new(bot.address.trim_start_matches("file:"))
                                    .small()
                                    .monospace(),
                            )
                            .wrap(),
                        );
                    }
                });
        },
    );
    if let Some(agrees) = answer {
        consent.asked = None;
        if agrees {
            consent
                .given
                .extend(bots.into_iter().map(|bot| bot.address));
            panel.send(action);
        }
    }
}
