//! Each bot's latest trial on disk: what came of it, and beside that its game.

use super::folder::save_run;
use super::trial::Trial;
use crate::digest::Digest;
use crate::document::formats::check_version;
use crate::files::{self, Failure};
use crate::text::Text;
use crate::ui::home::Home;
use crate::worlds::ants::places::tournaments_folder;
use crate::worlds::ants::rules::seating::Player;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const VERSION: i64 = 1;

#[derive(Serialize, Deserialize)]
struct Verdict {
    version: i64,
    fault: Option<Text>,
}

#[derive(Clone)]
pub(super) struct KeptTrials(PathBuf);

impl KeptTrials {
    pub fn of(home: &Home) -> Self {
        Self(tournaments_folder(home).join("trials"))
    }

    pub fn game_of(&self, player: &Player) -> PathBuf {
        let key = match player {
            Player::Written { address, code, .. } => Digest::of(&(address, code)),
            _ => Digest::of(&player.typed()),
        };
        self.0.join(format!("{:016x}.run", key))
    }

    pub fn write(&self, trial: &Trial) -> Result<(), Failure> {
        let game = self.game_of(&trial.player);
        files::make_folder(&self.0)?;
        trial.run.iter().try_for_each(|run| save_run(&game, run))?;
        let verdict = Verdict {
            version: VERSION,
            fault: trial.fault.clone(),
        };
        files::save_with(&game.with_extension("json"), |file| {
            Ok(serde_json::to_writer(file, &verdict)?)
        })
    }

    pub fn read(&self, player: &Player) -> Option<Trial> {
        let file = self.game_of(player).with_extension("json");
        let text = files::read_text(&file, files::MAX_TEXT_BYTES).ok()?;
        let verdict: Verdict = serde_json::from_str(&text).ok()?;
        check_version(verdict.version, VERSION).ok()?;
        Some(Trial {
            player: player.clone(),
            fault: verdict.fault,
            run: None,
        })
    }
}
