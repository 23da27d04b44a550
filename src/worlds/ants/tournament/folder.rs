//! A tournament on disk: its plan, a line a game, and each game as a run. None of it can start a bot.

use super::plan::LeagueSchedule;
use super::results::{Game, Results};
use crate::document::catalog::Catalog;
use crate::document::formats::{SaveFormat, check_version, scene_file};
use crate::document::presentation::Presentation;
use crate::document::scene::{Run, Scene};
use crate::files::{self, Failure, MAX_TEXT_BYTES};
use crate::jobs::JobControl;
use crate::sim::WorldSpec;
use crate::text::{Text, text};
use crate::worlds::ants::rules::ANT_WORLD;
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

const VERSION: i64 = 1;
const HEAD: &str = "tournament.json";
const JOURNAL: &str = "games.jsonl";
const RUNS: &str = "games";

#[derive(Serialize, Deserialize)]
struct Head {
    version: i64,
    /// The text of a scene file.
    scene: String,
    /// Otherwise each seed generates its own.
    keeps_map: bool,
    plan: LeagueSchedule,
}

#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

#[derive(Clone)]
pub(super) struct SavedTournament {
    pub folder: PathBuf,
    pub spec: WorldSpec,
    pub results: Results,
}

/// Adds games to a saved tournament, which nobody else can meanwhile.
pub(super) struct Journal {
    _lock: File,
    folder: PathBuf,
}

/// No feature has a table in the scene of a game.
fn no_tables() -> Catalog {
    Catalog::default()
}

pub(super) fn save_game(folder: &Path, game: &Game, run: &Run) -> Result<(), Failure> {
    save_run(&run_path(folder, game), run)
}

pub(super) fn save_run(path: &Path, run: &Run) -> Result<(), Failure> {
    SaveFormat::Run
        .write(run, path, &no_tables(), &JobControl::default())
        .map(drop)
}

fn run_path(folder: &Path, game: &Game) -> PathBuf {
    folder.join(format!("seed-{}.run", game.seed))
}

fn read_head(folder: &Path) -> Result<Head, Text> {
    let damaged =
        |error: serde_json::Error| text!("it is damaged ({error})", "die Datei ist beschädigt");
    let text = files::read_text(&folder.join(HEAD), MAX_TEXT_BYTES)?;
    check_version(
        serde_json::from_str::<Versioned>(&text)
            .map_err(damaged)?
            .version,
        VERSION,
    )?;
    let head: Head = serde_json::from_str(&text).map_err(damaged)?;
    head.plan.check().map(|()| head)
}

impl SavedTournament {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(HEAD).exists()
    }

    /// Goes on with the same tournament if the folder has it, and never replaces another.
    pub fn begin(
        folder: &Path,
        spec: &WorldSpec,
        plan: LeagueSchedule,
        catalog: &Catalog,
    ) -> Result<Self, Failure> {
        let head = Head {
            version: VERSION,
            scene: scene_file::write(
                &spec.clone().build()?,
                &Presentation::default(),
                &no_tables(),
            ),
            keeps_map: spec.map.is_some(),
            plan,
        };
        if !Self::is_in(folder) {
            files::make_folder(&folder.join(RUNS))?;
            files::save_with(&folder.join(HEAD), |file| {
                Ok(serde_json::to_writer(file, &head)?)
            })?;
        }
        let saved = Self::open(folder, catalog)?;
        if saved.results.plan != head.plan
            || (saved.spec.seed, &saved.spec.params) != (spec.seed, &spec.params)
        {
            let problem = text!(
                "it holds a tournament with other bots, games or parameters. Choose another folder.",
                "dort liegt ein Turnier mit anderen Bots, Spielen oder Parametern. Wähle einen anderen Ordner."
            );
            return Err(files::about(folder, problem).into());
        }
        Ok(saved)
    }

    pub fn open(folder: &Path, catalog: &Catalog) -> Result<Self, Text> {
        let about_head = |problem| files::about(&folder.join(HEAD), problem);
        let head = read_head(folder).map_err(about_head)?;
        let mut spec = scene_file::read(&head.scene, catalog)
            .map_err(about_head)?
            .spec;
        if *spec.world_type != ANT_WORLD {
            return Err(about_head(text!(
                "its scene is not one of the ants",
                "ihre Szene gehört nicht zu den Ameisen"
            )));
        }
        spec.map.take_if(|_| !head.keeps_map);

        let mut results = Results::new(head.plan);
        let journal = folder.join(JOURNAL);
        if journal.metadata().is_ok_and(|file| file.len() > 0) {
            let bytes = files::read_bytes(&journal, MAX_TEXT_BYTES)
                .map_err(|problem| files::about(&journal, problem))?;
            // A line that a crash has torn costs only its game, which is played again.
            for line in bytes.split(|byte| *byte == b'\n') {
                match serde_json::from_slice(line) {
                    Ok(game) if results.fits(&game) => results.add(game),
                    _ => {}
                }
            }
        }
        Ok(Self {
            folder: folder.into(),
            spec,
            results,
        })
    }

    pub fn journal(&self) -> Result<Journal, Failure> {
        files::make_folder(&self.folder.join(RUNS))?;
        // Windows would keep readers out of a file that is locked.
        let path = self.folder.join(".lock");
        let file = File::create(&path).map_err(|error| Failure::writing(&path, &error))?;
        // Not every file system has locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let problem = text!(
                "another Gridarium is playing this tournament",
                "ein anderes Gridarium spielt gerade dieses Turnier"
            );
            return Err(Failure::Surroundings(files::about(&self.folder, problem)));
        }
        Ok(Journal {
            _lock: file,
            folder: self.folder.clone(),
        })
    }

    pub fn run_file(&self, game: &Game) -> PathBuf {
        run_path(&self.folder.join(RUNS), game)
    }
}

pub(super) fn read_game(file: &Path, catalog: &Catalog) -> Result<Run, Text> {
    Scene::read(file, catalog, None)?.build()
}

impl Journal {
    /// The run comes first, so that every game in the standings can be watched.
    pub fn add(&self, game: &Game, run: &Run) -> Result<(), Failure> {
        save_game(&self.folder.join(RUNS), game, run)?;
        let path = self.folder.join(JOURNAL);
        let append = || {
            let mut file = File::options().create(true).append(true).open(&path)?;
            // The line break comes first, and so ends a torn line.
            let separator = if file.metadata()?.len() > 0 { "\n" } else { "" };
            file.write_all(format!("{separator}{}", serde_json::to_string(game)?).as_bytes())?;
            file.sync_data()
        };
        append().map_err(|error| Failure::writing(&path, &error))
    }
}
