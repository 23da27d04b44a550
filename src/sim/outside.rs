//! Brains outside the program: who is invited, and what they have replied.

use super::saved::Saved;
use crate::code::outside::{Bot, Link};
use bevy::prelude::*;
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For some tags, an outside brain. No file holds this, so opening one
/// starts nothing.
#[derive(Resource, Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct ExternalBots(pub Vec<(u32, Bot)>);

impl ExternalBots {
    pub fn of(&self, tag: u32) -> Option<&Bot> {
        self.0
            .iter()
            .find(|(seat, _)| *seat == tag)
            .map(|(_, bot)| bot)
    }

    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.0.iter().map(|(_, bot)| bot)
    }
}

impl Saved for ExternalBots {}

/// What came from outside for the coming tick. The timeline keeps it, and puts it back when that
/// tick is played again.
#[derive(Resource, Default)]
pub(crate) struct Reply(pub Option<Arc<str>>);

/// The reply for a stored run's first tick, which tells who plays before anybody has moved.
#[derive(Resource, Default)]
pub(crate) struct OpeningReply(pub Reply);

/// By beat.
pub(crate) type Replies = Arc<BTreeMap<u64, Arc<str>>>;

/// Somebody is there to answer a brain's question.
#[derive(Resource, Default)]
pub(crate) struct UserPresent;

/// Somebody watches the run and can stop it, so a long computation needs no limit.
#[derive(Resource, Default)]
pub(crate) struct UserCanStop;

/// The open connections. Not part of the state.
#[derive(Resource, Default)]
pub(crate) struct Links {
    open: Vec<(u32, Arc<Link>)>,
    farewells: Vec<std::thread::JoinHandle<()>>,
}

impl Links {
    /// The one for a seat, made anew if another bot has taken the seat.
    pub fn link(&mut self, seat: u32, bot: &Bot) -> Arc<Link> {
        self.open
            .retain(|(taken, link)| *taken != seat || link.bot == *bot);
        if let Some((_, link)) = self.open.iter().find(|(taken, _)| *taken == seat) {
            return link.clone();
        }
        let link = Arc::new(Link::new(bot.clone()));
        self.open.push((seat, link.clone()));
        link
    }

    /// Sends `quit` without waiting for it.
    pub fn dismiss(&mut self, seat: Option<u32>, reason: &str) {
        self.farewells.retain(|farewell| !farewell.is_finished());
        for (_, link) in self
            .open
            .extract_if(.., |(taken, _)| seat.is_none_or(|seat| seat == *taken))
        {
            let message = json!({ "action": "quit", "reason": reason }).to_string();
            self.farewells
                .push(std::thread::spawn(move || link.close(&message)));
        }
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        self.dismiss(None, "The game was stopped.");
        for farewell in self.farewells.drain(..) {
            farewell.join().ok();
        }
    }
}

pub(super) fn dismiss_all(mut links: ResMut<Links>) {
    links.dismiss(None, "The game was stopped.");
}
