//! `gridarium tournament`

use super::Tournament;
use crate::console::commands::CommandAppExt;
use crate::console::output::print;
use crate::console::progress::with_progress_bar;
use crate::console::sources::{SourceOptions, Sources};
use crate::document::formats::SaveFormat;
use crate::document::scene::Run;
use crate::files;
use crate::files::Failure;
use crate::jobs::{JobControl, all_cores};
use crate::worlds::ants::flags;
use crate::worlds::ants::rules::params::color;
use bevy::prelude::*;
use std::path::PathBuf;

pub(crate) fn plugin(app: &mut App) {
    app.add_subcommand("tournament", tournament);
}

/// Let ant bots play many games against each other
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridarium tournament --bot forager --bot 'cmd:python3 stdio_bot.py' --games 100 --replays games/"
)]
struct Arguments {
    /// The ants' scene to play
    #[arg(default_value = "ants")]
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// Each has the next seed, and the bots one seat further
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// Print standings, seats and games as one JSON object
    #[arg(long)]
    json: bool,
    /// Save each game in this folder as a run
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Games at a time [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

fn tournament(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let spec = sources.scene(&arguments.source, &arguments.options)?.spec;
    let tournament = Tournament {
        spec,
        bots: flags::bots(&arguments.options),
        games: arguments.games,
    };
    let threads = arguments.threads.unwrap_or_else(all_cores);
    let replays = arguments.replays.clone();
    replays.as_deref().map(files::make_folder).transpose()?;
    let (results, _) = with_progress_bar("game", move |control| {
        let results = tournament.play(threads, control)?;
        for (folder, game) in replays.iter().cycle().zip(&results.games) {
            let path = folder.join(format!("seed-{}.run", game.seed));
            SaveFormat::Run.write(&Run::new(game.log.clone()), &path, &JobControl::default())?;
        }
        Ok(results)
    })?;
    if arguments.json {
        return print(format_args!("{}\n", serde_json::json!(results)));
    }
    let mut table = format!(
        "{} games, with 95% intervals\n{:<18} {:<18} {:<8} bot\n",
        results.games.len(),
        "wins",
        "score",
        "put out"
    );
    for standing in &results.standings {
        let [wins, score] = standing.in_words();
        table += &format!(
            "{wins:<18} {score:<18} {:<8} {}\n",
            standing.put_out, standing.bot
        );
    }
    let seats: Vec<_> = results
        .seats
        .iter()
        .zip(0..)
        .map(|(score, seat)| format!("{} {:.1}", color(seat).0, score.mean))
        .collect();
    print(format_args!(
        "{table}mean score by seat: {}\n",
        seats.join(", ")
    ))
}
