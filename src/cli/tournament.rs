//! `gridarium tournament`

use super::source::Common;
use crate::files::{self, Failure};
use crate::scene::Run;
use crate::sim::all_cores;
use crate::study::tournament::Tournament;
use crate::worlds::ants;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridarium tournament --bot forager --bot 'cmd:python3 stdio_bot.py' --games 100 --replays games/"
)]
pub(super) struct Arguments {
    /// The ants' scene to play
    #[arg(default_value = "ants")]
    source: PathBuf,
    #[command(flatten)]
    common: Common,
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

pub(super) fn tournament(arguments: &Arguments) -> Result<(), Failure> {
    let spec = arguments.common.scene(&arguments.source)?.spec;
    let tournament = Tournament { spec, bots: arguments.common.bot.clone(), games: arguments.games };
    let (threads, replays) = (arguments.threads.unwrap_or_else(all_cores), arguments.replays.clone());
    replays.as_deref().map(files::make_folder).transpose()?;
    let (results, _) = super::progress::watch("game", move |control| {
        let results = tournament.play(threads, control)?;
        for (folder, game) in replays.iter().cycle().zip(&results.games) {
            let document = Run { presentation: Default::default(), log: game.log.clone() };
            document.save(&folder.join(format!("seed-{}.run", game.seed)), &Default::default())?;
        }
        Ok(results)
    })?;
    if arguments.json {
        return super::print(format_args!("{}\n", serde_json::json!(results)));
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
        table += &format!("{wins:<18} {score:<18} {:<8} {}\n", standing.put_out, standing.bot);
    }
    let seats: Vec<_> = results
        .seats
        .iter()
        .zip(0..)
        .map(|(score, seat)| format!("{} {:.1}", ants::color(seat).0, score.mean))
        .collect();
    super::print(format_args!("{table}mean score by seat: {}\n", seats.join(", ")))
}
