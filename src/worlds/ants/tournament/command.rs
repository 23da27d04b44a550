//! `gridarium tournament`

use super::entering::Entries;
use super::folder::{SavedTournament, save_game};
use super::knockout::{Bracket, Match};
use super::plan::{Knockout, LeagueSchedule, with_own_names};
use super::results::{Game, Results, Standing};
use super::{Arena, without_generated_map};
use crate::code::outside::can_confine;
use crate::files::{self, Failure};
use crate::jobs::all_cores;
use crate::subcommand::commands::CommandAppExt;
use crate::subcommand::output::{TableOptions, print, printable, remark};
use crate::subcommand::progress::with_progress_bar;
use crate::subcommand::sources::{SourceOptions, Sources};
use crate::text::Phrase;
use crate::text::{Language, Text, text};
use crate::worlds::ants::flags;
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::params::{COLONIES, MAX_COLONIES, color};
use crate::worlds::ants::rules::seating::Player;
use bevy::prelude::*;
use serde_json::json;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_subcommand("tournament", tournament);
}

/// Let ant bots play a league, and the best a final
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridarium tournament --bot forager --bot 'cmd:python3 stdio_bot.py' --games 100 --replays games/
  gridarium tournament --bots class/ --trial
  gridarium tournament --bots class/ --seats 4 --final 8 --save cup/ --csv standings.csv")]
struct Arguments {
    /// The ants' scene to play
    #[arg(default_value = "ants")]
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// Start every program in this folder as a bot, named after its file
    #[arg(long, value_name = "FOLDER")]
    bots: Option<PathBuf>,
    /// Start those programs even if this system cannot confine them
    #[arg(long, requires = "bots")]
    trust_bots: bool,
    /// Bots in a game [default: all, or with --bots the scene's colonies]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// Games of the league, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// The best 2, 4, 8 or 16 go on to a knockout
    #[arg(long = "final", value_name = "N")]
    finalists: Option<usize>,
    /// A match of the knockout is the best of 1, 3 or 5 games
    #[arg(long, value_name = "N", default_value_t = 3, requires = "finalists")]
    best_of: u64,
    /// Only try whether each bot starts and answers
    #[arg(long, conflicts_with_all = ["csv", "save", "replays"])]
    trial: bool,
    /// Print standings, seats and games as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a row a bot
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
    /// Keep the tournament in this folder as it goes; the same command goes on with it
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Save each game in this folder as a run
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Games at a time [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Arguments {
    fn arena(&self, sources: &Sources) -> Result<Arena, Text> {
        let (typed, options) = flags::take_bots(&self.options);
        let spec = sources.scene(&self.source, &options)?.spec;
        if *spec.world_type != ANT_WORLD {
            return Err(files::about(
                &self.source,
                text!(
                    "a tournament needs a scene of the ants",
                    "ein Turnier braucht eine Szene der Ameisen"
                ),
            ));
        }
        let mut players = typed
            .iter()
            .map(|bot| Player::parse(bot))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(folder) = &self.bots {
            let entries = Entries::in_folder(folder)?;
            let has_processes = entries.bots.iter().any(|bot| bot.outside().is_some());
            if has_processes && !can_confine() && !self.trust_bots {
                return Err(text!(
                    "this system cannot confine bots, so they could read and change your files and each other's. Add --trust-bots to start them all the same.",
                    "dieses System kann Bots nicht abschotten. Sie könnten deine Dateien und die der anderen Bots lesen und ändern. Ergänze --trust-bots, um sie trotzdem zu starten."
                ));
            }
            for file in entries.left_out {
                remark(format_args!("left out: {}", file.get(self.table.language)));
            }
            players.extend(entries.bots);
        }
        Ok(Arena {
            spec: without_generated_map(spec),
            players,
            threads: self.threads.unwrap_or_else(all_cores),
        })
    }

    fn plan(&self, arena: &Arena) -> Result<LeagueSchedule, Text> {
        let usual_seats = match self.bots {
            Some(_) => arena.spec.params.number(&COLONIES).max(2) as usize,
            None => MAX_COLONIES,
        };
        let knockout = self.finalists.map(|finalists| Knockout {
            finalists,
            best_of: self.best_of,
        });
        let plan = LeagueSchedule::new(
            &arena.players,
            self.seats.unwrap_or(usual_seats),
            self.games,
            knockout,
        )?;
        if plan.league.len() as u64 != self.games {
            remark(format_args!(
                "note: the league has {} games, so that all play equally often",
                plan.league.len()
            ));
        }
        Ok(plan)
    }
}

fn tournament(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let mut arena = arguments.arena(sources)?;
    if arguments.trial {
        return trial_round(arena, arguments);
    }
    let plan = arguments.plan(&arena)?;
    arena.players = plan.cast(&arena.players)?;
    let players = arena.players.clone();
    arguments
        .csv
        .as_deref()
        .map(files::check_report)
        .transpose()?;
    let replays = arguments.replays.clone();
    replays.as_deref().map(files::make_folder).transpose()?;
    let begin =
        |folder| SavedTournament::begin(folder, &arena.spec, plan.clone(), &sources.catalog);
    let saved = arguments.save.as_deref().map(begin).transpose()?;
    let journal = saved.as_ref().map(SavedTournament::journal).transpose()?;
    let mut results = saved.map_or(Results::new(plan), |saved| saved.results);

    let played_before = results.count();

    let (results, is_cancelled) = with_progress_bar("game", move |control| {
        let mut keep = |game: &Game, run| {
            journal
                .iter()
                .try_for_each(|journal| journal.add(game, &run))?;
            replays
                .iter()
                .try_for_each(|folder| save_game(folder, game, &run))
        };
        arena.play_league(&mut results, control, &mut keep)?;
        arena.play_knockout(&mut results, control, &mut keep)?;
        Ok(results)
    })?;

    let language = arguments.table.language;
    if let Some(folder) = &arguments.save
        && played_before > 0
    {
        let note = note_on_saved_games(folder, played_before, results.count());
        remark(format_args!("note: {}", note.get(language)));
    }
    let mut warnings = warnings(&results, language);
    if is_cancelled {
        warnings.push(
            Phrase(
                "it was stopped early, so the places are not final",
                "es wurde vorzeitig beendet, die Plätze sind also vorläufig",
            )
            .get(language)
            .into(),
        );
    }
    for warning in &warnings {
        remark(format_args!("warning: {warning}"));
    }
    if let Some(path) = &arguments.csv {
        files::save(path, results.table(arguments.table.style(), language))?;
    }
    match arguments.json {
        true => print(format_args!("{}\n", as_json(&results, &players, &warnings))),
        false => print(printable(
            &(league_table(&results) + &knockout_table(&results)),
        )),
    }
}

fn note_on_saved_games(folder: &Path, saved: usize, all: usize) -> Text {
    let folder = folder.display();
    let fact = match saved == all {
        true => text!(
            "nothing was played: all games are those saved in {folder}",
            "es wurde nichts gespielt: Alle Spiele stammen aus {folder}"
        ),
        false => text!(
            "{saved} of the {all} games are those saved in {folder}",
            "{saved} der {all} Spiele stammen aus {folder}"
        ),
    };
    let advice = text!(
        "To play anew with the bots as they are now, give --save another folder.",
        "Gib bei --save einen anderen Ordner an, um mit den jetzigen Bots neu zu spielen."
    );
    fact.join(". ", advice)
}

fn trial_round(mut arena: Arena, arguments: &Arguments) -> Result<(), Failure> {
    arena.players = with_own_names(&arena.players);
    if arena
        .players
        .iter()
        .all(|player| player.own_name().is_none())
    {
        return Err(text!(
            "--trial needs an outside bot. Add --bots FOLDER.",
            "--trial braucht einen fremden Bot. Ergänze --bots ORDNER."
        )
        .into());
    }
    let (trials, _) = with_progress_bar("bot", move |control| {
        let mut trials = Vec::new();
        arena.play_trials(control, |trial| {
            trials.push((trial.player.name().en, trial.fault))
        })?;
        Ok(trials)
    })?;
    let language = arguments.table.language;
    if arguments.json {
        let entry = |(name, fault): &(String, Option<Text>)| json!({ "name": name, "reason": fault.as_ref().map(|fault| fault.get(language)) });
        return print(format_args!(
            "{}\n",
            json!({ "trials": trials.iter().map(entry).collect::<Vec<_>>() })
        ));
    }
    for (name, fault) in trials {
        let result = fault.unwrap_or(text!("ready", "bereit"));
        print(printable(&format!("{name:<18} {}\n", result.get(language))))?;
    }
    Ok(())
}

fn warnings(results: &Results, language: Language) -> Vec<String> {
    let warning = |Standing {
                       number,
                       put_out,
                       games,
                       ..
                   }| {
        let name = &results.plan.entrants[number].key;
        let head = text!(
            "{name} was put out of {put_out} of {games} games",
            "{name} schied in {put_out} von {games} Spielen aus"
        );
        Some(
            head.join(": ", results.latest_fault(number)?.clone())
                .get(language)
                .into(),
        )
    };
    results
        .standings()
        .into_iter()
        .filter_map(warning)
        .collect()
}

fn as_json(results: &Results, players: &[Player], warnings: &[String]) -> serde_json::Value {
    let key = |entrant: usize| &results.plan.entrants[entrant].key;
    let standing = |standing: &Standing| {
        let name = key(standing.number);
        let typed = Some(players[standing.number].typed())
            .filter(|typed| !typed.starts_with("file:") && !typed.starts_with("code:"));
        let mut entry = json!(standing);
        entry["bot"] = typed.unwrap_or(name).into();
        entry["name"] = json!(name);
        entry
    };
    let game = |game: &Game| {
        let faults: Vec<_> = game
            .faults
            .iter()
            .map(|fault| fault.as_ref().map(|fault| &fault.en))
            .collect();
        json!({ "seed": game.seed, "seats": game.seats, "scores": game.scores, "faults": faults, "winner": game.winner })
    };
    let duel = |duel: &Match| {
        let games: Vec<_> = duel.games.iter().copied().map(game).collect();
        json!({ "round": duel.round.label().0, "bots": duel.sides, "games": games, "winner": duel.winner })
    };
    let bracket = Bracket::of(results);
    json!({
        "standings": results.standings().iter().map(standing).collect::<Vec<_>>(),
        "seats": results.seat_scores(),
        "games": results.league_games().map(game).collect::<Vec<_>>(),
        "final": bracket.matches.iter().map(duel).collect::<Vec<_>>(),
        "placing": bracket.placing().into_iter().map(key).collect::<Vec<_>>(),
        "warnings": warnings,
    })
}

fn league_table(results: &Results) -> String {
    let games = results.league_games().count();
    let mut table = format!(
        "{games} games, with 95% intervals\n{:<18} {:<18} {:<8} bot\n",
        "wins", "score", "put out"
    );
    for standing in results.standings() {
        let [wins, score] = standing.in_words();
        table += &format!(
            "{wins:<18} {score:<18} {:<8} {}\n",
            standing.put_out, results.plan.entrants[standing.number].key
        );
    }
    let seats = results.seat_scores().into_iter().zip(0..);
    let seats: Vec<_> = seats
        .map(|(score, seat)| format!("{} {:.1}", color(seat).0, score.mean))
        .collect();
    table + &format!("mean score by seat: {}\n", seats.join(", "))
}

fn knockout_table(results: &Results) -> String {
    let bracket = Bracket::of(results);
    let key = |entrant: usize| &results.plan.entrants[entrant].key;
    let mut table = String::new();
    for duel in &bracket.matches {
        if let [Some(one), Some(other)] = duel.sides {
            table += &format!(
                "{:<14} {} {} : {} {}\n",
                duel.round.label().0,
                key(one),
                duel.wins(one),
                duel.wins(other),
                key(other)
            );
        }
    }
    if !table.is_empty() {
        for (entrant, place) in bracket.placing().into_iter().zip(1..=3) {
            table += &format!("{place}. {}\n", key(entrant));
        }
    }
    table
}
