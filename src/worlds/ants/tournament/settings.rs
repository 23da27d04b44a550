//! What this computer remembers of tournaments: the list of bots, and the choices for the next one.
//!
//! It is the only file that holds a way to start a bot, and nothing opens one from elsewhere.

use super::plan::{Knockout, LeagueSchedule, MAX_ENTRANTS, too_many_bots, with_own_names};
use crate::code::outside::own_files::main_file;
use crate::code::outside::{Address, Bot, tidy_name};
use crate::document::formats::check_version;
use crate::files::stored::Storable;
use crate::files::{self};
use crate::text::{Phrase, Text};
use crate::ui::home::Home;
use crate::ui::stored::StoredAppExt;
use crate::worlds::ants::places::tournaments_folder;

use crate::worlds::ants::rules::seating::Player;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    // A command has no home, and no use for the list.
    if let Some(home) = app.world().get_resource::<Home>() {
        let file = tournaments_folder(home).join("bots.json");
        app.add_stored::<TournamentSettings>(file);
    }
}

const VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rules {
    #[default]
    Usual,
    Course,
    /// Those of the document in the ants' tab.
    Tab,
}

impl Rules {
    pub const ALL: [Self; 3] = [Self::Usual, Self::Course, Self::Tab];

    pub fn label(self) -> Phrase {
        match self {
            Self::Usual => Phrase("The usual ones", "Die üblichen"),
            Self::Course => Phrase("Few ants", "Wenige Ameisen"),
            Self::Tab => Phrase(
                "As set in the Ants tab",
                "Wie im Reiter Ameisen eingestellt",
            ),
        }
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TournamentSettings {
    version: i64,
    pub(super) players: Vec<Player>,
    pub(super) rules: Rules,
    pub(super) rounds: u32,
    pub(super) seats: usize,
    pub(super) games_each: u64,
    /// 0 for no knockout.
    pub(super) finalists: usize,
    pub(super) best_of: u64,
    /// The folder of the tournament that the page shows.
    pub(super) shown: Option<PathBuf>,
}

impl Default for TournamentSettings {
    fn default() -> Self {
        Self {
            version: VERSION,
            players: Vec::new(),
            rules: Rules::default(),
            rounds: 500,
            seats: 4,
            games_each: 8,
            finalists: 4,
            best_of: 3,
            shown: None,
        }
    }
}

/// Lists of 0.1.0 name only the main file of a bot that has a folder.
fn widen_to_own_folder(bot: &mut Bot) {
    if let Some(Ok(Address::File(file))) = Address::parse(&bot.address)
        && let Some(folder) = file.parent()
        && tidy_name(&files::file_name(folder).en) == bot.name
        && main_file(folder).is_ok_and(|main| main == file)
    {
        bot.address = format!("file:{}", folder.display());
    }
}

impl TournamentSettings {
    /// A bot that is there already stays as it is. One that has registered anew gets its new port,
    /// and one whose code is read again gets the new code.
    pub(super) fn enter(&mut self, player: Player) -> Result<(), Text> {
        if let Player::Outside(bot) = &player {
            if self
                .players
                .iter()
                .any(|listed| listed.typed() == bot.address)
            {
                return Ok(());
            }
            let has_moved = |listed: &&mut Player| {
                listed
                    .outside()
                    .is_some_and(|listed| listed.name == bot.name && listed.shares_host_with(bot))
            };
            if let Some(listed) = self.players.iter_mut().find(has_moved) {
                *listed = player;
                return Ok(());
            }
        }
        let is_earlier = |listed: &&mut Player| matches!(listed, Player::Written { address, .. } if address == player.typed());
        if let Some(listed) = self.players.iter_mut().find(is_earlier) {
            *listed = player;
            self.players = with_own_names(&self.players);
            return Ok(());
        }
        if self.players.len() >= MAX_ENTRANTS {
            return Err(too_many_bots());
        }
        self.players.push(player);
        self.players = with_own_names(&self.players);
        Ok(())
    }

    pub(super) fn seats_in_use(&self) -> usize {
        self.seats.min(self.players.len()).max(2)
    }

    /// The choice, as far as there are bots for it.
    pub(super) fn finalists_in_use(&self) -> usize {
        self.finalists
            .min(self.players.len())
            .checked_ilog2()
            .filter(|rounds| *rounds > 0)
            .map_or(0, |rounds| 1 << rounds)
    }

    pub(super) fn wanted_games(&self) -> u64 {
        self.games_each
            .saturating_mul(self.players.len() as u64)
            .div_ceil(self.seats_in_use() as u64)
    }

    pub(super) fn plan(&self) -> Result<LeagueSchedule, Text> {
        let finalists = self.finalists_in_use();
        let knockout = (finalists > 0).then_some(Knockout {
            finalists,
            best_of: self.best_of,
        });
        LeagueSchedule::new(
            &self.players,
            self.seats_in_use(),
            self.wanted_games(),
            knockout,
        )
    }
}

impl Storable for TournamentSettings {
    const HOLDS_WORK: bool = true;

    fn checked(mut self, _: &serde_json::Value) -> Result<Self, Text> {
        for player in &mut self.players {
            if let Player::Outside(bot) = player {
                widen_to_own_folder(bot);
            }
        }
        check_version(self.version, VERSION).map(|()| self)
    }
}
